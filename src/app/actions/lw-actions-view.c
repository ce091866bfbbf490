/* Looking at the circuit, and running it. */
#include "lw-actions.h"

#include "dialogs/lw-dialogs.h"
#include "lw-picture.h"
#include "verilog/lw-verilog.h"
#include "widgets/lw-prompts.h"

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

static void
picture_chosen_cb (GFile *file, const char *subject, gpointer workspace)
{
  g_autofree char *name = g_file_get_basename (file);
  g_autofree char *folded = g_ascii_strdown (name, -1);
  LwPictureFormat format = g_str_has_suffix (folded, ".svg")   ? LW_PICTURE_SVG
                           : g_str_has_suffix (folded, ".pdf") ? LW_PICTURE_PDF
                                                               : LW_PICTURE_PNG;
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) picture = lw_picture_draw (lw_workspace_get_project (workspace),
                                                lw_workspace_get_chip (workspace), format, false, &error);

  if (picture)
    lw_write_for_user (lw_workspace_get_window (workspace), file, picture);
  else
    lw_workspace_say (workspace, "%s", error->message);
}

static void
export_picture_cb (GSimpleAction *action, GVariant *parameter, gpointer workspace)
{
  g_autofree char *name = g_strconcat (lw_workspace_get_chip (workspace)->name, ".png", NULL);
  LwFileRequest request = { GTK_FILE_CHOOSER_ACTION_SAVE,
                            _ ("Export Picture"),
                            _ ("PNG, SVG and PDF pictures"),
                            "*.png *.svg *.pdf",
                            name,
                            lw_store_get_source (lw_workspace_get_store (workspace)),
                            .chosen = picture_chosen_cb };

  lw_choose_file (lw_workspace_get_window (workspace), &request, workspace);
}

static void
verilog_chosen_cb (GFile *file, const char *verilog, gpointer workspace)
{
  g_autoptr (GBytes) bytes = g_bytes_new (verilog, strlen (verilog));

  lw_write_for_user (lw_workspace_get_window (workspace), file, bytes);
}

/* A part that has no Verilog form is named before a file is asked for. */
static void
export_verilog_cb (GSimpleAction *action, GVariant *parameter, gpointer workspace)
{
  const LwChip *chip = lw_workspace_get_chip (workspace);
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) bytes =
      lw_verilog_export (lw_workspace_get_project (workspace), chip, NULL, NULL, &error);

  if (!bytes) {
    lw_show_error (lw_workspace_get_window (workspace), _ ("Could Not Export Verilog"), error->message);
    return;
  }

  g_autofree char *verilog = g_strndup (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
  g_autofree char *name = g_strconcat (chip->name, LW_VERILOG_EXTENSION, NULL);
  LwFileRequest request = { GTK_FILE_CHOOSER_ACTION_SAVE,
                            _ ("Export Verilog"),
                            "Verilog",
                            "*" LW_VERILOG_EXTENSION,
                            name,
                            lw_store_get_source (lw_workspace_get_store (workspace)),
                            verilog,
                            verilog_chosen_cb };
  lw_choose_file (lw_workspace_get_window (workspace), &request, workspace);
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
    { "export-picture", export_picture_cb },
    { "export-verilog", export_verilog_cb },
  };

  lw_workspace_add_actions (workspace, entries, G_N_ELEMENTS (entries));
}
