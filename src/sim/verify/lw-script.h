/* A test script, parsed. docs/test-scripts.md describes the language. */
#pragma once

#include "lw-expression.h"
#include "lw-table.h"

#define LW_MAX_SCRIPT_DEPTH 64

typedef enum {
  LW_TERM_NUMBER,
  LW_TERM_EXPRESSION,
  LW_TERM_BITS,
  /* In the order of LW_TERM_LETTERS */
  LW_TERM_BLANK,
  LW_TERM_EITHER,
  LW_TERM_FLOATING,
  LW_TERM_CLOCK,
  LW_TERM_UNKNOWN,
  LW_TERM_ERROR,
} LwTermKind;
#define LW_TERM_LETTERS "-XZCUE"

/* What gives a row one cell, or several. */
typedef struct {
  LwTermKind kind;
  guint n_cells;
  union {
    gint64 number;
    LwExpression *expression;
  };
} LwTerm;

typedef enum {
  LW_STATEMENT_ROW,
  LW_STATEMENT_LET,
  LW_STATEMENT_LOOP,
  LW_STATEMENT_WHILE,
  LW_STATEMENT_END,
  LW_STATEMENT_RESET_RANDOM,
} LwStatementKind;

typedef struct {
  LwStatementKind kind;
  guint line;
  guint name;  /* Of a variable */
  guint other; /* A row's first term, or the statement at the other end of a block */
  LwExpression *expression;
} LwStatement;

typedef struct {
  char *text;
  guint line; /* Where it first stands */
  bool is_variable;
} LwScriptName;

typedef enum { LW_SETUP_VALUE, LW_SETUP_FLOATING, LW_SETUP_WORD, LW_SETUP_PROGRAM } LwSetupKind;

/* What init, memory or program asks for. */
typedef struct {
  LwSetupKind kind;
  guint line;
  char *name;
  gint64 address;
  GArray *values; /* gint64 */
} LwSetup;

typedef struct {
  LwTable *header; /* It has no rows */
  guint header_line;
  GArray *statements;       /* LwStatement */
  GArray *terms;            /* LwTerm */
  GArray *names;            /* LwScriptName, by the numbers that expressions have for them */
  GArray *setups;           /* LwSetup */
  GHashTable *aliases;      /* From a name to a column's header */
  GHashTable *declarations; /* From a name to an LwStatement */
  bool is_strict, has_program;
} LwScript;

/* @source has a script. */
LwScript *lw_script_parse (const LwTable *source, GError **error);
void lw_script_free (LwScript *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwScript, lw_script_free)

/* Makes @error, which has been set, name @line. It is false. */
bool lw_script_blame (GError **error, guint line);
/* That line, or 0. @error may be NULL. */
guint lw_script_get_blamed_line (const GError *error);
