/* What dragging on a face does. Both give a draft for lw_edit_replace_chip (), and take a point from the
 * middle of the face. */
#pragma once

#include "lw-chip.h"

#define LW_MAX_FACE_SIZE 4000

/* The pin goes to the nearest grid point of the nearest side, and changes places with one that is there. */
LwChip *lw_chip_copy_with_pin_at (const LwChip *chip, guint index, LwPoint point);
/* The face stays centred, and large enough for its pins. */
LwChip *lw_chip_copy_with_corner_at (const LwChip *chip, LwPoint point);
