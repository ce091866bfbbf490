/* The sweep of lw-sweep.c, over slots. Nearly all of a busy simulator's time is spent here. */
#include "lw-fusion.h"

static void
start_listening (LwFusion *self, guint32 index)
{
  LwSlot *slot = &self->slots[index];

  for (guint32 i = self->details[index].first_tap; i < self->details[index + 1].first_tap; i++) {
    LwTap *tap = &self->taps[i];
    LwSlot *source = &self->slots[tap->source];

    tap->position = source->end_edge++;
    self->edges[tap->position] = index << 3 | tap->shift;
    self->edge_taps[tap->position] = i;
    slot->in = (slot->in & ~tap->mask) | (source->out & 3) << tap->shift;
  }
}

static void
stop_listening (LwFusion *self, guint32 index)
{
  for (guint32 i = self->details[index].first_tap; i < self->details[index + 1].first_tap; i++) {
    guint32 hole = self->taps[i].position;
    guint32 last = --self->slots[self->taps[i].source].end_edge;

    self->edges[hole] = self->edges[last];
    self->edge_taps[hole] = self->edge_taps[last];
    self->taps[self->edge_taps[hole]].position = hole;
  }
}

void
lw_fusion_toggle_listening (LwFusion *self, guint32 index)
{
  self->slots[index].out ^= LW_DEAF;
  if (self->slots[index].out & LW_DEAF)
    stop_listening (self, index);
  else
    start_listening (self, index);
}

/* As lw_fusion_push (), but returns the lowest slot that it wakes, or LW_NONE. */
static inline guint32
push_and_find_lowest (LwFusion *self, const LwSlot *source, guint change)
{
  const guint8 *pool = self->pool->data;
  const guint32 *end = self->edges + source->end_edge;
  LwSlot *slots = self->slots;
  guint32 lowest = LW_NONE;

  self->marked_groups |= (guint64)1 << source->group;
  for (const guint32 *edge = self->edges + source->first_edge; edge < end; edge++) {
    guint32 index = LW_EDGE_READER (*edge);
    LwSlot *reader = &slots[index];
    guint in = reader->in ^ change << LW_EDGE_SHIFT (*edge);
    guint32 wakes = pool[reader->table + in] != reader->out;

    reader->in = in;
    lw_fusion_mark (self, index, wakes);
    lowest = MIN (lowest, index | (wakes - 1));
  }
  return lowest;
}

/* Gives @net the new level that the slot at @index has caused. */
static inline void
publish (LwFusion *self, LwEngine *engine, guint32 index, LwSlot *net, LwLevel level, LwTurn *turn)
{
  const LwSlotDetail *detail = &self->details[index];
  LwLevel previous = net->out & 3;

  net->out ^= previous ^ level;
  if (!detail->barrier) {
    lw_fusion_push (self, net, previous ^ level);
    return;
  }

  guint32 lowest = push_and_find_lowest (self, net, previous ^ level);
  lw_watch_count (&engine->watches[detail->index], engine->epoch, LW_MAX_LAPS);
  self->lap[self->lap_length++] = (LwLapChange){ index, previous, level };
  if (lowest <= index)
    *turn = (LwTurn){ MIN (turn->restart, lowest), detail->barrier };
}

static inline void
drive_shared (LwFusion *self, LwEngine *engine, guint32 index, LwLevel level, LwTurn *turn)
{
  const LwNetlist *netlist = self->netlist;
  LwSlot *slot = &self->slots[index];
  guint32 shared = self->details[index].index;
  guint32 net = self->facts[netlist->n_cells + shared].slot;

  engine->counts[shared][slot->out & 3]--;
  engine->counts[shared][level]++;
  slot->out = (slot->out & LW_DEAF) | level;
  level = lw_logic_resolve (engine->counts[shared], netlist->pulls[shared], engine->settings.conflict);
  if (net != LW_NONE && level != self->slots[net].out)
    publish (self, engine, index, &self->slots[net], level, turn);
}

/* These two fail if a bet is lost. */
static inline bool
call_unit (LwFusion *self, LwEngine *engine, LwSlotKind kind, LwSlotDetail *detail)
{
  guint32 unit = detail->index;

  if (kind == LW_SLOT_UPDATES) {
    lw_engine_queue_unit (engine, unit);
  } else if (kind == LW_SLOT_SELECTS) {
    lw_fusion_select (self, detail);
  } else if (kind == LW_SLOT_CALCULATES) {
    lw_fusion_calculate (self, engine, unit);
  } else {
    lw_engine_evaluate_unit (engine, unit);
    if (!self->surprised && self->units[unit].unpublished)
      lw_fusion_publish_words (self, unit);
  }
  return !self->surprised;
}

static inline bool
evaluate_special (LwFusion *self, LwEngine *engine, guint32 index, guint entry, LwTurn *turn)
{
  LwSlotDetail *detail = &self->details[index];
  LwSlot *slot = &self->slots[index];

  if (slot->kind > LW_SLOT_SHARES)
    return call_unit (self, engine, slot->kind, detail);
  if ((entry ^ slot->out) & LW_DEAF) {
    lw_fusion_toggle_listening (self, index);
    entry = self->pool->data[slot->table + slot->in];
  }
  if (entry == slot->out)
    return true;

  const LwWatch *watch = &engine->watches[detail->index];
  if (detail->barrier && (watch->laps >= LW_MAX_LAPS) & (watch->epoch == engine->epoch))
    return false;
  if (slot->kind == LW_SLOT_SHARES)
    drive_shared (self, engine, index, entry & 3, turn);
  else
    publish (self, engine, index, slot, entry & 3, turn);
  return true;
}

guint32
lw_fusion_sweep (LwFusion *self, LwEngine *engine)
{
  const guint8 *pool = self->pool->data;
  LwSlot *slots = self->slots;
  guint64 *waiting = self->waiting;
  guint64 *summary = self->summary;
  guint32 highest = self->n_slots;
  LwTurn turn = { LW_NONE, LW_NONE };
  guint64 work = 0;

  if (self->surprised)
    return 0;
  while (self->unpublished_units.length > 0)
    lw_fusion_publish_words (self, self->unpublished_units.items[--self->unpublished_units.length]);

  for (guint32 from = engine->lowest; from != LW_NONE;) {
    guint32 index = lw_find_waiting (waiting, summary, from, highest);

    if (index >= turn.barrier) {
      from = turn.restart;
      turn = (LwTurn){ LW_NONE, LW_NONE };
      self->lap_length = 0;
      continue;
    }

    LwSlot *slot = &slots[index];
    guint entry = pool[slot->table + slot->in];
    guint change = entry ^ slot->out;

    waiting[index >> 6] ^= (guint64)1 << (index & 63);
    from = index + 1;
    work++;
    if (slot->kind | (change & LW_DEAF)) {
      if (!evaluate_special (self, engine, index, entry, &turn))
        return self->details[index].node;
    } else if (change) {
      slot->out = entry;
      lw_fusion_push (self, slot, change);
    }
  }
  engine->lowest = LW_NONE;
  engine->work += work;
  return LW_NONE;
}
