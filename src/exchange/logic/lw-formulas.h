/* A Boolean expression for each output bit of a chip. docs/command-line.md gives their written form. */
#pragma once

#include "lw-registry.h"
#include "lw-tabulation.h"

typedef enum {
  LW_TERM_OR, /* From the loosest binding to the tightest */
  LW_TERM_XOR,
  LW_TERM_AND,
  LW_TERM_INPUT,
  LW_TERM_ZERO,
} LwTermKind;

typedef struct {
  LwTermKind kind;
  bool inverted;
  guint input;
  guint bit;
  GPtrArray *operands; /* Of a gate: two or more */
} LwTerm;

LwTerm *lw_term_new (LwTermKind kind, bool inverted);
/* Takes @operands, an array from lw_terms_new (). With one or none there is no need for a gate. */
LwTerm *lw_term_join (LwTermKind kind, GPtrArray *operands);
void lw_term_free (LwTerm *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwTerm, lw_term_free)
GPtrArray *lw_terms_new (void);

typedef struct {
  GArray *inputs; /* LwTerminal */
  GArray *outputs;
  GPtrArray *expressions; /* Output by output, each from its bit 0 */
} LwFormulas;

/* Equations such as “y = a & !b”, one a line or with semicolons between. The error says where it stopped. */
LwFormulas *lw_formulas_parse (const char *text, GError **error);
/* Where an output is unknown or error, its expression may give anything. NULL if cancelled. */
LwFormulas *lw_formulas_minimise (const LwTabulation *tabulation, GCancellable *cancellable);
void lw_formulas_free (LwFormulas *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwFormulas, lw_formulas_free)

/* An equation for each expression, which lw_formulas_parse () reads. */
GStrv lw_formulas_format (const LwFormulas *self);
/* A sealed chip of gates, with no id yet. Fails if it would be huge, or the gates' plugin is missing. */
LwChip *lw_formulas_make_chip (const LwFormulas *self, const char *name, LwRegistry *registry,
                               GError **error);

/* For the parser and the formatter. */
bool lw_formulas_is_name_character (gunichar c);
/* Whether a name needs quotation marks though it is a plain word. */
bool lw_formulas_is_keyword (const char *name);
