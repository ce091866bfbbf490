/* From a chip to its truth table and back, away from the main thread. A callback borrows its arguments, has
 * either a result or an error, and is never called once its job is cancelled. */
#pragma once

#include "lw-project.h"
#include "lw-registry.h"

#include <gio/gio.h>

typedef struct {
  LwTable *table;
  guint n_inputs;
  char *equations;      /* One a line. NULL in the first report, since minimising may take much longer. */
  char *problem;        /* Why there is a U or an E, or what else is wrong; or NULL */
  GError *no_equations; /* Why there will be none, or NULL */
} LwTruth;

typedef void (*LwTruthFunc) (const LwTruth *truth, const GError *error, gpointer data);
void lw_work_out_truth (const LwProject *project, LwId chip, GCancellable *cancellable, LwTruthFunc report,
                        gpointer data);

/* @chip is sealed, and has neither a name nor an id yet. */
typedef void (*LwDesignFunc) (const LwChip *chip, const char *equations, const GError *error, gpointer data);
void lw_design_from_equations (const char *text, LwRegistry *registry, GCancellable *cancellable,
                               LwDesignFunc report, gpointer data);
void lw_design_from_table (const LwTable *table, guint n_inputs, LwRegistry *registry,
                           GCancellable *cancellable, LwDesignFunc report, gpointer data);
