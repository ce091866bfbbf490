/* Why a wire has its value: a tree of causes, each at one bit of one pin. It holds nothing of the engine,
 * so it may be handed to another thread. */
#pragma once

#include "lw-engine.h"
#include "lw-problem.h"

typedef enum {
  /* A pin that reads a wire. Its causes are the drivers that decide the wire. */
  LW_CAUSE_WIRE,
  LW_CAUSE_CONFLICT, /* Those drivers fight */
  LW_CAUSE_FLOATING, /* They are all switched off */
  LW_CAUSE_UNDRIVEN, /* There are none */
  LW_CAUSE_UNWIRED,  /* The pin has no wire */
  LW_CAUSE_REPEATED, /* The wire is explained elsewhere in the tree */
  LW_CAUSE_FURTHER,  /* The tree is too large: ask again about this pin */

  LW_CAUSE_BOUNDARY, /* A pin of a chip on the way to a driver */

  /* The output of a part. Its causes are the inputs that decide it. */
  LW_CAUSE_PART,
  LW_CAUSE_STORED,
  LW_CAUSE_SOURCE, /* An input, a clock, a constant, a pull resistor or a pin's default */
} LwCauseKind;

typedef struct _LwCause LwCause;

struct _LwCause {
  LwCauseKind kind;
  GArray *path; /* To the instance that has `end` on its sheet */
  LwEnd end;
  guint bit;
  LwLevel level;
  LwCause *effect; /* NULL at the root */
  GPtrArray *causes;
};

typedef struct {
  LwProject *project; /* As it was simulated */
  const LwChip *chip;
  LwCause *root;
  GPtrArray *origins; /* If the root is unknown or error, the causes where that begins */
  GPtrArray *all;     /* Owns the causes */
} LwExplanation;

/* Picks the first error bit, or else the first unknown one, the first 1, or bit 0. */
#define LW_ANY_BIT G_MAXUINT

/* NULL if there is no such pin. */
LwExplanation *lw_explain (const LwEngine *engine, const GArray *path, LwEnd end, guint bit);
void lw_explanation_free (LwExplanation *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwExplanation, lw_explanation_free)

/* A sentence such as “NAND #12/A has no wire”, which names the pin as on its own sheet. */
char *lw_explanation_describe (const LwExplanation *self, const LwCause *cause);
/* Adds where each unknown or error output of the top chip begins. @problems may already have the unwired
 * input in its chip's definition; then that gets the path of the instance. */
void lw_engine_list_origins (const LwEngine *engine, GPtrArray *problems);
