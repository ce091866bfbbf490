#include "lw-edit-face.h"

#include "lw-placing.h"

#include <math.h>

static double
get_offset (const LwPin *pin)
{
  return lw_side_is_vertical (pin->side) ? pin->y : pin->x;
}

LwChip *
lw_chip_copy_with_pin_at (const LwChip *chip, guint index, LwPoint point)
{
  const LwShape *shape = chip->shape;
  LwChip *copy = lw_chip_copy (chip);
  LwFacePin *pins = (LwFacePin *)copy->face.pins->data;
  LwBox body = { shape->left, shape->top, shape->left + shape->width, shape->top + shape->height };
  LwSide side = lw_box_find_side (body, point);
  double reach =
      MAX (ceil ((lw_side_is_vertical (side) ? shape->height : shape->width) / 2 / LW_GRID) - 1, 0);
  double steps = round ((lw_side_is_vertical (side) ? point.y : point.x) / LW_GRID);
  double offset = LW_GRID * CLAMP (steps, -reach, reach);

  copy->face.width = shape->width;
  copy->face.height = shape->height;
  for (guint i = 0; i < shape->n_pins; i++) {
    const LwPin *pin = &shape->pins[i];

    if (pin->side == side && fabs (get_offset (pin) - offset) < LW_GRID)
      pin = &shape->pins[index];
    pins[i] = (LwFacePin){ pins[i].part, pin->side, true, get_offset (pin) };
  }
  pins[index] = (LwFacePin){ pins[index].part, side, true, offset };
  return copy;
}

LwChip *
lw_chip_copy_with_corner_at (const LwChip *chip, LwPoint point)
{
  LwChip *copy = lw_chip_copy (chip);
  LwPoint half = { round (fabs (point.x) / LW_GRID), round (fabs (point.y) / LW_GRID) };

  for (guint i = 0; i < chip->shape->n_pins; i++) {
    const LwPin *pin = &chip->shape->pins[i];
    double *along = lw_side_is_vertical (pin->side) ? &half.y : &half.x;

    *along = MAX (*along, floor (fabs (get_offset (pin)) / LW_GRID) + 1);
  }
  copy->face.width = CLAMP (2 * LW_GRID * half.x, LW_PIN_PITCH, LW_MAX_FACE_SIZE);
  copy->face.height = CLAMP (2 * LW_GRID * half.y, LW_PIN_PITCH, LW_MAX_FACE_SIZE);
  return copy;
}
