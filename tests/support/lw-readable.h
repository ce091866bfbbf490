/* What looks joined is joined, and the reverse. This judges by plain geometry, and knows nothing of the
 * router's grid. */
#pragma once

#include "lw-project.h"

typedef struct {
  guint n_shared;   /* Stretches that lie along, or end on, a wire of another net */
  guint n_crossing; /* Stretches through a part */
  guint n_askew;
  guint n_wrong_dots; /* Forks with no dot, and dots at no fork */
} LwBlemishes;

/* Of the stretches that the router answers for, or with @all of every wire. */
LwBlemishes lw_count_blemishes (const LwProject *project, const LwChip *chip, bool all);
void lw_assert_readable (const LwProject *project, const LwChip *chip);
/* Any two pins, other than junctions, are joined in both chips or in neither. */
void lw_assert_same_nets (const LwProject *project, const LwProject *other, LwId chip);
