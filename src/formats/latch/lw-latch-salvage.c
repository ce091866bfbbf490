/* A saved file has one value on each line, and its indentation says where that belongs. So a line that
 * no longer parses need cost no more than itself. */
#include "lw-latch-private.h"

#include <glib/gi18n-lib.h>
#include <string.h>

/* Project, chips, chip, tests, test, rows. */
#define MAX_DEPTH 6
#define MAX_LISTED_LINES 20

typedef struct {
  JsonNode *open[MAX_DEPTH]; /* The objects and arrays that lines can go into */
  guint n_open;
} Salvage;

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

static JsonNode *
parse_value (const char *text)
{
  if (g_str_equal (text, "{") || g_str_equal (text, "["))
    return json_from_string (*text == '{' ? "{}" : "[]", NULL);

  /* Wrapped, so that anything after the value is an error. */
  g_autofree char *wrapped = g_strconcat ("[", text, "]", NULL);
  g_autoptr (JsonNode) array = lw_json_parse (wrapped, strlen (wrapped), NULL);
  return lw_json_get_length (array) == 1 ? json_node_copy (lw_json_get_element (array, 0)) : NULL;
}

static bool
take_line (Salvage *self, char *line)
{
  guint depth = strspn (line, " ") / LW_LATCH_INDENT;

  g_strstrip (line);
  if (g_str_has_suffix (line, ","))
    line[strlen (line) - 1] = '\0';
  if (!*line || g_str_equal (line, "}") || g_str_equal (line, "]")) {
    self->n_open = *line ? CLAMP (depth, 1, self->n_open) : self->n_open;
    return true;
  }
  if (depth == 0 || depth > self->n_open)
    return false;

  JsonNode *parent = self->open[depth - 1];
  char *key = lw_json_is_object (parent) ? take_key (&line) : NULL;
  if (lw_json_is_object (parent) && (!key || lw_json_get (parent, key)))
    return false;

  JsonNode *value = parse_value (line);
  JsonNode *stored = value ? value : json_node_new (JSON_NODE_NULL);
  self->n_open = depth;
  if (value && strlen (line) == 1 && (*line == '{' || *line == '[') && depth < MAX_DEPTH)
    self->open[self->n_open++] = value;
  if (key)
    json_object_set_member (json_node_get_object (parent), key, stored);
  else
    json_array_add_element (json_node_get_array (parent), stored);
  return value != NULL;
}

JsonNode *
lw_latch_salvage (const char *text, gsize length, GPtrArray *problems)
{
  g_autofree char *copy = g_utf8_make_valid (text, (gssize)length);
  Salvage salvage = { { parse_value ("{") }, 1 };
  char *rest = copy;
  guint n_damaged = 0;

  strsep (&rest, "\n");
  for (guint number = 2; rest; number++) {
    /* Damage inside a chip is that chip's, so that the others can still be trusted. */
    LwId chip = salvage.n_open > 2 ? lw_latch_read_id (lw_json_get (salvage.open[2], "id")) : LW_NO_ID;

    if (!take_line (&salvage, strsep (&rest, "\n")) && n_damaged++ < MAX_LISTED_LINES)
      lw_problems_add (problems, LW_PROBLEM_DAMAGE, chip, LW_NO_ID, _ ("Line %u cannot be read"), number);
  }
  return salvage.open[0];
}
