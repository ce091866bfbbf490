/* Lays a project's JSON out in lines, so that diffs read well. */
#include "lw-latch-private.h"

static void
print_compact (GString *text, JsonGenerator *generator, JsonNode *node)
{
  json_generator_set_root (generator, node);
  json_generator_to_gstring (generator, text);
}

static void
start_line (GString *text, bool first, guint depth)
{
  g_string_append_printf (text, "%s\n%*s", first ? "" : ",", LW_LATCH_INDENT * depth, "");
}

/* The project, its chips and their tests have a line for each member, and their lists one for each item. */
static void
print_spread (GString *text, JsonGenerator *generator, JsonObject *object, guint depth)
{
  static const char *const lists[] = { "collections", "shapes", "chips",     "parts", "wires",
                                       "tests",       "rows",   "waveforms", NULL };
  g_autoptr (GList) keys = json_object_get_members (object);

  g_string_append_c (text, '{');
  for (GList *key = keys; key; key = key->next) {
    JsonNode *member = json_object_get_member (object, key->data);
    guint n_items =
        g_strv_contains (lists, key->data) ? json_array_get_length (json_node_get_array (member)) : 0;

    start_line (text, key == keys, depth + 1);
    g_string_append_printf (text, "\"%s\": ", (char *)key->data);
    if (n_items == 0) {
      print_compact (text, generator, member);
      continue;
    }

    g_string_append_c (text, '[');
    for (guint i = 0; i < n_items; i++) {
      start_line (text, i == 0, depth + 2);
      if (g_str_equal (key->data, "chips") || g_str_equal (key->data, "tests"))
        print_spread (text, generator,
                      json_node_get_object (json_array_get_element (json_node_get_array (member), i)),
                      depth + 2);
      else
        print_compact (text, generator, json_array_get_element (json_node_get_array (member), i));
    }
    start_line (text, true, depth + 1);
    g_string_append_c (text, ']');
  }
  start_line (text, true, depth);
  g_string_append_c (text, '}');
}

GBytes *
lw_latch_print (JsonNode *root)
{
  g_autoptr (JsonGenerator) generator = json_generator_new ();
  GString *text = g_string_new (NULL);

  print_spread (text, generator, json_node_get_object (root), 0);
  g_string_append_c (text, '\n');
  return g_string_free_to_bytes (text);
}
