/* Walking the tree of an explanation. Unlike the tree, a trail stays readable a hundred steps back. */
#pragma once

#include "lw-explanation.h"

typedef enum {
  LW_TRAIL_PASSED, /* On the way from the question */
  LW_TRAIL_CURRENT,
  LW_TRAIL_REASON,   /* It decides the current cause */
  LW_TRAIL_SHORTCUT, /* It does so by way of the inside of a chip */
} LwTrailRole;

typedef struct {
  const LwCause *cause;
  LwTrailRole role;
} LwTrailStep;

/* The LwTrailSteps to show for @current, in the order of their roles. @current may be NULL. */
GArray *lw_trail_list (const LwCause *current);
/* A wire with one driver on the same sheet is no step worth a click. */
const LwCause *lw_trail_skip_to_driver (const LwCause *cause);
/* As far along the trail to @old, which may be NULL, as the tree of @root goes. */
const LwCause *lw_trail_retrace (const LwCause *root, const LwCause *old);
