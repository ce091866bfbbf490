/* Imports circuits of Logisim 2.7 and Logisim-evolution. */
#pragma once

#include "lw-problem.h"
#include "lw-registry.h"

#include <gio/gio.h>

/* Whether it looks like XML. */
bool lw_logisim_is_file (GBytes *contents);

/* Libraries are looked for beside @file, which may be NULL; a missing one is G_IO_ERROR_NOT_FOUND.
 * Whatever is dropped or replaced is added to @problems. */
LwProject *lw_logisim_import (GBytes *contents, GFile *file, LwRegistry *registry, GPtrArray *problems,
                              GCancellable *cancellable, GError **error);
