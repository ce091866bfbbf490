/* Judges a chip. Lessons, the library's marks, the Tests panel, `test` and `grade` all ask here. */
#pragma once

#include "lw-exam.h"

typedef struct {
  LwTable *test;        /* NULL if it could not even be read */
  LwTestResult *result; /* NULL if it could not run */
  char *error;          /* Why not */
  guint line;           /* Of a script that could not run, or that stopped; or 0 */
  LwSettings settings;  /* That it ran under */
  char *driven;         /* The headers of the columns that it drove */
  bool loads_program;   /* Its script has filled the program memory */
} LwTestOutcome;

static inline bool
lw_test_outcome_passes (const LwTestOutcome *self)
{
  return self->result && lw_test_result_passes (self->result);
}

/* Gates, and the most that lie on one path. That is 0 with loops, since a path through latches says nothing.
 */
typedef struct {
  guint gates, depth;
} LwScore;

typedef struct {
  LwProject *project;
  const LwChip *chip;
  bool passed;
  char *breach; /* How it breaks the limits on its parts or its size, or NULL */
  char *error;  /* Why it could not be judged in full: it does not compile, say, or lacks a pin; or NULL */
  LwComparison *comparison;     /* With the model, or NULL */
  bool matches;                 /* That is good enough */
  LwTestResult *counterexample; /* Of a step that the model refutes: that as a test, played. Else NULL */
  LwScore score, best;          /* Of a step of a course that passes and has a model; else 0 */
  const LwType *gate;           /* The type of all those gates, or NULL */
  guint n_outcomes;
  LwTestOutcome outcomes[]; /* One for each test, unless grading ended at a breach or an error */
} LwTestRun;

/* Blocks, in any thread. @chip is one of @project. */
LwTestRun *lw_judge (const LwExam *exam, const LwProject *project, const LwChip *chip,
                     GCancellable *cancellable);
void lw_test_run_free (LwTestRun *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwTestRun, lw_test_run_free)

/* Judges @chip by what its own project asks of it; the second away from the main thread. */
LwTestRun *lw_test_run_new (const LwProject *project, const LwChip *chip, GCancellable *cancellable);
void lw_test_run_async (const LwProject *project, const LwChip *chip, GCancellable *cancellable,
                        GAsyncReadyCallback callback, gpointer data);
/* Fails only if cancelled. */
LwTestRun *lw_test_run_finish (GAsyncResult *result, GError **error);
/* Whether it still holds for that chip of @project: neither its tests nor anything in it has changed. */
bool lw_test_run_is_current (const LwTestRun *self, const LwProject *project);
/* Whether it has a test or a model. */
bool lw_chip_is_checked (const LwChip *chip, const LwProject *project);

/* For a learner: what went wrong in a test, and the first thing that is wrong at all. NULL if nothing is. */
char *lw_test_run_describe_outcome (const LwTestRun *self, guint index);
char *lw_test_run_find_fault (const LwTestRun *self);
