#include "lw-wave-panel.h"

#include "lw-signals.h"

#define STARTING_CYCLES 12
#define STARTING_TICKS 32
#define MIN_TICKS 4
#define MAX_TICKS 1e15
#define PADDING 16

G_DEFINE_FINAL_TYPE (LwWavePanel, lw_wave_panel, GTK_TYPE_BOX)

const LwWaveform *
lw_wave_panel_get_waveform (LwWavePanel *self, guint row)
{
  const LwChip *root = lw_debug_get_root (self->workspace);

  return root && row < root->waveforms->len ? &g_array_index (root->waveforms, LwWaveform, row) : NULL;
}

const LwPlotRow *
lw_wave_panel_get_plot_row (LwWavePanel *self, guint row)
{
  const LwFrame *frame = lw_debug_get_frame (self->workspace);
  const LwWaveform *wanted = lw_wave_panel_get_waveform (self, row);
  guint n_rows = wanted && frame && frame->plot ? frame->plot->waveforms->len : 0;

  for (guint i = 0; i < n_rows; i++) {
    guint index = (row + i) % n_rows;
    const LwWaveform *recorded = &g_array_index (frame->plot->waveforms, LwWaveform, index);

    if (lw_end_equal (recorded->end, wanted->end) && lw_path_equal (recorded->path, wanted->path))
      return frame->plot->rows[index].width > 0 ? &frame->plot->rows[index] : NULL;
  }
  return NULL;
}

double
lw_wave_panel_get_left (LwWavePanel *self)
{
  int width = gtk_widget_get_width (self->area);

  return MIN (self->name_width, width * 3 / 10) + MIN (self->value_width, width / 4);
}

static double
get_lane_width (LwWavePanel *self)
{
  return MAX (gtk_widget_get_width (self->area) - lw_wave_panel_get_left (self), 1);
}

double
lw_wave_panel_tick_to_x (LwWavePanel *self, guint64 tick)
{
  double ticks =
      tick >= self->range.start ? (double)(tick - self->range.start) : -(double)(self->range.start - tick);

  /* Cairo's coordinates have only 24 bits. */
  return lw_wave_panel_get_left (self) +
         CLAMP (ticks / (double)self->range.n_ticks, -1, 2) * get_lane_width (self);
}

guint64
lw_wave_panel_x_to_tick (LwWavePanel *self, double x)
{
  double share = (x - lw_wave_panel_get_left (self)) / get_lane_width (self);

  return self->range.start +
         MIN ((guint64)(CLAMP (share, 0, 1) * (double)self->range.n_ticks), self->range.n_ticks - 1);
}

double
lw_wave_panel_row_to_y (LwWavePanel *self, guint row)
{
  return (row + 1.0) * self->row_height - (int)gtk_adjustment_get_value (self->down);
}

void
lw_wave_panel_ask_for_plot (LwWavePanel *self)
{
  LwSimulator *simulator =
      gtk_widget_get_mapped (self->area) ? lw_workspace_get_simulator (self->workspace) : NULL;

  if (self->plotter && self->plotter != simulator)
    lw_simulator_set_plot_range (self->plotter, (LwPlotRange){ 0 });
  g_set_weak_pointer (&self->plotter, simulator);
  self->range.n_columns = (guint)get_lane_width (self) / 2 + 1;
  /* Following from the start keeps the present at the right edge, with all the past that fits. */
  LwPlotRange range = self->range;
  range.start = range.follow && lw_workspace_is_running (self->workspace) ? 0 : range.start;
  if (simulator)
    lw_simulator_set_plot_range (simulator, range);
}

void
lw_wave_panel_zoom (LwWavePanel *self, double factor, guint64 tick)
{
  double before = (double)self->range.n_ticks;
  double share = CLAMP (((double)tick - (double)self->range.start) / before, 0, 1);

  self->zoomed = true;
  self->range.n_ticks = (guint64)CLAMP (before * factor + (factor > 1), MIN_TICKS, MAX_TICKS);
  self->range.start = tick - MIN (tick, (guint64)(share * (double)self->range.n_ticks));
  lw_wave_panel_ask_for_plot (self);
}

static char *
describe_cursors (LwWavePanel *self, const LwPlotRow *row, LwRadix radix)
{
  const guint64 *cursors = self->range.cursors;
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < LW_N_CURSORS; i++) {
    if (cursors[i] == LW_NO_CURSOR)
      continue;

    g_autofree char *value =
        row && row->has_cursors[i] ? lw_value_format (row->at_cursors[i], row->width, radix) : g_strdup ("–");
    /* Translators: the letter of a cursor, the value of a signal there, and the tick. */
    g_string_append_printf (text, _ ("%c: %s at %'.0f"), 'A' + i, value, (double)cursors[i]);
    g_string_append (text, "   ");
  }
  if (cursors[0] != LW_NO_CURSOR && cursors[1] != LW_NO_CURSOR) {
    guint64 apart = MAX (cursors[0], cursors[1]) - MIN (cursors[0], cursors[1]);
    g_string_append_printf (text, ngettext ("%'.0f tick apart", "%'.0f ticks apart", apart), (double)apart);
  }
  return g_string_free (text, FALSE);
}

static void
update_readings (LwWavePanel *self)
{
  const LwFrame *frame = lw_debug_get_frame (self->workspace);
  const LwWaveform *waveform = lw_wave_panel_get_waveform (self, self->selected);
  const LwPlotRow *row = lw_wave_panel_get_plot_row (self, self->selected);
  g_autofree char *cursors = waveform ? describe_cursors (self, row, waveform->radix) : NULL;

  lw_label_update (self->reading, !cursors   ? ""
                                  : *cursors ? cursors
                                             : _ ("Click a moment to rewind, or the ruler to measure"));
  if (!waveform || !row || self->selected >= self->names->len ||
      (!frame->idle && lw_workspace_is_running (self->workspace)))
    return;

  g_autofree char *value = lw_value_format (row->now, row->width, waveform->radix);
  g_autofree char *spoken =
      g_strdup_printf (_ ("Waveform %u of %u: %s is %s at tick %.0f"), self->selected + 1, self->names->len,
                       (char *)self->names->pdata[self->selected], value, (double)frame->tick);
  if (g_strcmp0 (spoken, self->spoken) != 0)
    lw_widget_set_name (self->area, spoken);
  g_free (self->spoken);
  self->spoken = g_steal_pointer (&spoken);
}

static void
resize_cb (LwWavePanel *self)
{
  double page = MAX (gtk_widget_get_height (self->area) - self->row_height, self->row_height);

  gtk_adjustment_configure (self->down, gtk_adjustment_get_value (self->down), 0,
                            MAX ((double)self->names->len * self->row_height, page), self->row_height, page,
                            page);
  lw_wave_panel_ask_for_plot (self);
}

void
lw_wave_panel_select (LwWavePanel *self, guint row)
{
  self->selected = MIN (row, MAX (self->names->len, 1) - 1);
  gtk_adjustment_clamp_page (self->down, (double)self->selected * self->row_height,
                             (self->selected + 1.0) * self->row_height);
  lw_wave_panel_update_actions (self);
  update_readings (self);
  gtk_widget_queue_draw (self->area);
}

static void
update_list (LwWavePanel *self)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (self->area, "0");
  const LwWaveform *waveform;

  pango_layout_get_pixel_size (layout, NULL, &self->row_height);
  self->row_height += 6;
  self->name_width = self->value_width = lw_measure_text (layout, "00") + PADDING;
  g_ptr_array_set_size (self->names, 0);
  for (guint i = 0; i < LW_MAX_WAVEFORMS && (waveform = lw_wave_panel_get_waveform (self, i)); i++) {
    guint width = MAX (lw_signal_get_width (self->workspace, waveform->path, waveform->end), 1);
    g_autofree char *longest =
        lw_value_format (lw_value_from_bits (G_GUINT64_CONSTANT (1) << (width - 1)), width, waveform->radix);

    g_ptr_array_add (self->names, lw_signal_describe (self->workspace, waveform->path, waveform->end));
    self->name_width = MAX (self->name_width, lw_measure_text (layout, self->names->pdata[i]) + PADDING);
    self->value_width = MAX (self->value_width, lw_measure_text (layout, longest) + PADDING * 3 / 2);
  }
  gtk_widget_set_visible (self->body, self->names->len > 0);
  gtk_widget_set_visible (self->hint, self->names->len == 0);
  resize_cb (self);
  lw_wave_panel_select (self, self->selected);
}

static void
page_changed_cb (LwWavePanel *self)
{
  if (self->plotter != lw_workspace_get_simulator (self->workspace)) {
    self->range =
        (LwPlotRange){ 0, STARTING_TICKS, .follow = true, .cursors = { LW_NO_CURSOR, LW_NO_CURSOR } };
    self->zoomed = false;
    g_clear_handle_id (&self->seek_timer, g_source_remove);
    lw_pending_clear (&self->query);
  }
  update_list (self);
}

static guint64
choose_scale (const LwFrame *frame)
{
  guint64 ticks = STARTING_TICKS;

  while (frame->cycle_ticks == 0 && ticks <= frame->last_tick - frame->first_tick && ticks < 4096)
    ticks *= 2;
  return frame->cycle_ticks > 0 ? frame->cycle_ticks * STARTING_CYCLES : ticks;
}

/* A bus with only some bits undefined is written in binary, whatever its radix. */
static void
widen_for_mixed_values (LwWavePanel *self, const LwPlot *plot)
{
  for (guint i = 0; i < plot->waveforms->len; i++) {
    const LwPlotRow *row = &plot->rows[i];
    if (row->width < 2 || !row->now.undefined)
      continue;

    g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (self->area, NULL);
    g_autofree char *text = lw_value_format (row->now, row->width, LW_RADIX_BINARY);
    self->value_width = MAX (self->value_width, lw_measure_text (layout, text) + PADDING);
  }
}

static void
frame_cb (LwWavePanel *self)
{
  const LwFrame *frame = lw_debug_get_frame (self->workspace);
  LwPlotRange before = self->range;

  if (!frame->plot || !self->plotter)
    return;

  /* A step brings the moment back into view, wherever the user had scrolled to. */
  self->range.follow |= frame->tick != self->last_seen_tick && !lw_workspace_is_running (self->workspace);
  self->last_seen_tick = frame->tick;
  if (before.follow && frame->plot->range.follow && frame->plot->range.n_ticks == before.n_ticks)
    self->range.start = frame->plot->range.start;
  if (!self->zoomed && self->range.n_ticks != choose_scale (frame)) {
    self->range.n_ticks = choose_scale (frame);
    self->range.start = 0;
  }
  if (self->range.follow != before.follow || self->range.n_ticks != before.n_ticks ||
      (self->range.start != before.start && !lw_workspace_is_running (self->workspace)))
    lw_wave_panel_ask_for_plot (self);

  double start = (double)self->range.start;
  double page = (double)self->range.n_ticks;
  self->configuring = true;
  gtk_adjustment_configure (self->across, start, MIN ((double)frame->first_tick, start),
                            MAX ((double)frame->last_tick + 1, start + page), page / 10, page, page);
  self->configuring = false;
  widen_for_mixed_values (self, frame->plot);
  update_readings (self);
  gtk_widget_queue_draw (self->area);
}

static void
run_changed_cb (LwWavePanel *self)
{
  self->range.follow |= lw_workspace_is_running (self->workspace);
  lw_wave_panel_ask_for_plot (self);
}

static void
scrolled_cb (LwWavePanel *self)
{
  if (self->configuring)
    return;
  self->range.start = (guint64)gtk_adjustment_get_value (self->across);
  self->range.follow =
      lw_workspace_is_running (self->workspace) &&
      (double)(self->range.start + self->range.n_ticks + 1) >= gtk_adjustment_get_upper (self->across);
  lw_wave_panel_ask_for_plot (self);
}

static void
lw_wave_panel_dispose (GObject *object)
{
  g_clear_handle_id (&LW_WAVE_PANEL (object)->seek_timer, g_source_remove);
  lw_pending_clear (&LW_WAVE_PANEL (object)->query);
  G_OBJECT_CLASS (lw_wave_panel_parent_class)->dispose (object);
}

static void
lw_wave_panel_finalize (GObject *object)
{
  LwWavePanel *self = LW_WAVE_PANEL (object);

  g_clear_weak_pointer (&self->plotter);
  g_clear_object (&self->export_file);
  g_ptr_array_unref (self->names);
  g_free (self->spoken);
  g_object_unref (self->workspace);
  G_OBJECT_CLASS (lw_wave_panel_parent_class)->finalize (object);
}

static void
lw_wave_panel_class_init (LwWavePanelClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = lw_wave_panel_dispose;
  G_OBJECT_CLASS (klass)->finalize = lw_wave_panel_finalize;
}

static void
lw_wave_panel_init (LwWavePanel *self)
{
  GtkBox *bar = lw_panel_add_bar (self);
  g_autoptr (GMenu) menu = lw_wave_panel_make_menu ();

  self->names = g_ptr_array_new_with_free_func (g_free);
  self->range = (LwPlotRange){ 0, STARTING_TICKS, .follow = true, .cursors = { LW_NO_CURSOR, LW_NO_CURSOR } };
  self->drop_row = -1;
  self->reading = lw_label_new ("", "caption");
  g_object_set (self->reading, "hexpand", TRUE, "max-width-chars", 1, "margin-start", 6, NULL);
  gtk_box_append (bar, lw_command_button_new ("list-add-symbolic", "win.add-waveform('')"));
  gtk_box_append (bar, lw_command_button_new ("list-remove-symbolic", "win.remove-waveform"));
  gtk_box_append (bar, self->reading);
  gtk_box_append (bar, lw_command_button_new ("zoom-out-symbolic", "win.zoom-waveforms(-1)"));
  gtk_box_append (bar, lw_command_button_new ("zoom-fit-best-symbolic", "win.zoom-waveforms(0)"));
  gtk_box_append (bar, lw_command_button_new ("zoom-in-symbolic", "win.zoom-waveforms(1)"));
  gtk_box_append (bar, lw_panel_menu_button_new ("view-more-symbolic", _ ("Waveform Menu"), menu));

  self->area = lw_drawn_area_new (lw_wave_panel_draw, self);
  self->across = gtk_adjustment_new (0, 0, 0, 0, 0, 0);
  self->down = gtk_adjustment_new (0, 0, 0, 0, 0, 0);
  self->body = lw_scrollbars_new (self->area, self->across, self->down);
  self->hint =
      lw_panel_hint_new (_ ("Right-click a wire or pin and choose “Add to Waveforms” to see its value "
                            "over time."));
  lw_widget_set_name (self->area, _ ("Waveforms"));
  gtk_box_append (GTK_BOX (self), self->body);
  gtk_box_append (GTK_BOX (self), self->hint);
  g_signal_connect_swapped (self->area, "resize", G_CALLBACK (resize_cb), self);
  g_signal_connect_swapped (self->area, "map", G_CALLBACK (lw_wave_panel_ask_for_plot), self);
  g_signal_connect_swapped (self->area, "unmap", G_CALLBACK (lw_wave_panel_ask_for_plot), self);
  g_signal_connect_swapped (self->across, "value-changed", G_CALLBACK (scrolled_cb), self);
  g_signal_connect_swapped (self->down, "value-changed", G_CALLBACK (gtk_widget_queue_draw), self->area);
  lw_wave_panel_add_controllers (self);
}

GtkWidget *
lw_wave_panel_new (LwWorkspace *workspace)
{
  LwWavePanel *self = g_object_new (LW_TYPE_WAVE_PANEL, NULL);

  self->workspace = g_object_ref (workspace);
  lw_wave_panel_add_actions (self);
  lw_workspace_follow (workspace, "page-changed", page_changed_cb, self);
  lw_workspace_follow (workspace, "project-changed", update_list, self);
  lw_workspace_follow (workspace, "style-changed", update_list, self);
  lw_workspace_follow (workspace, "run-changed", run_changed_cb, self);
  lw_workspace_follow (workspace, "frame", frame_cb, self);
  return GTK_WIDGET (self);
}
