/* Tests a chip against a model answer, by giving both the same inputs. */
#pragma once

#include "lw-vectors.h"

#define LW_MAX_EXHAUSTIVE_BITS 20
#define LW_N_RANDOM_ROWS 10000

typedef struct {
  bool exhaustive;      /* Neither chip has memory, and every combination of inputs is tried */
  guint n_sequences;    /* How many runs from power-on were begun, one step for each row; 0 if none */
  LwTestResult *result; /* It stops after the first row that differs. Columns are the model's pins. */
  char *counterexample; /* That row's inputs, as in “a=1 b=0x2F”, and the steps to it; or NULL */
} LwComparison;

/* Fails if a pin of the model is not the same in @netlist, or if the model gives nothing to compare with. */
LwComparison *lw_compare (const LwNetlist *netlist, const LwNetlist *model, guint64 seed, GError **error);
void lw_comparison_free (LwComparison *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwComparison, lw_comparison_free)
