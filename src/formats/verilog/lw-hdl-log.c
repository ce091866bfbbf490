/* Finds lines for what Yosys says, and for what it leaves unsaid. */
#include "lw-hdl-private.h"

#include <string.h>

#define DUMP_START "-- Verilog code after preprocessor --\n"
#define DUMP_END "-- END OF DUMP --\n"
#define MAX_WARNINGS 200

/* The groups of the first match, or NULL. */
static GStrv
match (const char *pattern, const char *text)
{
  g_autoptr (GRegex) regex = g_regex_new (pattern, G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
  g_autoptr (GMatchInfo) found = NULL;

  return g_regex_match (regex, text, 0, &found) ? g_match_info_fetch_all (found) : NULL;
}

char *
lw_hdl_take_from_log (Job *self, const char *opening, const char *closing)
{
  GString *text = g_string_new (NULL);
  GString *rest = g_string_new (NULL);
  const char *from = self->log;

  for (const char *start, *end; (start = strstr (from, opening)) && (end = strstr (start, closing));
       from = end) {
    g_string_append_len (rest, from, start - from);
    start += strlen (opening);
    g_string_append_len (text, start, MAX (end - start, 0));
  }
  g_string_append (rest, from);
  g_free (self->log);
  self->log = g_string_free (rest, FALSE);
  return g_string_free (text, FALSE);
}

char *
lw_hdl_take_preprocessed (Job *self)
{
  return lw_hdl_take_from_log (self, DUMP_START, DUMP_END);
}

guint
lw_hdl_find_syntax_error (const Job *self, char **path)
{
  g_auto (GStrv) groups = match ("^(.*:\\d+)[-.\\d]*: ERROR: syntax error", self->log);

  return groups ? lw_place_get_line (groups[1], path) : 0;
}

/* Where the first word that @message quotes is in the text. */
static char *
find_quoted (const Job *self, const char *message)
{
  g_auto (GStrv) groups = match ("(?|`\\\\?([^`']+)|(?:DPI function|init value for) \\\\(\\w+))", message);
  g_autoptr (GArray) tokens = lw_hdl_list_tokens (self->source ? self->source : "");
  g_autofree char *quoted = groups ? g_strconcat ("\"", groups[1], "\"", NULL) : NULL;

  for (guint round = 0; groups && round < 2; round++)
    for (const Token *token = (Token *)tokens->data; token->length > 0; token++) {
      g_autofree char *text = lw_hdl_token_dup (token);

      if (round == 0 ? g_str_equal (text, groups[1]) || g_str_equal (text, quoted)
                     : g_str_has_prefix (text, "$readmem") && strstr (message, "$readmem"))
        return lw_hdl_token_format_place (token);
    }
  return NULL;
}

/* Where an instance names a port that its module lacks, if @message is about that. */
static char *
find_connection (const Job *self, const char *message)
{
  g_auto (GStrv) groups = match ("in cell `(?:.*\\.)?(\\w+)' does not have a port named '(\\w+)'", message);
  g_autoptr (GArray) tokens = lw_hdl_list_tokens (groups && self->source ? self->source : "");
  const Token *closing = (Token *)tokens->data;

  for (const Token *token = closing; groups && token->length > 0; token++)
    if (lw_hdl_token_is (token, groups[1]) && lw_hdl_token_is (token + 1, "("))
      closing = lw_hdl_token_find_closing (token + 1);
    else if (token < closing && lw_hdl_token_is (token, ".") && lw_hdl_token_is (token + 1, groups[2]))
      return lw_hdl_token_format_place (token);
  return NULL;
}

/* An `include is gone from the preprocessed text. */
static char *
find_include (const Job *self, const char *path)
{
  for (guint i = 0; i < self->units->len; i++) {
    const Unit *unit = self->units->pdata[i];
    g_autoptr (GArray) tokens = lw_hdl_list_tokens (unit->text);

    for (const Token *token = (Token *)tokens->data; token->length > 0; token++)
      if (lw_hdl_token_is (token, "`include") && g_strstr_len (token[1].start, token[1].length, path))
        return g_strdup_printf ("%s:%u", unit->path, token->line);
  }
  return NULL;
}

/* Yosys names what it makes after the line that it comes from, as in “$proc$alu.v:12$3”. */
static char *
find_made (const char *text)
{
  g_auto (GStrv) groups = match ("[$(]([^$()\\n]+:[1-9]\\d*)[$).]", text);

  return groups ? g_strdup (groups[1]) : NULL;
}

/* The parser has names of its own for words and signs. Most are “TOK_” and the keyword. */
static gboolean
spell_token_cb (const GMatchInfo *found, GString *text, gpointer data)
{
  static const char *const spellings[][2] = {
    { "TOK_ID", "name" },
    { "TOK_CONSTVAL", "number" },
    { "TOK_REALVAL", "number" },
    { "TOK_BASE", "number" },
    { "TOK_BASED_CONSTVAL", "digits" },
    { "TOK_STRING", "string" },
    { "TOK_PRIMITIVE", "gate" },
    { "TOK_PACKAGESEP", "'::'" },
    { "TOK_INCREMENT", "'++'" },
    { "TOK_DECREMENT", "'--'" },
    { "OP_LE", "'<='" },
    { "OP_GE", "'>='" },
    { "OP_EQ", "'=='" },
    { "OP_NE", "'!='" },
    { "OP_LAND", "'&&'" },
    { "OP_LOR", "'||'" },
    { "OP_SHL", "'<<'" },
    { "OP_SHR", "'>>'" },
  };
  g_autofree char *token = g_match_info_fetch (found, 0);
  g_autofree char *word = g_ascii_strdown (strchr (token, '_') + 1, -1);

  for (guint i = 0; i < G_N_ELEMENTS (spellings); i++)
    if (g_str_equal (token, spellings[i][0])) {
      g_string_append (text, spellings[i][1]);
      return FALSE;
    }
  g_string_append_printf (text, "'%s'", g_str_has_prefix (token, "TOK_") ? word : token);
  return FALSE;
}

static char *
spell_tokens (const char *message)
{
  g_autoptr (GRegex) regex = g_regex_new ("\\b(TOK|OP)_[A-Z\\d_]+", G_REGEX_RAW, 0, NULL);

  return g_str_has_prefix (message, "syntax error")
             ? g_regex_replace_eval (regex, message, -1, 0, 0, spell_token_cb, NULL, NULL)
             : g_strdup (message);
}

static char *
tidy (const Job *self, const char *message)
{
  g_autofree char *spelled = spell_tokens (message);
  GString *text = g_string_new (spelled);
  g_autofree char *prefix = g_strconcat (self->scratch, G_DIR_SEPARATOR_S, NULL);

  for (guint i = 0; i < self->units->len; i++) {
    const Unit *unit = self->units->pdata[i];
    g_string_replace (text, unit->path, unit->name, 0);
  }
  g_string_replace (text, prefix, "", 0);
  g_string_replace (text, "`\\", "`", 0);
  g_string_replace (text, "$abstract\\", "", 0);
  while (text->len > 0 && strchr (".! ", text->str[text->len - 1]))
    g_string_truncate (text, text->len - 1);
  return g_string_free (text, FALSE);
}

/* Yosys stops at the first file that is wrong, so that is the last of the preprocessed text. */
static char *
find_end (const Job *self)
{
  g_autoptr (GArray) tokens = lw_hdl_list_tokens (self->source ? self->source : "");
  char *place = NULL;

  for (const Token *token = (Token *)tokens->data; token->length > 0; token++)
    if (token[1].length == 0)
      place = lw_hdl_token_format_place (token);
  return place;
}

static char *
find_place (const Job *self, const char *given, const char *message)
{
  if (g_regex_match_simple ("^syntax error, unexpected (end of file|\\$end)", message, G_REGEX_RAW, 0))
    return find_end (self);

  char *place = lw_place_get_line (given, NULL) > 0 ? g_strdup (given) : find_made (message);

  place = place ? place : find_connection (self, message);
  return place ? place : find_quoted (self, g_str_has_prefix (message, "While loops") ? "`while'" : message);
}

/* How the SystemVerilog at @token is written, if it is of a kind that Yosys 0.23 lacks. */
static const char *
name_unknown_syntax (const Token *token)
{
  static const char *const words[] = { "return", "inside", "break", "continue", "property", "class" };

  for (guint i = 0; i < G_N_ELEMENTS (words); i++)
    if (lw_hdl_token_is (token, words[i]))
      return words[i];
  if (lw_hdl_token_is (token, "'") && lw_hdl_token_is (token + 1, "{"))
    return "'{…}";
  if (lw_hdl_token_is_name (token) && lw_hdl_token_is (token + 1, "'") && lw_hdl_token_is (token + 2, "("))
    return "type'(…)";
  if (lw_hdl_token_is (token, "logic reg wire") && lw_hdl_token_is (token + 1, "[") &&
      lw_hdl_token_is (lw_hdl_token_find_closing (token + 1) + 1, "["))
    return "logic […][…]";
  if (!lw_hdl_token_is (token, "input output"))
    return NULL;
  while (token->length > 0 && !lw_hdl_token_is (token + 1, ", ; )"))
    token = lw_hdl_token_find_closing (token + 1);
  return lw_hdl_token_is (token, "]") ? "input name […]" : NULL;
}

/* Where the text is right and Yosys cannot read it, a bare “syntax error” would mislead. */
static char *
explain_syntax (const Job *self, const char *place, const char *message)
{
  g_autoptr (GArray) tokens = lw_hdl_list_tokens (self->source ? self->source : "");
  g_autofree char *path = NULL;
  guint line = lw_place_get_line (place, &path);

  for (const Token *token = (Token *)tokens->data; token->length > 0; token++) {
    if (token->line != line || g_strcmp0 (token->path, path) != 0)
      continue;

    g_autofree char *word = lw_hdl_token_dup (token);
    if (lw_hdl_token_is (token + 1, ":") && lw_hdl_token_is (token + 2, ":"))
      return g_strdup_printf (_ ("There is no package “%s”, here or in a file beside it"), word);
    if (name_unknown_syntax (token))
      /* Translators: Yosys’s own message, and a piece of SystemVerilog. */
      return g_strdup_printf (
          _ ("%s. This Yosys may not know “%s”. Write it another way, or convert the design with sv2v"),
          message, name_unknown_syntax (token));
  }
  return g_strdup (message);
}

/* Yosys takes such a name for that of a new wire. */
static bool
check_dotted_name (Job *self, const char *place, const char *message, GError **error)
{
  g_auto (GStrv) groups = match ("^Identifier `\\\\?([^']+\\.[^']+)' is implicitly declared", message);

  return !groups || lw_remarks_fail (self->remarks, place, error,
                                     _ ("“%s” cannot be synthesised. A signal of another module needs a "
                                        "port, and a struct in an array needs a variable of its own"),
                                     groups[1]);
}

static bool
fail_for_file (Job *self, const char *place, const char *path, GError **error)
{
  g_autoptr (GError) refusal = NULL;

  if (!self->folder)
    return lw_remarks_fail (self->remarks, place, error,
                            _ ("It needs the file “%s”. Save the project in the folder that has it"), path);
  if (lw_hdl_job_check_path (self, path, &refusal)) {
    lw_remarks_fail (self->remarks, place, &refusal, _ ("It needs the file “%s”, which is not beside it"),
                     path);
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, refusal->message);
    return false;
  }

  /* The refusal itself is kept, since it tells which folder the user could allow. */
  g_autoptr (GError) placed = NULL;
  lw_remarks_fail (self->remarks, place, &placed, "%s", refusal->message);
  g_free (refusal->message);
  refusal->message = g_strdup (placed->message);
  g_propagate_error (error, g_steal_pointer (&refusal));
  return false;
}

bool
lw_hdl_explain_failure (Job *self, GError **error)
{
  g_auto (GStrv) groups = match ("^(.*)\\n(?:(.*:\\d+)[-.\\d]*: )?ERROR: (.*)$", self->log);
  if (!groups)
    return lw_remarks_fail (self->remarks, NULL, error, _ ("Yosys failed, and did not say why"));

  g_auto (GStrv) file = match ("(include file|open file) `(.*)[`']", groups[3]);
  g_auto (GStrv) module = match ("^Module `\\\\?(.*?)' referenced .* not part of the design", groups[3]);
  g_autofree char *place =
      file && *file[1] == 'i' ? find_include (self, file[2]) : find_place (self, groups[2], groups[3]);
  g_autofree char *message = tidy (self, groups[3]);
  g_autofree char *path = NULL;

  g_auto (GStrv) call = match ("^(.*:\\d+)[-.\\d]*: \\.\\.\\. called from here", self->log);
  place = place ? place : call ? g_strdup (call[1]) : find_made (groups[1]);
  lw_place_get_line (place, &path);
  if (path && !lw_hdl_job_check_path (self, path, error))
    return false;
  if (file)
    return fail_for_file (self, place, file[2], error);
  if (g_str_has_prefix (message, "Multiple edge sensitive events"))
    return lw_remarks_fail (self->remarks, place, error,
                            _ ("A block with several edges must first test each reset by itself, as in “if "
                               "(reset) … else if (flush) …”"));
  if (!module) {
    g_autofree char *text = g_str_has_prefix (message, "syntax error") ? explain_syntax (self, place, message)
                                                                       : g_strdup (message);

    return check_dotted_name (self, place, message, error) &&
           lw_remarks_fail (self->remarks, place, error, "%s", text);
  }

  /* In a sandbox the user may have to grant the folder first. */
  g_autoptr (GError) placed = NULL;
  lw_remarks_fail (self->remarks, place, &placed,
                   self->remarks->list
                       ? _ ("There is no module “%s”, here or in a file beside the project. If "
                            "another chip has it, copy its text here")
                       : _ ("There is no module “%s”, here or in a file beside it"),
                   module[1]);
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, placed->message);
  return false;
}

/* The place of one of a module's "cells" or "netnames". */
static const char *
find_member (const LwJson *netlist, const char *module, const char *list, const char *name)
{
  const LwJson *members = lw_json_get (lw_json_get (lw_json_get (netlist, "modules"), module), list);

  return lw_json_get_text (lw_json_get (lw_json_get (members, name), "attributes"), "src", NULL);
}

/* The script has listed the blocks of `always_latch`, each after its module and a slash. Verilog-2005 has
 * only a comment to say that a latch is meant. */
static void
report_latches (Job *self, const LwJson *netlist)
{
  g_autoptr (GRegex) regex = g_regex_new (
      "Latch inferred for signal `\\\\?(\\S+?)\\.\\\\([^\\s']+).* from process `.*?\\.(\\$proc\\$.*)': ",
      G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
  g_autoptr (GMatchInfo) found = NULL;
  guint n_left = MAX_WARNINGS;

  for (guint i = 0; i < self->units->len; i++)
    if (strstr (((const Unit *)self->units->pdata[i])->text, "lint_off LATCH"))
      return;
  for (g_regex_match (regex, self->log, 0, &found); g_match_info_matches (found) && n_left > 0;
       g_match_info_next (found, NULL)) {
    g_auto (GStrv) groups = g_match_info_fetch_all (found);
    g_autofree char *listed = g_strconcat ("/", groups[3], "\n", NULL);
    const char *place = find_member (netlist, groups[1], "netnames", groups[2]);

    if (!place || strchr (groups[2], '$') || strstr (self->log, listed))
      continue;
    lw_remarks_warn (self->remarks, place, NULL,
                     _ ("“%s” became a latch, since its block does not always assign it"), groups[2]);
    n_left--;
  }
}

bool
lw_hdl_pass_on_warnings (Job *self, const LwJson *netlist, GError **error)
{
  /* These tell of no loss, or of one that is reported with its line. */
  static const char harmless[] =
      "tri-state logic|Replacing memory|[Ss]ystem task|full_case|parallel_case|"
      "is assigned in a (block|continuous)|Selection .* did not match|Async reset value|Latch inferred";
  g_autoptr (GRegex) regex =
      g_regex_new ("^(?:(.*:\\d+)[-.\\d]*: )?Warning: (.*)$", G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
  g_autoptr (GMatchInfo) found = NULL;

  report_latches (self, netlist);
  g_regex_match (regex, self->log, 0, &found);
  for (guint n = 0; g_match_info_matches (found); g_match_info_next (found, NULL)) {
    g_auto (GStrv) groups = g_match_info_fetch_all (found);

    if (!check_dotted_name (self, groups[1], groups[2], error))
      return false;
    if (g_regex_match_simple (harmless, groups[2], G_REGEX_RAW, 0))
      continue;
    if (++n > MAX_WARNINGS) {
      lw_remarks_warn (self->remarks, NULL, NULL, _ ("There were more changes than can be listed"));
      continue;
    }

    g_auto (GStrv) port = match ("^Resizing cell port ([^.]+)\\.(\\S+)\\.\\S+ from", groups[2]);
    g_autofree char *place = port ? g_strdup (find_member (netlist, port[1], "cells", port[2]))
                             : lw_place_get_line (groups[1], NULL) > 0 ? g_strdup (groups[1])
                                                                       : find_made (groups[2]);
    g_autofree char *message = tidy (self, groups[2]);
    lw_remarks_warn (self->remarks, place, NULL, "%s",
                     strstr (message, "translate_off") ? _ ("What is marked “translate_off” was left out")
                                                       : message);
  }
  return true;
}

/* Otherwise it brings parameters. */
static bool
is_delay (const Token *token)
{
  return lw_hdl_token_is (token, "#") &&
         (!lw_hdl_token_is_name (token - 1) ||
          lw_hdl_token_is (token - 1,
                           "assign always initial forever begin end else wire and nand or nor xor xnor not "
                           "buf bufif0 bufif1 notif0 notif1"));
}

/* Yosys 0.23 moves a port that is a struct to the end, and would then connect the wrong signals. */
static bool
check_struct_ports (Job *self, const GArray *tokens, GError **error)
{
  g_autoptr (GHashTable) structs = lw_unique_names_new ();
  g_autoptr (GHashTable) modules = lw_unique_names_new ();
  const Token *module = NULL;

  for (const Token *token = (Token *)tokens->data; token->length > 0; token++) {
    const Token *type = token + 1 + lw_hdl_token_is (token + 1, "wire var");
    g_autofree char *name = lw_hdl_token_is (token, "input output inout") ? lw_hdl_token_dup (type) : NULL;

    module = lw_hdl_token_get_module (token) ?: module;
    if (lw_hdl_token_is (token, "struct union"))
      g_hash_table_add (structs, lw_hdl_token_dup (lw_hdl_token_find_closing (token + 2) + 1));
    else if (module && name && g_hash_table_contains (structs, name))
      g_hash_table_add (modules, lw_hdl_token_dup (module));
  }
  for (const Token *token = (Token *)tokens->data; token->length > 0; token++) {
    g_autofree char *name = lw_hdl_token_is_instance (token) ? lw_hdl_token_dup (token) : NULL;
    const Token *instance =
        lw_hdl_token_is (token + 1, "#") ? lw_hdl_token_find_closing (token + 2) + 1 : token + 1;

    if (name && g_hash_table_contains (modules, name) && lw_hdl_token_is_name (instance) &&
        lw_hdl_token_is (instance + 1, "(") && !lw_hdl_token_is (instance + 2, ". )")) {
      g_autofree char *place = lw_hdl_token_format_place (token);

      return lw_remarks_fail (self->remarks, place, error,
                              _ ("A port of “%s” is a struct, so Yosys needs its ports connected by name"),
                              name);
    }
  }
  return true;
}

bool
lw_hdl_check_tokens (Job *self, const GArray *tokens, GError **error)
{
  const char *delayed = NULL;
  bool may_wait = false;

  for (const Token *token = (Token *)tokens->data + 1; token->length > 0; token++) {
    if (lw_hdl_token_is (token, "initial always always_ff always_comb always_latch assign task endmodule"))
      may_wait = lw_hdl_token_is (token, "initial") ||
                 (lw_hdl_token_is (token, "always") && lw_hdl_token_is (token + 1, "begin"));

    bool asserts =
        lw_hdl_token_is (token, "assert assume cover") && lw_hdl_token_is (token + 1, "( property");
    if (*token->start != '$' && !asserts && !is_delay (token) && !lw_hdl_token_is (token, "specify"))
      continue;

    g_autofree char *place = lw_hdl_token_format_place (token);
    if (lw_hdl_token_is (token, LW_PRINTING_TASK))
      lw_remarks_warn (self->remarks, place, NULL, LW_PRINTING_REMARK);
    if (lw_hdl_token_is (token, LW_STOPPING_TASK))
      lw_remarks_warn (self->remarks, place, NULL, _ ("Stopping is for simulators, and was left out"));
    if (asserts)
      lw_remarks_warn (self->remarks, place, NULL, LW_ASSERTION_REMARK);
    if (*token->start == '$' || asserts)
      continue;
    if (lw_hdl_token_is (token - 1, "always forever") ||
        (may_wait && lw_hdl_token_is (token - 1, "initial begin end ; = ) else")))
      return lw_remarks_fail (self->remarks, place, error,
                              _ ("Waiting for a time cannot be synthesised. Make the signal an input"));
    if (delayed != token->path)
      lw_remarks_warn (self->remarks, place, NULL,
                       _ ("This delay is ignored, and so are the others in the file"));
    delayed = token->path;
  }
  return check_struct_ports (self, tokens, error);
}
