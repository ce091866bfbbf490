#include "lw-logisim-arrival.h"

#include "lw-probe.h"
#include "lw-union-find.h"

/* What reads a net */
enum { SAMPLER = 1 << 0, OTHER = 1 << 1 };

typedef struct {
  const LwNetlist *netlist;
  GHashTable *known; /* A chip to the readers of each of its pins */
} Search;

static const guint8 *find_readers (Search *self, const LwChip *chip);

static bool
is_wiring (const LwPart *part)
{
  return part->kind == LW_PART_BUILTIN &&
         g_strv_contains ((const char *[]){ "splitter", "merger", "one-way", NULL }, part->type_id);
}

static bool
acts_on_edges (const LwPart *part)
{
  int trigger = part->params ? lw_params_find (part->params, "trigger") : -1;
  bool has_clock = false;

  for (guint i = 0; i < part->shape->n_pins; i++)
    has_clock |= (part->shape->pins[i].flags & LW_PIN_CLOCK) != 0;
  return has_clock && (trigger < 0 || lw_params_get (part->params, trigger) <= LW_TRIGGER_FALLING);
}

static guint8
classify_pin (Search *self, const LwChip *chip, const LwPart *part, guint index)
{
  if (part->kind == LW_PART_CHIP || part->array) {
    const LwChip *inner = lw_project_get_plain (self->netlist->project, part);
    return inner ? find_readers (self, inner)[index] : OTHER;
  }
  if (part->kind == LW_PART_PIN)
    return part->direction != LW_DIRECTION_IN && chip != self->netlist->chip ? OTHER : 0;
  if (part->kind != LW_PART_BUILTIN || is_wiring (part) || part->shape->n_pins == 1 ||
      part->shape->pins[index].direction == LW_DIRECTION_OUT)
    return 0;
  return !(part->shape->pins[index].flags & LW_PIN_CLOCK) && acts_on_edges (part) ? SAMPLER : OTHER;
}

static const guint8 *
find_readers (Search *self, const LwChip *chip)
{
  guint8 *by_pin = g_hash_table_lookup (self->known, chip);

  if (by_pin)
    return by_pin;

  g_autoptr (LwNets) nets = lw_nets_new (self->netlist->project, chip);
  g_autofree guint32 *sets = lw_sets_new (nets->n_nets);
  g_autofree guint8 *by_set = g_new0 (guint8, nets->n_nets + 1);
  const guint32 *first = nets->first_pins;

  for (guint i = 0; i < chip->parts->len; i++)
    for (guint32 pin = first[i]; pin < first[i + 1] && is_wiring (lw_chip_get_part (chip, i)); pin++)
      lw_sets_join (sets, nets->pin_nets[first[i]], nets->pin_nets[pin]);
  for (guint i = 0; i < chip->parts->len; i++)
    for (guint32 pin = first[i]; pin < first[i + 1]; pin++)
      by_set[lw_sets_find (sets, nets->pin_nets[pin])] |=
          classify_pin (self, chip, lw_chip_get_part (chip, i), pin - first[i]);

  by_pin = g_new0 (guint8, chip->shape->n_pins + 1);
  for (guint i = 0; i < chip->shape->n_pins; i++) {
    const LwPart *part = lw_chip_get_pin_part (chip, i);
    guint32 net = nets->pin_nets[first[lw_chip_find_part_position (chip, part->id)]];

    by_pin[i] = part->direction == LW_DIRECTION_OUT ? 0 : by_set[lw_sets_find (sets, net)];
  }
  g_hash_table_insert (self->known, (gpointer)chip, by_pin);
  return by_pin;
}

GHashTable *
lw_logisim_find_early_inputs (const LwNetlist *netlist)
{
  g_autoptr (GHashTable) known = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  const guint8 *readers = find_readers (&(Search){ netlist, known }, netlist->chip);
  GHashTable *units = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < netlist->chip->shape->n_pins; i++)
    if (readers[i] == SAMPLER)
      g_hash_table_add (units, GUINT_TO_POINTER (lw_netlist_find_input (
                                   netlist, NULL, 0, lw_chip_get_pin_part (netlist->chip, i)->id)));
  return units;
}
