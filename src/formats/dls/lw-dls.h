/* Imports projects of Digital Logic Sim 2 and its Community Edit. */
#pragma once

#include "import/lw-reach.h"
#include "lw-problem.h"
#include "lw-registry.h"

#include <gio/gio.h>

/* The project's folder, if @file is a folder or a ProjectDescription.json; else NULL. */
GFile *lw_dls_find_folder (GFile *file);

/* Whatever is dropped or replaced is added to @problems. */
LwProject *lw_dls_import_folder (GFile *folder, const LwReach *reach, LwRegistry *registry,
                                 GPtrArray *problems, GCancellable *cancellable, GError **error);
LwProject *lw_dls_import_zip (GBytes *zip, LwRegistry *registry, GPtrArray *problems, GError **error);
