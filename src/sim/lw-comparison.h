/* Tests a chip against a model answer, by giving both the same inputs. */
#pragma once

#include "lw-vectors.h"

#define LW_MAX_EXHAUSTIVE_BITS 20
#define LW_N_RANDOM_ROWS 10000

typedef struct {
  bool exhaustive;
  LwTestResult *result; /* It stops after the first row that differs. Columns are the model's pins. */
  char *counterexample; /* That row's inputs, as in “a=1 b=0x2F”; or NULL */
} LwComparison;

/* Fails if @netlist lacks one of the model's pins. State carries from row to row, as in test vectors. */
LwComparison *lw_compare (const LwNetlist *netlist, const LwNetlist *model, guint64 seed, GError **error);
void lw_comparison_free (LwComparison *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwComparison, lw_comparison_free)
