/* LwStore's asynchronous calls, waited for. */
#pragma once

#include "lw-store.h"

/* Takes @recovery; @path is then not used. */
LwStore *lw_shelf_open (const char *path, LwRecovery *recovery);
bool lw_shelf_save (LwStore *store, const char *path, bool overwrite, GError **error);
/* Makes an edit that adds a chip called @name. */
void lw_shelf_edit (LwStore *store, const char *name);
const LwProject *lw_shelf_project (LwStore *store);
bool lw_shelf_is_modified (LwStore *store);
/* Lets go of a store without closing it, as a crash would. */
void lw_shelf_abandon (LwStore *store);
void lw_shelf_close (LwStore *store);

/* Keeps the result in the GAsyncResult pointer at @slot. */
void lw_shelf_keep_result (GObject *object, GAsyncResult *result, gpointer slot);
#define lw_wait_until(condition)                                                                             \
  while (!(condition))                                                                                       \
  g_main_context_iteration (NULL, TRUE)
