/* Test vectors bound to the pins of a netlist, and the running of them. */
#pragma once

#include "lw-probe.h"
#include "lw-problem.h"

#define LW_CYCLES_COLUMN "@cycles"
#define LW_TICKS_COLUMN "@ticks"
#define LW_RESET_COLUMN "@reset"

typedef struct _LwVectors LwVectors;

typedef struct {
  guint row;
  guint column;
  guint width;
  LwValue expected;
  LwValue actual;
} LwMismatch;

typedef struct {
  guint n_rows;
  guint n_compared;
  GArray *mismatches;  /* LwMismatch */
  GPtrArray *problems; /* The conflicts and oscillations met at the end of any row */
} LwTestResult;

/* Fails, naming the column or the cell, if @table does not suit the chip. */
LwVectors *lw_vectors_new (const LwNetlist *netlist, const LwTable *table, GError **error);
void lw_vectors_free (LwVectors *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwVectors, lw_vectors_free)

/* An engine that is powered on with the first row's inputs. */
LwEngine *lw_vectors_power_on (const LwVectors *self, GCancellable *cancellable);
/* The last row, up to @row, that starts from power-on: the first, or one that resets. */
guint lw_vectors_find_start (const LwVectors *self, guint row);
/* An engine that is powered on with the inputs of such a row. */
LwEngine *lw_vectors_power_on_at (const LwVectors *self, guint row, GCancellable *cancellable);
/* Applies a row's inputs and runs its cycles. Fails only if cancelled. */
bool lw_vectors_play_row (const LwVectors *self, LwEngine *engine, guint row, GCancellable *cancellable,
                          GError **error);
/* Fails if there is nothing to compare, or if cancelled. */
LwTestResult *lw_vectors_test (const LwVectors *self, GCancellable *cancellable, GError **error);

/* As lw_value_parse (), but a binary digit may be -, for a bit that is 0 in @value and 1 in @ignored. */
bool lw_vectors_parse_expected (const char *text, guint width, LwValue *value, guint64 *ignored);

LwTestResult *lw_test_result_new (void);
void lw_test_result_free (LwTestResult *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwTestResult, lw_test_result_free)

/* Such as “row 3 (line 4)”. */
char *lw_table_describe_row (const LwTable *table, guint row);
