/* Loops of gates, and the logic between them, in a fused engine.
 *
 * Most cells are hidden: each becomes part of the tables of the cells that read it. Those that are kept
 * become "slots", in the order of their ranks, and change at just the moments when they would have anyway. A
 * slot whose table does not depend on a busy input for now, as in a latch that is not selected, stops
 * listening to it. A loop that is known to oscillate is "restless", and keeps all its cells. */
#pragma once

#include "lw-fused.h"

/* How many bits index a table. An input takes one, or two if it can be unknown or an error. */
#define LW_CONE_BITS 8
/* In a slot's table, beside the level: none of its muted inputs matters. */
#define LW_DEAF 4

/* The pool of tables starts with these. */
enum {
  LW_POOL_COPY = 0, /* Plus a level, it also serves as that constant */
  LW_POOL_ALWAYS_WAKE = 4,
};

/* A cell's value as a function of kept nodes. */
typedef struct {
  guint32 first_leaf; /* In `leaves` */
  guint32 n_leaves : 4;
  guint32 table : 28;
} LwCone;

typedef enum {
  LW_SLOT_GATE,
  LW_SLOT_FEEDS_BACK,
  LW_SLOT_SHARES,
  LW_SLOT_EVALUATES,
  LW_SLOT_EXPORTS
} LwSlotKind;

typedef struct {
  guint8 in;
  guint8 out; /* The last entry taken from its table */
  guint8 kind;
  bool is_restless;
  guint32 table;
  guint32 first_edge; /* Edges are as in the netlist, but lead to slots and are in no order */
  guint32 end_edge;   /* Moves as readers start and stop listening */
} LwSlot;

/* What is needed of a slot less often. */
typedef struct {
  guint32 node;
  guint32 index;   /* Its watch, its unit, or the block that exports what it reads */
  guint32 barrier; /* The slot after its component, if the cell has earlier readers; else 0 */
  guint32 first_tap;
} LwSlotDetail;

/* An edge that exists only while its reader listens. */
typedef struct {
  guint32 source;
  guint32 position; /* In `edges` */
  guint8 shift;
  guint8 mask;
} LwTap;

/* A change of a net with earlier readers. */
typedef struct {
  guint32 driver; /* A slot */
  guint8 from;
  guint8 to;
} LwLapChange;

struct _LwSlots {
  LwFusion *fusion;
  GByteArray *pool;
  guint32 *n_readers; /* By node. These three are only for making the rest. */
  LwCone *cones;
  GArray *leaves;

  guint32 n_slots; /* The cells', the shared nets', and then one for each export */
  LwSlot *slots;
  LwSlotDetail *details; /* And one past the last */
  guint32 *edges;
  guint32 *edge_taps; /* By edge, for those that are taps */
  LwTap *taps;

  guint64 *waiting;
  guint64 *summary;
  LwLapChange *lap; /* Since the sweep began or last turned back */
  guint32 lap_length;
};

/* The steps of making one from a settled engine. The fusion's program is written before the last. */
void lw_slots_find_levels (LwSlots *self);
void lw_slots_find_cones (LwSlots *self);
void lw_slots_lay_out (LwSlots *self);
void lw_slots_free (LwSlots *self);

/* Gives a level from outside to a slot, which publishes it @in_turn or else at once. */
void lw_slots_feed (LwSlots *self, guint32 slot, LwLevel level, bool in_turn);
void lw_slots_wake_readers (LwSlots *self, guint32 slot);
/* Fails if a bet is lost. */
bool lw_slots_sweep (LwSlots *self);
/* Gives the cells of @engine what they had when a sweep that was stopped passed them, and wakes those that it
 * was to come back to. */
LwSweepTurn lw_slots_restore_lap (const LwSlots *self, LwEngine *engine);

static inline bool
lw_facts_is_slot_work (const LwFacts *self)
{
  return self->flags & LW_NODE_IN_SLOTS && self->flags & LW_NODE_LIVE && !(self->flags & LW_NODE_ALIAS);
}

/* Whether its slot is given its level, by the program or by a unit. */
static inline bool
lw_facts_is_fed (const LwFacts *self)
{
  return self->flags & LW_NODE_IN_SLOTS ? self->kind == LW_NODE_CALLED
                                        : self->flags & LW_NODE_SLOT_READ && !lw_facts_is_constant (self);
}

static inline guint
lw_facts_get_width (const LwFacts *self)
{
  return self->levels >> LW_UNKNOWN ? 2 : 1;
}

static inline const guint32 *
lw_slots_get_leaves (const LwSlots *self, guint32 node)
{
  return &g_array_index (self->leaves, guint32, self->cones[node].first_leaf);
}

static inline LwLevel
lw_slots_get_level (const LwSlots *self, guint32 slot)
{
  return self->slots[slot].out & 3;
}

static inline void
lw_slots_wake (LwSlots *self, guint32 slot)
{
  lw_waiting_add (self->waiting, self->summary, slot, true);
}

static inline bool
lw_slots_is_waiting (const LwSlots *self, guint32 slot)
{
  return self->waiting[slot >> 6] >> (slot & 63) & 1;
}
