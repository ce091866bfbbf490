/* Tests a chip type for the promises that the engine and the painter rely on. Only for a trial's process,
 * whose LwProgress it keeps up. */
#pragma once

#include "lw-type.h"

/* With its initial parameters, it builds, and survives being drawn as the library shows it. */
bool lw_type_check_briefly (const LwType *self, GError **error);
/* With many parameters, its shape and build are repeatable, and it passes lw_bench_run (). An impossible
 * shape or build does no harm, since its user is told; if @strict, it fails all the same. */
bool lw_type_check (const LwType *self, bool strict, GError **error);
