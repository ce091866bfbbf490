/* Why a wire has its value. The list is the trail from the question to the cause that is being looked at, and
 * below that what decides it. */
#include "lw-debug-private.h"

#include "lw-overlay.h"
#include "lw-signals.h"
#include "lw-simulator-queries.h"
#include "lw-trail.h"

#define REFRESH_MILLISECONDS 200

#define LW_TYPE_WHY_PANEL (lw_why_panel_get_type ())
G_DECLARE_FINAL_TYPE (LwWhyPanel, lw_why_panel, LW, WHY_PANEL, GtkBox)

struct _LwWhyPanel {
  GtkBox parent_instance;
  LwWorkspace *workspace;
  GtkWidget *title, *bit_box, *bit, *origin, *list, *scroller, *hint;

  LwPending query; /* Its simulator is the one that the question is for */
  GArray *path;
  LwEnd end;
  bool fresh; /* The answer to come is for a new question */
  LwSnapshot *seen_snapshot;
  guint64 seen_tick;
  guint timer, scroll_idle;

  LwExplanation *explanation;
  const LwCause *current;
  GArray *shown; /* LwTrailStep, by row */
  char *shown_text;
};

G_DEFINE_FINAL_TYPE (LwWhyPanel, lw_why_panel, GTK_TYPE_BOX)

static bool
needs_asking_again (const LwCause *cause)
{
  return cause->kind == LW_CAUSE_FURTHER || cause->kind == LW_CAUSE_REPEATED;
}

static void
add_row (LwWhyPanel *self, const LwCause *cause, LwTrailRole role)
{
  static const char *const letters[] = { "0", "1", "U", "E" };
  static const char *const classes[] = { "low", "high", "unknown", "faulty" };
  g_autofree char *text = lw_explanation_describe (self->explanation, cause);
  g_autofree char *place = lw_project_describe_place (self->explanation->project, self->explanation->chip->id,
                                                      cause->path, LW_NO_ID);
  const LwChip *sheet = lw_project_follow_path (self->explanation->project, self->explanation->chip,
                                                (const LwId *)cause->path->data, cause->path->len);
  bool is_reason = role >= LW_TRAIL_REASON;
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8);
  GtkWidget *badge = gtk_label_new (letters[cause->level]);
  GtkWidget *sentence = lw_label_new (text, NULL);
  GtkWidget *where = lw_label_new (sheet ? sheet->name : "", "dim-label");
  GtkWidget *arrow = gtk_image_new_from_icon_name ("go-next-symbolic");
  g_autofree char *tooltip = g_strconcat (text, "\n", place, NULL);
  GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", box, "tooltip-text", tooltip, NULL);

  gtk_widget_add_css_class (badge, "level");
  gtk_widget_add_css_class (badge, classes[cause->level]);
  g_object_set (where, "max-width-chars", 1, "hexpand", TRUE, "xalign", 1.0, NULL);
  gtk_widget_set_opacity (arrow, is_reason && (cause->causes->len > 0 || needs_asking_again (cause)));
  if (role == LW_TRAIL_CURRENT)
    gtk_widget_add_css_class (row, "current");
  if (is_reason) {
    /* Translators: before a reason for the value in the line above, and before one that is reached by
     * stepping over the inside of a chip. */
    const char *word = role == LW_TRAIL_REASON ? _ ("because") : _ ("skip to");
    gtk_box_append (GTK_BOX (box), g_object_new (GTK_TYPE_LABEL, "label", word, "margin-start", 16,
                                                 "width-chars", 7, "xalign", 1.0, "opacity", 0.7, NULL));
  }
  gtk_box_append (GTK_BOX (box), badge);
  gtk_box_append (GTK_BOX (box), sentence);
  gtk_box_append (GTK_BOX (box), where);
  gtk_box_append (GTK_BOX (box), arrow);
  lw_widget_set_name (row, text);
  gtk_list_box_append (GTK_LIST_BOX (self->list), row);
}

/* Says whether the rows read differently now. */
static bool
list_causes (LwWhyPanel *self)
{
  GString *text = g_string_new (NULL);
  g_autofree char *before = self->shown_text;

  g_array_unref (self->shown);
  self->shown = lw_trail_list (self->current);
  for (guint i = 0; i < self->shown->len; i++) {
    const LwTrailStep *step = &g_array_index (self->shown, LwTrailStep, i);
    g_autofree char *line = lw_explanation_describe (self->explanation, step->cause);

    g_string_append_printf (text, "%u %s", step->role, line);
  }
  self->shown_text = g_string_free (text, FALSE);
  return g_strcmp0 (before, self->shown_text) != 0;
}

static void
update (LwWhyPanel *self, bool take_focus)
{
  guint index = 0;

  take_focus |= gtk_widget_get_focus_child (self->list) != NULL;
  gtk_widget_set_visible (self->scroller, self->current != NULL);
  gtk_widget_set_visible (self->hint, !self->current);
  gtk_widget_set_visible (self->origin, self->current && self->explanation->origins->len > 0);
  if (lw_workspace_get_window (self->workspace))
    lw_workspace_enable_action (self->workspace, "go-to-origin", gtk_widget_get_visible (self->origin));
  lw_debug_redraw_sheet (self->workspace);
  if (!list_causes (self))
    return;

  lw_box_remove_all (self->list);
  for (guint i = 0; i < self->shown->len; i++) {
    const LwTrailStep *step = &g_array_index (self->shown, LwTrailStep, i);

    add_row (self, step->cause, step->role);
    index = step->role == LW_TRAIL_CURRENT ? MIN (i + 1, self->shown->len - 1) : index;
  }
  if (take_focus && self->current)
    gtk_widget_grab_focus (
        GTK_WIDGET (gtk_list_box_get_row_at_index (GTK_LIST_BOX (self->list), (int)index)));
}

static void
show_answer (LwWhyPanel *self, LwExplanation *explanation)
{
  g_autoptr (LwExplanation) previous = self->explanation;
  guint width = explanation ? lw_signal_get_width (self->workspace, self->path, self->end) : 0;
  g_autofree char *name = explanation ? lw_signal_describe (self->workspace, self->path, self->end) : NULL;
  bool fresh = self->fresh;

  self->explanation = explanation;
  self->current = !explanation ? NULL
                  : fresh      ? lw_trail_skip_to_driver (explanation->root)
                               : lw_trail_retrace (explanation->root, self->current);
  lw_label_update (self->title, name ? name : "");
  gtk_widget_set_visible (self->bit_box, width > 1);
  if (explanation && fresh) {
    gtk_spin_button_set_range (GTK_SPIN_BUTTON (self->bit), 0, MAX (width, 1) - 1);
    gtk_spin_button_set_value (GTK_SPIN_BUTTON (self->bit), explanation->root->bit);
  }
  self->fresh = false;
  update (self, fresh && !gtk_widget_get_focus_child (self->bit));
}

static void
explained_cb (LwExplanation *explanation, gpointer self)
{
  show_answer (self, explanation);
}

static void
ask (LwWhyPanel *self, guint bit)
{
  LwSimulator *simulator = lw_workspace_get_simulator (self->workspace);

  g_clear_handle_id (&self->timer, g_source_remove);
  lw_pending_set (&self->query, simulator,
                  lw_simulator_explain (simulator, self->path, self->end, bit, explained_cb, self));
}

static void
ask_about (LwWhyPanel *self, GArray *path, LwEnd end, guint bit)
{
  g_array_ref (path);
  g_clear_pointer (&self->path, g_array_unref);
  self->path = path;
  self->end = end;
  self->fresh = true;
  ask (self, bit);
}

static gboolean
refresh_cb (gpointer data)
{
  LwWhyPanel *self = data;

  self->timer = 0;
  if (self->explanation && !self->fresh && lw_workspace_get_page (self->workspace))
    ask (self, self->explanation->root->bit);
  return G_SOURCE_REMOVE;
}

static void
queue_refresh (LwWhyPanel *self)
{
  if (self->explanation && !self->timer && gtk_widget_get_mapped (GTK_WIDGET (self)))
    self->timer = g_timeout_add (REFRESH_MILLISECONDS, refresh_cb, self);
}

/* An answer brings a frame too, so only a frame that differs may ask again. */
static void
frame_cb (LwWhyPanel *self)
{
  const LwFrame *frame = lw_debug_get_frame (self->workspace);

  if (!self->explanation || (frame->snapshot == self->seen_snapshot && frame->tick == self->seen_tick))
    return;
  g_clear_pointer (&self->seen_snapshot, lw_snapshot_unref);
  self->seen_snapshot = frame->snapshot ? lw_snapshot_ref (frame->snapshot) : NULL;
  self->seen_tick = frame->tick;
  queue_refresh (self);
}

static void
page_changed_cb (LwWhyPanel *self)
{
  if (self->query.simulator && self->query.simulator == lw_workspace_get_simulator (self->workspace))
    return;
  lw_pending_clear (&self->query);
  show_answer (self, NULL);
}

static void
go_to (LwWhyPanel *self, const LwCause *cause)
{
  self->current = cause;
  lw_debug_reveal (self->workspace, cause->path, cause->end.part);
  update (self, true);
}

static void
row_activated_cb (LwWhyPanel *self, GtkListBoxRow *row)
{
  LwTrailStep step = g_array_index (self->shown, LwTrailStep, gtk_list_box_row_get_index (row));
  const LwCause *cause = step.cause;

  go_to (self, step.role >= LW_TRAIL_REASON ? lw_trail_skip_to_driver (cause) : cause);
  if (needs_asking_again (cause))
    ask_about (self, cause->path, cause->end, cause->bit);
}

/* Each use goes on to the next, if there are several. */
static void
go_to_origin_cb (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  LwWhyPanel *self = data;
  GPtrArray *origins = self->explanation->origins;
  guint index;

  lw_panel_show (self->workspace, "why");
  go_to (self,
         origins->pdata[g_ptr_array_find (origins, self->current, &index) ? (index + 1) % origins->len : 0]);
}

static void
bit_changed_cb (LwWhyPanel *self)
{
  if (self->explanation && !self->fresh)
    ask_about (self, self->path, self->end, gtk_spin_button_get_value_as_int (GTK_SPIN_BUTTON (self->bit)));
}

static void
signal_chosen_cb (GArray *path, LwEnd end, gpointer data)
{
  LwWhyPanel *self = data;
  const LwFrame *frame = lw_debug_get_frame (self->workspace);

  /* The answer is for one moment, which must last while it is read. */
  if (frame && !frame->idle)
    lw_debug_pause (self->workspace);
  lw_panel_show (self->workspace, "why");
  ask_about (self, path, end, LW_ANY_BIT);
}

static void
explain_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  lw_signal_choose (LW_WHY_PANEL (self)->workspace, g_variant_get_string (parameter, NULL),
                    _ ("Explain the value of"), signal_chosen_cb, self);
}

static void
draw_trail (LwWhyPanel *self, cairo_t *cr)
{
  if (!self->current || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;

  const LwSheet *sheet = lw_editor_get_sheet (lw_workspace_get_editor (self->workspace));
  g_autofree bool *on_trail = g_new0 (bool, sheet->nets->n_nets + 1);
  for (guint i = 0; i < self->shown->len; i++) {
    const LwCause *cause = g_array_index (self->shown, LwTrailStep, i).cause;
    int pin = lw_nets_find_pin (sheet->nets, cause->end);

    if (pin >= 0 && lw_path_equal (cause->path, lw_page_get_path (lw_workspace_get_page (self->workspace))))
      on_trail[sheet->nets->pin_nets[pin]] = true;
  }
  cairo_save (cr);
  for (guint i = 0; i < sheet->chip->wires->len; i++)
    if (sheet->nets->wire_nets[i] < sheet->nets->n_nets && on_trail[sheet->nets->wire_nets[i]])
      lw_overlay_glow_wire (cr, sheet, i, lw_workspace_get_painter (self->workspace)->theme->accent, 0.25);
  cairo_restore (cr);
}

/* The current cause goes near the top, with its reasons below. */
static gboolean
scroll_cb (gpointer data)
{
  LwWhyPanel *self = data;
  GtkAdjustment *adjustment = gtk_scrolled_window_get_vadjustment (GTK_SCROLLED_WINDOW (self->scroller));

  self->scroll_idle = 0;
  for (guint i = 0; i < self->shown->len; i++)
    if (g_array_index (self->shown, LwTrailStep, i).role == LW_TRAIL_CURRENT)
      gtk_adjustment_set_value (adjustment,
                                gtk_adjustment_get_upper (adjustment) * (i - 1.0) / self->shown->len);
  return G_SOURCE_REMOVE;
}

/* Not at once, since the list is being laid out. */
static void
queue_scroll (LwWhyPanel *self)
{
  if (!self->scroll_idle && gtk_widget_get_mapped (self->scroller))
    self->scroll_idle = g_idle_add (scroll_cb, self);
}

static void
lw_why_panel_dispose (GObject *object)
{
  g_clear_handle_id (&LW_WHY_PANEL (object)->timer, g_source_remove);
  g_clear_handle_id (&LW_WHY_PANEL (object)->scroll_idle, g_source_remove);
  lw_pending_clear (&LW_WHY_PANEL (object)->query);
  G_OBJECT_CLASS (lw_why_panel_parent_class)->dispose (object);
}

static void
lw_why_panel_finalize (GObject *object)
{
  LwWhyPanel *self = LW_WHY_PANEL (object);

  g_clear_pointer (&self->path, g_array_unref);
  g_clear_pointer (&self->seen_snapshot, lw_snapshot_unref);
  g_clear_pointer (&self->explanation, lw_explanation_free);
  g_array_unref (self->shown);
  g_free (self->shown_text);
  g_object_unref (self->workspace);
  G_OBJECT_CLASS (lw_why_panel_parent_class)->finalize (object);
}

static void
lw_why_panel_class_init (LwWhyPanelClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = lw_why_panel_dispose;
  G_OBJECT_CLASS (klass)->finalize = lw_why_panel_finalize;
}

static void
lw_why_panel_init (LwWhyPanel *self)
{
  GtkBox *bar = lw_panel_add_bar (self);

  self->shown = lw_trail_list (NULL);
  self->title = lw_label_new ("", "heading");
  self->bit_box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);
  self->bit = gtk_spin_button_new_with_range (0, LW_MAX_WIDTH - 1, 1);
  self->origin = lw_panel_button_new (_ ("Go to the Origin"), "win.go-to-origin");
  g_object_set (self->title, "hexpand", TRUE, "max-width-chars", 1, "margin-start", 6, NULL);
  gtk_widget_add_css_class (self->origin, "suggested-action");
  lw_widget_set_name (self->bit, _ ("Bit"));
  gtk_box_append (GTK_BOX (self->bit_box), gtk_label_new (_ ("Bit")));
  gtk_box_append (GTK_BOX (self->bit_box), self->bit);
  gtk_box_append (bar, lw_command_button_new ("edit-find-symbolic", "win.explain('')"));
  gtk_box_append (bar, self->title);
  gtk_box_append (bar, self->bit_box);
  gtk_box_append (bar, self->origin);

  self->list = g_object_new (GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, NULL);
  self->scroller = lw_scroller_new (self->list);
  self->hint =
      lw_panel_hint_new (_ ("Right-click a wire or pin and ask why it has its value. Then follow the "
                            "causes back, one step at a time."));
  gtk_widget_add_css_class (self->list, "panel-list");
  lw_widget_set_name (self->list, _ ("Causes"));
  gtk_box_append (GTK_BOX (self), self->scroller);
  gtk_box_append (GTK_BOX (self), self->hint);
  g_signal_connect_swapped (self->list, "row-activated", G_CALLBACK (row_activated_cb), self);
  g_signal_connect_swapped (self->bit, "value-changed", G_CALLBACK (bit_changed_cb), self);
  g_signal_connect_object (gtk_scrolled_window_get_vadjustment (GTK_SCROLLED_WINDOW (self->scroller)),
                           "changed", G_CALLBACK (queue_scroll), self, G_CONNECT_SWAPPED);
  g_signal_connect (self, "map", G_CALLBACK (queue_refresh), NULL);
}

GtkWidget *
lw_why_panel_new (LwWorkspace *workspace)
{
  static const GActionEntry page_entries[] = { { "explain", explain_cb, "s" }, { 0 } };
  static const GActionEntry entries[] = { { "go-to-origin", go_to_origin_cb }, { 0 } };
  LwWhyPanel *self = g_object_new (LW_TYPE_WHY_PANEL, NULL);

  self->workspace = g_object_ref (workspace);
  lw_debug_add_page_actions (workspace, page_entries, self);
  lw_debug_add_actions (workspace, entries, self);
  lw_debug_draw_on_sheet (workspace, G_CALLBACK (draw_trail), self);
  g_signal_connect_swapped (self, "unmap", G_CALLBACK (lw_debug_redraw_sheet), workspace);
  lw_workspace_follow (workspace, "page-changed", page_changed_cb, self);
  lw_workspace_follow (workspace, "project-changed", queue_refresh, self);
  lw_workspace_follow (workspace, "frame", frame_cb, self);
  return GTK_WIDGET (self);
}
