/* What the files that parse a script share. Whatever fails has set `error`. */
#pragma once

#include "lw-script.h"

typedef struct {
  LwScript *script;
  const char *next;
  guint line;
  GHashTable *numbers;             /* From a name to one more than its number */
  guint open[LW_MAX_SCRIPT_DEPTH]; /* The statements that begin the blocks around this place */
  guint depth;
  GError **error;
} LwScriptParser;

/* These all pass over spaces first. A comment counts as the end of its line. */
bool lw_parser_take (LwScriptParser *self, char symbol);
bool lw_parser_expect (LwScriptParser *self, char symbol);
bool lw_parser_take_word (LwScriptParser *self, const char *word);
/* Passes over the ends of lines. Says whether anything follows. */
bool lw_parser_skip_lines (LwScriptParser *self);
/* The name of a signal or a part, which may be in quotes. */
char *lw_parser_read_label (LwScriptParser *self);
bool lw_parser_read_variable (LwScriptParser *self, guint *name);
guint lw_parser_number_name (const char *name, gpointer self);
/* These two also take the @end that must follow, unless it is 0. */
LwExpression *lw_parser_read_expression (LwScriptParser *self, char end);
bool lw_parser_read_constant (LwScriptParser *self, char end, gint64 *value);

bool lw_parser_read_header (LwScriptParser *self, const char *name);
/* Adds its terms to the script. */
bool lw_parser_read_row (LwScriptParser *self);
