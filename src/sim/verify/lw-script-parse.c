/* Reads the statements of a script. */
#include "lw-script-parser.h"

#include "lw-failure.h"

#include <glib/gi18n-lib.h>
#include <string.h>

/* Each is looked for in the whole circuit. */
#define MAX_NAMES 4096
/* A parsed expression takes some 30 times the room of its text. */
#define MAX_MEGABYTES 16

static LwStatement *
get_statement (LwScriptParser *self, guint index)
{
  return &g_array_index (self->script->statements, LwStatement, index);
}

/* Takes @expression. */
static void
add_statement (LwScriptParser *self, LwStatementKind kind, guint name, guint other, LwExpression *expression)
{
  g_array_append_vals (self->script->statements, &(LwStatement){ kind, self->line, name, other, expression },
                       1);
  if (kind == LW_STATEMENT_LET || kind == LW_STATEMENT_LOOP)
    g_array_index (self->script->names, LwScriptName, name).is_variable = true;
}

static bool
read_row (LwScriptParser *self)
{
  add_statement (self, LW_STATEMENT_ROW, 0, self->script->terms->len, NULL);
  return lw_parser_read_row (self);
}

/* From the expression on. */
static bool
open_block (LwScriptParser *self, LwStatementKind kind, guint name)
{
  if (self->depth == LW_MAX_SCRIPT_DEPTH)
    return lw_fail (self->error, LW_FAILURE_LIMIT, _ ("Loops may nest %d deep at most"), LW_MAX_SCRIPT_DEPTH);

  LwExpression *expression = lw_parser_read_expression (self, ')');
  self->open[self->depth++] = self->script->statements->len;
  add_statement (self, kind, name, 0, expression);
  return expression != NULL;
}

static bool
close_block (LwScriptParser *self)
{
  guint start = self->open[--self->depth];

  get_statement (self, start)->other = self->script->statements->len;
  add_statement (self, LW_STATEMENT_END, 0, start, NULL);
  return true;
}

static const char *
get_closing_word (LwScriptParser *self)
{
  return get_statement (self, self->open[self->depth - 1])->kind == LW_STATEMENT_LOOP ? "loop" : "while";
}

static bool
fail_with_open_block (LwScriptParser *self)
{
  g_autofree char *words = g_strconcat ("end ", get_closing_word (self), NULL);

  return lw_fail (self->error, LW_FAILURE_INVALID, _ ("An “%s” is missing"), words);
}

static bool
read_end (LwScriptParser *self)
{
  if (self->depth == 0)
    return lw_fail (self->error, LW_FAILURE_INVALID, _ ("There is no loop for this to end"));
  return lw_parser_take_word (self, get_closing_word (self)) ? close_block (self)
                                                             : fail_with_open_block (self);
}

static bool
read_loop (LwScriptParser *self)
{
  guint name;

  return lw_parser_expect (self, '(') && lw_parser_read_variable (self, &name) &&
         lw_parser_expect (self, ',') && open_block (self, LW_STATEMENT_LOOP, name);
}

static bool
read_repeat (LwScriptParser *self)
{
  return lw_parser_expect (self, '(') &&
         open_block (self, LW_STATEMENT_LOOP, lw_parser_number_name ("n", self)) && read_row (self) &&
         close_block (self);
}

static bool
read_while (LwScriptParser *self)
{
  return lw_parser_expect (self, '(') && open_block (self, LW_STATEMENT_WHILE, 0);
}

static bool
read_let (LwScriptParser *self)
{
  guint name;
  LwExpression *expression = lw_parser_read_variable (self, &name) && lw_parser_expect (self, '=')
                                 ? lw_parser_read_expression (self, ';')
                                 : NULL;

  if (expression)
    add_statement (self, LW_STATEMENT_LET, name, 0, expression);
  return expression != NULL;
}

static bool
read_reset_random (LwScriptParser *self)
{
  add_statement (self, LW_STATEMENT_RESET_RANDOM, 0, 0, NULL);
  return lw_parser_expect (self, ';');
}

/* Up to the “=”. */
static char *
read_new_name (LwScriptParser *self, GHashTable *known)
{
  g_autofree char *name = lw_parser_read_label (self);

  if (name && g_hash_table_contains (known, name))
    return lw_fail_null (self->error, LW_FAILURE_INVALID, _ ("“%s” is defined twice"), name);
  return name && lw_parser_expect (self, '=') ? g_steal_pointer (&name) : NULL;
}

static bool
read_declare (LwScriptParser *self)
{
  g_autofree char *name = read_new_name (self, self->script->declarations);
  LwStatement declaration = { .line = self->line,
                              .expression = name ? lw_parser_read_expression (self, ';') : NULL };

  return declaration.expression && g_hash_table_insert (self->script->declarations, g_steal_pointer (&name),
                                                        g_memdup2 (&declaration, sizeof declaration));
}

static bool
read_alias (LwScriptParser *self)
{
  g_autofree char *name = read_new_name (self, self->script->aliases);
  char *meaning = name ? lw_parser_read_label (self) : NULL;

  return meaning && g_hash_table_insert (self->script->aliases, g_steal_pointer (&name), meaning) &&
         lw_parser_expect (self, ';');
}

static bool
read_strict (LwScriptParser *self)
{
  self->script->is_strict = true;
  return lw_parser_expect (self, ';');
}

/* Takes @name. */
static LwSetup *
add_setup (LwScriptParser *self, LwSetupKind kind, char *name)
{
  GArray *setups = self->script->setups;
  LwSetup setup = { kind, self->line, name, 0, g_array_new (FALSE, FALSE, sizeof (gint64)) };

  g_array_append_val (setups, setup);
  return &g_array_index (setups, LwSetup, setups->len - 1);
}

static bool
read_value (LwScriptParser *self, LwSetup *setup, char end)
{
  gint64 value;

  return lw_parser_read_constant (self, end, &value) && g_array_append_val (setup->values, value);
}

static bool
read_init (LwScriptParser *self)
{
  LwSetup *setup = add_setup (self, LW_SETUP_VALUE, lw_parser_read_label (self));

  if (!setup->name || !lw_parser_expect (self, '='))
    return false;
  if (!lw_parser_take_word (self, "Z") && !lw_parser_take_word (self, "z"))
    return read_value (self, setup, ';');
  setup->kind = LW_SETUP_FLOATING;
  return lw_parser_expect (self, ';');
}

static bool
read_memory (LwScriptParser *self)
{
  LwSetup *setup = add_setup (self, LW_SETUP_WORD, lw_parser_read_label (self));

  return setup->name && lw_parser_expect (self, '(') &&
         lw_parser_read_constant (self, ')', &setup->address) && lw_parser_expect (self, '=') &&
         read_value (self, setup, ';');
}

static bool
read_program (LwScriptParser *self)
{
  LwSetup *setup = add_setup (self, LW_SETUP_PROGRAM, g_strdup ("program"));

  if (self->script->has_program)
    return lw_fail (self->error, LW_FAILURE_INVALID, _ ("“%s” is defined twice"), setup->name);
  self->script->has_program = true;
  if (!lw_parser_expect (self, '('))
    return false;
  do {
    lw_parser_skip_lines (self);
    if (!read_value (self, setup, 0))
      return false;
    lw_parser_skip_lines (self);
  } while (lw_parser_take (self, ','));
  return lw_parser_expect (self, ')') && (lw_parser_take (self, ';'), true);
}

static const struct {
  const char *word;
  bool (*read) (LwScriptParser *self);
} keywords[] = {
  { "let", read_let },         { "loop", read_loop },       { "repeat", read_repeat },
  { "while", read_while },     { "end", read_end },         { "resetRandom", read_reset_random },
  { "declare", read_declare }, { "alias", read_alias },     { "init", read_init },
  { "memory", read_memory },   { "program", read_program }, { "strict", read_strict },
};

/* Before the header it takes a “;” to make a statement, since a pin may have a keyword's name. */
static bool
read_statement (LwScriptParser *self, const char *name)
{
  const char *start = self->next;
  bool has_header = self->script->header != NULL;

  for (guint i = 0; i < G_N_ELEMENTS (keywords) && g_ascii_islower (*start); i++) {
    if (!lw_parser_take_word (self, keywords[i].word))
      continue;
    if (has_header || (start[strcspn (start, ";\n")] == ';' && keywords[i].read != read_repeat))
      return keywords[i].read (self);
    self->next = start;
  }
  return has_header ? read_row (self) : lw_parser_read_header (self, name);
}

static bool
read_script (LwScriptParser *self, const char *name)
{
  while (lw_parser_skip_lines (self)) {
    if (!read_statement (self, name))
      return false;
    if (self->script->names->len > MAX_NAMES)
      return lw_fail (self->error, LW_FAILURE_LIMIT, _ ("It is too large: the limit is %d names"), MAX_NAMES);
  }
  if (self->depth > 0) {
    self->line = get_statement (self, self->open[self->depth - 1])->line;
    return fail_with_open_block (self);
  }
  self->line = 0;
  return self->script->header || lw_fail (self->error, LW_FAILURE_INVALID, _ ("The test has no rows"));
}

static void
clear_statement (LwStatement *self)
{
  g_clear_pointer (&self->expression, lw_expression_free);
}

static void
free_statement (gpointer self)
{
  clear_statement (self);
  g_free (self);
}

static void
clear_term (LwTerm *self)
{
  if (self->kind == LW_TERM_EXPRESSION || self->kind == LW_TERM_BITS)
    lw_expression_free (self->expression);
}

static void
clear_name (LwScriptName *self)
{
  g_free (self->text);
}

static void
clear_setup (LwSetup *self)
{
  g_free (self->name);
  g_array_unref (self->values);
}

static GArray *
new_array (guint size, GDestroyNotify clear)
{
  GArray *array = g_array_new (FALSE, FALSE, size);

  g_array_set_clear_func (array, clear);
  return array;
}

LwScript *
lw_script_parse (const LwTable *source, GError **error)
{
  if (strlen (source->script) > MAX_MEGABYTES << 20)
    return lw_fail_null (error, LW_FAILURE_LIMIT, _ ("It is too large: the limit for a script is %d MB"),
                         MAX_MEGABYTES);

  g_autoptr (GHashTable) numbers = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (LwScript) self = g_new0 (LwScript, 1);
  LwScriptParser parser = { self, source->script, 1, numbers, .error = error };

  self->statements = new_array (sizeof (LwStatement), (GDestroyNotify)clear_statement);
  self->terms = new_array (sizeof (LwTerm), (GDestroyNotify)clear_term);
  self->names = new_array (sizeof (LwScriptName), (GDestroyNotify)clear_name);
  self->setups = new_array (sizeof (LwSetup), (GDestroyNotify)clear_setup);
  self->aliases = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  self->declarations = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_statement);
  return read_script (&parser, source->name) || lw_script_blame (error, parser.line) ? g_steal_pointer (&self)
                                                                                     : NULL;
}

void
lw_script_free (LwScript *self)
{
  g_clear_pointer (&self->header, lw_table_unref);
  g_array_unref (self->statements);
  g_array_unref (self->terms);
  g_array_unref (self->names);
  g_array_unref (self->setups);
  g_hash_table_unref (self->aliases);
  g_hash_table_unref (self->declarations);
  g_free (self);
}
