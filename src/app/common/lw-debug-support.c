/* Reaching the current tab's circuit, and adding commands for it. */
#include "lw-debug-private.h"

const LwChip *
lw_debug_get_root (LwWorkspace *workspace)
{
  LwPage *page = lw_workspace_get_page (workspace);

  return page ? lw_project_find_chip (lw_workspace_get_project (workspace), lw_page_get_root (page)) : NULL;
}

const LwFrame *
lw_debug_get_frame (LwWorkspace *workspace)
{
  LwSimulator *simulator = lw_workspace_get_simulator (workspace);

  return simulator ? lw_simulator_get_frame (simulator) : NULL;
}

LwSimulator *
lw_debug_pause (LwWorkspace *workspace)
{
  if (lw_workspace_is_running (workspace))
    lw_workspace_set_running (workspace, false);
  return lw_workspace_get_simulator (workspace);
}

void
lw_debug_reveal (LwWorkspace *workspace, const GArray *path, LwId item)
{
  LwPage *page = lw_workspace_get_page (workspace);
  GtkWidget *focus = gtk_window_get_focus (lw_workspace_get_window (workspace));
  g_autoptr (GtkWidget) held = focus ? g_object_ref (focus) : NULL;

  lw_page_set_path (page, (const LwId *)path->data, path->len);
  if (lw_path_equal (path, lw_page_get_path (page)))
    lw_page_reveal (page, item);
  if (held && gtk_widget_get_mapped (held))
    gtk_widget_grab_focus (held);
}

static void
follow_view_cb (GSignalGroup *group, LwWorkspace *workspace)
{
  LwPage *page = lw_workspace_get_page (workspace);

  g_signal_group_set_target (group, page ? lw_page_get_view (page) : NULL);
}

void
lw_debug_draw_on_sheet (LwWorkspace *workspace, GCallback draw, gpointer object)
{
  GSignalGroup *group = g_signal_group_new (LW_TYPE_SHEET_VIEW);

  g_signal_group_connect_swapped (group, "draw-overlay", draw, object);
  lw_workspace_follow (workspace, "page-changed", follow_view_cb, group);
  g_object_set_data_full (object, "lw-sheet-signals", group, g_object_unref);
}

void
lw_debug_redraw_sheet (LwWorkspace *workspace)
{
  if (lw_workspace_get_page (workspace))
    gtk_widget_queue_draw (GTK_WIDGET (lw_page_get_view (lw_workspace_get_page (workspace))));
}

void
lw_debug_add_actions (LwWorkspace *workspace, const GActionEntry *entries, gpointer data)
{
  g_action_map_add_action_entries (G_ACTION_MAP (lw_workspace_get_window (workspace)), entries, -1, data);
}

void
lw_debug_enable_actions (LwWorkspace *workspace, const GActionEntry *entries, bool enabled)
{
  for (; entries->name && lw_workspace_get_window (workspace); entries++)
    lw_workspace_enable_action (workspace, entries->name, enabled);
}

void
lw_debug_set_action_state (LwWorkspace *workspace, const char *name, GVariant *state)
{
  g_autoptr (GVariant) held = g_variant_ref_sink (state);
  GtkWindow *window = lw_workspace_get_window (workspace);

  if (window)
    g_simple_action_set_state (G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (window), name)),
                               held);
}

static void
enable_with_page_cb (LwWorkspace *workspace, gpointer entries)
{
  lw_debug_enable_actions (workspace, entries, lw_workspace_get_page (workspace) != NULL);
}

void
lw_debug_add_page_actions (LwWorkspace *workspace, const GActionEntry *entries, gpointer data)
{
  lw_debug_add_actions (workspace, entries, data);
  g_signal_connect (workspace, "page-changed", G_CALLBACK (enable_with_page_cb), (gpointer)entries);
}

void
lw_pending_set (LwPending *self, LwSimulator *simulator, guint id)
{
  if (self->simulator)
    lw_simulator_forget (self->simulator, self->id);
  g_set_weak_pointer (&self->simulator, simulator);
  self->id = id;
}

void
lw_pending_clear (LwPending *self)
{
  lw_pending_set (self, NULL, 0);
}
