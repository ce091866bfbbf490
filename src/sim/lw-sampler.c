/* Where a level is to be found depends on how the engine is fused, so that is looked up once for each fusion.
 * The slots that a probe depends on are also put into a group, which the fusion marks when one of them
 * changes. Only probes with a marked group are read again. */
#include "lw-sampler.h"

#include "lw-fusion.h"

#define EVERY_BYTE G_GUINT64_CONSTANT (0x0101010101010101)
/* Multiplying by it brings the lowest bit of every byte into the top byte. */
#define GATHERING G_GUINT64_CONSTANT (0x0102040810204080)
#define N_GROUPS 63 /* Besides group 0, which has all other slots and always counts as marked */

/* A level that the engine holds in no byte. */
typedef struct {
  guint8 level;
  guint8 weight; /* Of the second leaf in the table's index */
  guint32 node;
  const guint8 *table; /* For a hidden cell with up to two slots as leaves, as most have; else NULL */
  const guint8 *leaves[2];
} Derived;

typedef struct {
  guint width;
  guint first_bit;
  guint n_derived; /* They start at `first_bit` too */
} Channel;

struct _LwSampler {
  guint n_probes;
  Channel *channels;
  GArray *nodes; /* Of one probe after another */
  LwValue *values;

  /* The rest holds for one array of cells, in one fusion or in none. */
  const LwCell *cells;
  gsize grouping;
  guint64 *groups;       /* By probe */
  const guint8 **levels; /* Like `nodes`. Only the lowest two bits of each count. */
  Derived *derived;
};

LwSampler *
lw_sampler_new (const LwProbe *probes, guint n_probes)
{
  LwSampler *self = g_new0 (LwSampler, 1);

  self->n_probes = n_probes;
  self->channels = g_new0 (Channel, n_probes + 1);
  self->nodes = g_array_new (FALSE, FALSE, sizeof (guint32));
  for (guint i = 0; i < n_probes; i++) {
    self->channels[i] = (Channel){ probes[i].width, self->nodes->len };
    g_array_append_vals (self->nodes, probes[i].nodes, probes[i].width);
  }
  self->values = g_new0 (LwValue, n_probes + 1);
  self->groups = g_new0 (guint64, n_probes + 1);
  self->levels = g_new0 (const guint8 *, self->nodes->len + 1);
  self->derived = g_new0 (Derived, self->nodes->len + 1);
  return self;
}

void
lw_sampler_free (LwSampler *self)
{
  g_free (self->channels);
  g_array_unref (self->nodes);
  g_free (self->values);
  g_free (self->groups);
  g_free (self->levels);
  g_free (self->derived);
  g_free (self);
}

static guint
get_own_group (guint probe)
{
  return 1 + probe % N_GROUPS;
}

/* Makes @probe depend on a kept node. Returns its byte, or NULL if it travels in a word. */
static const guint8 *
watch (LwSampler *self, guint probe, LwFusion *fusion, guint32 node)
{
  LwSlot *slot = &fusion->slots[fusion->facts[node].slot];

  /* Words mark no group. */
  if (fusion->facts[node].word_bit != LW_NONE) {
    self->groups[probe] |= 1;
    return NULL;
  }
  if (slot->group == 0)
    slot->group = get_own_group (probe);
  self->groups[probe] |= (guint64)1 << slot->group;
  return &slot->out;
}

static Derived
derive_hidden (LwSampler *self, guint probe, LwFusion *fusion, guint32 node)
{
  const LwCone *cone = &fusion->facts[node].cone;
  const guint8 *leaves[LW_CONE_BITS] = { NULL };

  for (guint i = 0; i < cone->n_leaves; i++)
    leaves[i] = watch (self, probe, fusion, cone->leaves[i]);

  Derived derived = { .node = node, .leaves = { leaves[0], cone->n_leaves == 1 ? leaves[0] : leaves[1] } };
  if (cone->n_leaves <= 2 && derived.leaves[0] && derived.leaves[1]) {
    derived.table = fusion->pool->data + cone->table;
    derived.weight = cone->n_leaves == 2 ? 1 << lw_facts_get_width (&fusion->facts[cone->leaves[0]]) : 0;
  }
  return derived;
}

static const guint8 *
find_level (LwSampler *self, guint probe, LwFusion *fusion, guint32 node)
{
  const LwFacts *facts = &fusion->facts[node];
  const guint8 *level = facts->kept ? watch (self, probe, fusion, node) : NULL;
  Channel *channel = &self->channels[probe];

  if (level)
    return level;

  Derived *derived = &self->derived[channel->first_bit + channel->n_derived++];
  *derived = facts->kept ? (Derived){ .node = node } : derive_hidden (self, probe, fusion, node);
  return &derived->level;
}

static void
find_levels (LwSampler *self, const LwEngine *engine)
{
  static gsize n_groupings;
  LwFusion *fusion = engine->fusion;

  self->cells = engine->cells;
  self->grouping = fusion ? g_atomic_pointer_add (&n_groupings, 1) + 1 : 0;
  if (fusion) {
    fusion->grouping = self->grouping;
    for (guint32 i = 0; i < fusion->n_slots; i++)
      fusion->slots[i].group = 0;
  }

  for (guint probe = 0; probe < self->n_probes; probe++) {
    Channel *channel = &self->channels[probe];

    channel->n_derived = 0;
    self->groups[probe] = (guint64)1 << get_own_group (probe);
    for (guint bit = channel->first_bit; bit < channel->first_bit + channel->width; bit++) {
      guint32 node = g_array_index (self->nodes, guint32, bit);
      self->levels[bit] = fusion ? find_level (self, probe, fusion, node) : &engine->cells[node].out;
    }
  }
}

static inline LwValue
read_channel (const LwSampler *self, const Channel *channel, const LwFusion *fusion)
{
  const guint8 *const *levels = self->levels + channel->first_bit;
  Derived *each = self->derived + channel->first_bit;
  LwValue value = { 0 };
  guint bit = 0;

  for (const Derived *end = each + channel->n_derived; each < end; each++)
    each->level = each->table ? each->table[(*each->leaves[0] & 3) + (*each->leaves[1] & 3) * each->weight]
                              : lw_fusion_read (fusion, each->node);

  for (; bit + 8 <= channel->width; bit += 8) {
    guint64 eight = 0;

#pragma GCC unroll 8
    for (guint i = 0; i < 8; i++)
      eight |= (guint64)*levels[bit + i] << 8 * i;
    value.bits |= (eight & EVERY_BYTE) * GATHERING >> 56 << bit;
    value.undefined |= (eight >> 1 & EVERY_BYTE) * GATHERING >> 56 << bit;
  }
  for (; bit < channel->width; bit++)
    lw_value_put_level (&value, bit, *levels[bit] & 3);
  return value;
}

/* Whether the levels are still where they were found. */
static bool
is_following (const LwSampler *self, const LwEngine *engine)
{
  if (engine->fusion)
    return self->grouping != 0 && self->grouping == engine->fusion->grouping;
  return self->grouping == 0 && self->cells == engine->cells;
}

/* Which probes move in a tick is hard to predict, so both lists are made without a branch. */
guint
lw_sampler_update (LwSampler *self, const LwEngine *engine, guint *changed)
{
  LwFusion *fusion = engine->fusion;
  guint64 marked = G_MAXUINT64;
  guint n_marked = 0;
  guint n_changed = 0;

  if (!is_following (self, engine))
    find_levels (self, engine);
  else if (fusion)
    marked = fusion->marked_groups | 1;
  if (fusion)
    fusion->marked_groups = 0;

  for (guint i = 0, n_probes = self->n_probes; i < n_probes; i++) {
    changed[n_marked] = i;
    n_marked += (self->groups[i] & marked) != 0;
  }
  for (guint i = 0; i < n_marked; i++) {
    guint probe = changed[i];
    LwValue value = read_channel (self, &self->channels[probe], fusion);

    changed[n_changed] = probe;
    n_changed += lw_value_find_changes (value, self->values[probe]) != 0;
    self->values[probe] = value;
  }
  return n_changed;
}

const LwValue *
lw_sampler_get_values (const LwSampler *self)
{
  return self->values;
}
