#include "lw-plugs.h"

#include <math.h>

void
lw_draft_join (LwDraft *self, LwEnd from, LwEnd to)
{
  lw_chip_add_wire (self->chip, lw_wire_new (from, to, NULL, 0));
}

void
lw_draft_replug (LwDraft *self, const LwWire *wire, LwEnd from, LwEnd to)
{
  LwWire *moved = lw_wire_new (from, to, NULL, 0);

  moved->id = wire->id;
  moved->color = wire->color;
  lw_draft_put_wire (self, moved);
}

void
lw_draft_splice (LwDraft *self, const LwWire *wire, guint upstream, LwEnd in, LwEnd out)
{
  LwWire *rest = lw_wire_new (out, wire->ends[!upstream], NULL, 0);

  rest->color = wire->color;
  lw_chip_add_wire (self->chip, rest);
  lw_draft_replug (self, wire, wire->ends[upstream], in);
}

guint
lw_nets_find_roles (const LwNets *nets, guint32 net)
{
  guint roles = 0;

  for (guint i = 0; i < nets->chip->parts->len; i++)
    for (guint pin = 0; pin < nets->shapes[i]->n_pins; pin++) {
      LwDirection role = lw_part_get_pin_role (lw_chip_get_part (nets->chip, i), &nets->shapes[i]->pins[pin]);

      if (nets->pin_nets[nets->first_pins[i] + pin] == net && role != LW_DIRECTION_BOTH)
        roles |= role;
    }
  return roles;
}

guint
lw_wire_find_upstream (const LwProject *project, const LwChip *chip, const LwWire *wire)
{
  g_autoptr (LwChip) cut = lw_chip_copy (chip);
  int drives[2];

  g_ptr_array_remove_index (cut->wires, lw_chip_find_wire_position (chip, wire->id));

  g_autoptr (LwNets) nets = lw_nets_new (project, lw_chip_seal (cut));
  for (guint end = 0; end < 2; end++) {
    guint roles = lw_nets_find_roles (nets, lw_nets_find_net (nets, wire->ends[end], LW_NO_ID));
    drives[end] = roles & LW_DIRECTION_OUT ? 1 : roles ? -1 : 0;
  }
  if (drives[0] != drives[1])
    return drives[1] > drives[0];
  return lw_point_find_heading (lw_project_locate_end (project, chip, wire->ends[0]),
                                lw_project_locate_end (project, chip, wire->ends[1])) < LW_SIDE_RIGHT;
}

LwEnd
lw_attachment_get_end (const LwProject *project, const LwChip *chip, const LwAttachment *attachment)
{
  const LwWire *wire = lw_chip_find_wire (chip, attachment->wire);

  if (!wire)
    return attachment->pin;
  return wire
      ->ends[lw_point_distance (attachment->point, lw_project_locate_end (project, chip, wire->ends[1])) <
             lw_point_distance (attachment->point, lw_project_locate_end (project, chip, wire->ends[0]))];
}

void
lw_part_face (LwPart *part, LwSide side, LwSide wanted)
{
  guint quarters = (wanted + 4 - side) % 4;

  part->flipped = quarters == 2 && lw_side_is_vertical (side);
  part->rotation = part->flipped ? 0 : quarters;
}

LwSide
lw_point_find_heading (LwPoint from, LwPoint to)
{
  if (fabs (to.x - from.x) >= fabs (to.y - from.y))
    return to.x < from.x ? LW_SIDE_LEFT : LW_SIDE_RIGHT;
  return to.y < from.y ? LW_SIDE_TOP : LW_SIDE_BOTTOM;
}
