/* json-glib's own tree takes from 100 to 500 bytes for a value, which can be two bytes of text. So each value
 * is taken out of that tree as soon as it is parsed, and packed into 16.
 *
 * All values go into one block. The items of containers that are still open wait at its start, and when a
 * container closes they move together to its end. */
#include "lw-json-private.h"

#include "lw-failure.h"
#include "lw-limits.h"

#include <glib/gi18n-lib.h>
#include <json-glib/json-glib.h>
#include <math.h>
#include <string.h>

#define TEXT_CHUNK_SIZE (1 << 16)
#define UNIT_LENGTH 6

typedef struct {
  LwJson root;
  GStringChunk *texts;
  LwJson block[];
} Document;

#define LW_TYPE_JSON_PACKER (lw_json_packer_get_type ())
G_DECLARE_FINAL_TYPE (LwJsonPacker, lw_json_packer, LW, JSON_PACKER, JsonParser)

struct _LwJsonPacker {
  JsonParser parent_instance;
  GStringChunk *texts;
  LwJson *gap_start, *gap_end; /* The free middle of the block */
  LwJson *first_items[LW_MAX_NESTING];
  guint depth;
};

G_DEFINE_FINAL_TYPE (LwJsonPacker, lw_json_packer, JSON_TYPE_PARSER)

static void
push (LwJsonPacker *self, LwJson value)
{
  g_assert (self->gap_start < self->gap_end);
  *self->gap_start++ = value;
}

static LwJson
pack_text (LwJsonPacker *self, const char *text)
{
  return (LwJson){ LW_JSON_TEXT, .text = g_string_chunk_insert (self->texts, text) };
}

/* A number that is not finite becomes null, and so does a string whose escapes spell what is not UTF-8. */
static LwJson
pack_scalar (LwJsonPacker *self, JsonNode *node)
{
  GType type = JSON_NODE_HOLDS_VALUE (node) ? json_node_get_value_type (node) : G_TYPE_NONE;

  if (type == G_TYPE_BOOLEAN)
    return (LwJson){ LW_JSON_FLAG, .integer = json_node_get_boolean (node) };
  if (type == G_TYPE_INT64)
    return (LwJson){ LW_JSON_INTEGER, .integer = json_node_get_int (node) };
  if (type == G_TYPE_DOUBLE && isfinite (json_node_get_double (node)))
    return (LwJson){ LW_JSON_REAL, .real = json_node_get_double (node) };
  if (type == G_TYPE_STRING && g_utf8_validate (json_node_get_string (node), -1, NULL))
    return pack_text (self, json_node_get_string (node));
  return (LwJson){ LW_JSON_NULL };
}

/* A container was pushed when it closed. */
static void
take_node (LwJsonPacker *self, JsonNode *node)
{
  if (!JSON_NODE_HOLDS_ARRAY (node) && !JSON_NODE_HOLDS_OBJECT (node))
    push (self, pack_scalar (self, node));
}

static void
take_element (JsonParser *parser, JsonArray *array, int index)
{
  take_node (LW_JSON_PACKER (parser), json_array_get_element (array, 0));
  json_array_remove_element (array, 0);
}

static void
take_member (JsonParser *parser, JsonObject *object, const char *key)
{
  LwJsonPacker *self = LW_JSON_PACKER (parser);

  take_node (self, json_object_get_member (object, key));
  push (self, pack_text (self, g_utf8_validate (key, -1, NULL) ? key : "\uFFFD"));
  json_object_remove_member (object, key);
}

static void
open_container (JsonParser *parser)
{
  LwJsonPacker *self = LW_JSON_PACKER (parser);

  g_assert (self->depth < LW_MAX_NESTING);
  self->first_items[self->depth++] = self->gap_start;
}

static void
close_container (LwJsonPacker *self, LwJsonKind kind)
{
  LwJson *first = self->first_items[--self->depth];
  guint n_items = self->gap_start - first;

  self->gap_start = first;
  self->gap_end = memmove (self->gap_end - n_items, first, n_items * sizeof (LwJson));
  push (self, (LwJson){ kind, n_items, .items = self->gap_end });
}

static void
close_array (JsonParser *parser, JsonArray *array)
{
  close_container (LW_JSON_PACKER (parser), LW_JSON_ARRAY);
}

static void
close_object (JsonParser *parser, JsonObject *object)
{
  close_container (LW_JSON_PACKER (parser), LW_JSON_OBJECT);
}

static void
lw_json_packer_class_init (LwJsonPackerClass *class)
{
  JsonParserClass *parser_class = JSON_PARSER_CLASS (class);

  parser_class->array_start = open_container;
  parser_class->array_element = take_element;
  parser_class->array_end = close_array;
  parser_class->object_start = open_container;
  parser_class->object_member = take_member;
  parser_class->object_end = close_object;
}

static void
lw_json_packer_init (LwJsonPacker *self)
{
}

/* The UTF-16 unit of the \u escape at @text, or -1. */
static int
read_unit (const char *text, gsize length)
{
  int unit = 0;

  if (length < UNIT_LENGTH || text[0] != '\\' || text[1] != 'u')
    return -1;
  for (guint i = 2; i < UNIT_LENGTH && unit >= 0; i++)
    unit = g_ascii_isxdigit (text[i]) ? unit * 16 + g_ascii_xdigit_value (text[i]) : -1;
  return unit;
}

/* The length of the escape at @text, or 0 if it is half a character. json-glib would take whatever follows
 * for the rest, even the quotation mark that ends the string. */
static gsize
measure_escape (const char *text, gsize length)
{
  int unit = read_unit (text, length);

  if (length < 2 || text[1] != 'u')
    return 2;
  if (unit < 0 || g_unichar_type (unit) != G_UNICODE_SURROGATE)
    return unit < 0 ? 0 : UNIT_LENGTH;
  return read_unit (text + UNIT_LENGTH, length - UNIT_LENGTH) < 0 ? 0 : 2 * UNIT_LENGTH;
}

/* json-glib recurses without a bound, and takes some files that merely stop as complete. It also knows
 * comments and single quotes, which could hide brackets from this count, so those are refused. So is
 * a second document, for which it would silently drop, and leak, the first. */
static bool
check_nesting (const char *text, gsize length, gsize *n_separators, GError **error)
{
  bool in_string = false;
  bool ended = false;
  guint line = 1;
  int depth = 0;

  for (gsize i = 0; i < length; i++) {
    char c = text[i];
    gsize span = in_string && c == '\\' ? measure_escape (text + i, length - i) : 1;

    line += c == '\n';
    *n_separators += !in_string && (c == '{' || c == '[' || c == ',' || c == ':');
    if (c == '"')
      in_string = !in_string;
    else if (in_string && span > 0)
      i += span - 1;
    else if ((c == '{' || c == '[') && ++depth > LW_MAX_NESTING)
      return lw_fail (error, LW_FAILURE_LIMIT, _ ("Its JSON is nested more than %d deep"), LW_MAX_NESTING);
    else if (span == 0 || ((c == '}' || c == ']') && --depth < 0) || c == '/' || c == '#' || c == '\'' ||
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

LwJson *
lw_json_parse (const char *text, gsize length, GError **error)
{
  gsize n_separators = 0;

  if (!check_nesting (text, length, &n_separators, error))
    return NULL;

  /* Every value or key but the root follows a separator, and takes two bytes of text with it. */
  gsize capacity = MIN (n_separators, length / 2) + 1;
  if (capacity > LW_MAX_JSON_VALUES)
    return lw_fail_null (error, LW_FAILURE_LIMIT,
                         _ ("It is too large: the limit is %d million values and keys of JSON"),
                         LW_MAX_JSON_VALUES / 1000000);

  Document *document = g_malloc (sizeof (Document) + capacity * sizeof (LwJson));
  g_autoptr (LwJson) root = &document->root;
  g_autoptr (LwJsonPacker) packer = g_object_new (LW_TYPE_JSON_PACKER, NULL);
  g_autoptr (GError) cause = NULL;

  packer->texts = document->texts = g_string_chunk_new (MIN (length + 1, TEXT_CHUNK_SIZE));
  packer->gap_start = document->block;
  packer->gap_end = document->block + capacity;
  if (length > 0 && !json_parser_load_from_data (JSON_PARSER (packer), text, (gssize)length, &cause)) {
    g_autofree char *message = g_utf8_make_valid (cause->message, -1);
    g_set_error (error, LW_FAILURE, LW_FAILURE_INVALID, _ ("It is not valid JSON: %s"),
                 g_str_has_prefix (message, "<data>:") ? message + sizeof "<data>" : message);
    return NULL;
  }

  JsonNode *node = json_parser_get_root (JSON_PARSER (packer));
  if (!node)
    return lw_fail_null (error, LW_FAILURE_INVALID, _ ("It is empty"));
  *root = packer->gap_start > document->block ? document->block[0] : pack_scalar (packer, node);
  return g_steal_pointer (&root);
}

void
lw_json_free (LwJson *root)
{
  g_string_chunk_free (((Document *)root)->texts);
  g_free (root);
}
