/* Our nets have no direction, and splitters join them bit by bit; Verilog wants words that flow one way.
 *
 * So each chip is first taken apart into one-bit nets with lists of drivers. Whatever makes a value gets a
 * Verilog wire, a net with one driver is just a name for a bit of that wire, and only a net with several
 * gets a wire of its own. Readers gather their bits from wherever those are at home, which makes splitters,
 * tunnels and one-way parts vanish. */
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

typedef struct _LwVerilogModule LwVerilogModule;

typedef struct {
  char *name;
  guint width;
  LwDirection port; /* 0 inside the module */
  GArray *nets;     /* guint32: what a port shows or a shared wire resolves; else NULL */
  bool shared;      /* It is the home of nets with several drivers */
  bool assigned;    /* An output port that its source drives directly */
  bool unused;
  bool closes_loop; /* In some instance. It is delayed, or a glitch could circle for ever in no time. */
  bool high_wins;   /* It is a wired OR */

  const LwPart *part;           /* Where it comes from; NULL for a clock that serves several */
  const LwPrimitive *primitive; /* What drives it, or NULL */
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
  bool fed_floating;
  bool floats;
} LwVerilogNet;

/* A built-in part or an instance of a chip. */
typedef struct {
  const LwPart *part;
  guint position;
  char *name;
  LwBuilder *builder;
  LwVerilogModule *child;
  guint32 *nets;  /* By net of the builder, or by bit of the child's pins */
  guint32 *wires; /* What each primitive, or each of the child's pins, drives; or LW_NONE */
} LwVerilogItem;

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
};

typedef struct {
  const LwProject *project;
  LwNetlist *netlist;
  GPtrArray *modules; /* Each after those that it uses */
  GHashTable *by_chip;
  GHashTable *names;
  GHashTable *helpers; /* The library's modules that are in `library` */
  GString *library;
  bool takes_ticks; /* It has pulses or delays */
  bool has_state;
} LwVerilogExport;

#define lw_verilog_wire(module, index) ((LwVerilogWire *)(module)->wires->pdata[index])
#define lw_verilog_item(module, index) (&g_array_index ((module)->items, LwVerilogItem, index))
#define lw_verilog_primitive(item, index) (&g_array_index ((item)->builder->primitives, LwPrimitive, index))
#define lw_verilog_driver(net, index) g_array_index ((net)->drivers, LwVerilogBit, index)
#define lw_verilog_count_drivers(net) ((net)->drivers ? (net)->drivers->len : 0)
#define lw_verilog_get_nets(wire) ((const guint32 *)(wire)->nets->data)

/* lw-verilog-text.c */
/* A legal identifier, as like @label as can be, that is not in @names yet. */
char *lw_verilog_claim_name (GHashTable *names, const char *label, const char *fallback);
/* @text as it may stand in a comment. */
void lw_verilog_append_quoted (GString *out, const char *text);
void lw_verilog_append_literal (GString *out, LwValue value, guint width);
void lw_verilog_append_range (GString *out, guint width);
/* The keyword that starts an assignment to @wire, and any delay. */
const char *lw_verilog_get_assign (const LwVerilogWire *wire);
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

/* lw-verilog-nets.c: chooses the ports' directions and the nets' homes, and finds what may float. */
void lw_verilog_resolve_nets (LwVerilogExport *export);
LwVerilogBit lw_verilog_follow (const LwVerilogModule *self, LwVerilogBit bit);

/* lw-verilog-wires.c */
void lw_verilog_name_wires (LwVerilogModule *self);
void lw_verilog_write_declarations (const LwVerilogModule *self, GString *out);
void lw_verilog_write_joins (const LwVerilogExport *export, LwVerilogModule *self, GString *out);

/* lw-verilog-primitives.c. What it has to declare goes to @declarations. */
void lw_verilog_write_part (LwVerilogExport *export, LwVerilogModule *module, const LwVerilogItem *item,
                            GString *declarations, GString *out);

/* lw-verilog-module.c. @ending goes last in its body. */
void lw_verilog_write_module (LwVerilogExport *export, LwVerilogModule *self, const char *ending,
                              GString *out);

/* lw-verilog-instances.c. This also marks the wires that close loops. */
char *lw_verilog_format_power_on (const LwVerilogExport *export, const LwEngine *engine);
/* An expression for what @probe reads, with @scope as the top module's instance. */
char *lw_verilog_format_probe (const LwVerilogExport *export, const LwProbe *probe, const char *scope);

/* lw-verilog-bench.c. It plays the rows on @engine, to learn how long each takes. */
bool lw_verilog_write_bench (LwVerilogExport *export, const LwTable *table, LwEngine *engine,
                             GCancellable *cancellable, GString *out, GError **error);

static inline LwVerilogModule *
lw_verilog_get_top (const LwVerilogExport *export)
{
  return export->modules->pdata[export->modules->len - 1];
}
