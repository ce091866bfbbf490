/* Stars and collections. A list is a collection's name, or empty for the stars. */
#include "lw-library-private.h"

#include "lw-failure.h"
#include "lw-prompts.h"

static void
commit (LwWorkspace *workspace, LwProject *project)
{
  lw_workspace_commit (workspace, project, _ ("Arrange Library"), LW_NO_ID, NULL);
}

static void
put_item_cb (LwPanel *self, GVariant *parameter)
{
  const char *list;
  const char *item;
  guint32 position;

  g_variant_get (parameter, "(&s&su)", &list, &item, &position);
  commit (self->workspace,
          lw_edit_put_item (lw_workspace_get_project (self->workspace), *list ? list : NULL, item, position));
}

static void
remove_item_cb (LwPanel *self, GVariant *parameter)
{
  const char *list;
  const char *item;

  g_variant_get (parameter, "(&s&s)", &list, &item);
  commit (self->workspace,
          lw_edit_remove_item (lw_workspace_get_project (self->workspace), *list ? list : NULL, item));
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
new_collection_cb (LwPanel *self, GVariant *parameter)
{
  LwQuestion question = { _ ("New Collection"), _ ("C_reate"),    "", g_variant_get_string (parameter, NULL),
                          check_name,           create_collection };

  lw_ask_name (self, &question, self->workspace);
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
rename_collection_cb (LwPanel *self, GVariant *parameter)
{
  const char *name = g_variant_get_string (parameter, NULL);

  lw_ask_name (
      self,
      &(LwQuestion){ _ ("Rename Collection"), _ ("_Rename"), name, name, check_new_name, rename_collection },
      self->workspace);
}

static void
move_collection_cb (LwPanel *self, GVariant *parameter)
{
  const char *name;
  gint32 by;

  g_variant_get (parameter, "(&si)", &name, &by);
  commit (self->workspace, lw_edit_move_collection (lw_workspace_get_project (self->workspace), name, by));
}

static void
delete_collection_cb (LwPanel *self, GVariant *parameter)
{
  commit (self->workspace, lw_edit_delete_collection (lw_workspace_get_project (self->workspace),
                                                      g_variant_get_string (parameter, NULL)));
}

const LwAction lw_library_actions[] = {
  { "put-item", G_CALLBACK (put_item_cb), "(ssu)" },
  { "remove-item", G_CALLBACK (remove_item_cb), "(ss)" },
  { "new-collection", G_CALLBACK (new_collection_cb), "s" },
  { "rename-collection", G_CALLBACK (rename_collection_cb), "s" },
  { "move-collection", G_CALLBACK (move_collection_cb), "(si)" },
  { "delete-collection", G_CALLBACK (delete_collection_cb), "s" },
  { 0 },
};
