/* Looking at the circuit, and running it. */
#include "lw-actions.h"

#include "lw-dialogs.h"

#include <math.h>

#define ZOOM_STEP 1.3

static void
zoom_cb (GSimpleAction *action, GVariant *parameter, gpointer workspace)
{
  LwSheetView *view = lw_page_get_view (lw_workspace_get_page (workspace));
  LwViewport viewport = *lw_sheet_view_get_viewport (view);

  if (g_variant_get_int32 (parameter) == 0) {
    lw_sheet_view_fit (view);
    return;
  }
  lw_viewport_zoom (&viewport, viewport.zoom * pow (ZOOM_STEP, g_variant_get_int32 (parameter)),
                    lw_sheet_view_get_anchor (view));
  lw_sheet_view_set_viewport (view, &viewport);
}

static void
go_to_level (LwWorkspace *workspace, guint depth)
{
  LwPage *page = lw_workspace_get_page (workspace);
  const GArray *path = lw_page_get_path (page);

  lw_page_set_path (page, (LwId *)path->data, MIN (depth, path->len));
  lw_page_focus (page);
}

static void
go_to_level_cb (GSimpleAction *action, GVariant *parameter, gpointer workspace)
{
  go_to_level (workspace, g_variant_get_uint32 (parameter));
}

static void
leave_cb (GSimpleAction *action, GVariant *parameter, gpointer workspace)
{
  go_to_level (workspace, lw_page_get_path (lw_workspace_get_page (workspace))->len - 1);
}

static void
operate_cb (GSimpleAction *action, GVariant *parameter, gpointer workspace)
{
  lw_page_operate (lw_workspace_get_page (workspace),
                   lw_editor_get_selected_part (lw_workspace_get_editor (workspace))->id);
}

static void
run_cb (GSimpleAction *action, GVariant *parameter, gpointer workspace)
{
  lw_workspace_set_running (workspace, !lw_workspace_is_running (workspace));
}

static void
tick_cb (GSimpleAction *action, GVariant *parameter, gpointer workspace)
{
  lw_workspace_set_running (workspace, false);
  lw_simulator_tick (lw_workspace_get_simulator (workspace));
}

static void
reset_cb (GSimpleAction *action, GVariant *parameter, gpointer workspace)
{
  lw_simulator_reset (lw_workspace_get_simulator (workspace));
}

static void
close_tab_cb (GSimpleAction *action, GVariant *parameter, gpointer workspace)
{
  if (lw_workspace_get_page (workspace))
    lw_workspace_close_page (workspace);
  else
    gtk_window_close (lw_workspace_get_window (workspace));
}

static void
project_settings_cb (GSimpleAction *action, GVariant *parameter, gpointer workspace)
{
  lw_show_project_settings (workspace);
}

void
lw_actions_add_view (LwWorkspace *workspace)
{
  static const GActionEntry entries[] = {
    { "zoom", zoom_cb, "i" },
    { "go-to-level", go_to_level_cb, "u" },
    { "leave", leave_cb },
    { "operate", operate_cb },
    { "run", run_cb },
    { "tick", tick_cb },
    { "reset", reset_cb },
    { "close-tab", close_tab_cb },
    { "project-settings", project_settings_cb },
  };

  lw_workspace_add_actions (workspace, entries, G_N_ELEMENTS (entries));
}
