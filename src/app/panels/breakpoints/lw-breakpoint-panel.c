/* The conditions on which the current tab's circuit pauses. Each tab has its own, until it closes. */
#include "lw-debug-private.h"

#include "lw-form.h"
#include "lw-prompts.h"
#include "lw-signals.h"

#define LIST_KEY "lw-breakpoints"

#define LW_TYPE_BREAKPOINT_PANEL (lw_breakpoint_panel_get_type ())
G_DECLARE_FINAL_TYPE (LwBreakpointPanel, lw_breakpoint_panel, LW, BREAKPOINT_PANEL, GtkBox)

typedef struct {
  LwBreakpoint condition;
  bool enabled;
} Entry;

struct _LwBreakpointPanel {
  GtkBox parent_instance;
  LwWorkspace *workspace;
  GSignalGroup *simulator_signals;
  GtkWidget *list, *scroller, *hint;
  LwBreakpoint asked; /* The pin whose value the user is typing */
};

G_DEFINE_FINAL_TYPE (LwBreakpointPanel, lw_breakpoint_panel, GTK_TYPE_BOX)

static void
clear_entry (gpointer entry)
{
  g_array_unref (((Entry *)entry)->condition.path);
}

/* NULL while no tab is open. */
static GArray *
get_entries (LwBreakpointPanel *self)
{
  GObject *page = G_OBJECT (lw_workspace_get_page (self->workspace));

  if (page && !g_object_get_data (page, LIST_KEY)) {
    GArray *entries = g_array_new (FALSE, FALSE, sizeof (Entry));

    g_array_set_clear_func (entries, clear_entry);
    g_object_set_data_full (page, LIST_KEY, entries, (GDestroyNotify)g_array_unref);
  }
  return page ? g_object_get_data (page, LIST_KEY) : NULL;
}

static GArray *
list_enabled (LwBreakpointPanel *self)
{
  GArray *entries = get_entries (self);
  GArray *enabled = g_array_new (FALSE, FALSE, sizeof (LwBreakpoint));

  for (guint i = 0; entries && i < entries->len; i++)
    if (g_array_index (entries, Entry, i).enabled)
      g_array_append_val (enabled, g_array_index (entries, Entry, i).condition);
  return enabled;
}

static void
send_to_simulator (LwBreakpointPanel *self)
{
  g_autoptr (GArray) enabled = list_enabled (self);

  lw_simulator_set_breakpoints (lw_workspace_get_simulator (self->workspace), (LwBreakpoint *)enabled->data,
                                enabled->len);
  lw_debug_redraw_sheet (self->workspace);
}

static char *
describe (LwBreakpointPanel *self, const LwBreakpoint *condition)
{
  if (condition->kind == LW_BREAK_ON_CONFLICT)
    return g_strdup (_ ("When drivers conflict anywhere"));
  if (condition->kind == LW_BREAK_AT_TICK)
    return g_strdup_printf (_ ("At tick %'.0f"), (double)condition->tick);

  g_autofree char *name = lw_signal_describe (self->workspace, condition->path, condition->end);
  g_autofree char *value = lw_value_format (
      condition->value, MAX (lw_signal_get_width (self->workspace, condition->path, condition->end), 1),
      lw_workspace_get_painter (self->workspace)->radix);
  return condition->kind == LW_BREAK_ON_CHANGE ? g_strdup_printf (_ ("When %s changes"), name)
                                               : g_strdup_printf (_ ("When %s becomes %s"), name, value);
}

static Entry *
get_entry (LwBreakpointPanel *self, GtkWidget *control)
{
  return &g_array_index (get_entries (self), Entry, lw_form_get_tag (control));
}

static void
toggled_cb (LwBreakpointPanel *self, GtkWidget *check)
{
  get_entry (self, check)->enabled = gtk_check_button_get_active (GTK_CHECK_BUTTON (check));
  send_to_simulator (self);
}

static void
reveal_cb (LwBreakpointPanel *self, GtkWidget *button)
{
  lw_debug_reveal (self->workspace, get_entry (self, button)->condition.path,
                   get_entry (self, button)->condition.end.part);
}

static void fill_rows (LwBreakpointPanel *self);

static void
remove_cb (LwBreakpointPanel *self, GtkWidget *button)
{
  g_array_remove_index (get_entries (self), lw_form_get_tag (button));
  send_to_simulator (self);
  fill_rows (self);
}

static void
add_control (LwBreakpointPanel *self, GtkWidget *row, GtkWidget *control, guint index, GCallback handler)
{
  g_signal_connect_swapped (control, GTK_IS_CHECK_BUTTON (control) ? "toggled" : "clicked", handler, self);
  gtk_box_append (GTK_BOX (row), lw_form_set_tag (control, index));
}

static void
fill_rows (LwBreakpointPanel *self)
{
  GArray *entries = get_entries (self);

  lw_box_remove_all (self->list);
  for (guint i = 0; entries && i < entries->len; i++) {
    const Entry *entry = &g_array_index (entries, Entry, i);
    g_autofree char *text = describe (self, &entry->condition);
    GtkWidget *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 2);
    GtkWidget *check = g_object_new (GTK_TYPE_CHECK_BUTTON, "child", lw_label_new (text, NULL), "active",
                                     entry->enabled, "hexpand", TRUE, NULL);

    lw_widget_set_name (check, text);
    gtk_widget_add_css_class (row, "panel-bar");
    add_control (self, row, check, i, G_CALLBACK (toggled_cb));
    if (entry->condition.kind <= LW_BREAK_ON_VALUE)
      add_control (self, row, lw_icon_button_new ("find-location-symbolic", _ ("Show on the Sheet")), i,
                   G_CALLBACK (reveal_cb));
    add_control (self, row, lw_icon_button_new ("user-trash-symbolic", _ ("Remove Breakpoint")), i,
                 G_CALLBACK (remove_cb));
    gtk_box_append (GTK_BOX (self->list), row);
  }
  gtk_widget_set_visible (self->scroller, entries && entries->len > 0);
  gtk_widget_set_visible (self->hint, !entries || entries->len == 0);
}

static bool
is_same (const LwBreakpoint *a, const LwBreakpoint *b)
{
  return a->kind == b->kind && lw_path_equal (a->path, b->path) && lw_end_equal (a->end, b->end) &&
         lw_value_equal (a->value, b->value) && a->tick == b->tick;
}

static void
add (LwBreakpointPanel *self, LwBreakpoint condition)
{
  GArray *entries = get_entries (self);

  if (!entries)
    return;
  condition.path = condition.path ? g_array_ref (condition.path) : lw_path_new ();
  for (guint i = entries->len; i-- > 0;)
    if (is_same (&g_array_index (entries, Entry, i).condition, &condition))
      g_array_remove_index (entries, i);
  g_array_append_vals (entries, &(Entry){ condition, true }, 1);
  send_to_simulator (self);
  fill_rows (self);

  /* A panel that is open is in use, and stays. */
  g_autofree char *text = describe (self, &condition);
  if (!gtk_widget_get_visible (gtk_widget_get_parent (GTK_WIDGET (self))))
    lw_panel_show (self->workspace, "breakpoints");
  else if (!gtk_widget_get_mapped (GTK_WIDGET (self)))
    lw_workspace_say (self->workspace, _ ("Breakpoint added: %s"), text);
}

static void
change_chosen_cb (GArray *path, LwEnd end, gpointer self)
{
  add (self, (LwBreakpoint){ LW_BREAK_ON_CHANGE, path, end });
}

static void
on_change_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  lw_signal_choose (LW_BREAKPOINT_PANEL (self)->workspace, g_variant_get_string (parameter, NULL),
                    _ ("Pause at a change of"), change_chosen_cb, self);
}

static bool
check_value (const char *text, const char *subject, gpointer data, GError **error)
{
  LwBreakpointPanel *self = data;
  guint width = MAX (lw_signal_get_width (self->workspace, self->asked.path, self->asked.end), 1);

  if (lw_value_parse (text, width, &self->asked.value))
    return true;
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
               ngettext ("Use U, E or a decimal, 0x or 0b number that fits in %u bit",
                         "Use U, E or a decimal, 0x or 0b number that fits in %u bits", width),
               width);
  return false;
}

static void
value_typed_cb (const char *text, const char *subject, gpointer self)
{
  if (check_value (text, subject, self, NULL))
    add (self, LW_BREAKPOINT_PANEL (self)->asked);
}

static void
value_chosen_cb (GArray *path, LwEnd end, gpointer data)
{
  LwBreakpointPanel *self = data;
  g_autofree char *name = lw_signal_describe (self->workspace, path, end);
  g_autofree char *heading = g_strdup_printf (_ ("Pause When %s Becomes"), name);

  g_clear_pointer (&self->asked.path, g_array_unref);
  self->asked = (LwBreakpoint){ LW_BREAK_ON_VALUE, g_array_ref (path), end };
  lw_ask_name (lw_workspace_get_window (self->workspace),
               &(LwQuestion){ heading, _ ("Add Breakpoint"), "1", NULL, check_value, value_typed_cb }, self);
}

static void
on_value_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  lw_signal_choose (LW_BREAKPOINT_PANEL (self)->workspace, g_variant_get_string (parameter, NULL),
                    _ ("Pause at a value of"), value_chosen_cb, self);
}

static bool
check_tick (const char *text, const char *subject, gpointer data, GError **error)
{
  if (g_ascii_string_to_unsigned (text, 10, 1, G_MAXINT64, NULL, NULL))
    return true;
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, _ ("Use a whole number from 1 up"));
  return false;
}

static void
tick_typed_cb (const char *text, const char *subject, gpointer self)
{
  add (self, (LwBreakpoint){ LW_BREAK_AT_TICK, .tick = g_ascii_strtoull (text, NULL, 10) });
}

static void
at_tick_cb (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  LwBreakpointPanel *self = data;
  const LwFrame *frame = lw_debug_get_frame (self->workspace);
  g_autofree char *next = g_strdup_printf ("%" G_GUINT64_FORMAT, frame ? frame->tick + 1 : 1);

  lw_ask_name (
      lw_workspace_get_window (self->workspace),
      &(LwQuestion){ _ ("Pause at Tick"), _ ("Add Breakpoint"), next, NULL, check_tick, tick_typed_cb },
      self);
}

static void
on_conflict_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  add (self, (LwBreakpoint){ LW_BREAK_ON_CONFLICT });
}

static void
clear_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_array_set_size (get_entries (self), 0);
  send_to_simulator (self);
  fill_rows (self);
}

static void
break_cb (LwBreakpointPanel *self)
{
  const LwFrame *frame = lw_debug_get_frame (self->workspace);
  g_autoptr (GArray) enabled = list_enabled (self);
  bool was_running = lw_workspace_is_running (self->workspace);

  lw_debug_pause (self->workspace);
  if (was_running && frame && (guint)frame->breakpoint < enabled->len) {
    g_autofree char *text = describe (self, &g_array_index (enabled, LwBreakpoint, frame->breakpoint));
    lw_workspace_say (self->workspace, _ ("Paused by a breakpoint: %s"), text);
  }
}

static void
draw_marks (LwBreakpointPanel *self, cairo_t *cr)
{
  const LwSheet *sheet = lw_editor_get_sheet (lw_workspace_get_editor (self->workspace));
  const LwTheme *theme = lw_workspace_get_painter (self->workspace)->theme;
  g_autoptr (GArray) enabled = list_enabled (self);
  double radius = MAX (5, 4 / lw_cairo_get_zoom (cr));

  for (guint i = 0; i < enabled->len; i++) {
    const LwBreakpoint *condition = &g_array_index (enabled, LwBreakpoint, i);
    if (condition->kind > LW_BREAK_ON_VALUE || lw_nets_find_pin (sheet->nets, condition->end) < 0 ||
        !lw_path_equal (condition->path, lw_page_get_path (lw_workspace_get_page (self->workspace))))
      continue;

    LwPoint point = lw_project_locate_end (sheet->project, sheet->chip, condition->end);
    cairo_new_path (cr);
    cairo_arc (cr, point.x, point.y, radius, 0, 2 * G_PI);
    lw_cairo_set_color (cr, theme->warning, 1);
    cairo_fill (cr);
    for (int side = -1; side <= 1; side += 2)
      lw_fill_rectangle (cr, point.x + radius * (0.3 * side - 0.15), point.y - radius / 2, radius * 0.3,
                         radius, lw_color_get_contrast (theme->warning), 1);
  }
}

static void
page_changed_cb (LwBreakpointPanel *self)
{
  LwSimulator *simulator = lw_workspace_get_simulator (self->workspace);
  g_autoptr (GObject) followed = g_signal_group_dup_target (self->simulator_signals);

  if (simulator && followed == G_OBJECT (simulator))
    return;
  g_signal_group_set_target (self->simulator_signals, simulator);
  fill_rows (self);
}

static void
lw_breakpoint_panel_finalize (GObject *object)
{
  LwBreakpointPanel *self = LW_BREAKPOINT_PANEL (object);

  g_clear_pointer (&self->asked.path, g_array_unref);
  g_object_unref (self->simulator_signals);
  g_object_unref (self->workspace);
  G_OBJECT_CLASS (lw_breakpoint_panel_parent_class)->finalize (object);
}

static void
lw_breakpoint_panel_class_init (LwBreakpointPanelClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = lw_breakpoint_panel_finalize;
}

static void
lw_breakpoint_panel_init (LwBreakpointPanel *self)
{
  GtkBox *bar = lw_panel_add_bar (self);
  GtkWidget *title = lw_label_new (_ ("Breakpoints"), "heading");
  g_autoptr (GMenu) menu = g_menu_new ();

  lw_menu_add_commands (menu, "win.break-on-change('')", "win.break-on-value('')", "win.break-on-conflict",
                        "win.break-at-tick");
  g_object_set (title, "hexpand", TRUE, "margin-start", 6, NULL);
  gtk_box_append (bar, lw_panel_menu_button_new ("list-add-symbolic", _ ("Add Breakpoint"), menu));
  gtk_box_append (bar, title);
  gtk_box_append (bar, lw_command_button_new ("edit-clear-all-symbolic", "win.clear-breakpoints"));

  self->list = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  self->scroller = lw_scroller_new (self->list);
  self->hint =
      lw_panel_hint_new (_ ("A breakpoint pauses the circuit when a wire changes or takes a value, when "
                            "drivers conflict, or at a tick."));
  gtk_widget_add_css_class (self->scroller, "view");
  gtk_box_append (GTK_BOX (self), self->scroller);
  gtk_box_append (GTK_BOX (self), self->hint);
  self->simulator_signals = g_signal_group_new (LW_TYPE_SIMULATOR);
  g_signal_group_connect_swapped (self->simulator_signals, "break", G_CALLBACK (break_cb), self);
}

GtkWidget *
lw_breakpoint_panel_new (LwWorkspace *workspace)
{
  static const GActionEntry entries[] = {
    { "break-on-change", on_change_cb, "s" }, { "break-on-value", on_value_cb, "s" },
    { "break-on-conflict", on_conflict_cb },  { "break-at-tick", at_tick_cb },
    { "clear-breakpoints", clear_cb },        { 0 },
  };
  LwBreakpointPanel *self = g_object_new (LW_TYPE_BREAKPOINT_PANEL, NULL);

  self->workspace = g_object_ref (workspace);
  lw_debug_add_page_actions (workspace, entries, self);
  lw_debug_draw_on_sheet (workspace, G_CALLBACK (draw_marks), self);
  lw_workspace_follow (workspace, "page-changed", page_changed_cb, self);
  lw_workspace_follow (workspace, "project-changed", fill_rows, self);
  return GTK_WIDGET (self);
}
