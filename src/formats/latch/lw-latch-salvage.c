/* A saved file has one value on each line, and its indentation says where that belongs. So a line that
 * no longer parses need cost no more than itself. */
#include "lw-latch-private.h"

#include <glib/gi18n-lib.h>
#include <string.h>

/* Project, chips, chip, tests, test, rows. */
#define MAX_DEPTH 6
#define MAX_LISTED_LINES 20
#define CHIP_DEPTH 3

typedef struct {
  GString *json;
  GHashTable *keys[MAX_DEPTH]; /* Of the objects that lines can go into; NULL for an array */
  guint n_open;
  LwId chip; /* That the lines belong to, once its id has been read */
} Salvage;

static void
open_container (Salvage *self, char bracket)
{
  g_string_append_c (self->json, bracket);
  self->keys[self->n_open++] = bracket == '{' ? g_hash_table_new (g_str_hash, g_str_equal) : NULL;
}

static void
close_containers (Salvage *self, guint n_kept)
{
  while (self->n_open > n_kept) {
    g_autoptr (GHashTable) keys = self->keys[--self->n_open];
    g_string_append_c (self->json, keys ? '}' : ']');
  }
  if (self->n_open < CHIP_DEPTH)
    self->chip = LW_NO_ID;
}

/* Splits off the "key": that a line inside an object starts with. */
static char *
take_key (char **line)
{
  char *end = **line == '"' ? strstr (*line, "\": ") : NULL;
  char *key = *line + 1;

  if (!end)
    return NULL;
  *end = '\0';
  *line = end + strlen ("\": ");
  return key;
}

/* An array of the value, or NULL unless @text is exactly one. */
static LwJson *
parse_value (const char *text)
{
  /* Wrapped, so that anything after the value is an error. */
  g_autofree char *wrapped = g_strconcat ("[", text, "]", NULL);
  g_autoptr (LwJson) array = lw_json_parse (wrapped, strlen (wrapped), NULL);

  return lw_json_get_length (array) == 1 ? g_steal_pointer (&array) : NULL;
}

static bool
add_key (Salvage *self, const char *key)
{
  g_autofree char *quoted = g_strconcat ("\"", key, "\"", NULL);
  g_autoptr (LwJson) parsed = parse_value (quoted);

  /* A garbled key still holds the lines below it together. */
  g_string_append_printf (self->json, "%s:", parsed ? quoted : "\"\"");
  return parsed != NULL;
}

static bool
add_value (Salvage *self, const char *key, const char *text)
{
  if ((g_str_equal (text, "{") || g_str_equal (text, "[")) && self->n_open < MAX_DEPTH) {
    open_container (self, *text);
    return true;
  }

  g_autoptr (LwJson) parsed = parse_value (text);
  if (self->n_open == CHIP_DEPTH && g_strcmp0 (key, "id") == 0)
    self->chip = lw_latch_read_id (lw_json_get_element (parsed, 0));
  g_string_append (self->json, parsed ? text : "null");
  return parsed != NULL;
}

static bool
take_line (Salvage *self, char *line)
{
  guint depth = strspn (line, " ") / LW_LATCH_INDENT;

  g_strstrip (line);
  if (g_str_has_suffix (line, ","))
    line[strlen (line) - 1] = '\0';
  if (g_str_equal (line, "}") || g_str_equal (line, "]")) {
    close_containers (self, MAX (depth, 1));
    return true;
  }
  if (!*line || depth == 0 || depth > self->n_open)
    return !*line;

  GHashTable *keys = self->keys[depth - 1];
  char *key = keys ? take_key (&line) : NULL;
  if (keys && (!key || !g_hash_table_add (keys, key)))
    return false;

  close_containers (self, depth);
  if (!strchr ("{[", self->json->str[self->json->len - 1]))
    g_string_append_c (self->json, ',');

  bool has_good_key = !key || add_key (self, key);
  return add_value (self, key, line) && has_good_key;
}

GString *
lw_latch_salvage (const char *text, gsize length, GPtrArray *problems)
{
  g_autofree char *copy = g_utf8_make_valid (text, (gssize)length);
  Salvage salvage = { g_string_new (NULL) };
  char *rest = copy;

  open_container (&salvage, '{');
  strsep (&rest, "\n");
  for (guint number = 2; rest; number++) {
    /* Damage inside a chip is that chip's, so that the others can still be trusted. */
    LwId chip = salvage.chip;

    if (!take_line (&salvage, strsep (&rest, "\n")) &&
        lw_problems_may_list (problems, MAX_LISTED_LINES, chip))
      lw_problems_add (problems, LW_PROBLEM_DAMAGE, chip, LW_NO_ID, _ ("Line %u cannot be read"), number);
  }
  close_containers (&salvage, 0);
  return salvage.json;
}
