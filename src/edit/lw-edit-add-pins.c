/* Pins for a chip, made from those of its parts, with widths that follow its parameters. */
#include "lw-edit-parameters.h"

#include "lw-binder.h"
#include "lw-draft.h"
#include "lw-expression.h"
#include "lw-names.h"
#include "lw-plain.h"

#define PIN_DISTANCE 60.0

/* That of the pin @id of @part under other @parameters; 0 if it has none there. */
static guint
measure (const LwProject *project, const LwPart *part, const char *id, const LwBindings *parameters)
{
  g_autoptr (LwPart) bound = lw_part_copy (part);

  lw_part_bind (bound, parameters);

  g_autofree char *fault = lw_project_find_fault (project, bound);
  const LwShape *shape = lw_project_get_shape (project, bound);
  int index = fault ? -1 : lw_shape_find_pin (shape, id);
  return index >= 0 ? shape->pins[index].width : 0;
}

/* Whether @text gives the width when each parameter in turn is a little more or less, and that changes it. */
static bool
follows_width (const LwProject *project, const LwChip *chip, const LwPart *part, const LwPin *pin,
               const char *text)
{
  bool varies = false;

  for (guint i = 0; i < 5 * lw_bindings_count (chip->parameters); i++) {
    const LwBinding *parameter = lw_bindings_get (chip->parameters, i / 5);
    g_autoptr (GArray) others = lw_bindings_ref (chip->parameters);
    gint64 value;

    lw_bindings_put (&others, parameter->key, NULL, (gint64)((guint64)parameter->value + i % 5 - 2));

    guint width = measure (project, part, pin->id, others);
    if (width > 0 && (!lw_bindings_evaluate (others, text, &value, NULL) || value != width))
      return false;
    varies |= width > 0 && width != pin->width;
  }
  return varies;
}

static char *
enclose (const char *text)
{
  return lw_expression_is_name (text) ? g_strdup (text) : g_strdup_printf ("(%s)", text);
}

static char *
find_width_expression (const LwProject *project, const LwChip *chip, LwEnd end)
{
  const LwPart *part;
  const LwPin *pin = lw_project_find_pin (project, chip, end, &part);
  g_autoptr (GPtrArray) guesses = g_ptr_array_new_with_free_func (g_free);

  if (!pin)
    return NULL;
  for (guint i = 0; i < lw_bindings_count (part->bindings); i++) {
    const LwBinding *binding = lw_bindings_get (part->bindings, i);
    g_autofree char *term = enclose (binding->expression);

    g_ptr_array_add (guesses, g_strdup (binding->expression));
    g_ptr_array_add (guesses, g_strdup_printf ("clog2(%s)", binding->expression));
    if (binding->value > 0 && binding->value < pin->width) {
      g_ptr_array_add (guesses, g_strdup_printf ("%u*%s", pin->width / (guint)binding->value, term));
      g_ptr_array_add (guesses, g_strdup_printf ("%s+%u", term, pin->width - (guint)binding->value));
    }
    for (guint j = 0; j < i; j++) {
      g_autofree char *other = enclose (lw_bindings_get (part->bindings, j)->expression);
      g_ptr_array_add (guesses, g_strdup_printf ("%s*%s", other, term));
    }
  }
  for (guint i = 0; i < guesses->len; i++)
    if (follows_width (project, chip, part, pin, guesses->pdata[i]))
      return g_strdup (guesses->pdata[i]);
  return NULL;
}

char *
lw_nets_find_width_expression (const LwNets *nets, const LwProject *project, guint32 net)
{
  char *found = NULL;

  for (guint i = 0; !found && nets->chip->parameters && i < nets->chip->parts->len; i++)
    for (guint pin = 0; !found && pin < nets->shapes[i]->n_pins; pin++)
      if (nets->pin_nets[nets->first_pins[i] + pin] == net)
        found = find_width_expression (
            project, nets->chip,
            (LwEnd){ lw_chip_get_part (nets->chip, i)->id, nets->shapes[i]->pins[pin].id });
  return found;
}

static bool
covers_a_part (const LwProject *project, const LwChip *chip, const LwPart *part)
{
  LwBox box = lw_box_grow (lw_part_get_box (part, part->shape), -1);

  for (guint i = 0; i < chip->parts->len; i++) {
    const LwPart *other = lw_chip_get_part (chip, i);
    if (lw_box_overlaps (box, lw_part_get_box (other, lw_project_get_shape (project, other))))
      return true;
  }
  return false;
}

/* Level with @pin, or for one at the top or the bottom, to the side of it. */
static void
place (const LwDraft *draft, LwPart *added, const LwPart *part, const LwPin *pin)
{
  LwSide side = lw_part_get_pin_side (part, pin);
  bool faces_right = added->direction != LW_DIRECTION_OUT;
  bool is_left = lw_side_is_vertical (side) ? side == LW_SIDE_LEFT : faces_right;
  double step = side == LW_SIDE_TOP ? -LW_PIN_PITCH : LW_PIN_PITCH;

  added->flipped = is_left != faces_right;
  added->position = lw_part_get_pin_point (part, pin);
  added->position.x += is_left ? -PIN_DISTANCE : PIN_DISTANCE;
  added->position.y += lw_side_is_vertical (side) ? 0 : 2 * step;
  while (covers_a_part (draft->project, draft->chip, added))
    added->position.y += step;
}

static void
add_pin (LwDraft *draft, LwNames *names, const LwPart *part, const LwPin *pin)
{
  LwEnd end = { part->id, pin->id };
  g_autofree char *name = lw_names_claim_for_pin (names, *pin->name ? pin->name : pin->id);
  g_autofree char *width = find_width_expression (draft->project, draft->base, end);
  LwPart *added = lw_part_new_pin (name, pin->direction, pin->width);

  if (width)
    lw_bindings_put (&added->bindings, LW_KEY_WIDTH, width, pin->width);
  place (draft, added, part, pin);

  LwEnd own = { lw_chip_add_part (draft->chip, added), lw_part_sole_pin () };
  lw_chip_add_wire (draft->chip, lw_wire_new (own, end, NULL, 0));
}

LwProject *
lw_edit_add_pins (const LwProject *project, LwId chip, LwSelection *selection)
{
  g_auto (LwDraft) draft = lw_draft_begin (project, chip);
  g_autoptr (LwNets) nets = lw_nets_new (project, draft.base);
  g_autoptr (LwNames) names = lw_names_new_of_pins (draft.base);

  for (guint i = 0; i < draft.base->parts->len; i++) {
    const LwPart *part = lw_chip_get_part (draft.base, i);

    for (guint j = 0;
         part->kind <= LW_PART_CHIP && lw_selection_has (selection, part->id) && j < nets->shapes[i]->n_pins;
         j++) {
      const LwPin *pin = &nets->shapes[i]->pins[j];

      if (!nets->pin_wired[nets->first_pins[i] + j] &&
          !(pin->flags & (LW_PIN_DEFAULT_LOW | LW_PIN_DEFAULT_HIGH)))
        add_pin (&draft, names, part, pin);
    }
  }
  return lw_draft_finish (&draft);
}
