#include "lw-placing.h"

LwSide
lw_box_find_side (LwBox box, LwPoint point)
{
  double distances[] = { point.x - box.left, point.y - box.top, box.right - point.x, box.bottom - point.y };
  LwSide side = distances[LW_SIDE_RIGHT] < distances[LW_SIDE_LEFT] ? LW_SIDE_RIGHT : LW_SIDE_LEFT;

  for (LwSide other = LW_SIDE_TOP; other <= LW_SIDE_BOTTOM; other += 2)
    if (distances[other] < distances[side])
      side = other;
  return side;
}

LwPoint
lw_point_step (LwPoint point, LwSide side, double distance)
{
  double step = side < LW_SIDE_RIGHT ? -distance : distance;

  return lw_side_is_vertical (side) ? (LwPoint){ point.x + step, point.y }
                                    : (LwPoint){ point.x, point.y + step };
}

void
lw_part_hang (LwPart *part, LwPoint point, LwSide side)
{
  part->position = point;
  if (part->shape->n_pins == 0)
    return;

  const LwPin *pin = part->shape->pins;
  guint quarters = (side + 4 - pin->side) % 4;
  part->flipped = quarters == 2 && lw_side_is_vertical (side);
  part->rotation = part->flipped ? 0 : quarters;

  LwPoint place = lw_part_get_pin_point (part, pin);
  part->position = (LwPoint){ 2 * point.x - place.x, 2 * point.y - place.y };
}

LwPart *
lw_part_new_tunnel_at (const char *name, const LwPart *part, const LwPin *pin)
{
  LwPart *tunnel = lw_part_new_tunnel (name);
  LwSide side = lw_part_get_pin_side (part, pin);

  lw_part_hang (tunnel, lw_point_step (lw_part_get_pin_point (part, pin), side, LW_GRID),
                lw_side_get_opposite (side));
  return tunnel;
}
