#include "lw-shelf.h"

#include "lw-edit.h"
#include "lw-test.h"

void
lw_shelf_keep_result (GObject *object, GAsyncResult *result, gpointer slot)
{
  *(GAsyncResult **)slot = g_object_ref (result);
}

LwStore *
lw_shelf_open (const char *path, LwRecovery *recovery)
{
  g_autoptr (GFile) file = recovery ? NULL : g_file_new_for_path (path);
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GError) error = NULL;

  lw_store_open_async (file, recovery, lw_test_registry (), NULL, lw_shelf_keep_result, &result);
  lw_wait_until (result);

  LwStore *store = lw_store_open_finish (result, &error);
  g_assert_no_error (error);
  return store;
}

bool
lw_shelf_save (LwStore *store, const char *path, bool overwrite, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GAsyncResult) result = NULL;

  lw_store_save_async (store, file, overwrite, lw_shelf_keep_result, &result);
  lw_wait_until (result);
  return lw_store_save_finish (store, result, error);
}

const LwProject *
lw_shelf_project (LwStore *store)
{
  return lw_document_get_project (lw_store_get_document (store));
}

bool
lw_shelf_is_modified (LwStore *store)
{
  return lw_document_is_modified (lw_store_get_document (store));
}

void
lw_shelf_edit (LwStore *store, const char *name)
{
  LwId id;

  lw_document_commit (lw_store_get_document (store), lw_edit_new_chip (lw_shelf_project (store), name, &id),
                      "Edit", LW_NO_ID);
}

void
lw_shelf_abandon (LwStore *store)
{
  LwStore *alive = store;

  g_object_add_weak_pointer (G_OBJECT (store), (gpointer *)&alive);
  g_object_unref (store);
  lw_wait_until (!alive);
}

void
lw_shelf_close (LwStore *store)
{
  lw_store_close (store);
  lw_shelf_abandon (store);
}
