/* The problems that show without running a circuit. */
#pragma once

#include "lw-problem.h"

/* Adds those of one sheet to @problems. */
void lw_check_chip (const LwProject *project, const LwChip *chip, GPtrArray *problems);
/* Adds the errors that only show with the values that instances give, inside @root or with NULL anywhere. */
void lw_check_variants (const LwProject *project, const LwChip *root, GPtrArray *problems);
/* Fails, naming it, if there is a placeholder anywhere inside @chip: its results would mean nothing. */
bool lw_check_complete (const LwProject *project, const LwChip *chip, GError **error);
