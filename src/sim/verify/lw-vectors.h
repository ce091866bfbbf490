/* A table of test vectors or a script, bound to the pins of a netlist, and the running of them. */
#pragma once

#include "lw-column.h"
#include "lw-interface.h"
#include "lw-test-result.h"

#define LW_CYCLES_COLUMN "@cycles"
#define LW_TICKS_COLUMN "@ticks"
#define LW_RESET_COLUMN "@reset"
#define LW_CHANGE_COLUMN "@change"
#define LW_TEXT_COLUMN "@text"
#define LW_UNTIL_PREFIX "@until:"
/* A cell whose expected value the model gives. */
#define LW_MODEL_CELL "?"

typedef struct _LwVectors LwVectors;

/* Fails, naming the column or the cell, if @table does not suit the chip. */
LwVectors *lw_vectors_new (const LwNetlist *netlist, const LwTable *table, GError **error);
/* Likewise, but what each column drives or compares is decided by @standard, unless that is NULL. */
LwVectors *lw_vectors_new_with_standard (const LwNetlist *netlist, const LwStandard *standard,
                                         const LwTable *table, GError **error);
void lw_vectors_free (LwVectors *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwVectors, lw_vectors_free)

/* @settings, with those that the test's header asks for. */
LwSettings lw_vectors_get_settings (const LwTable *table, LwSettings settings);

bool lw_vectors_loads_program (const LwVectors *self);

/* An engine that is powered on with a table's first inputs, or as a script says. */
LwEngine *lw_vectors_power_on (const LwVectors *self, GCancellable *cancellable);
/* The last row, up to @row, that starts from power-on: the first, or one that resets. */
guint lw_vectors_find_start (const LwVectors *self, guint row);
/* An engine that is powered on with the inputs of such a row. */
LwEngine *lw_vectors_power_on_at (const LwVectors *self, guint row, GCancellable *cancellable);
/* Applies the inputs of a table's row, and runs its cycles. Fails only if cancelled. */
bool lw_vectors_play_row (const LwVectors *self, LwEngine *engine, guint row, GCancellable *cancellable,
                          GError **error);
/* Likewise for several rows, which in a script must begin with the first. @last_row may be past the end. It
 * notes in @log, unless that is NULL, what goes wrong on the way. It also fails if a script cannot go on. */
bool lw_vectors_play (const LwVectors *self, LwEngine *engine, guint first_row, guint last_row,
                      LwTestResult *log, GCancellable *cancellable, GError **error);
/* Fails if there is nothing to compare, if a column that looks like an output would be driven, or if
 * cancelled. */
LwTestResult *lw_vectors_test (const LwVectors *self, GCancellable *cancellable, GError **error);
/* Likewise, but lists only the first @max_mismatches. */
LwTestResult *lw_vectors_test_briefly (const LwVectors *self, guint max_mismatches, GCancellable *cancellable,
                                       GError **error);
/* A table that does as a script does, where its expressions read what they read in this chip. Its first row,
 * which has the number 0, only powers on. A table stays as it is. */
LwTable *lw_vectors_unroll (const LwVectors *self, GCancellable *cancellable, GError **error);
/* Whether it sets an input, as opposed to comparing an output or doing neither. */
bool lw_vectors_drives (const LwVectors *self, guint column);

/* As lw_probe_find (), or else the one label at any depth: of a display, a built-in part for its first
 * output, a pin or a tunnel, in that order. */
bool lw_probe_find_anywhere (LwProbe *self, const LwNetlist *netlist, const char *name, GError **error);

bool lw_table_asks_model (const LwTable *table);
/* @table with the values that @model gives in place of each LW_MODEL_CELL. */
LwTable *lw_table_fill (const LwTable *table, const LwNetlist *model, GCancellable *cancellable,
                        GError **error);

/* As lw_value_parse (), but a binary digit may be -, for a bit that is 0 in @value and 1 in @ignored. */
bool lw_vectors_parse_expected (const char *text, guint width, LwValue *value, guint64 *ignored);
