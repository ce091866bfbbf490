/* The inverted inputs of a gate, pin by pin. */
#include "lw-edit.h"

static int
find_pattern (const LwPart *part)
{
  for (guint i = 0; part->params && i < part->params->n_values; i++)
    if (part->params->specs[i].show == LW_SHOW_AS_INVERSION && part->params->specs[i].kind == LW_PARAM_BITS)
      return (int)i;
  return -1;
}

bool
lw_part_can_invert (const LwPart *part, guint pin)
{
  return find_pattern (part) >= 0 && pin < MIN (part->shape->n_pins, LW_MAX_WIDTH) &&
         part->shape->pins[pin].direction == LW_DIRECTION_IN;
}

bool
lw_part_is_inverted (const LwPart *part, guint pin)
{
  return lw_part_can_invert (part, pin) &&
         (guint64)lw_params_get (part->params, find_pattern (part)) >> pin & 1;
}

static bool
toggle (LwPart *part, gconstpointer pin_id)
{
  int pin = part->params ? lw_shape_find_pin (part->shape, pin_id) : -1;

  if (pin < 0 || !lw_part_can_invert (part, pin))
    return false;

  g_autoptr (LwParams) params = lw_params_copy (part->params);
  guint64 pattern = lw_params_get (params, find_pattern (part));
  return lw_params_set (params, find_pattern (part), (gint64)(pattern ^ UINT64_C (1) << pin)) &&
         lw_part_set_params (part, params, NULL);
}

LwProject *
lw_edit_invert_input (const LwProject *project, LwId chip, LwEnd end)
{
  g_autoptr (LwSelection) selection = lw_selection_new_one (end.part);

  return lw_edit_change_parts (project, chip, selection, toggle, end.pin);
}
