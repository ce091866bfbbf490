/* A chip with other values for its parameters. It has the id of that chip, and the same ids on its sheet. */
#pragma once

#include "lw-chip.h"

/* @self, if @arguments change nothing. Any other is made once, and kept for as long as @self. */
const LwChip *lw_chip_get_variant (const LwChip *self, const LwBindings *arguments);
/* Such as “Adder (N = 8)”. */
char *lw_chip_describe (const LwChip *self);
