/* Puts what Yosys would refuse in words that it takes. Lines stay where they are. */
#include "lw-hdl-private.h"

#include <string.h>

static bool
is_continued (const char *line_end)
{
  return line_end[-1 - (line_end[-1] == '\r')] == '\\';
}

void
lw_hdl_replace (Rewrite *self, const Token *first, const Token *last, const char *text)
{
  g_string_append_len (self->text, self->rest, first->start - self->rest);
  g_string_append (self->text, text);
  self->rest = last->start + last->length;
  for (const char *c = first->start; c < self->rest; c++)
    if (*c == '\n')
      g_string_append (self->text, is_continued (c) ? "\\\n" : "\n");
}

void
lw_hdl_rewrite (Unit *unit, RewriteFunc func, gpointer data)
{
  g_autoptr (GArray) tokens = lw_hdl_list_tokens (unit->text);
  Rewrite self = { g_string_new (NULL), unit->text };

  g_array_prepend_vals (tokens, &(Token){ unit->text }, 1);
  func (&self, (Token *)tokens->data + 1, data);
  g_string_append (self.text, self.rest);
  g_free (unit->text);
  unit->text = g_string_free (self.text, FALSE);
}

static const char *
find_macro_end (const char *text)
{
  const char *end = text + strcspn (text, "\n");

  while (*end && is_continued (end))
    end += 1 + strcspn (end + 1, "\n");
  return end;
}

/* Yosys takes no actions and no properties. What stays is enough for it to be listed. */
static const Token *
shorten_assertion (Rewrite *self, const Token *token, const char *macro_end)
{
  bool is_property = lw_hdl_token_is (token + 1, "property");
  const Token *closing = lw_hdl_token_find_closing (token + 1 + is_property);

  /* After “assert (…);” an `else` belongs to an `if`. */
  if (!lw_hdl_token_is (closing, ")") || (!is_property && !lw_hdl_token_is (closing + 1, "else")))
    return closing;

  const Token *last = lw_hdl_token_is (closing + 1, ";") ? closing + 1 : lw_hdl_token_find_end (closing + 1);
  if (token->start < macro_end && last->start >= macro_end)
    return closing;
  lw_hdl_replace (self, token + 1, last, is_property ? "property (1);" : "(1);");
  return last;
}

/* In an `initial` block, or outside any, a stop is how a module refuses its parameters. So it stays. */
static void
quieten (Rewrite *self, const Token *token, gpointer data)
{
  const Token *block_end = token;
  const char *macro_end = self->rest;

  for (; token->length > 0; token++) {
    if (token >= block_end && lw_hdl_token_is (token, "always always_ff always_comb always_latch"))
      block_end = lw_hdl_token_find_end (token);
    if (lw_hdl_token_is (token, "`define"))
      macro_end = find_macro_end (token->start);

    if (lw_hdl_token_is (token, "assert assume cover") && lw_hdl_token_is (token + 1, "( property"))
      token = shorten_assertion (self, token, macro_end);
    else if (token < block_end && lw_hdl_token_is (token, "$stop $finish $fatal"))
      lw_hdl_replace (self, token, token, LW_STOPPING_TASK);
    else if ((token < block_end && lw_hdl_token_is (token, "$error $warning $info")) ||
             lw_hdl_token_is (token, "$display $displayb $displayh $write $writeb $writeh $strobe $fdisplay "
                                     "$fwrite $fflush $timeformat $dumpfile $dumpvars $dumpon $dumpoff"))
      lw_hdl_replace (self, token, token, LW_PRINTING_TASK);
  }
}

/* Makes “typedef enum logic {A, B} t;” a plain type and its constants. */
static const Token *
spell_out_enum (Rewrite *self, const Token *keyword)
{
  const Token *opening = keyword;

  while (opening->length > 0 && !lw_hdl_token_is (opening, "{ ;"))
    opening++;

  const Token *closing = lw_hdl_token_find_closing (opening);
  if (!lw_hdl_token_is (opening, "{") || !lw_hdl_token_is (closing + 2, ";"))
    return keyword;

  int length = (int)closing[1].length;
  g_autofree char *head =
      g_strdup_printf (" %.*s ; localparam %.*s ", length, closing[1].start, length, closing[1].start);
  g_autofree char *value = g_strdup (" = 0");
  lw_hdl_replace (self, keyword, keyword, opening == keyword + 1 ? "int" : "");
  lw_hdl_replace (self, opening, opening, head);
  for (const Token *name = opening + 1, *end; name < closing; name = end + 1) {
    for (end = name; end < closing && !lw_hdl_token_is (end, ",");)
      end = lw_hdl_token_find_closing (end) + 1;
    end = MIN (end, closing);

    g_autofree char *text =
        g_strconcat (end == name + 1 ? value : "", end < closing ? head + 1 + length : "", NULL);
    lw_hdl_replace (self, end, end + (end == closing), text);
    g_free (value);
    value = g_strdup_printf (" = %.*s + 1", (int)name->length, name->start);
  }
  return closing + 1;
}

/* No parameter could default to an item of an enum that is outside its module. */
static void
spell_out_enums (Rewrite *self, const Token *token, gpointer data)
{
  for (bool is_inside = false; token->length > 0; token++)
    if (lw_hdl_token_is (token, "module macromodule endmodule"))
      is_inside = *token->start == 'm';
    else if (!is_inside && lw_hdl_token_is (token, "enum") && lw_hdl_token_is (token - 1, "typedef"))
      token = spell_out_enum (self, token);
}

static void
redirect_files (Rewrite *self, const Token *token, gpointer data)
{
  const Unit *unit = data;

  for (; token->length > 0; token++) {
    g_autofree char *name = *token->start == '"' ? lw_hdl_token_dup (token) : NULL;
    const Unit *included =
        name && lw_hdl_token_is (token - 1, "`include") ? g_hash_table_lookup (unit->includes, name) : NULL;
    g_autofree char *path = included ? g_strdup_printf ("\"%s\"", included->path) : NULL;

    if (path)
      lw_hdl_replace (self, token, token, path);
    else if (name && lw_hdl_token_is (token - 1, "(") && g_hash_table_contains (unit->redirections, name))
      lw_hdl_replace (self, token, token, g_hash_table_lookup (unit->redirections, name));
  }
}

void
lw_hdl_adapt (GPtrArray *units)
{
  for (guint i = 0; i < units->len; i++) {
    Unit *unit = units->pdata[i];

    lw_hdl_rewrite (unit, redirect_files, unit);
    lw_hdl_rewrite (unit, quieten, NULL);
    lw_hdl_rewrite (unit, spell_out_enums, NULL);
  }
  lw_hdl_unpack (units);
}
