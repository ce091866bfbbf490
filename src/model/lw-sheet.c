#include "lw-sheet.h"

#define LABEL_GAP 6.0

bool
lw_part_place_label (const LwPart *part, const LwShape *shape, LwPoint *anchor, LwAlign *align)
{
  if (!*part->label || part->kind == LW_PART_NOTE || part->kind == LW_PART_TUNNEL)
    return false;

  LwBox body = lw_part_get_box (part, shape);
  LwPoint center = lw_box_get_center (body);
  /* A pin's name goes on the side away from its wire. */
  LwSide wire_side = part->kind == LW_PART_PIN ? lw_part_get_pin_side (part, &shape->pins[0]) : LW_SIDE_TOP;

  *align = wire_side == LW_SIDE_RIGHT  ? LW_ALIGN_END
           : wire_side == LW_SIDE_LEFT ? LW_ALIGN_START
                                       : LW_ALIGN_CENTER;
  if (lw_side_is_vertical (wire_side))
    *anchor =
        (LwPoint){ wire_side == LW_SIDE_RIGHT ? body.left - LABEL_GAP : body.right + LABEL_GAP, center.y };
  else
    *anchor = (LwPoint){ center.x,
                         wire_side == LW_SIDE_TOP ? body.bottom + LW_LABEL_SIZE : body.top - LW_LABEL_SIZE };
  return true;
}

LwBox
lw_part_get_extent (const LwPart *part, const LwShape *shape)
{
  LwBox extent = lw_part_get_box (part, shape);
  LwPoint anchor;
  LwAlign align;

  if (lw_part_place_label (part, shape, &anchor, &align)) {
    double width = lw_estimate_text_width (part->label, LW_LABEL_SIZE);
    double left = anchor.x - width * align / 2;
    lw_box_add_box (&extent, (LwBox){ left, anchor.y - LW_LABEL_SIZE * 0.7, left + width,
                                      anchor.y + LW_LABEL_SIZE * 0.7 });
  }
  return extent;
}

static void
measure_wires (LwSheet *self)
{
  const LwChip *chip = self->chip;
  g_autoptr (GArray) route = g_array_new (FALSE, FALSE, sizeof (LwPoint));
  GArray *points = g_array_new (FALSE, FALSE, sizeof (LwPoint));

  self->wire_boxes = g_new0 (LwBox, chip->wires->len + 1);
  self->first_points = g_new0 (guint32, chip->wires->len + 1);
  for (guint i = 0; i < chip->wires->len; i++) {
    const LwWire *wire = lw_chip_get_wire (chip, i);

    lw_project_get_route (self->project, chip, wire, route);
    g_array_append_vals (points, route->data, route->len);
    self->first_points[i + 1] = points->len;
    self->wire_boxes[i] = LW_EMPTY_BOX;
    for (guint point = 0; point < route->len; point++)
      lw_box_add_point (&self->wire_boxes[i], g_array_index (route, LwPoint, point));
    lw_box_add_box (&self->bounds, self->wire_boxes[i]);

    for (guint end = 0; end < 2; end++) {
      int position = lw_chip_find_part_position (chip, wire->ends[end].part);
      if (position >= 0)
        self->degrees[position]++;
    }
  }
  self->forks = g_new0 (bool, points->len + 1);
  self->points = (LwPoint *)g_array_free (points, FALSE);
}

LwSheet *
lw_sheet_new (const LwProject *project, const LwChip *chip)
{
  LwSheet *self = g_new0 (LwSheet, 1);

  self->project = lw_project_ref (project);
  self->chip = chip;
  self->nets = lw_nets_new (project, chip);
  self->bounds = LW_EMPTY_BOX;
  self->bodies = g_new0 (LwBox, chip->parts->len + 1);
  self->extents = g_new0 (LwBox, chip->parts->len + 1);
  self->degrees = g_new0 (guint32, chip->parts->len + 1);
  for (guint i = 0; i < chip->parts->len; i++) {
    self->bodies[i] = lw_part_get_box (lw_chip_get_part (chip, i), self->nets->shapes[i]);
    self->extents[i] = lw_part_get_extent (lw_chip_get_part (chip, i), self->nets->shapes[i]);
    lw_box_add_box (&self->bounds, self->extents[i]);
  }
  measure_wires (self);
  self->part_index = lw_box_index_new (self->extents, chip->parts->len);
  self->wire_index = lw_box_index_new (self->wire_boxes, chip->wires->len);
  return self;
}

void
lw_sheet_free (LwSheet *self)
{
  lw_nets_free (self->nets);
  lw_project_unref (self->project);
  lw_box_index_free (self->part_index);
  lw_box_index_free (self->wire_index);
  g_free (self->bodies);
  g_free (self->extents);
  g_free (self->degrees);
  g_free (self->wire_boxes);
  g_free (self->first_points);
  g_free (self->points);
  g_free (self->forks);
  g_free (self);
}
