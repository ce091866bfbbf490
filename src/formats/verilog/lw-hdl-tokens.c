#include "lw-hdl-private.h"

#include <string.h>

#define N_SPARE_TOKENS 20

static bool
continues_name (char c)
{
  return g_ascii_isalnum (c) || c == '_' || c == '$';
}

static const char *
skip_past (const char *text, const char *end)
{
  const char *found = strstr (text, end);

  return found ? found + strlen (end) : text + strlen (text);
}

/* Yosys heeds these comments of other tools. */
static const char *
skip_comment (const char *text)
{
  const char *end = text[1] == '*' ? skip_past (text + 2, "*/") : text + strcspn (text, "\n");
  const char *word = text + 2 + strspn (text + 2, " \t");

  if (!g_str_has_prefix (word, "synopsys") && !g_str_has_prefix (word, "synthesis"))
    return end;
  return g_strstr_len (word, end - word, "translate_off") ? skip_past (end, "translate_on") : end;
}

static const char *
skip_token (const char *text)
{
  const char *end = text + 1;

  if (*text == '"') {
    for (; *end && *end != '"' && *end != '\n'; end++)
      end += *end == '\\' && end[1];
    return end + (*end == '"');
  }
  if (*text == '\\')
    return text + strcspn (text, " \t\r\n");
  if (continues_name (*text) || *text == '`' || *text == '\'')
    while (continues_name (*end))
      end++;
  return end;
}

/* Follows the marks that the preprocessor leaves. Returns where the text goes on. */
static const char *
follow_file (Token *here, GArray *outer, const char *end)
{
  if (lw_hdl_token_is (here, "`file_push") && end[0] == ' ' && end[1] == '"') {
    g_autofree char *path = g_strndup (end + 2, strcspn (end + 2, "\"\n"));

    g_array_append_val (outer, *here);
    here->path = g_intern_string (path);
    here->line = 0;
    return end + strcspn (end, "\n");
  }
  if (outer->len > 0) {
    *here = g_array_index (outer, Token, outer->len - 1);
    here->line--;
    g_array_set_size (outer, outer->len - 1);
  }
  return end;
}

GArray *
lw_hdl_list_tokens (const char *text)
{
  GArray *tokens = g_array_new (FALSE, FALSE, sizeof (Token));
  g_autoptr (GArray) outer = g_array_new (FALSE, FALSE, sizeof (Token));
  Token here = { .line = 1 };

  for (const char *end; *text; text = end) {
    if (text[0] == '/' && (text[1] == '/' || text[1] == '*')) {
      end = skip_comment (text);
    } else if (text[0] == '(' && text[1] == '*' && text[2 + strspn (text + 2, " \t")] != ')') {
      end = skip_past (text + 2, "*)");
    } else if (g_ascii_isspace (*text)) {
      end = text + 1;
    } else {
      end = skip_token (text);
      here.start = text;
      here.length = end - text;
      if (*text == '`' && lw_hdl_token_is (&here, "`file_push `file_pop"))
        end = follow_file (&here, outer, end);
      else
        g_array_append_val (tokens, here);
    }
    for (; text < end; text++)
      here.line += *text == '\n';
  }
  for (guint i = 0; i < N_SPARE_TOKENS; i++)
    g_array_append_vals (tokens, &(Token){ text, 0, here.line, here.path }, 1);
  return tokens;
}

bool
lw_hdl_token_is (const Token *self, const char *words)
{
  for (gsize length; *words; words += length + (words[length] == ' ')) {
    length = strcspn (words, " ");
    if (length == self->length && strncmp (words, self->start, length) == 0)
      return true;
  }
  return false;
}

bool
lw_hdl_token_is_name (const Token *self)
{
  return self->length > 0 && (g_ascii_isalpha (*self->start) || *self->start == '_' || *self->start == '\\');
}

char *
lw_hdl_token_dup (const Token *self)
{
  bool is_escaped = self->length > 0 && *self->start == '\\';

  return g_strndup (self->start + is_escaped, self->length - is_escaped);
}

bool
lw_hdl_token_is_instance (const Token *self)
{
  return lw_hdl_token_is_name (self) &&
         (lw_hdl_token_is (self + 1, "#") ||
          (lw_hdl_token_is_name (self + 1) && lw_hdl_token_is (self + 2, "( [") &&
           !lw_hdl_token_is (self + 1, "if for case casez casex")));
}

const Token *
lw_hdl_token_get_module (const Token *self)
{
  if (!lw_hdl_token_is (self, "module macromodule"))
    return NULL;
  self += 1 + lw_hdl_token_is (self + 1, "automatic static");
  return lw_hdl_token_is_name (self) ? self : NULL;
}

const Token *
lw_hdl_token_find_closing (const Token *self)
{
  for (int depth = 0; self[1].length > 0; self++) {
    depth += lw_hdl_token_is (self, "( [ {") - lw_hdl_token_is (self, ") ] }");
    if (depth <= 0)
      break;
  }
  return self;
}

const Token *
lw_hdl_token_find_end (const Token *token)
{
  for (int depth = 0; token[1].length > 0 && !lw_hdl_token_is (token + 1, "endmodule"); token++) {
    depth += lw_hdl_token_is (token, "( begin case casex casez") - lw_hdl_token_is (token, ") end endcase");
    if (depth > 0 || !lw_hdl_token_is (token, "; end endcase"))
      continue;
    token += *token->start != ';' && lw_hdl_token_is (token + 1, ":") ? 2 : 0;
    if (!lw_hdl_token_is (token + 1, "else"))
      break;
  }
  return token;
}

char *
lw_hdl_token_format_place (const Token *token)
{
  return g_strdup_printf ("%s:%u", token->path ? token->path : "", token->line);
}
