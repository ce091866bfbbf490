#include "lw-lowering.h"

#include <string.h>

/* The nodes that the slots read from the program, word by word. */
static void
write_imports (LwLowering *self)
{
  LwFusion *fusion = self->fusion;
  g_autoptr (GPtrArray) rows = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GHashTable) by_word = g_hash_table_new (NULL, NULL);

  for (guint32 node = 0; node < fusion->netlist->n_nodes; node++) {
    const LwFacts *facts = &fusion->facts[node];
    if ((facts->flags & (LW_NODE_KEPT | LW_NODE_IN_SLOTS)) != LW_NODE_KEPT)
      continue;

    lw_lowering_place (self, &(LwRow){ 1, { node } });

    LwRow *row = g_hash_table_lookup (by_word, GUINT_TO_POINTER (facts->place >> 6));
    if (!row || row->mask >> (facts->place & 63) & 1) {
      g_ptr_array_add (rows, row = g_new0 (LwRow, 1));
      g_hash_table_insert (by_word, GUINT_TO_POINTER (facts->place >> 6), row);
    }
    row->mask |= (guint64)1 << (facts->place & 63);
    row->nodes[facts->place & 63] = node;
  }
  for (guint i = 0; i < rows->len; i++) {
    const LwRow *row = rows->pdata[i];
    lw_lowering_add_crossing (self, fusion->imports, row,
                              fusion->facts[row->nodes[__builtin_ctzll (row->mask)]].place >> 6,
                              lw_fusion_import_cb);
  }
  lw_program_draft_add_call (&self->draft, LW_SECTION_GATES, lw_fusion_sweep_cb, 0, NULL, 0);
}

static void
write_called_unit (LwLowering *self, guint32 index)
{
  const LwUnit *unit = &self->fusion->netlist->units[index];
  const LwCallbacks *callbacks = &unit->spec->callbacks;

  if (callbacks->evaluate && !(self->fusion->facts[unit->evaluate_rank].flags & LW_NODE_IN_SLOTS)) {
    LwRow output = lw_lowering_make_row (self, self->fusion->netlist->unit_nodes + unit->first_output,
                                         MIN (unit->spec->n_outputs, 1));
    lw_lowering_place (self, &output);
  }
  if (callbacks->update || callbacks->timer || callbacks->event)
    lw_lowering_connect_inputs (self, index, LW_SECTION_LISTENERS,
                                callbacks->update ? lw_fusion_queue_cb : NULL);
}

static void
write_shown (LwLowering *self)
{
  LwFusion *fusion = self->fusion;
  guint n_pins = fusion->netlist->chip->shape->n_pins;

  for (guint i = 0; i < n_pins + fusion->engine->n_watched; i++) {
    LwRow row = lw_lowering_get_shown (self, i);

    lw_lowering_place (self, &row);
    if (i >= n_pins) {
      fusion->watched_words[i - n_pins] = lw_lowering_gather (self, &row, false);
      lw_program_draft_add_call (&self->draft, LW_SECTION_LISTENERS, lw_fusion_watch_cb, i - n_pins,
                                 &fusion->watched_words[i - n_pins], 1);
    }
  }
}

static int
compare_domains (gconstpointer a, gconstpointer b)
{
  return (int)((const LwStored *)a)->domain - (int)((const LwStored *)b)->domain;
}

/* Tells the rest of the fusion where its blocks have ended up. */
static void
find_blocks (LwFusion *self, const LwStatement *statements)
{
  const LwProgram *program = &self->program;
  guint32 n_stored = 0;

  g_array_sort (self->stored, compare_domains);
  self->first_stored = g_new0 (guint32, program->n_blocks + 1);
  for (guint32 index = 0; index < program->n_blocks; index++) {
    const LwBlock *block = &program->blocks[index];

    if (block->code == lw_fusion_sweep_cb)
      self->slots_block = index;
    else if (block->code == lw_fusion_evaluate_cb)
      self->units[block->subject].block = index;
    else if (block->code == lw_fusion_export_cb)
      g_array_index (self->exports, LwCrossing, block->subject).block = index;
    for (guint32 i = block->first; !block->is_call && i < block->end; i++)
      n_stored += statements[i].subject;
    self->first_stored[index + 1] = n_stored;
  }

  for (guint32 index = 0; index < self->domains->len; index++) {
    const LwDomain *domain = &g_array_index (self->domains, LwDomain, index);
    LwBlocks *edge = &g_array_index (self->clocks, LwClock, domain->clock).edges[domain->active];
    LwBlocks own = lw_program_get_span (program, LW_SECTION_DOMAINS + index, LW_SECTION_DOMAINS + index + 1);

    *edge = (LwBlocks){ edge->end ? edge->first : own.first, own.end };
    lw_fusion_block_domain (self, index, domain->resetting);
  }
}

/* Works out the words that the gates give, and leaves only storage to run. */
static void
start_program (LwFusion *self)
{
  LwProgram *program = &self->program;
  guint32 first_stored = program->sections[LW_SECTION_DELAYS];

  for (guint32 index = 0; index < program->sections[LW_SECTION_LISTENERS]; index++)
    if (!program->blocks[index].is_call)
      lw_program_run_slowly (program, &program->blocks[index]);
  memcpy (program->before, program->words, program->n_words * sizeof (LwValue));
  memset (program->dirty, 0, (program->n_blocks / 64 + 1) * sizeof *program->dirty);
  for (guint32 index = first_stored; index <= program->n_blocks; index++) {
    program->blocks[index].is_slow = true;
    lw_program_wake (program, index);
  }
}

void
lw_fusion_write_program (LwFusion *self)
{
  const LwNetlist *netlist = self->netlist;
  g_autofree LwPacked *packed = g_new0 (LwPacked, netlist->n_nodes + 1);
  g_autoptr (GArray) packs = g_array_new (FALSE, TRUE, sizeof (LwPack));
  g_autoptr (GArray) unseen_packs = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_autoptr (GHashTable) roms = g_hash_table_new (NULL, NULL);
  LwLowering lowering = {
    self, { 0 }, packed, packs, unseen_packs, roms, 1, netlist->project->settings.floating == LW_FLOATING_LOW
  };

  lw_program_draft_init (&lowering.draft);
  g_array_set_size (packs, 1);
  for (guint32 node = 0; node < netlist->n_nodes; node++)
    lowering.max_activity = MAX (lowering.max_activity, lw_engine_get_activity (self->engine, node));
  for (guint32 index = 0; index < netlist->n_units; index++) {
    self->units[index].first_port = self->ports->len;
    g_array_set_size (self->ports, self->ports->len + netlist->units[index].spec->n_ports);
    if (!self->units[index].is_compiled && !netlist->units[index].spec->callbacks.evaluate)
      lw_lowering_connect_outputs (&lowering, index);
  }

  lw_lowering_pack (&lowering);
  write_imports (&lowering);
  lw_lowering_write_storage (&lowering);
  for (guint32 index = 0; index < netlist->n_units; index++)
    if (!self->units[index].is_compiled)
      write_called_unit (&lowering, index);
  write_shown (&lowering);

  self->program.state = self->engine->state;
  lw_program_draft_finish (&lowering.draft, LW_SECTION_DOMAINS + self->domains->len, &self->program);
  find_blocks (self, (LwStatement *)lowering.draft.statements->data);
  lw_program_draft_clear (&lowering.draft);
  start_program (self);
}
