/* Imports circuits of Logisim 2.7 and Logisim-evolution. */
#pragma once

#include "import/lw-reach.h"
#include "lw-problem.h"
#include "lw-registry.h"

#include <gio/gio.h>

/* Whether it looks like XML. */
bool lw_logisim_is_file (GBytes *contents);

/* Libraries are looked for from @file, within @reach; both may be NULL.
 * Whatever is dropped or replaced is added to @problems. */
LwProject *lw_logisim_import (GBytes *contents, GFile *file, const LwReach *reach, LwRegistry *registry,
                              GPtrArray *problems, GCancellable *cancellable, GError **error);
