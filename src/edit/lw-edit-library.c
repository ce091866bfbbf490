#include "lw-edit.h"

#include <string.h>

int
lw_project_find_item (const LwProject *project, const char *list, const char *item)
{
  GPtrArray *items = lw_project_get_list (project, list);
  guint index;

  return items && g_ptr_array_find_with_equal_func (items, item, g_str_equal, &index) ? (int)index : -1;
}

LwProject *
lw_edit_remove_item (const LwProject *project, const char *list, const char *item)
{
  int index = lw_project_find_item (project, list, item);

  if (index < 0)
    return lw_project_ref (project);

  LwProject *result = lw_project_seal (lw_project_copy (project));
  g_ptr_array_remove_index (lw_project_get_list (result, list), index);
  return result;
}

LwProject *
lw_edit_put_item (const LwProject *project, const char *list, const char *item, guint position)
{
  int index = lw_project_find_item (project, list, item);

  if (index >= 0 && (guint)index == MIN (position, lw_project_get_list (project, list)->len - 1))
    return lw_project_ref (project);

  LwProject *result = lw_project_seal (lw_project_copy (project));
  if (!lw_project_get_list (result, list))
    lw_project_add_collection (result, list)->open = true;

  GPtrArray *items = lw_project_get_list (result, list);
  if (index >= 0)
    g_ptr_array_remove_index (items, index);
  g_ptr_array_insert (items, (int)MIN (position, items->len), g_strdup (item));
  return result;
}

LwProject *
lw_edit_move_collection (const LwProject *project, const char *name, int by)
{
  int index = lw_project_find_collection (project, name);

  if (index < 0 || index + by < 0 || index + by >= (int)project->collections->len)
    return lw_project_ref (project);

  LwProject *result = lw_project_seal (lw_project_copy (project));
  g_ptr_array_insert (result->collections, index + by, g_ptr_array_steal_index (result->collections, index));
  return result;
}

/* A @new_name of NULL deletes it. */
static LwProject *
change_collection (const LwProject *project, const char *name, const char *new_name)
{
  int index = lw_project_find_collection (project, name);
  g_autofree char *item = g_strconcat (LW_ITEM_COLLECTION, name, NULL);
  int star = lw_project_find_item (project, NULL, item);

  if (index < 0 || (new_name && lw_project_find_collection (project, new_name) >= 0))
    return lw_project_ref (project);

  LwProject *result = lw_project_seal (lw_project_copy (project));
  LwCollection *collection = result->collections->pdata[index];
  if (star >= 0)
    g_ptr_array_remove_index (result->stars, star);
  if (!new_name) {
    g_ptr_array_remove_index (result->collections, index);
    return result;
  }

  g_free (collection->name);
  collection->name = g_strdup (new_name);
  if (star >= 0)
    g_ptr_array_insert (result->stars, star, g_strconcat (LW_ITEM_COLLECTION, new_name, NULL));
  return result;
}

LwProject *
lw_edit_rename_collection (const LwProject *project, const char *name, const char *new_name)
{
  return change_collection (project, name, new_name);
}

LwProject *
lw_edit_delete_collection (const LwProject *project, const char *name)
{
  return change_collection (project, name, NULL);
}
