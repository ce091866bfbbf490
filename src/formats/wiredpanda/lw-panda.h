/* Imports circuits of wiRedPanda. */
#pragma once

#include "lw-problem.h"
#include "lw-registry.h"

#include <gio/gio.h>

/* Whether it starts as one, of any version. */
bool lw_panda_is_file (GBytes *contents);

/* ICs are looked for beside @file, which may be NULL; a missing one is G_IO_ERROR_NOT_FOUND. The main chip is
 * called @name. Whatever is dropped or replaced is added to @problems. */
LwProject *lw_panda_import (GBytes *contents, GFile *file, const char *name, LwRegistry *registry,
                            GPtrArray *problems, GCancellable *cancellable, GError **error);
