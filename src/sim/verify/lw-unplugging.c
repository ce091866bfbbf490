#include "lw-unplugging.h"

static bool
is_device (const LwPart *part)
{
  return part->type && !part->array && *part->label &&
         (part->type->descriptor.draw_display || part->type->descriptor.flags & LW_CHIP_KEYS);
}

static char *
name_port (const LwPart *part, const LwPin *pin)
{
  return g_strconcat (part->label, "/", pin->id, NULL);
}

static bool
has_port (const LwChip *chip, const LwPart *part, const LwPin *pin)
{
  g_autofree char *name = name_port (part, pin);

  for (guint i = 0; i < chip->shape->n_pins; i++)
    if (g_str_equal (chip->shape->pins[i].name, name))
      return pin->direction != LW_DIRECTION_BOTH;
  return false;
}

static void
move_wires (LwChip *draft, LwEnd from, LwEnd to)
{
  for (guint i = 0; i < draft->wires->len; i++)
    for (guint end = 0; end < 2; end++)
      if (lw_end_equal (lw_chip_get_wire (draft, i)->ends[end], from)) {
        g_autoptr (LwWire) old = draft->wires->pdata[i];
        LwWire *wire = draft->wires->pdata[i] = lw_wire_copy (old);

        wire->ends[end] = to;
      }
}

LwNetlist *
lw_netlist_unplug_devices (const LwNetlist *model, const LwChip *chip, GCancellable *cancellable,
                           GError **error)
{
  g_autoptr (LwChip) draft = lw_chip_copy (model->chip);

  for (guint i = 0; i < model->chip->parts->len; i++) {
    const LwPart *part = lw_chip_get_part (model->chip, i);

    for (guint j = 0; is_device (part) && j < part->shape->n_pins; j++) {
      const LwPin *pin = &part->shape->pins[j];
      g_autofree char *name = has_port (chip, part, pin) ? name_port (part, pin) : NULL;
      LwDirection direction = pin->direction == LW_DIRECTION_IN ? LW_DIRECTION_OUT : LW_DIRECTION_IN;

      if (!name)
        continue;

      LwEnd own = { part->id, pin->id };
      LwEnd port = { lw_chip_add_part (draft, lw_part_new_pin (name, direction, pin->width)),
                     lw_part_sole_pin () };
      if (direction == LW_DIRECTION_IN)
        move_wires (draft, own, port);
      else
        lw_chip_add_wire (draft, lw_wire_new (own, port, NULL, 0));
    }
  }
  if (draft->parts->len == model->chip->parts->len)
    return lw_netlist_ref (model);

  g_autoptr (LwProject) project = lw_project_with_chip (model->project, g_steal_pointer (&draft));
  return lw_netlist_compile (project, lw_project_find_chip (project, model->chip->id), cancellable, error);
}
