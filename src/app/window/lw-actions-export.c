/* Writing the chip on screen in other programs' formats. */
#include "lw-actions.h"

#include "lw-picture.h"
#include "lw-prompts.h"
#include "verilog/lw-verilog.h"

static void
picture_chosen_cb (GFile *file, const char *subject, gpointer workspace)
{
  g_autofree char *name = g_file_get_basename (file);
  int named = lw_picture_find_format (name);
  LwPictureFormat format = named >= 0 ? named : LW_PICTURE_PNG;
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
lw_actions_add_export (LwWorkspace *workspace)
{
  static const GActionEntry entries[] = { { "export-picture", export_picture_cb },
                                          { "export-verilog", export_verilog_cb } };

  lw_workspace_add_actions (workspace, entries, G_N_ELEMENTS (entries));
}
