/* Does for a crowded sheet what a person would: gives the long connections names, in place of wires. */
#include "lw-plan.h"

#include "lw-unique.h"

#define LONG_LINK 360.0
#define MAX_LONG_LINKS 24

/* Junctions are where an author has led a wire by hand. */
static bool
takes_tunnel (const LwPlan *self, LwPlanPin pin)
{
  return pin.part->kind != LW_PART_JUNCTION && pin.part->kind != LW_PART_TUNNEL &&
         !g_hash_table_contains (self->hosts, pin.part);
}

static bool
is_candidate (const LwPlan *self, const LwTree *tree)
{
  for (guint i = 0; i < tree->n_links; i++)
    if (!takes_tunnel (self, tree->links[i].to))
      return false;
  return tree->length > LONG_LINK && takes_tunnel (self, tree->links[0].from);
}

/* After the pin or the label that the signal comes from; with both if the pin's name is not enough. */
static char *
choose_name (LwPlanPin source, GHashTable *taken)
{
  const LwPart *part = source.part;
  const char *owner = *part->label ? part->label : part->type ? lw_type_get_name (part->type) : "";
  guint n_outputs = 0;

  for (guint i = 0; part->shape && i < part->shape->n_pins; i++)
    n_outputs += part->shape->pins[i].direction != LW_DIRECTION_IN;
  if (n_outputs == 1 && *owner)
    return g_strdup (owner);
  if (part->kind == LW_PART_CHIP && (!*owner || !g_hash_table_contains (taken, source.pin->name)))
    return g_strdup (source.pin->name);
  return g_strconcat (owner, ".", source.pin->name, NULL);
}

static char *
claim_name (LwPlanPin source, GHashTable *taken, GHashTable *reserved)
{
  g_autofree char *base = choose_name (source, taken);
  char *name = lw_unique_claim (taken, base);

  while (reserved && g_hash_table_contains (reserved, name)) {
    g_autofree char *primed = g_strconcat (name, "′", NULL);

    g_free (name);
    name = lw_unique_claim (taken, primed);
  }
  return name;
}

static void
add_tunnel (LwPlan *self, LwPlanPin pin, const char *name)
{
  LwPart *tunnel = lw_plan_add_beside (self, lw_part_new_tunnel_at (name, pin.part, pin.pin), pin.part);

  lw_chip_add_wire (self->chip, lw_wire_new (lw_plan_get_outlet (pin).end,
                                             (LwEnd){ tunnel->id, lw_part_sole_pin () }, NULL, 0));
}

static GHashTable *
list_taken_names (const LwChip *chip)
{
  GHashTable *taken = lw_unique_names_new ();

  for (guint i = 0; i < chip->parts->len; i++) {
    const LwPart *part = lw_chip_get_part (chip, i);
    if (part->kind == LW_PART_TUNNEL && !g_hash_table_contains (taken, part->label))
      g_free (lw_unique_claim (taken, part->label));
  }
  return taken;
}

bool
lw_plan_use_tunnels (LwPlan *self, GHashTable *reserved)
{
  g_autoptr (GArray) trees = lw_plan_list_trees (self);
  guint n_long = 0;

  for (guint i = 0; i < trees->len; i++)
    n_long += is_candidate (self, &g_array_index (trees, LwTree, i));
  if (n_long <= MAX_LONG_LINKS)
    return false;

  g_autoptr (GHashTable) taken = list_taken_names (self->chip);
  GArray *kept = g_array_new (FALSE, FALSE, sizeof (LwPlanLink));
  for (guint i = 0; i < trees->len; i++) {
    const LwTree *tree = &g_array_index (trees, LwTree, i);

    if (!is_candidate (self, tree)) {
      g_array_append_vals (kept, tree->links, tree->n_links);
      continue;
    }

    g_autofree char *name = claim_name (tree->links[0].from, taken, reserved);
    add_tunnel (self, tree->links[0].from, name);
    for (guint link = 0; link < tree->n_links; link++)
      add_tunnel (self, tree->links[link].to, name);
  }
  g_array_unref (self->links);
  self->links = kept;
  return true;
}
