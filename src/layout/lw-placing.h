/* Putting things at the sides of others. */
#pragma once

#include "lw-part.h"

/* The side of @box that is nearest to @point. */
LwSide lw_box_find_side (LwBox box, LwPoint point);
/* @point, moved by @distance towards @side. */
LwPoint lw_point_step (LwPoint point, LwSide side, double distance);
/* Turns and moves @part so that its first pin is at @point and faces @side. */
void lw_part_hang (LwPart *part, LwPoint point, LwSide side);
