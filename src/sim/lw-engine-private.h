#pragma once

#include "lw-engine.h"
#include "lw-timers.h"

/* How often in a tick a net may wake earlier readers, or a storage part may change. */
#define LW_MAX_LAPS 32

/* Counts the changes of something that could oscillate. */
typedef struct {
  guint64 epoch;      /* When `laps` began counting */
  guint32 back_edges; /* Of a frozen net: the readers to wake at each tick */
  guint8 laps;
  bool frozen;  /* It oscillates, and now moves once a tick */
  bool racing;  /* It oscillates under unit delay, which needs no brake */
  bool changed; /* Since that was last looked at */
} LwWatch;

typedef struct {
  guint64 due;
  LwWatch watch;
  bool queued;
  bool updated; /* Its next evaluation shows a change of stored state */
  bool raced;
  bool gave_undefined; /* At some time since it was powered on */
} LwUnitState;

/* A list with room for everything that can be in it at once. */
typedef struct {
  guint32 *items;
  guint32 length;
} LwList;

typedef enum {
  LW_MODE_RUN,
  LW_MODE_RESOLVE,  /* Error stands for unresolved, and is never published */
  LW_MODE_POWER_ON, /* The ordinary rules, but with no edges and no delays */
} LwMode;

typedef struct {
  guint32 restart; /* The lowest rank woken behind the sweep, or LW_NONE */
  guint32 barrier; /* The end of its component, where the sweep turns back */
} LwTurn;

typedef struct _LwTracer LwTracer;
typedef struct _LwFusion LwFusion;

/* A field that changes as it runs must also be copied in lw-engine-copy.c. */
struct _LwEngine {
  LwNetlist *netlist;
  LwSettings settings;
  LwMode mode;
  bool carried; /* It continues an earlier engine, whose delays are still under way */

  LwCell *cells;
  guint32 (*counts)[4]; /* By shared net: its drivers at each level */
  LwWatch *watches;
  LwUnitState *units;
  guint8 *state;

  guint64 tick;
  guint64 clock_tick; /* Stands still while clocks are held */
  guint64 epoch;      /* Counts settles or, under unit delay, changes from outside */
  guint round;        /* How often storage has been updated in this settle or tick */
  LwTimers timers;
  LwTimers clocks;

  /* The cells to evaluate: a bit each, and a summary bit for each word of those. */
  guint64 *waiting;
  guint64 *summary;
  guint32 lowest; /* LW_NONE if there are none */
  guint32 highest;

  LwList queued_units;
  LwList frozen_units;
  LwList frozen_watches;
  LwList racing_watches;
  LwList delayed_cells;
  LwList raced_units; /* Since power-on or the last edit */
  LwValue *inputs;    /* Scratch, one a port */
  LwValue *previous_outputs;

  /* These decide no value, so a copy starts afresh with them. */
  LwFusion *fusion; /* While there is one, `cells` is out of date and `lowest` is 0 or LW_NONE */
  LwPasses passes;
  guint64 work; /* Evaluations so far */
  guint64 next_review;
  guint n_fusions;
  guint32 *activity; /* By node: its changes, counted for a spell before fusing */

  LwTracer *tracer; /* Only while a settle is being recorded as waves */
  LwEngineListener listener;
  gpointer listener_data;
};

static inline void
lw_list_add (LwList *list, guint32 item)
{
  list->items[list->length++] = item;
}

static inline void
lw_engine_wake (LwEngine *self, guint32 rank)
{
  self->waiting[rank >> 6] |= (guint64)1 << (rank & 63);
  self->summary[rank >> 12] |= (guint64)1 << (rank >> 6 & 63);
  self->lowest = MIN (self->lowest, rank);
  self->highest = MAX (self->highest, rank);
}

/* The first waiting bit from @from on, or LW_NONE. There is none above @highest. Summary bits are only
 * cleared here, when they turn out to stand for nothing. */
static inline guint32
lw_find_waiting (const guint64 *waiting, guint64 *summary, guint32 from, guint32 highest)
{
  guint32 word = from >> 6;
  guint64 bits = waiting[word] & G_MAXUINT64 << (from & 63);

  while (!bits) {
    guint32 group = word >> 6;

    summary[group] &= ~((guint64)(waiting[word] == 0) << (word & 63));

    guint64 words = summary[group] & (G_MAXUINT64 - 1) << (word & 63);
    while (!words) {
      if (++group > highest >> 12)
        return LW_NONE;
      words = summary[group];
    }
    word = group << 6 | __builtin_ctzll (words);
    bits = waiting[word];
  }
  return word << 6 | __builtin_ctzll (bits);
}

static inline bool
lw_port_floats_low (const LwPort *port, const LwSettings *settings)
{
  return settings->floating == LW_FLOATING_LOW && !(port->flags & LW_PIN_KEEP_UNKNOWN);
}

static inline guint64
lw_value_find_changes (LwValue a, LwValue b)
{
  return (a.bits ^ b.bits) | (a.undefined ^ b.undefined);
}

/* Counts a change, and says whether there have now been more than @limit in this epoch. */
static inline bool
lw_watch_count (LwWatch *watch, guint64 epoch, guint limit)
{
  watch->laps = watch->epoch == epoch ? MIN (watch->laps, limit) + 1 : 1;
  watch->epoch = epoch;
  watch->changed = true;
  return watch->laps > limit;
}

static inline LwValue *
lw_engine_get_outputs (const LwEngine *self, guint32 unit)
{
  return (LwValue *)(self->state + self->netlist->units[unit].state_offset);
}

static inline void *
lw_engine_get_unit_state (const LwEngine *self, guint32 unit)
{
  return lw_engine_get_outputs (self, unit) + 2 * (gsize)self->netlist->units[unit].spec->n_ports;
}

/* lw-fusion.c: the gates, faster */
LwLevel lw_fusion_read (const LwFusion *self, guint32 node);
void lw_engine_sweep_fused (LwEngine *self);
/* Call it between settles, once `work` has reached `next_review`. */
void lw_engine_review_fusion (LwEngine *self);
/* Brings `cells` up to date, and runs on those for a while. */
void lw_engine_unfuse (LwEngine *self);
/* Likewise, for an engine whose cells are about to be overwritten. */
void lw_engine_forget_fusion (LwEngine *self);

static inline LwLevel
lw_engine_get_level (const LwEngine *self, guint32 node)
{
  return self->fusion ? lw_fusion_read (self->fusion, node) : self->cells[node].out;
}

/* lw-power-on.c: gives the units' output cells their inputs */
void lw_engine_load_unit_outputs (LwEngine *self);

/* lw-sweep.c: the gates */
void lw_engine_sweep (LwEngine *self);
void lw_engine_sweep_from (LwEngine *self, guint32 from, LwTurn turn);
/* Sets a node from outside a sweep, waking every reader that it affects. */
void lw_engine_force (LwEngine *self, guint32 node, LwLevel level);
void lw_engine_publish_delayed (LwEngine *self);

/* lw-engine-units.c: everything else */
void lw_engine_reset_unit (LwEngine *self, guint32 unit);
void lw_engine_evaluate_unit (LwEngine *self, guint32 unit);
/* Has it evaluated in the next sweep. */
void lw_engine_wake_unit (LwEngine *self, guint32 unit);
void lw_engine_queue_unit (LwEngine *self, guint32 unit);
void lw_engine_update_units (LwEngine *self);
void lw_engine_fire_timers (LwEngine *self, LwTimers *timers, guint64 now);
/* The tick of the first timer in @timers, or LW_NEVER. */
guint64 lw_engine_peek_timer (LwEngine *self, LwTimers *timers);
void lw_engine_rebuild_timers (LwEngine *self);

/* lw-engine.c: gates and storage in turn, until neither has anything to do */
void lw_engine_propagate (LwEngine *self);

/* lw-waves.c: called just before @node takes @level */
void lw_tracer_note (LwTracer *self, guint32 node, LwLevel level);
