/* The conditions on which the current tab's circuit pauses. Each tab has its own, until it closes. */
#include "lw-prompts.h"
#include "lw-row.h"
#include "lw-signals.h"

#define LW_TYPE_BREAKPOINT_PANEL (lw_breakpoint_panel_get_type ())
G_DECLARE_FINAL_TYPE (LwBreakpointPanel, lw_breakpoint_panel, LW, BREAKPOINT_PANEL, LwPanel)

struct _LwBreakpointPanel {
  LwPanel panel;
  GtkWidget *list;
  GtkMenuButton *add_button;
  LwWorkspace *workspace;
  GSignalGroup *tab_signals;
  GListStore *rows;
  bool empty;
  LwBreakpoint asked; /* The pin whose value the user is typing */
};

G_DEFINE_FINAL_TYPE (LwBreakpointPanel, lw_breakpoint_panel, LW_TYPE_PANEL)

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
      lw_style_get_painter ()->radix);
  return condition->kind == LW_BREAK_ON_CHANGE ? g_strdup_printf (_ ("When %s changes"), name)
                                               : g_strdup_printf (_ ("When %s becomes %s"), name, value);
}

static void
toggled_cb (LwBreakpointPanel *self, GParamSpec *spec, const LwRow *row)
{
  lw_tab_enable_breakpoint (lw_workspace_get_tab (self->workspace), row->id, row->active);
}

static void
reveal_cb (LwBreakpointPanel *self, const char *action, GVariant *index)
{
  LwTab *tab = lw_workspace_get_tab (self->workspace);
  const LwBreakpoint *condition =
      &g_array_index (lw_tab_get_breakpoints (tab), LwTabBreakpoint, g_variant_get_uint32 (index)).condition;

  lw_tab_reveal (tab, condition->path, condition->end.part);
}

static void
remove_cb (LwBreakpointPanel *self, const char *action, GVariant *index)
{
  lw_tab_remove_breakpoints (lw_workspace_get_tab (self->workspace), g_variant_get_uint32 (index), 1);
}

static void
show_rows (LwBreakpointPanel *self)
{
  LwTab *tab = lw_workspace_get_tab (self->workspace);
  g_autoptr (GPtrArray) rows = lw_rows_new ();

  for (guint i = 0; tab && i < lw_tab_get_breakpoints (tab)->len; i++) {
    const LwTabBreakpoint *breakpoint = &g_array_index (lw_tab_get_breakpoints (tab), LwTabBreakpoint, i);
    g_autofree char *text = describe (self, &breakpoint->condition);
    LwRow *row =
        lw_rows_add (rows, "id", i, "target", g_variant_new_uint32 (i), "title", text, "active",
                     breakpoint->enabled, "marked", breakpoint->condition.kind <= LW_BREAK_ON_VALUE, NULL);

    lw_follow (row, "notify::active", toggled_cb, self);
  }
  lw_rows_show (self->rows, rows);
  g_object_set (self, "empty", rows->len == 0, NULL);
}

static void
add (LwBreakpointPanel *self, LwBreakpoint condition)
{
  if (!lw_workspace_get_tab (self->workspace))
    return;
  lw_tab_add_breakpoint (lw_workspace_get_tab (self->workspace), condition);

  /* A panel that is open is in use, and stays. */
  g_autofree char *text = describe (self, &condition);
  if (!gtk_widget_get_visible (gtk_widget_get_parent (GTK_WIDGET (self))))
    lw_panel_show (self);
  else if (!gtk_widget_get_mapped (GTK_WIDGET (self)))
    lw_workspace_say (self->workspace, _ ("Breakpoint added: %s"), text);
}

static void
change_chosen_cb (GArray *path, LwEnd end, gpointer self)
{
  add (self, (LwBreakpoint){ LW_BREAK_ON_CHANGE, path, end });
}

static void
on_change_cb (LwBreakpointPanel *self, GVariant *parameter)
{
  lw_signal_choose (self, g_variant_get_string (parameter, NULL), _ ("Pause at a change of"),
                    change_chosen_cb);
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
  lw_ask_name (self, &(LwQuestion){ heading, _ ("Add Breakpoint"), "1", NULL, check_value, value_typed_cb },
               self);
}

static void
on_value_cb (LwBreakpointPanel *self, GVariant *parameter)
{
  lw_signal_choose (self, g_variant_get_string (parameter, NULL), _ ("Pause at a value of"), value_chosen_cb);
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
at_tick_cb (LwBreakpointPanel *self)
{
  const LwFrame *frame = lw_workspace_get_frame (self->workspace);
  g_autofree char *next = g_strdup_printf ("%" G_GUINT64_FORMAT, frame ? frame->tick + 1 : 1);

  lw_ask_name (
      self, &(LwQuestion){ _ ("Pause at Tick"), _ ("Add Breakpoint"), next, NULL, check_tick, tick_typed_cb },
      self);
}

static void
on_conflict_cb (LwBreakpointPanel *self)
{
  add (self, (LwBreakpoint){ LW_BREAK_ON_CONFLICT });
}

static void
clear_cb (LwBreakpointPanel *self)
{
  LwTab *tab = lw_workspace_get_tab (self->workspace);

  lw_tab_remove_breakpoints (tab, 0, lw_tab_get_breakpoints (tab)->len);
}

static void
break_cb (LwBreakpointPanel *self)
{
  const LwBreakpoint *condition = lw_tab_find_break (lw_workspace_get_tab (self->workspace));
  g_autofree char *text = condition ? describe (self, condition) : NULL;

  if (text)
    lw_workspace_say (self->workspace, _ ("Paused by a breakpoint: %s"), text);
}

static const LwAction actions[] = {
  { "break-on-change", G_CALLBACK (on_change_cb), "s", LW_NEEDS_TAB },
  { "break-on-value", G_CALLBACK (on_value_cb), "s", LW_NEEDS_TAB },
  { "break-on-conflict", G_CALLBACK (on_conflict_cb), NULL, LW_NEEDS_TAB },
  { "break-at-tick", G_CALLBACK (at_tick_cb), NULL, LW_NEEDS_TAB },
  { "clear-breakpoints", G_CALLBACK (clear_cb), NULL, LW_NEEDS_TAB },
  { 0 },
};

static void
tab_changed_cb (LwBreakpointPanel *self)
{
  g_signal_group_set_target (self->tab_signals, lw_workspace_get_tab (self->workspace));
  lw_actions_enable (self, actions, lw_workspace_get_tab (self->workspace) ? LW_NEEDS_TAB : 0);
  show_rows (self);
}

static void
attach (LwBreakpointPanel *self)
{
  self->workspace = self->panel.workspace;
  lw_actions_install (self, actions);
  lw_follow (self->workspace, "notify::tab", tab_changed_cb, self);
  lw_follow (self->workspace, "notify::project", show_rows, self);
  lw_follow (self->workspace, "break", break_cb, self);
}

static void
lw_breakpoint_panel_dispose (GObject *object)
{
  LwBreakpointPanel *self = LW_BREAKPOINT_PANEL (object);

  g_clear_object (&self->tab_signals);
  g_clear_pointer (&self->asked.path, g_array_unref);
  G_OBJECT_CLASS (lw_breakpoint_panel_parent_class)->dispose (object);
}

static void
lw_breakpoint_panel_class_init (LwBreakpointPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = lw_breakpoint_panel_dispose;
  lw_class_add_property (klass, LwBreakpointPanel, empty, G_TYPE_BOOLEAN);
  gtk_widget_class_install_action (widget_class, "breakpoint.reveal", "u",
                                   (GtkWidgetActionActivateFunc)G_CALLBACK (reveal_cb));
  gtk_widget_class_install_action (widget_class, "breakpoint.remove", "u",
                                   (GtkWidgetActionActivateFunc)G_CALLBACK (remove_cb));
  gtk_widget_class_set_template_from_resource (widget_class, LW_RESOURCE ("lw-breakpoint-panel.ui"));
  gtk_widget_class_bind_template_child (widget_class, LwBreakpointPanel, list);
  gtk_widget_class_bind_template_child (widget_class, LwBreakpointPanel, add_button);
  gtk_widget_class_bind_template_callback (widget_class, attach);
}

static void
lw_breakpoint_panel_init (LwBreakpointPanel *self)
{
  GMenu *menu = g_menu_new ();

  gtk_widget_init_template (GTK_WIDGET (self));
  lw_menu_add_commands (menu, "win.break-on-change('')", "win.break-on-value('')", "win.break-on-conflict",
                        "win.break-at-tick");
  lw_menu_button_take_menu (self->add_button, menu);
  self->rows = lw_rows_bind_template (self->list, "lw-breakpoint-row.ui");
  self->tab_signals = g_signal_group_new (LW_TYPE_TAB);
  g_signal_group_connect_swapped (self->tab_signals, "notify::breakpoints", G_CALLBACK (show_rows), self);
}
