/* Looking at the circuit. */
#include "lw-workbench-private.h"

#include "lw-dialogs.h"

#include <math.h>

#define ZOOM_STEP 1.3

static void
zoom_cb (LwWorkbench *self, GVariant *parameter)
{
  LwViewport viewport = *lw_sheet_view_get_viewport (self->sheet);

  if (g_variant_get_int32 (parameter) == 0) {
    lw_sheet_view_fit (self->sheet);
    return;
  }
  lw_viewport_zoom (&viewport, viewport.zoom * pow (ZOOM_STEP, g_variant_get_int32 (parameter)),
                    lw_sheet_view_get_anchor (self->sheet));
  lw_sheet_view_set_viewport (self->sheet, &viewport);
}

static void
go_to_level (LwWorkbench *self, guint depth)
{
  const GArray *path = lw_workspace_get_path (self->workspace);

  lw_tab_set_path (lw_page_get_tab (self->page), (LwId *)path->data, MIN (depth, path->len));
  lw_page_focus (self->page);
}

static void
go_to_level_cb (LwWorkbench *self, GVariant *parameter)
{
  go_to_level (self, g_variant_get_uint32 (parameter));
}

static void
leave_cb (LwWorkbench *self)
{
  go_to_level (self, lw_workspace_get_path (self->workspace)->len - 1);
}

static void
operate_cb (LwWorkbench *self)
{
  lw_page_operate (self->page, lw_editor_get_selected_part (lw_workspace_get_editor (self->workspace))->id);
}

static void
close_tab_cb (LwWorkbench *self)
{
  if (!self->page) {
    gtk_window_close (lw_widget_get_window (self));
    return;
  }
  lw_workspace_close_tab (self->workspace, lw_page_get_tab (self->page));
  if (self->page)
    lw_page_focus (self->page);
}

static void
project_settings_cb (LwWorkbench *self)
{
  lw_show_project_settings (self, self->workspace);
}

const LwAction lw_view_actions[] = {
  { "zoom", G_CALLBACK (zoom_cb), "i", LW_NEEDS_TAB },
  { "go-to-level", G_CALLBACK (go_to_level_cb), "u", LW_NEEDS_TAB },
  { "leave", G_CALLBACK (leave_cb), NULL, NEEDS_INSTANCE },
  { "operate", G_CALLBACK (operate_cb), NULL, NEEDS_PART },
  { "close-tab", G_CALLBACK (close_tab_cb) },
  { "project-settings", G_CALLBACK (project_settings_cb) },
  { 0 },
};
