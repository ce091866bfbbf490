/* Putting things at the sides of others. */
#pragma once

#include "lw-part.h"

static inline LwSide
lw_side_get_opposite (LwSide side)
{
  return (LwSide)((side + 2) % 4);
}

/* The side of @box that is nearest to @point. */
LwSide lw_box_find_side (LwBox box, LwPoint point);
/* @point, moved by @distance towards @side. */
LwPoint lw_point_step (LwPoint point, LwSide side, double distance);
/* Turns and moves @part so that its first pin is at @point and faces @side. */
void lw_part_hang (LwPart *part, LwPoint point, LwSide side);
/* A tunnel that faces @pin of @part, a step away from it. */
LwPart *lw_part_new_tunnel_at (const char *name, const LwPart *part, const LwPin *pin);
