/* The plain chip that an array stands for. It is in no project, so it has no id. Its pins are those that the
 * array shows, and its copies are the parts 1 to N, labelled NAME[0] and so on. */
#pragma once

#include "lw-chip.h"

/* Made once, and kept for as long as @part. @shape is that of one copy. */
const LwChip *lw_array_get_chip (const LwPart *part, const LwShape *shape);
/* Whether it is one of those that slice a bus in such a chip, which are mere wiring. */
bool lw_part_is_slicer (const LwPart *part);

static inline bool
lw_chip_is_array (const LwChip *chip)
{
  return chip && chip->n_copies > 0;
}
