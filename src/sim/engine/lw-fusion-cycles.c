/* Runs ticks in which only one clock is due, without the timers. If that clock wakes no gates, storage can
 * sample the words as they stand, and a cycle is little more than the program's own blocks. */
#include "lw-fusion.h"

#define MAX_WORK 50000 /* At one go */

static LwBeat
find_beat (const LwFusion *self, guint32 unit)
{
  const LwProgram *program = &self->program;
  LwBeat beat = { unit, lw_fusion_get_ports (self, unit)->output, .is_quiet = true };

  for (guint i = 0; i < self->clocks->len; i++)
    if (g_array_index (self->clocks, LwClock, i).unit == unit)
      beat.clock = &g_array_index (self->clocks, LwClock, i);
  for (guint32 i = program->first_wakes[beat.word]; i < program->first_wakes[beat.word + 1]; i++)
    LW_FOR_EACH_BIT (bit, program->wakes[i].mask) {
      LwBlockCode code = program->blocks[program->wakes[i].index << 6 | bit].code;
      bool listens = code == lw_fusion_queue_cb || code == lw_fusion_watch_cb;

      beat.has_listeners |= listens;
      beat.is_quiet &= listens || code == lw_fusion_clock_cb;
    }
  return beat;
}

/* Returns whether the engine must finish the tick. */
static inline bool
take_quiet_edge (LwFusion *self, const LwBeat *beat, LwClock *clock, LwLevel level, LwBlocks gates,
                 guint32 end_of_notes)
{
  LwProgram *program = &self->program;

  clock->level = clock->before = level;
  if (G_UNLIKELY (beat->has_listeners)) {
    lw_program_set (program, beat->word, lw_value_from_bits (level));
    lw_program_run (program, lw_program_get_span (program, LW_SECTION_LISTENERS, LW_SECTION_NOTES));
    self->engine->round = 0;
    lw_engine_update_units (self->engine);
    lw_program_run (program, clock->edges[level]);
    return true;
  }
  program->words[beat->word].bits = level;
  if (clock->edges[level].end == 0)
    return false;
  lw_program_run (program, clock->edges[level]);
  return !lw_program_run (program, gates) || lw_program_find_dirty (program, gates.end) < end_of_notes ||
         self->engine->frozen_watches.length > 0;
}

/* The ticks before the first timer in @timers. */
static guint64
count_free_ticks (LwEngine *engine, LwTimers *timers, guint64 now)
{
  return lw_engine_peek_timer (engine, timers) - now - 1;
}

/* @self is gone afterwards if it has lost a bet. Returns when the clock is next due. */
static guint64
beat_until (LwFusion *self, guint64 due, guint64 end)
{
  LwEngine *engine = self->engine;
  LwProgram *program = &self->program;
  const LwBeat beat = self->beat;
  const LwPrimitive *source = self->netlist->units[beat.unit].spec->primitive;
  const guint32 lengths[] = { source->low_ticks, source->high_ticks };
  LwValue *output = lw_engine_get_outputs (engine, beat.unit);
  LwClock *clock = beat.clock ? beat.clock : &(LwClock){ 0 };
  LwBlocks gates = lw_program_get_span (program, LW_SECTION_GATES, LW_SECTION_LISTENERS);
  guint32 end_of_notes = program->sections[LW_SECTION_DIRECT_NOTES];
  guint64 lead = engine->tick - engine->clock_tick;
  guint64 end_of_work = engine->work + MAX_WORK;

  self->has_moved = true;
  for (LwLevel level = !output->bits; due <= end && engine->work + program->work < end_of_work; level ^= 1) {
    engine->clock_tick = due;
    engine->tick = due + lead;
    engine->epoch++;
    engine->work++;
    due += lengths[level];
    output->bits = level;
    if (beat.is_quiet && !take_quiet_edge (self, &beat, clock, level, gates, end_of_notes))
      continue;

    engine->round = beat.is_quiet;
    if (!beat.is_quiet)
      lw_fusion_drive (self, beat.unit, 0, 1);
    lw_engine_propagate (engine);
    if (!engine->fusion)
      return due;
    if (self->moved_probes.length > 0 || engine->frozen_watches.length > 0 ||
        engine->frozen_units.length > 0 ||
        count_free_ticks (engine, &engine->timers, engine->tick) < end - engine->clock_tick)
      break;
  }
  engine->lowest = LW_NONE;
  engine->work += program->work;
  program->work = 0;
  return due;
}

guint64
lw_engine_run_cycles (LwEngine *self, guint64 max_ticks)
{
  guint64 due = lw_engine_peek_timer (self, &self->clocks);
  guint64 start = self->clock_tick;

  if (due == LW_NEVER || self->settings.timing != LW_TIMING_INSTANT || self->lowest != LW_NONE ||
      self->frozen_watches.length > 0 || self->frozen_units.length > 0)
    return 0;

  guint32 unit = self->clocks.heap[0].unit;
  if (self->fusion->beat.unit != unit)
    self->fusion->beat = find_beat (self->fusion, unit);
  self->units[unit].due = 0;
  max_ticks = MIN (max_ticks, count_free_ticks (self, &self->clocks, start));
  max_ticks = MIN (max_ticks, count_free_ticks (self, &self->timers, self->tick));
  self->units[unit].due = beat_until (self->fusion, due, start + max_ticks);
  lw_timers_add (&self->clocks, self->units[unit].due, unit);
  return self->clock_tick - start;
}
