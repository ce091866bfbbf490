/* Our nets have no direction, and splitters join them bit by bit; Verilog wants words that flow one way.
 *
 * So each chip is first taken apart into one-bit nets with lists of drivers. Whatever makes a value gets a
 * Verilog wire, a net with one driver is just a name for a bit of that wire, and only a net with several
 * gets a wire of its own. Readers gather their bits from wherever those are at home, which makes splitters,
 * tunnels and one-way parts vanish.
 *
 * Then the whole hierarchy is examined, so that each part is written in the plainest form that behaves as the
 * engine does. A module has one text, so whatever holds in one of its instances counts for all. */
#pragma once

#include "lw-probe.h"
#include "lw-unique.h"
#include "lw-verilog.h"

/* Stand in for a wire, where `bit` is an LwLevel or another net. */
#define LW_VERILOG_CONSTANT (LW_NONE - 1)
#define LW_VERILOG_ALIAS (LW_NONE - 2)

typedef struct {
  guint32 wire;
  guint32 bit;
} LwVerilogBit;

enum {
  LW_VERILOG_FLOATS = 1 << 0,   /* It may be z */
  LW_VERILOG_DOUBTFUL = 1 << 1, /* It may be x */
  LW_VERILOG_GLITCHES = 1 << 2, /* It may change twice while the gates settle */
  LW_VERILOG_UNDEFINED = LW_VERILOG_FLOATS | LW_VERILOG_DOUBTFUL,
};

#define LW_VERILOG_ROUNDS 6

typedef struct {
  guint flags;
  /* The top module's inputs that can change it, by the number of storage parts on the way. Several inputs may
   * share a bit, and the last round stands for all later ones. */
  guint64 origins[LW_VERILOG_ROUNDS];
} LwVerilogTraits;

typedef struct _LwVerilogModule LwVerilogModule;
typedef struct _LwVerilogItem LwVerilogItem;

typedef struct _LwVerilogWire {
  char *name;
  guint32 index;
  guint width;
  LwDirection port; /* 0 inside the module */
  GArray *nets;     /* guint32: what a port shows or a shared wire resolves; else NULL */
  bool shared;      /* It is the home of nets with several drivers */
  bool assigned;    /* An output port that its source drives directly */
  bool unused;
  bool closes_loop; /* In some instance. It is delayed, or a glitch could circle for ever in no time. */
  bool ored;        /* It is shared, and an OR of its drivers does for that */
  bool shows_z;     /* Something can tell its z from a 0 */
  bool unread;      /* Nothing needs this port of a memory to be read */
  bool inlined;     /* Its expression stands in its one reader's */
  bool plain;       /* It stores, and an always block does for that */
  LwVerilogTraits traits;
  LwVerilogBit *stand_ins;             /* Of a wire that is folded away */
  const struct _LwVerilogWire *source; /* Of a port that is `assigned` */

  const LwPart *part;           /* Where it comes from; NULL for a clock that serves several */
  const LwPrimitive *primitive; /* What drives it, or NULL */
  guint first_bit;              /* In the output of that. A word operator has a wire for each result. */
  struct _LwVerilogWire *next_result;
  const LwVerilogItem *item;    /* What has that, unless it is a clock that serves several */
  const LwVerilogModule *child; /* Or the chip that does, with `child_nets` for its bits */
  const guint32 *child_nets;
} LwVerilogWire;

typedef struct {
  GArray *drivers; /* LwVerilogBit, or NULL */
  LwLevel pull;    /* LW_UNKNOWN for none */
  LwVerilogBit home;
  bool is_input;  /* It touches an input or two-way pin of the chip */
  bool sensed;    /* Something inside depends on its value */
  bool contested; /* Something outside drives it too, in some instance */
  bool two_way;   /* It touches an inout port */
  bool shows_z;
  const LwPart *feeds_contact; /* One that takes it to be always driven; or NULL */
  LwVerilogTraits fed;         /* What the instances bring to it */
  LwVerilogTraits traits;
} LwVerilogNet;

/* A built-in part or an instance of a chip. */
struct _LwVerilogItem {
  const LwPart *part;
  guint position;
  char *name; /* Of a built-in part, only what the names of its wires start with */
  LwBuilder *builder;
  LwVerilogModule *child;
  guint32 *nets;  /* By net of the builder, or by bit of the child's pins */
  guint32 *wires; /* What each primitive, or each of the child's pins, drives; or LW_NONE */
};

/* The first wires are the chip's pins, in order. */
struct _LwVerilogModule {
  const LwChip *chip;
  bool is_top;
  char *name;
  GHashTable *names;
  LwNets *sheet;
  guint32 *first_bits; /* By net of the sheet: where it starts in `bit_nets` */
  guint32 *bit_nets;
  guint32 n_nets;
  LwVerilogNet *nets;
  GArray *items;    /* LwVerilogItem */
  GPtrArray *wires; /* LwVerilogWire */
  GHashTable *low_wires;
  GHashTable *labels; /* By name, where that is not the label itself */
  char *counter;      /* The integer that fills its memories, or NULL */
};

typedef struct {
  const LwProject *project;
  LwNetlist *netlist;
  GPtrArray *modules; /* Each after those that it uses */
  GHashTable *by_chip;
  GHashTable *names;
  GHashTable *helpers; /* The library's modules that are in `library` */
  GString *library;
  const LwTable *rows;   /* Of the test bench, or NULL */
  GString *awakenings;   /* What that does to registers once time has begun */
  bool is_timed;         /* It has loops of gates or unit delay, so every gate counts */
  const char *why_exact; /* Why no storage is plain; or NULL */
  guint64 clocks;        /* The origins of the clocks of plain storage */
  bool is_synchronous;   /* Each clock and reset is just an input, and there are no latches */
  bool has_latches;
  bool has_unknown_cells; /* The test bench sets or expects U or E */
  bool has_probes;        /* The test bench looks inside */
  bool keeps_unknown;     /* It matters that an unknown select or enable gives an unknown result */
  bool takes_ticks;       /* It has pulses or delays */
  bool has_state;
} LwVerilogExport;

#define lw_verilog_wire(module, index) ((LwVerilogWire *)(module)->wires->pdata[index])
#define lw_verilog_item(module, index) (&g_array_index ((module)->items, LwVerilogItem, index))
#define lw_verilog_primitive(item, index) (&g_array_index ((item)->builder->primitives, LwPrimitive, index))
#define lw_verilog_get_net(item, signal, bit)                                                                \
  ((item)->nets[lw_builder_get_net ((item)->builder, signal, bit)])
#define lw_verilog_input_net(module, wire, input, bit)                                                       \
  (&(module)->nets[lw_verilog_get_net ((wire)->item, (wire)->primitive->inputs[input], bit)])
#define lw_verilog_driver(net, index) g_array_index ((net)->drivers, LwVerilogBit, index)
#define lw_verilog_count_drivers(net) ((net)->drivers ? (net)->drivers->len : 0)
#define lw_verilog_get_nets(wire) ((const guint32 *)(wire)->nets->data)

/* lw-verilog-text.c */
/* A legal identifier, as like @label as can be, that is not in @names yet. */
char *lw_verilog_claim_name (GHashTable *names, const char *label, const char *fallback);
/* The same in a module, which remembers a label that had to change. */
char *lw_verilog_claim_label (LwVerilogModule *module, const char *label, const char *fallback);
/* Ends a line, with the label that @name stands for, if it is another. */
void lw_verilog_end_line (GString *out, const LwVerilogModule *module, const char *name);
/* @text as it may stand in a comment. */
void lw_verilog_append_quoted (GString *out, const char *text);
/* Such as `  // "total": Register`, with no end of line. */
void lw_verilog_append_caption (GString *out, const LwPart *part);
void lw_verilog_append_literal (GString *out, LwValue value, guint width);
void lw_verilog_append_range (GString *out, guint width);
/* Up to the equals sign, with any delay. */
void lw_verilog_start_assign (GString *out, const LwVerilogWire *wire, const char *strength);
/* @scope goes before each wire's name. */
void lw_verilog_append_bits (GString *out, const LwVerilogModule *module, const char *scope,
                             const LwVerilogBit *bits, guint width);
void lw_verilog_append_nets (GString *out, const LwVerilogModule *module, const char *scope,
                             const guint32 *nets, guint width);
/* The text of a file in library/. */
GString *lw_verilog_load (const char *name);

/* lw-verilog-graph.c */
LwVerilogModule *lw_verilog_module_new (LwVerilogExport *export, const LwChip *chip, GError **error);
void lw_verilog_module_free (LwVerilogModule *self);
guint32 lw_verilog_add_wire (LwVerilogModule *self, guint width, const LwPart *part);
void lw_verilog_add_driver (LwVerilogModule *self, guint32 net, guint32 wire, guint32 bit);
/* The port for a clock with the timing of @clock. It is added if there is none. */
guint32 lw_verilog_get_clock (LwVerilogModule *self, const LwPrimitive *clock);
/* The nets of a pin, as numbered by the sheet. */
const guint32 *lw_verilog_get_pin_nets (const LwVerilogModule *self, guint32 pin, guint *width);
GArray *lw_verilog_list_nets (const LwVerilogItem *item, LwSignal signal);
/* Returns the first wire that it drives, or LW_NONE. */
guint32 lw_verilog_add_primitive (LwVerilogExport *export, LwVerilogModule *self, const LwVerilogItem *item,
                                  const LwPrimitive *primitive);

/* lw-verilog-contacts.c. These come before the nets are numbered, after all else is added, and after tracing.
 */
void lw_verilog_close_contacts_by_high (LwBuilder *builder);
bool lw_verilog_direct_contacts (LwVerilogExport *export, LwVerilogModule *self, GError **error);
bool lw_verilog_check_contacts (const LwVerilogExport *export, const LwVerilogModule *self, GError **error);

/* lw-verilog-nets.c: chooses the ports' directions, and then the nets' homes. */
void lw_verilog_choose_directions (const LwVerilogExport *export);
void lw_verilog_find_homes (LwVerilogModule *self);
LwVerilogBit lw_verilog_follow (const LwVerilogModule *self, LwVerilogBit bit);
/* LwVerilogBit. */
GArray *lw_verilog_list_homes (const LwVerilogModule *self, const guint32 *nets, guint width);
GArray *lw_verilog_list_input (const LwVerilogModule *self, const LwVerilogWire *wire, guint input);
/* The first driver of every bit of a shared wire, the second, and so on; NULL past the last. */
GArray *lw_verilog_list_layer (const LwVerilogModule *self, const LwVerilogWire *wire, guint layer);
/* The wire that @bits are, all of it and in order; or NULL. */
LwVerilogWire *lw_verilog_find_whole (const LwVerilogModule *self, const GArray *bits);

/* lw-verilog-floating.c */
void lw_verilog_hide_floating (const LwVerilogExport *export);
bool lw_verilog_reads_low (const LwVerilogExport *export, const LwVerilogWire *wire, guint input);

/* lw-verilog-traits.c */
void lw_verilog_trace (const LwVerilogExport *export);
/* Of an input of the primitive that drives @wire. It is doubtful too if it is read while it floats. */
LwVerilogTraits lw_verilog_get_traits (const LwVerilogExport *export, const LwVerilogModule *module,
                                       const LwVerilogWire *wire, guint input);
LwVerilogTraits lw_verilog_get_driver_traits (const LwVerilogModule *self, const LwVerilogNet *net,
                                              guint index);
/* Whether the two may change at the same moment. */
bool lw_verilog_traits_meet (const LwVerilogTraits *a, const LwVerilogTraits *b);

/* lw-verilog-forms.c */
void lw_verilog_read_rows (LwVerilogExport *export);
/* The input port of the top module that a column of the test bench sets, or NULL. */
LwVerilogWire *lw_verilog_find_column (const LwVerilogExport *export, guint column);
/* The output port of the top module that is called @name in Latchwork, or LW_NONE. */
guint32 lw_verilog_find_output (const LwVerilogExport *export, const char *name, guint width);
void lw_verilog_choose_forms (LwVerilogExport *export);
/* Whether an unknown value at an input of @wire's primitive needs more than the plain operator. */
bool lw_verilog_needs_guard (const LwVerilogExport *export, const LwVerilogModule *module,
                             const LwVerilogWire *wire, guint input);

/* lw-verilog-folding.c */
void lw_verilog_fold (const LwVerilogExport *export, LwVerilogModule *self);
/* Of an input of the primitive that drives @wire. Fails unless it is all 0s and 1s. */
bool lw_verilog_get_constant (const LwVerilogModule *self, const LwVerilogWire *wire, guint input,
                              guint64 *value);
bool lw_verilog_is_constant (const LwVerilogModule *self, const LwVerilogWire *wire, guint input,
                             guint64 value);

/* lw-verilog-readers.c: drops the wires that nothing reads, and inlines those that little does. */
void lw_verilog_count_readers (const LwVerilogExport *export, const LwVerilogModule *self);
/* The bits that a gate takes one by one from one word, or NULL. */
GArray *lw_verilog_list_reduced (const LwVerilogExport *export, const LwVerilogModule *self,
                                 const LwVerilogWire *wire);

/* lw-verilog-names.c */
void lw_verilog_name_wires (LwVerilogModule *self);

/* lw-verilog-wires.c */
void lw_verilog_append_declaration (const LwVerilogExport *export, const LwVerilogWire *wire, GString *out);
void lw_verilog_write_declarations (const LwVerilogExport *export, const LwVerilogModule *self, GString *out);
void lw_verilog_write_joins (LwVerilogExport *export, LwVerilogModule *self, GString *declarations,
                             GString *out);

/* A wire whose value is being written. */
typedef struct {
  LwVerilogExport *export;
  LwVerilogModule *module;
  const LwVerilogWire *wire;
  GString *declarations;
  GString *out;
} LwVerilogStatement;

/* How loosely an expression holds together. */
typedef enum { LW_VERILOG_PRIMARY, LW_VERILOG_UNARY, LW_VERILOG_BINARY, LW_VERILOG_CHOICE } LwVerilogBinding;

/* lw-verilog-expressions.c. Whatever is looser than @loosest gets brackets. */
void lw_verilog_append_operand (const LwVerilogStatement *self, const GArray *bits, LwVerilogBinding loosest);
/* An input that is cut or padded to @width, unless that is 0. */
void lw_verilog_append_input (const LwVerilogStatement *self, guint input, guint width,
                              LwVerilogBinding loosest);
char *lw_verilog_format_input (const LwVerilogStatement *self, guint input, guint width);
/* With @rest in place of z. */
void lw_verilog_append_tri_state (const LwVerilogStatement *self, LwLevel rest);
void lw_verilog_write_assignment (const LwVerilogStatement *self);

/* lw-verilog-arithmetic.c: every word operator but the select. */
void lw_verilog_append_arithmetic (const LwVerilogStatement *self);
/* Fails, having written nothing, if `assign wire = expression` will do. */
bool lw_verilog_write_wide_arithmetic (const LwVerilogStatement *self);

/* lw-verilog-storage.c: a primitive that has contents or a past. */
void lw_verilog_write_storage (const LwVerilogStatement *self);
/* Whether an always block is written for @wire, which stores. */
bool lw_verilog_is_plain (const LwVerilogExport *export, const LwVerilogModule *module,
                          const LwVerilogWire *wire);

/* lw-verilog-module.c. @ending goes last in its body. */
void lw_verilog_write_module (LwVerilogExport *export, LwVerilogModule *self, const char *ending,
                              GString *out);

/* lw-verilog-instances.c. This also marks the wires that close loops, and has the last word on forms. */
char *lw_verilog_format_power_on (LwVerilogExport *export, const LwEngine *engine);
/* The top module's port that sets what @probe reads, or LW_NONE. */
guint32 lw_verilog_find_input (const LwVerilogExport *export, const LwProbe *probe);
/* An expression for what @probe reads, with @scope as the top module's instance. */
char *lw_verilog_format_probe (LwVerilogExport *export, const LwProbe *probe, const char *scope);

/* lw-verilog-bench.c. It plays the rows on @engine, to learn how long each takes. */
bool lw_verilog_write_bench (LwVerilogExport *export, const LwTable *table, LwEngine *engine,
                             GCancellable *cancellable, GString *out, GError **error);

static inline bool
lw_verilog_is (const LwVerilogWire *wire, LwPrimitiveKind kind)
{
  return wire->item && wire->primitive->kind == kind;
}

static inline bool
lw_verilog_selects (const LwVerilogWire *wire)
{
  return lw_verilog_is (wire, LW_PRIMITIVE_WORD) && wire->primitive->op == LW_WORD_SELECT;
}

/* Whether an `assign` drives it. */
static inline bool
lw_verilog_computes (const LwVerilogWire *wire)
{
  return lw_verilog_is (wire, LW_PRIMITIVE_GATE) || lw_verilog_is (wire, LW_PRIMITIVE_WORD) ||
         lw_verilog_is (wire, LW_PRIMITIVE_TRI_STATE);
}

static inline guint
lw_verilog_get_input_width (const LwVerilogWire *wire, guint input)
{
  return lw_build_get_width (wire->item->builder, wire->primitive->inputs[input]);
}

static inline bool
lw_verilog_stores (const LwVerilogWire *wire)
{
  return lw_verilog_is (wire, LW_PRIMITIVE_FLIP_FLOP) || lw_verilog_is (wire, LW_PRIMITIVE_RAM);
}

/* Of one of several drivers. */
static inline const char *
lw_verilog_get_strength (const LwVerilogExport *export)
{
  return export->project->settings.conflict == LW_CONFLICT_HIGH_WINS ? "`LW_HIGH_WINS " : "";
}

static inline LwVerilogModule *
lw_verilog_get_top (const LwVerilogExport *export)
{
  return export->modules->pdata[export->modules->len - 1];
}
