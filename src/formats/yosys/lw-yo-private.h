/* A module becomes a sheet in three steps. Its cells become nodes, which are our parts with a list of bits on
 * each pin. Wiring then turns those lists into splitters, mergers and links. Last, the nodes are placed. */
#pragma once

#include "import/lw-import.h"
#include "lw-json.h"
#include "lw-remarks.h"

#include <glib/gi18n-lib.h>

/* A net of one bit, or one of the constants. */
typedef guint32 Bit;
enum { BIT_0, BIT_1, BIT_X, BIT_Z, FIRST_NET };

#define MAX_WORD_BITS 65536

/* Of any width, from its lowest bit. The graph owns the bits. */
typedef struct {
  const Bit *bits;
  guint n;
} Word;

typedef struct _Node Node;
typedef struct _Module Module;

typedef struct {
  Node *node;
  const char *pin;
  Word word;
  LwDirection direction; /* Out if it drives the sheet */

  /* From wiring, in one that others are linked to */
  GPtrArray *sinks; /* Terminal */
  Node *splitter;
  char *name;
} Terminal;

typedef enum {
  NODE_LOGIC,
  NODE_WIRING,
  NODE_CONSTANT,
  NODE_STORAGE,
  NODE_INSTANCE,
  NODE_PORT,
} NodeKind;

struct _Node {
  NodeKind kind;
  LwPart *part;
  const LwShape *shape;
  GPtrArray *terminals;
  const char *place;
  const Module *module; /* Of an instance */
  bool is_live, is_latch;
  bool is_scratch; /* It goes if nothing reads it, even if it has a name */
  guint number;    /* For each step's own use */
};

#define FOR_EACH_TERMINAL(terminal, node)                                                                    \
  for (Terminal **each = (Terminal **)(node)->terminals->pdata, *(terminal);                                 \
       each && each < (Terminal **)(node)->terminals->pdata + (node)->terminals->len &&                      \
       ((terminal) = *each);                                                                                 \
       each++)

struct _Module {
  const char *key; /* In the netlist */
  char *name;      /* In the source */
  const LwJson *json;
  LwChip *chip;
  GHashTable *pins;   /* By port: the index of its first pin, plus 1 */
  GPtrArray *ports;   /* By pin: the name of its port */
  GHashTable *clocks; /* The ids of the pins that lead to a clock input */
  bool is_begun, is_listed, stores;
  bool is_inner; /* Another module uses it */
};

/* What lasts for the whole netlist. */
typedef struct {
  LwRemarks *remarks;
  LwImport *import;
  GHashTable *modules; /* By key */
  GHashTable *parts;   /* To be copied, by type and settings */
  gint64 bit_budget;
  bool divides_clock;
} Netlist;

typedef struct {
  Netlist *netlist;
  Module *module;
  GError *error;     /* Once it is set, words still have their widths, but mean nothing */
  const char *place; /* Of the cell in hand */
  GPtrArray *nodes, *blocks;
  GArray *parents;      /* By bit: sets of those that are one net */
  GHashTable *bits;     /* By their numbers in the netlist */
  GHashTable *initials; /* The bits that start at 1 */
  GHashTable *inverses; /* By bit */
  GHashTable *drivers;  /* Cells, by the first bit of their Y */
} Graph;

/* lw-yo-graph.c */
void lw_yo_graph_init (Graph *self, Netlist *netlist, Module *module);
void lw_yo_graph_clear (Graph *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Graph, lw_yo_graph_clear)

void lw_yo_fail (Graph *self, const char *format, ...) G_GNUC_PRINTF (2, 3);
void lw_yo_fail_damaged (Graph *self);
/* Whether there may be that much more work, in bits. */
bool lw_yo_spend (Graph *self, guint64 n_bits);

Bit lw_yo_resolve (Graph *self, Bit bit);
/* Makes one net of each pair of bits, unless @b's is Z. */
void lw_yo_join (Graph *self, Word a, Word b);
Bit *lw_yo_new_bits (Graph *self, guint n);
Word lw_yo_new_nets (Graph *self, guint n);
Word lw_yo_repeat (Graph *self, Bit bit, guint n);
Word lw_yo_number (Graph *self, guint64 value, guint n);
Word lw_yo_concat (Graph *self, Word low, Word high);
/* Cuts it, or adds zeros or copies of its sign. */
Word lw_yo_resize (Graph *self, Word word, guint n, bool is_signed);
bool lw_yo_same (Graph *self, Word a, Word b);
bool lw_yo_is_all (Graph *self, Word word, Bit bit);
bool lw_yo_is_constant (Graph *self, Word word);
/* Its lowest 64 bits, with 0 for all that is not a constant 1. */
guint64 lw_yo_get_value (Graph *self, Word word);

/* At most @n bits. */
static inline Word
lw_yo_slice (Word word, guint first, guint n)
{
  return first < word.n ? (Word){ word.bits + first, MIN (n, word.n - first) } : (Word){ word.bits, 0 };
}

static inline bool
lw_yo_is_net (Graph *self, Bit bit)
{
  return lw_yo_resolve (self, bit) >= FIRST_NET;
}

/* Takes @part, which may be NULL for now. */
Node *lw_yo_add_node (Graph *self, NodeKind kind, LwPart *part);
/* @settings are as for lw_import_make_part (). */
LwPart *lw_yo_make_part (Graph *self, const char *type, const char *settings);
Node *lw_yo_add (Graph *self, NodeKind kind, const char *type, const char *format, ...) G_GNUC_PRINTF (4, 5);
Terminal *lw_yo_attach (Node *node, const char *pin, Word word, LwDirection direction);
void lw_yo_feed (Graph *self, Node *node, const char *pin, Word word);
void lw_yo_feed_bit (Graph *self, Node *node, const char *pin, Bit bit);
Word lw_yo_tap (Graph *self, Node *node, const char *pin, guint n);
/* Such as "in3". Interned. */
const char *lw_yo_pin (const char *stem, guint number);

Word lw_yo_read_bits (Graph *self, const LwJson *array);
/* A number, or a string of bits, as @n bits. */
Word lw_yo_read_constant (Graph *self, const LwJson *json, guint n);
gint64 lw_yo_read_number (const LwJson *json);
Word lw_yo_get_port (Graph *self, const LwJson *cell, const char *name);
Bit lw_yo_get_bit (Graph *self, const LwJson *cell, const char *name);
#define lw_yo_get_param(cell, name) lw_json_get (lw_json_get ((cell), "parameters"), (name))
#define lw_yo_get_number(cell, name) lw_yo_read_number (lw_yo_get_param ((cell), (name)))
#define lw_yo_get_attribute(json, name) lw_json_get (lw_json_get ((json), "attributes"), (name))
#define lw_yo_get_place(json) lw_json_as_text (lw_yo_get_attribute ((json), "src"), NULL)

/* lw-yo-words.c. Operands are equally wide, and of at least one bit. */
typedef enum { SHIFT_LEFT, SHIFT_RIGHT, SHIFT_ARITHMETIC } Shift;

Word lw_yo_not (Graph *self, Word a);
Bit lw_yo_invert (Graph *self, Bit a);
Word lw_yo_gate (Graph *self, const char *type, Word a, Word b);
Bit lw_yo_both (Graph *self, Bit a, Bit b);
Bit lw_yo_either (Graph *self, Bit a, Bit b);
Bit lw_yo_any (Graph *self, Word a);
Bit lw_yo_parity (Graph *self, Word a);
Bit lw_yo_equal (Graph *self, Word a, Word b);
Bit lw_yo_less (Graph *self, Word a, Word b, bool is_signed);
Word lw_yo_tri_state (Graph *self, Bit enable, Word a);
Word lw_yo_choose (Graph *self, Bit select, Word low, Word high);
/* There is one of @ways for each value of @select. */
Word lw_yo_select (Graph *self, Word select, const Word *ways);
/* @carry goes in, and comes out. */
Word lw_yo_sum (Graph *self, Word a, Word b, bool subtracts, Bit *carry);
Word lw_yo_negate (Graph *self, Word a);
Word lw_yo_multiply (Graph *self, Word a, Word b);
Word lw_yo_divide (Graph *self, Word a, Word b, bool is_signed, bool wants_remainder);
/* Its lowest @n bits, which are no more than @a has. @distance has any width. */
Word lw_yo_shift (Graph *self, Shift shift, Word a, Word distance, guint n);

/* Each of these is false if the cell is not of its kinds. */
bool lw_yo_add_logic (Graph *self, const char *type, const LwJson *cell);
bool lw_yo_add_choice (Graph *self, const char *type, const LwJson *cell);
bool lw_yo_add_storage (Graph *self, const char *type, const LwJson *cell);

/* lw-yo-storage.c. Controls act at 1. */
typedef struct {
  Word d, initial;
  Bit clock, enable;
  const char *trigger;
  Word set, clear; /* A bit for each, or empty. Clear wins. */
} Register;

Word lw_yo_store (Graph *self, const Register *inputs);
void lw_yo_set_reset (Graph *self, Register *inputs, Bit reset, Word value);

/* lw-yo-memories.c. @cells are the module's of the types $mem… */
void lw_yo_add_memories (Graph *self, GPtrArray *cells);

/* lw-yo-names.c */
typedef struct _Names Names;

Names *lw_yo_names_new (Graph *graph);
void lw_yo_names_free (Names *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Names, lw_yo_names_free)
/* The bits are resolved. Such as “pc” or “pc[7:2]”, or NULL. */
char *lw_yo_names_find (Names *self, Word word);
/* The wire that has @bit, or NULL; and where that is declared. */
const char *lw_yo_names_find_bit (Names *self, Bit bit, const char **place);

void lw_yo_wire (Graph *self);
void lw_yo_trace_clocks (Graph *self);
/* For a project that is not yet shared. */
void lw_yo_use_gate_delay (LwProject *project);
void lw_yo_draw (Graph *self);
/* The modules that it uses have their chips. */
bool lw_yo_convert (Netlist *netlist, Module *module, GError **error);

static inline GBytes *
lw_yo_make_key (Word word)
{
  return g_bytes_new_static (word.bits, word.n * sizeof (Bit));
}

static inline GHashTable *
lw_yo_word_table_new (void)
{
  return g_hash_table_new_full (g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
}
