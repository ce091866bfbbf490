/* Imports circuits of wiRedPanda. */
#pragma once

#include "import/lw-reach.h"
#include "lw-problem.h"
#include "lw-registry.h"

#include <gio/gio.h>

/* Whether it starts as one, of any version. */
bool lw_panda_is_file (GBytes *contents);

/* ICs and sounds are looked for from @file, within @reach; both may be NULL. The main chip is called @name.
 * Whatever is dropped or replaced is added to @problems. */
LwProject *lw_panda_import (GBytes *contents, GFile *file, const LwReach *reach, const char *name,
                            LwRegistry *registry, GPtrArray *problems, GCancellable *cancellable,
                            GError **error);
