/* Tests a chip type for the promises that the engine relies on. */
#pragma once

#include "lw-type.h"

/* With its initial parameters, and with each of them at its extremes: its shape and build are valid and
 * repeatable, and a processor is deterministic and has state that survives being copied. */
bool lw_type_check (const LwType *self, GError **error);
