#include "lw-history.h"

/* A seek replays up to this many evaluations, which take some tens of milliseconds. A big engine goes longer
 * between copies, so that they stay cheap. */
#define MIN_INTERVAL 3000000
#define WORK_A_BYTE 2
#define WORK_A_STEP 32 /* Besides its evaluations */
#define MAX_CHECKPOINTS 1024
#define REVIEWED_CHECKPOINTS 2

typedef struct {
  guint64 tick;
  LwInput input;
} Entry;

typedef struct {
  LwEngine *engine;
  guint n_applied; /* The entries that it has had */
} Moment;

struct _LwHistory {
  Moment now;
  GArray *checkpoints; /* Moment */
  GArray *log;         /* Entry */
  guint64 last_tick;
  gsize budget;
  gsize engine_size;
  gsize log_size;
  guint64 work_seen; /* The engine's, at the last step */
  guint64 work;      /* Since the last checkpoint */
};

static Moment *
get_checkpoint (const LwHistory *self, guint index)
{
  return &g_array_index (self->checkpoints, Moment, index);
}

static Entry *
get_entry (const LwHistory *self, guint index)
{
  return &g_array_index (self->log, Entry, index);
}

static gsize
measure_input (const LwInput *input)
{
  return sizeof (Entry) + (input->words ? input->words->len * sizeof (LwValue) : 0);
}

static void
remove_entries (LwHistory *self, guint first, guint count)
{
  for (guint i = first; i < first + count; i++) {
    self->log_size -= measure_input (&get_entry (self, i)->input);
    g_clear_pointer (&get_entry (self, i)->input.words, g_array_unref);
  }
  if (count > 0)
    g_array_remove_range (self->log, first, count);
}

static void
clear_checkpoint (gpointer data)
{
  lw_engine_free (((Moment *)data)->engine);
}

static void
drop_oldest (LwHistory *self)
{
  g_array_remove_index (self->checkpoints, 0);

  guint n_dropped = get_checkpoint (self, 0)->n_applied;
  remove_entries (self, 0, n_dropped);
  self->now.n_applied -= n_dropped;
  for (guint i = 0; i < self->checkpoints->len; i++)
    get_checkpoint (self, i)->n_applied -= n_dropped;
}

static void
add_checkpoint (LwHistory *self)
{
  Moment checkpoint = { lw_engine_copy (self->now.engine), self->now.n_applied };

  g_array_append_val (self->checkpoints, checkpoint);
  self->work = 0;
  while (self->checkpoints->len > 1 &&
         (self->checkpoints->len > MAX_CHECKPOINTS || lw_history_get_size (self) > self->budget))
    drop_oldest (self);
}

static void
count_step (LwHistory *self)
{
  guint64 work = lw_engine_get_work (self->now.engine);

  self->work += WORK_A_STEP + work - self->work_seen;
  self->work_seen = work;
  if (self->checkpoints->len > 0 && (self->work >= MAX (MIN_INTERVAL, self->engine_size * WORK_A_BYTE) ||
                                     lw_history_get_size (self) > self->budget))
    add_checkpoint (self);
}

LwHistory *
lw_history_new (LwEngine *engine, gsize budget)
{
  LwHistory *self = g_new0 (LwHistory, 1);

  self->now.engine = engine;
  self->checkpoints = g_array_new (FALSE, FALSE, sizeof (Moment));
  g_array_set_clear_func (self->checkpoints, clear_checkpoint);
  self->log = g_array_new (FALSE, FALSE, sizeof (Entry));
  self->last_tick = lw_engine_get_tick (engine);
  self->work_seen = lw_engine_get_work (engine);
  self->budget = budget;
  self->engine_size = lw_engine_get_size (engine);
  if (self->engine_size <= budget / 2)
    add_checkpoint (self);
  return self;
}

void
lw_history_free (LwHistory *self)
{
  remove_entries (self, 0, self->log->len);
  g_array_unref (self->log);
  g_array_unref (self->checkpoints);
  g_free (self);
}

void
lw_history_note_step (LwHistory *self)
{
  guint64 tick = lw_engine_get_tick (self->now.engine);

  if (tick <= self->last_tick) {
    self->work_seen = lw_engine_get_work (self->now.engine);
    return;
  }
  self->last_tick = tick;
  count_step (self);
}

static bool
is_later (const Moment *moment, guint64 tick, guint n_applied)
{
  return lw_engine_get_tick (moment->engine) > tick || moment->n_applied > n_applied;
}

void
lw_history_drop_future (LwHistory *self)
{
  self->last_tick = lw_engine_get_tick (self->now.engine);
  remove_entries (self, self->now.n_applied, self->log->len - self->now.n_applied);
  while (self->checkpoints->len > 1 &&
         is_later (get_checkpoint (self, self->checkpoints->len - 1), self->last_tick, self->now.n_applied))
    g_array_remove_index (self->checkpoints, self->checkpoints->len - 1);
}

void
lw_history_add_input (LwHistory *self, const LwInput *input)
{
  lw_history_drop_future (self);
  if (self->checkpoints->len == 0)
    return;

  Entry entry = { self->last_tick, *input };
  count_step (self);
  if (input->words)
    g_array_ref (input->words);
  g_array_append_val (self->log, entry);
  self->log_size += measure_input (input);
  self->now.n_applied++;
}

guint64
lw_history_get_next_input_tick (const LwHistory *self)
{
  return self->now.n_applied < self->log->len ? get_entry (self, self->now.n_applied)->tick : LW_NEVER;
}

bool
lw_history_replay_input (LwHistory *self)
{
  if (lw_history_get_next_input_tick (self) != lw_engine_get_tick (self->now.engine))
    return false;
  lw_input_apply (&get_entry (self, self->now.n_applied++)->input, self->now.engine);
  return true;
}

static void
replay (const LwHistory *self, Moment *moment, guint64 tick, guint max_applied)
{
  while (moment->n_applied < max_applied && get_entry (self, moment->n_applied)->tick <= tick) {
    const Entry *entry = get_entry (self, moment->n_applied++);

    lw_engine_run (moment->engine, entry->tick - lw_engine_get_tick (moment->engine), NULL);
    lw_input_apply (&entry->input, moment->engine);
  }
  lw_engine_run (moment->engine, tick - lw_engine_get_tick (moment->engine), NULL);
}

static void
go_to (LwHistory *self, guint64 tick, guint max_applied)
{
  guint index = self->checkpoints->len - 1;

  while (index > 0 && is_later (get_checkpoint (self, index), tick, max_applied))
    index--;
  lw_engine_restore (self->now.engine, get_checkpoint (self, index)->engine);
  self->now.n_applied = get_checkpoint (self, index)->n_applied;
  replay (self, &self->now, tick, max_applied);
  self->work_seen = lw_engine_get_work (self->now.engine);
}

void
lw_history_seek (LwHistory *self, guint64 tick)
{
  if (self->checkpoints->len > 0)
    go_to (self, CLAMP (tick, lw_history_get_first_tick (self), self->last_tick), self->log->len);
}

bool
lw_history_undo (LwHistory *self)
{
  guint64 tick = lw_engine_get_tick (self->now.engine);

  if (self->now.n_applied > 0 && get_entry (self, self->now.n_applied - 1)->tick == tick)
    go_to (self, tick, self->now.n_applied - 1);
  else if (tick > lw_history_get_first_tick (self))
    go_to (self, tick - 1, self->now.n_applied);
  else
    return false;
  return true;
}

void
lw_history_review (const LwHistory *self, const GArray *probes, LwWatchFunc func, gpointer data)
{
  guint n_checkpoints = self->checkpoints->len;
  const Moment *start = n_checkpoints > 0
                            ? get_checkpoint (self, n_checkpoints - MIN (n_checkpoints, REVIEWED_CHECKPOINTS))
                            : &self->now;

  for (guint i = 0; i < probes->len; i++)
    func (data, i, lw_engine_get_tick (start->engine),
          lw_probe_read (&g_array_index (probes, LwProbe, i), start->engine));
  if (n_checkpoints == 0)
    return;

  g_autoptr (LwEngine) engine = lw_engine_copy (start->engine);
  lw_engine_watch (engine, (LwProbe *)probes->data, probes->len, func, data);
  replay (self, &(Moment){ engine, start->n_applied }, self->last_tick, self->log->len);
}

guint64
lw_history_get_first_tick (const LwHistory *self)
{
  return self->checkpoints->len > 0 ? lw_engine_get_tick (get_checkpoint (self, 0)->engine) : self->last_tick;
}

guint64
lw_history_get_last_tick (const LwHistory *self)
{
  return self->last_tick;
}

gsize
lw_history_get_size (const LwHistory *self)
{
  return self->checkpoints->len * self->engine_size + self->log_size;
}
