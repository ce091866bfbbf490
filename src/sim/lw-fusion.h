/* The engine's second, faster way of settling gates, which it takes up once a circuit has been busy for a
 * while. It shows exactly the values that lw-sweep.c would.
 *
 * Most cells are hidden: each becomes part of the tables of the cells that read it, and its own value is
 * worked out only when somebody looks. The cells that are kept become "slots", in the order of their ranks,
 * and change at just the moments when they would have anyway. A slot whose table does not depend on a busy
 * input for now, as in a latch that is not selected, stops listening to it. Words go from unit to unit whole.
 *
 * All this rests on two bets: that no loop oscillates, and that a unit which has only given 0s and 1s will
 * go on doing so. Just before either is lost, the engine rebuilds the cells and finishes the sweep on those.
 * So powering on, edits, copies, waves and oscillation know nothing of it. */
#pragma once

#include "lw-engine-private.h"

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
  guint32 leaves[LW_CONE_BITS];
  guint32 n_leaves;
  guint32 table;
} LwCone;

/* What is known of each node of the netlist. */
typedef struct {
  guint32 sources[LW_CELL_INPUTS]; /* Or LW_NONE */
  guint32 slot;                    /* LW_NONE if it is hidden or constant */
  guint32 word_bit;                /* Its port times 64 plus its bit, if it travels in a word; or LW_NONE */
  guint8 levels;                   /* A bit for each level that it can take */
  guint8 gate;                     /* The netlist's table that gives its level from its sources */
  bool is_output;                  /* Of a unit that is still called */
  bool kept;
  LwCone cone;
} LwFacts;

typedef enum {
  LW_SLOT_GATE,
  LW_SLOT_FEEDS_BACK,
  LW_SLOT_SHARES,
  LW_SLOT_SELECTS,
  LW_SLOT_CALCULATES, /* Any other primitive with no state */
  LW_SLOT_EVALUATES,
  LW_SLOT_UPDATES,
} LwSlotKind;

typedef struct {
  guint8 in;
  guint8 out; /* The last entry taken from its table */
  guint8 kind;
  guint8 group; /* See lw-sampler.c */
  guint32 table;
  guint32 first_edge; /* Edges are as in the netlist, but lead to slots and are in no order */
  guint32 end_edge;   /* Moves as readers start and stop listening */
} LwSlot;

/* What is needed of a slot less often. */
typedef struct {
  guint32 node;
  guint32 index;   /* Its watch or its unit */
  guint32 barrier; /* The slot after its component, if the cell has earlier readers; else 0 */
  guint32 first_tap;
  guint64 heard; /* The ports of a unit at which a word can make a difference for now */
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

/* Some neighbouring bits of an input port, and where they come from. */
typedef struct {
  guint64 mask;   /* Counting from `from` and `to` */
  guint32 source; /* A port; or, for a single bit, a slot */
  guint8 from;
  guint8 to;
} LwPiece;

typedef struct {
  guint64 mask;
  guint32 source; /* A port */
  guint32 reader; /* A slot */
  guint64 port;   /* The reader's, as from lw_fusion_get_port_bit () */
} LwWordEdge;

typedef struct {
  LwValue constant; /* Those of its input bits that never change */
  guint32 first_piece;
  guint32 first_bit_piece;
  guint32 end_piece;
  guint64 keeps_unknown; /* All ones, or 0 if it reads unknown as low */

  guint64 mask;       /* Of its output bits */
  guint32 first_slot; /* In `output_slots` */
  bool is_prompt;     /* It is outside any loop */
  bool is_word;
  LwValue published;
  guint64 bits_read; /* The bits of the word that slots read or share */
  guint32 first_word_edge;
  guint32 end_word_edge;
} LwFusedPort;

typedef struct {
  const LwUnitSpec *spec;
  LwValue *outputs; /* The engine's */
  guint32 first_port;
  bool is_gate; /* A select between two bits, which has become a table */
  bool may_be_undefined;
  bool unpublished;
} LwFusedUnit;

struct _LwFusion {
  const LwNetlist *netlist;
  LwFacts *facts;
  GByteArray *pool;

  guint32 n_slots; /* The cells', then the shared nets' */

  LwSlot *slots;
  LwSlotDetail *details; /* And one past the last */
  guint32 *edges;
  guint32 *edge_taps; /* By edge, for those that are taps */
  LwTap *taps;

  LwFusedUnit *units;
  LwFusedPort *ports;
  LwPiece *pieces;
  LwWordEdge *word_edges;
  guint32 *input_nodes; /* These two are like the netlist's `unit_nodes`. The first looks through copies. */
  guint32 *output_slots;
  LwList unpublished_units;
  bool surprised; /* A unit has given an undefined value against the bet */

  guint64 *waiting;
  guint64 *summary;
  LwLapChange *lap; /* Since the sweep began or last turned back */
  guint32 lap_length;

  /* For lw-sampler.c, which sets them even in a const engine: they decide no value. */
  gsize grouping;        /* Tells which sampler last gave the slots their groups */
  guint64 marked_groups; /* Those with a slot that has changed since it looked */
};

static inline bool
lw_facts_is_constant (const LwFacts *self)
{
  return (self->levels & (self->levels - 1)) == 0;
}

static inline guint
lw_facts_get_width (const LwFacts *self)
{
  return self->levels >> LW_UNKNOWN ? 2 : 1;
}

static inline guint64
lw_fusion_get_port_bit (guint port)
{
  return (guint64)1 << port % 64;
}

static inline void
lw_fusion_mark (LwFusion *self, guint32 slot, guint64 wakes)
{
  self->waiting[slot >> 6] |= wakes << (slot & 63);
  self->summary[slot >> 12] |= wakes << (slot >> 6 & 63);
}

/* Hands a change of @source to its readers, and wakes those whose tables then give something new. */
static inline void
lw_fusion_push (LwFusion *self, const LwSlot *source, guint change)
{
  const guint8 *pool = self->pool->data;
  const guint32 *end = self->edges + source->end_edge;
  LwSlot *slots = self->slots;
  guint64 *waiting = self->waiting;
  guint64 *summary = self->summary;

  self->marked_groups |= (guint64)1 << source->group;
  for (const guint32 *edge = self->edges + source->first_edge; edge < end; edge++) {
    guint32 index = LW_EDGE_READER (*edge);
    LwSlot *reader = &slots[index];
    guint in = reader->in ^ change << LW_EDGE_SHIFT (*edge);
    guint64 wakes = pool[reader->table + in] != reader->out;

    reader->in = in;
    waiting[index >> 6] |= wakes << (index & 63);
    summary[index >> 12] |= wakes << (index >> 6 & 63);
  }
}

static inline LwLevel
lw_fusion_read_kept (const LwFusion *self, guint32 node)
{
  const LwFacts *facts = &self->facts[node];

  return facts->word_bit == LW_NONE
             ? self->slots[facts->slot].out & 3
             : lw_value_get_level (self->ports[facts->word_bit >> 6].published, facts->word_bit & 63);
}

static inline LwValue
lw_fusion_gather (const LwFusion *self, const LwFusedPort *port)
{
  const LwPiece *piece = self->pieces + port->first_piece;
  LwValue value = port->constant;

  if (port->first_piece == port->end_piece)
    return value;
  for (; piece < self->pieces + port->first_bit_piece; piece++) {
    const LwValue *word = &self->ports[piece->source].published;

    value.bits |= (word->bits >> piece->from & piece->mask) << piece->to;
    value.undefined |= (word->undefined >> piece->from & piece->mask) << piece->to;
  }
  for (; piece < self->pieces + port->end_piece; piece++)
    lw_value_put_level (&value, piece->to, self->slots[piece->source].out & 3);
  value.undefined &= value.bits | port->keeps_unknown;
  return value;
}

/* The steps of making one from a settled engine, in order. */
void lw_fusion_find_levels (LwFusion *self, const LwEngine *engine);
void lw_fusion_find_cones (LwFusion *self, const LwEngine *engine);
void lw_fusion_find_words (LwFusion *self, const LwEngine *engine);
void lw_fusion_make_slots (LwFusion *self, const LwEngine *engine);
void lw_fusion_connect_units (LwFusion *self);

/* lw-fusion-sweep.c. Returns the rank at which a bet was lost, or LW_NONE. */
guint32 lw_fusion_sweep (LwFusion *self, LwEngine *engine);

/* Starts or stops hearing the slot's taps, whichever it is not doing. */
void lw_fusion_toggle_listening (LwFusion *self, guint32 slot);

/* lw-fusion-calls.c */
/* Takes note of the bits of an output that a unit has changed. */
void lw_fusion_drive (LwFusion *self, guint32 unit, guint port, guint64 changes);
void lw_fusion_publish_words (LwFusion *self, guint32 unit);
void lw_fusion_select (LwFusion *self, LwSlotDetail *detail);
void lw_fusion_calculate (LwFusion *self, LwEngine *engine, guint32 unit);

/* lw-fusion-undo.c: gives @engine, which has the rest of the state already, the cells that @self stands for
 * with a sweep about to reach @rank. Returns where that sweep is to turn back. */
LwTurn lw_fusion_restore_cells (const LwFusion *self, LwEngine *engine, guint32 rank);
