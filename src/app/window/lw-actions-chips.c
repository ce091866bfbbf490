/* Actions on whole chips. A chip's id of 0 means the one on screen. */
#include "lw-actions.h"

#include "latch/lw-latch.h"
#include "lw-dialogs.h"
#include "lw-hierarchy.h"
#include "lw-prompts.h"

#define MAX_LISTED_USERS 12

static const LwChip *
get_chip (LwWorkspace *workspace, GVariant *parameter)
{
  LwId id = g_variant_get_uint32 (parameter);

  return id != LW_NO_ID ? lw_project_find_chip (lw_workspace_get_project (workspace), id)
                        : lw_workspace_get_chip (workspace);
}

static const LwChip *
get_subject (LwWorkspace *workspace, const char *item)
{
  return lw_project_find_chip (lw_workspace_get_project (workspace), lw_item_get_chip (item));
}

static bool
check_name (const char *name, const char *item, gpointer workspace, GError **error)
{
  return lw_project_check_chip_name (lw_workspace_get_project (workspace), name,
                                     item ? lw_item_get_chip (item) : LW_NO_ID, error);
}

static void
ask_new_name (LwWorkspace *workspace, const char *heading,
              void (*accepted) (const char *, const char *, gpointer))
{
  g_autofree char *name = lw_project_choose_chip_name (lw_workspace_get_project (workspace), _ ("Chip"));

  lw_ask_name (lw_workspace_get_window (workspace),
               &(LwQuestion){ heading, _ ("C_reate"), name, NULL, check_name, accepted }, workspace);
}

static void
create_chip (const char *name, const char *unused, gpointer workspace)
{
  LwId id;
  LwProject *project = lw_edit_new_chip (lw_workspace_get_project (workspace), name, &id);

  lw_workspace_commit (workspace, project, _ ("New Chip"), id, NULL);
  lw_workspace_open_chip (workspace, id);
}

static void
new_chip_cb (GSimpleAction *action, GVariant *parameter, gpointer workspace)
{
  ask_new_name (workspace, _ ("New Chip"), create_chip);
}

static void
make_chip (const char *name, const char *unused, gpointer workspace)
{
  LwEditor *editor = lw_workspace_get_editor (workspace);
  g_autoptr (GError) error = NULL;
  LwId instance = LW_NO_ID;
  LwProject *project = lw_edit_make_chip (lw_workspace_get_project (workspace), lw_editor_get_chip (editor),
                                          lw_editor_get_selection (editor), name, &instance, &error);

  if (lw_editor_commit (editor, project, _ ("Make Chip"), error))
    lw_editor_select (editor, lw_selection_new_one (instance));
}

static void
make_chip_cb (GSimpleAction *action, GVariant *parameter, gpointer workspace)
{
  ask_new_name (workspace, _ ("Make Chip from Selection"), make_chip);
}

static void
open_chip_cb (GSimpleAction *action, GVariant *parameter, gpointer workspace)
{
  lw_workspace_open_chip (workspace, g_variant_get_uint32 (parameter));
}

static void
rename_chip (const char *name, const char *item, gpointer workspace)
{
  LwChip *chip = lw_chip_copy (get_subject (workspace, item));

  lw_chip_set_name (chip, name);
  lw_workspace_commit (workspace, lw_edit_replace_chip (lw_workspace_get_project (workspace), chip),
                       _ ("Rename Chip"), LW_NO_ID, NULL);
}

static void
rename_chip_cb (GSimpleAction *action, GVariant *parameter, gpointer workspace)
{
  const LwChip *chip = get_chip (workspace, parameter);
  g_autofree char *item = chip ? lw_item_for_chip (chip->id) : NULL;

  if (chip)
    lw_ask_name (lw_workspace_get_window (workspace),
                 &(LwQuestion){ _ ("Rename Chip"), _ ("_Rename"), chip->name, item, check_name, rename_chip },
                 workspace);
}

static void
duplicate_chip_cb (GSimpleAction *action, GVariant *parameter, gpointer workspace)
{
  const LwChip *chip = get_chip (workspace, parameter);
  LwId id;

  if (!chip)
    return;

  LwProject *project = lw_edit_duplicate_chip (lw_workspace_get_project (workspace), chip->id, &id);
  lw_workspace_commit (workspace, project, _ ("Duplicate Chip"), id, NULL);
  lw_workspace_open_chip (workspace, id);
}

static void
delete_chip (const char *item, gpointer workspace)
{
  lw_workspace_commit (workspace,
                       lw_edit_delete_chip (lw_workspace_get_project (workspace), lw_item_get_chip (item)),
                       _ ("Delete Chip"), LW_NO_ID, NULL);
}

static void
delete_chip_cb (GSimpleAction *action, GVariant *parameter, gpointer workspace)
{
  const LwChip *chip = get_chip (workspace, parameter);

  if (!chip)
    return;

  g_autoptr (GPtrArray) users = lw_project_list_users (lw_workspace_get_project (workspace), chip->id);
  g_autoptr (GString) body =
      g_string_new (users->len > 0 ? _ ("It will be taken out of these chips, with its wires:")
                                   : _ ("No other chip uses it."));
  g_autofree char *heading = g_strdup_printf (_ ("Delete “%s”?"), chip->name);
  g_autofree char *item = lw_item_for_chip (chip->id);

  for (guint i = 0; i < MIN (users->len, MAX_LISTED_USERS + 1); i++)
    g_string_append_printf (body, "\n%s", i < MAX_LISTED_USERS ? ((LwChip *)users->pdata[i])->name : "…");
  g_string_append_printf (body, "\n\n%s", _ ("Undo brings it all back."));
  lw_confirm (lw_workspace_get_window (workspace), heading, body->str, _ ("_Delete"), item, delete_chip,
              workspace);
}

static void
set_main_chip_cb (GSimpleAction *action, GVariant *parameter, gpointer workspace)
{
  const LwChip *chip = get_chip (workspace, parameter);

  if (!chip || chip->id == lw_workspace_get_project (workspace)->main_chip)
    return;

  LwProject *project = lw_project_seal (lw_project_copy (lw_workspace_get_project (workspace)));
  project->main_chip = chip->id;
  lw_workspace_commit (workspace, project, _ ("Choose Main Chip"), LW_NO_ID, NULL);
}

static void
edit_face_cb (GSimpleAction *action, GVariant *parameter, gpointer workspace)
{
  const LwChip *chip = get_chip (workspace, parameter);

  if (chip)
    lw_show_face_editor (workspace, chip->id);
}

static void
export_chip (GFile *file, const char *item, gpointer workspace)
{
  GFile *own = lw_store_get_source (lw_workspace_get_store (workspace));

  if (own && g_file_equal (own, file)) {
    lw_show_error (lw_workspace_get_window (workspace), _ ("The Chip Was Not Exported"),
                   _ ("That file holds the whole project. Choose another name."));
    return;
  }

  g_autoptr (LwProject) project =
      lw_project_export_chip (lw_workspace_get_project (workspace), get_subject (workspace, item));
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) contents = lw_latch_write_for_file (project, &error);
  if (contents)
    lw_write_for_user (lw_workspace_get_window (workspace), file, contents);
  else
    lw_show_error (lw_workspace_get_window (workspace), _ ("The Chip Was Not Exported"), error->message);
}

static void
export_chip_cb (GSimpleAction *action, GVariant *parameter, gpointer workspace)
{
  const LwChip *chip = get_chip (workspace, parameter);

  if (!chip)
    return;

  g_autofree char *item = lw_item_for_chip (chip->id);
  g_autofree char *name = g_strconcat (chip->name, LW_LATCH_EXTENSION, NULL);
  LwFileRequest request = { GTK_FILE_CHOOSER_ACTION_SAVE,
                            _ ("Export Chip"),
                            _ ("Latchwork projects"),
                            "*" LW_LATCH_EXTENSION,
                            name,
                            lw_store_get_source (lw_workspace_get_store (workspace)),
                            item,
                            export_chip };
  lw_choose_file (lw_workspace_get_window (workspace), &request, workspace);
}

static void
import_chips (GFile *file, const char *unused, gpointer workspace)
{
  lw_show_import_dialog (workspace, file, false);
}

static void
import_chips_cb (GSimpleAction *action, GVariant *parameter, gpointer workspace)
{
  LwFileRequest request = { GTK_FILE_CHOOSER_ACTION_OPEN, _ ("Import Chips"), _ ("Circuits"),
                            LW_PROJECT_PATTERNS, .chosen = import_chips };

  lw_choose_file (lw_workspace_get_window (workspace), &request, workspace);
}

void
lw_actions_add_chips (LwWorkspace *workspace)
{
  static const GActionEntry entries[] = {
    { "new-chip", new_chip_cb },
    { "make-chip", make_chip_cb },
    { "open-chip", open_chip_cb, "u" },
    { "rename-chip", rename_chip_cb, "u" },
    { "duplicate-chip", duplicate_chip_cb, "u" },
    { "delete-chip", delete_chip_cb, "u" },
    { "set-main-chip", set_main_chip_cb, "u" },
    { "edit-face", edit_face_cb, "u" },
    { "export-chip", export_chip_cb, "u" },
    { "import-chips", import_chips_cb },
  };

  lw_workspace_add_actions (workspace, entries, G_N_ELEMENTS (entries));
}
