/* When an engine takes up fusing, and when it gives it up.
 *
 * Work is counted in evaluations, never in time. A circuit first runs on its cells for a spell, then for
 * another while their changes are counted, and is then fused. Each spell is long enough to outweigh the
 * cost of fusing, so a short run or a stream of edits never pays for it. It is fused afresh at growing
 * intervals, since what is busy changes with the program. */
#include "lw-fusion.h"

/* Beyond this, fusing would take too much memory and hold up the simulator for too long. */
#define MAX_CELLS 1000000
#define SPELL_A_CELL 4
#define MIN_SPELL 20000
#define FIRST_TERM_SPELLS 256
#define MAX_DOUBLINGS 16

static LwFusion *
fuse (const LwEngine *engine)
{
  const LwNetlist *netlist = engine->netlist;
  LwFusion *self = g_new0 (LwFusion, 1);

  self->netlist = netlist;
  self->facts = g_new (LwFacts, netlist->n_nodes);
  self->pool = g_byte_array_new ();
  self->units = g_new0 (LwFusedUnit, netlist->n_units + 1);
  self->unpublished_units.items = g_new0 (guint32, netlist->n_units + 1);
  for (guint32 i = 0; i < netlist->n_units; i++)
    self->units[i] = (LwFusedUnit){ netlist->units[i].spec, lw_engine_get_outputs (engine, i) };
  lw_fusion_find_levels (self, engine);
  lw_fusion_find_cones (self, engine);
  lw_fusion_find_words (self, engine);
  lw_fusion_make_slots (self, engine);
  lw_fusion_connect_units (self);
  return self;
}

static void
free_fusion (LwFusion *self)
{
  g_free (self->facts);
  g_byte_array_unref (self->pool);
  g_free (self->slots);
  g_free (self->details);
  g_free (self->edges);
  g_free (self->edge_taps);
  g_free (self->taps);
  g_free (self->units);
  g_free (self->ports);
  g_free (self->pieces);
  g_free (self->word_edges);
  g_free (self->input_nodes);
  g_free (self->output_slots);
  g_free (self->unpublished_units.items);
  g_free (self->waiting);
  g_free (self->summary);
  g_free (self->lap);
  g_free (self);
}

LwLevel
lw_fusion_read (const LwFusion *self, guint32 node)
{
  const LwFacts *facts = &self->facts[node];
  guint index = 0;

  if (facts->kept)
    return lw_fusion_read_kept (self, node);
  for (guint i = 0, shift = 0; i < facts->cone.n_leaves; i++) {
    index |= lw_fusion_read_kept (self, facts->cone.leaves[i]) << shift;
    shift += lw_facts_get_width (&self->facts[facts->cone.leaves[i]]);
  }
  return self->pool->data[facts->cone.table + index];
}

static void
schedule_review (LwEngine *self, guint64 spells)
{
  if (self->passes & LW_PASS_EAGER)
    self->next_review = self->work + spells * (1 + self->netlist->n_cells / 32);
  else
    self->next_review = self->work + spells * (MIN_SPELL + (guint64)SPELL_A_CELL * self->netlist->n_cells);
}

/* Longer for each time that it has been fused. */
static guint64
get_patience (const LwEngine *self)
{
  return self->passes & LW_PASS_EAGER ? 1 : (guint64)1 << MIN (self->n_fusions, MAX_DOUBLINGS);
}

static LwTurn
unfuse_at (LwEngine *self, guint32 rank)
{
  LwTurn turn = lw_fusion_restore_cells (self->fusion, self, rank);

  g_clear_pointer (&self->fusion, free_fusion);
  return turn;
}

void
lw_engine_unfuse (LwEngine *self)
{
  if (self->fusion)
    unfuse_at (self, 0);
  lw_engine_forget_fusion (self);
}

void
lw_engine_forget_fusion (LwEngine *self)
{
  g_clear_pointer (&self->fusion, free_fusion);
  g_clear_pointer (&self->activity, g_free);
  schedule_review (self, 1);
}

/* So that the same bet is not made again. */
static void
note_undefined_outputs (LwEngine *self)
{
  for (guint32 unit = 0; unit < self->netlist->n_units; unit++)
    for (guint i = 0; i < self->netlist->units[unit].spec->n_ports; i++)
      self->units[unit].gave_undefined |= self->netlist->units[unit].spec->ports[i].first_output != LW_NONE &&
                                          lw_engine_get_outputs (self, unit)[i].undefined;
}

void
lw_engine_sweep_fused (LwEngine *self)
{
  guint32 rank = lw_fusion_sweep (self->fusion, self);

  if (rank != LW_NONE) {
    LwTurn turn = unfuse_at (self, rank);

    note_undefined_outputs (self);
    schedule_review (self, get_patience (self));
    lw_engine_sweep_from (self, rank, turn);
  }
}

void
lw_engine_review_fusion (LwEngine *self)
{
  if (!(self->passes & LW_PASS_FUSE) || self->settings.timing != LW_TIMING_INSTANT ||
      self->netlist->n_cells > MAX_CELLS) {
    self->next_review = LW_NEVER;
  } else if (self->tracer || self->frozen_watches.length > 0 || self->lowest != LW_NONE) {
    g_clear_pointer (&self->activity, g_free);
  } else if (self->activity) {
    self->fusion = fuse (self);
    g_clear_pointer (&self->activity, g_free);
    schedule_review (self, FIRST_TERM_SPELLS * get_patience (self));
    self->n_fusions++;
  } else {
    lw_engine_unfuse (self);
    self->activity = g_new0 (guint32, self->netlist->n_nodes);
  }
}

void
lw_engine_set_passes (LwEngine *self, LwPasses passes)
{
  self->passes = passes;
  lw_engine_unfuse (self);
}

bool
lw_engine_is_fused (const LwEngine *self)
{
  return self->fusion != NULL;
}
