/* Stars and collections. A list is a collection's name, or empty for the stars. */
#include "lw-actions.h"

#include "lw-failure.h"
#include "lw-prompts.h"

static void
commit (LwWorkspace *workspace, LwProject *project)
{
  lw_workspace_commit (workspace, project, _ ("Arrange Library"), LW_NO_ID, NULL);
}

static void
put_item_cb (GSimpleAction *action, GVariant *parameter, gpointer workspace)
{
  const char *list;
  const char *item;
  guint32 position;

  g_variant_get (parameter, "(&s&su)", &list, &item, &position);
  commit (workspace,
          lw_edit_put_item (lw_workspace_get_project (workspace), *list ? list : NULL, item, position));
}

static void
remove_item_cb (GSimpleAction *action, GVariant *parameter, gpointer workspace)
{
  const char *list;
  const char *item;

  g_variant_get (parameter, "(&s&s)", &list, &item);
  commit (workspace, lw_edit_remove_item (lw_workspace_get_project (workspace), *list ? list : NULL, item));
}

static bool
check_name (const char *name, const char *subject, gpointer workspace, GError **error)
{
  return !lw_project_get_list (lw_workspace_get_project (workspace), name) ||
         lw_fail (error, LW_FAILURE_INVALID, _ ("There is already a collection called “%s”"), name);
}

static void
create_collection (const char *name, const char *item, gpointer workspace)
{
  commit (workspace, lw_edit_put_item (lw_workspace_get_project (workspace), name, item, 0));
}

static void
new_collection_cb (GSimpleAction *action, GVariant *parameter, gpointer workspace)
{
  LwQuestion question = { _ ("New Collection"), _ ("C_reate"),    "", g_variant_get_string (parameter, NULL),
                          check_name,           create_collection };

  lw_ask_name (lw_workspace_get_window (workspace), &question, workspace);
}

static void
rename_collection (const char *name, const char *old_name, gpointer workspace)
{
  commit (workspace, lw_edit_rename_collection (lw_workspace_get_project (workspace), old_name, name));
}

static bool
check_new_name (const char *name, const char *old_name, gpointer workspace, GError **error)
{
  return g_str_equal (name, old_name) || check_name (name, old_name, workspace, error);
}

static void
rename_collection_cb (GSimpleAction *action, GVariant *parameter, gpointer workspace)
{
  const char *name = g_variant_get_string (parameter, NULL);

  lw_ask_name (
      lw_workspace_get_window (workspace),
      &(LwQuestion){ _ ("Rename Collection"), _ ("_Rename"), name, name, check_new_name, rename_collection },
      workspace);
}

static void
move_collection_cb (GSimpleAction *action, GVariant *parameter, gpointer workspace)
{
  const char *name;
  gint32 by;

  g_variant_get (parameter, "(&si)", &name, &by);
  commit (workspace, lw_edit_move_collection (lw_workspace_get_project (workspace), name, by));
}

static void
delete_collection_cb (GSimpleAction *action, GVariant *parameter, gpointer workspace)
{
  commit (workspace, lw_edit_delete_collection (lw_workspace_get_project (workspace),
                                                g_variant_get_string (parameter, NULL)));
}

void
lw_actions_add_library (LwWorkspace *workspace)
{
  static const GActionEntry entries[] = {
    { "put-item", put_item_cb, "(ssu)" },
    { "remove-item", remove_item_cb, "(ss)" },
    { "new-collection", new_collection_cb, "s" },
    { "rename-collection", rename_collection_cb, "s" },
    { "move-collection", move_collection_cb, "(si)" },
    { "delete-collection", delete_collection_cb, "s" },
  };

  lw_workspace_add_actions (workspace, entries, G_N_ELEMENTS (entries));
}
