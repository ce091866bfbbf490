#include "lw-json.h"

#include "lw-failure.h"
#include "lw-limits.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* json-glib recurses without a bound, and takes some files that merely stop as complete. It also knows
 * comments and single quotes, which could hide brackets from this count, so those are refused. So is
 * a second document, for which it would silently drop, and leak, the first. */
static bool
check_nesting (const char *text, gsize length, GError **error)
{
  bool in_string = false;
  bool ended = false;
  guint line = 1;
  int depth = 0;

  for (gsize i = 0; i < length; i++) {
    char c = text[i];

    line += c == '\n';
    if (c == '"')
      in_string = !in_string;
    else if (in_string)
      i += c == '\\';
    else if ((c == '{' || c == '[') && ++depth > LW_MAX_NESTING)
      return lw_fail (error, LW_FAILURE_LIMIT, _ ("Its JSON is nested more than %d deep"), LW_MAX_NESTING);
    else if (((c == '}' || c == ']') && --depth < 0) || c == '/' || c == '#' || c == '\'' ||
             (ended && depth > 0))
      return lw_fail (error, LW_FAILURE_INVALID, _ ("It is not valid JSON: line %u has an unexpected “%c”"),
                      line, c);
    else if (c == '}' || c == ']')
      ended = depth == 0;
  }
  return (depth == 0 && !in_string) ||
         lw_fail (error, LW_FAILURE_INVALID,
                  _ ("It is cut short or damaged: its JSON is still open at the end, in line %u"), line);
}

JsonNode *
lw_json_parse (const char *text, gsize length, GError **error)
{
  g_autoptr (JsonParser) parser = json_parser_new ();
  g_autoptr (GError) cause = NULL;

  if (!check_nesting (text, length, error))
    return NULL;
  if (length > 0 && !json_parser_load_from_data (parser, text, (gssize)length, &cause)) {
    g_autofree char *message = g_utf8_make_valid (cause->message, -1);
    g_set_error (error, LW_FAILURE, LW_FAILURE_INVALID, _ ("It is not valid JSON: %s"),
                 g_str_has_prefix (message, "<data>:") ? message + sizeof "<data>" : message);
    return NULL;
  }

  JsonNode *root = json_parser_get_root (parser);
  if (!root)
    g_set_error (error, LW_FAILURE, LW_FAILURE_INVALID, _ ("It is empty"));
  return root ? json_node_copy (root) : NULL;
}

bool
lw_json_is_array (JsonNode *node)
{
  return node && JSON_NODE_HOLDS_ARRAY (node);
}

bool
lw_json_is_object (JsonNode *node)
{
  return node && JSON_NODE_HOLDS_OBJECT (node);
}

JsonNode *
lw_json_get (JsonNode *object, const char *key)
{
  return lw_json_is_object (object) ? json_object_get_member (json_node_get_object (object), key) : NULL;
}

guint
lw_json_get_length (JsonNode *array)
{
  return lw_json_is_array (array) ? json_array_get_length (json_node_get_array (array)) : 0;
}

JsonNode *
lw_json_get_element (JsonNode *array, guint index)
{
  return index < lw_json_get_length (array) ? json_array_get_element (json_node_get_array (array), index)
                                            : NULL;
}

static bool
holds (JsonNode *node, GType type)
{
  return node && JSON_NODE_HOLDS_VALUE (node) && json_node_get_value_type (node) == type;
}

const char *
lw_json_as_text (JsonNode *node, const char *fallback)
{
  /* Escapes can spell what is not UTF-8. */
  return holds (node, G_TYPE_STRING) && g_utf8_validate (json_node_get_string (node), -1, NULL)
             ? json_node_get_string (node)
             : fallback;
}

gint64
lw_json_as_integer (JsonNode *node, gint64 fallback)
{
  return holds (node, G_TYPE_INT64) ? json_node_get_int (node) : fallback;
}

double
lw_json_as_number (JsonNode *node, double fallback)
{
  return (holds (node, G_TYPE_INT64) || holds (node, G_TYPE_DOUBLE)) && isfinite (json_node_get_double (node))
             ? json_node_get_double (node)
             : fallback;
}

bool
lw_json_as_flag (JsonNode *node, bool fallback)
{
  return holds (node, G_TYPE_BOOLEAN) ? json_node_get_boolean (node) : fallback;
}

void
lw_json_add_text (JsonBuilder *builder, const char *key, const char *text)
{
  json_builder_add_string_value (json_builder_set_member_name (builder, key), text);
}

void
lw_json_add_integer (JsonBuilder *builder, const char *key, gint64 number)
{
  json_builder_add_int_value (json_builder_set_member_name (builder, key), number);
}

void
lw_json_add_flag (JsonBuilder *builder, const char *key, bool flag)
{
  json_builder_add_boolean_value (json_builder_set_member_name (builder, key), flag);
}

void
lw_json_begin_array (JsonBuilder *builder, const char *key)
{
  json_builder_begin_array (json_builder_set_member_name (builder, key));
}

void
lw_json_begin_object (JsonBuilder *builder, const char *key)
{
  json_builder_begin_object (json_builder_set_member_name (builder, key));
}
