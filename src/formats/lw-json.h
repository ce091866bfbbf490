/* json-glib, made safe for input of any shape. Every getter takes NULL, or a node of the wrong type, and
 * gives its fallback. */
#pragma once

#include <json-glib/json-glib.h>
#include <stdbool.h>

JsonNode *lw_json_parse (const char *text, gsize length, GError **error);

JsonNode *lw_json_get (JsonNode *object, const char *key);
JsonNode *lw_json_get_element (JsonNode *array, guint index);
guint lw_json_get_length (JsonNode *array);
bool lw_json_is_array (JsonNode *node);
bool lw_json_is_object (JsonNode *node);

const char *lw_json_as_text (JsonNode *node, const char *fallback);
gint64 lw_json_as_integer (JsonNode *node, gint64 fallback);
/* Always finite, unless @fallback is not. */
double lw_json_as_number (JsonNode *node, double fallback);
bool lw_json_as_flag (JsonNode *node, bool fallback);

#define lw_json_get_text(object, key, fallback) lw_json_as_text (lw_json_get ((object), (key)), (fallback))
#define lw_json_get_integer(object, key, fallback)                                                           \
  lw_json_as_integer (lw_json_get ((object), (key)), (fallback))
#define lw_json_get_number(object, key, fallback)                                                            \
  lw_json_as_number (lw_json_get ((object), (key)), (fallback))
#define lw_json_get_flag(object, key, fallback) lw_json_as_flag (lw_json_get ((object), (key)), (fallback))

/* Each adds one member to the object being built. */
void lw_json_add_text (JsonBuilder *builder, const char *key, const char *text);
void lw_json_add_integer (JsonBuilder *builder, const char *key, gint64 number);
void lw_json_add_flag (JsonBuilder *builder, const char *key, bool flag);
void lw_json_begin_array (JsonBuilder *builder, const char *key);
void lw_json_begin_object (JsonBuilder *builder, const char *key);
