#include "lw-panda-writer.h"

#include <stdlib.h>
#include <string.h>

enum {
  TYPE_INT = 2,
  TYPE_ULONG = 5,
  TYPE_DOUBLE,
  TYPE_STRING = 10,
  TYPE_BYTES = 12,
  TYPE_BITS,
  TYPE_POINT = 26
};
enum { BUTTON = 1, SWITCH, LED, CLOCK = 9, IC = 22, NODE };

typedef struct {
  GByteArray *out;
  double version;
  GArray *n_inputs; /* guint, by element */
} Writer;

static guint
parse (const char *text)
{
  return g_ascii_strtoull (text, NULL, 0);
}

static void
put_integer (GByteArray *out, guint64 number, guint size)
{
  guint64 big = GUINT64_TO_BE (number);

  g_byte_array_append (out, (guint8 *)&big + 8 - size, size);
}

static void
put_real (GByteArray *out, double real)
{
  guint64 bits;

  memcpy (&bits, &real, sizeof bits);
  put_integer (out, bits, 8);
}

static void
put_string (GByteArray *out, const char *text)
{
  glong length;
  g_autofree gunichar2 *units = g_utf8_to_utf16 (text, -1, NULL, &length, NULL);

  put_integer (out, 2 * length, 4);
  for (glong i = 0; i < length; i++)
    put_integer (out, units[i], 2);
}

static void
put_key (GByteArray *out, const char *key, guint type)
{
  put_string (out, key);
  put_integer (out, type << 8, 5);
}

static guint64
get_port_key (guint element, guint index)
{
  return (guint64)(element + 1) << 16 | index;
}

static void
put_ports (Writer *self, guint first, guint count)
{
  put_integer (self->out, count, self->version < 4.1 ? 8 : 4);
  for (guint i = 0; i < count; i++) {
    if (self->version >= 4.1)
      put_integer (self->out, self->version < 101, 4);
    if (self->version >= 4.1 && self->version < 101)
      put_key (self->out, self->version < 4.4 ? "ptr" : "serialId", TYPE_ULONG);
    if (self->version < 101)
      put_integer (self->out, get_port_key (self->n_inputs->len, first + i), 8);
    if (self->version < 4.1)
      put_integer (self->out, 0, 8);
  }
}

static void
put_tail_entry (GByteArray *out, const char *key, const char *value)
{
  if (g_str_equal (key, "key")) {
    put_key (out, key, TYPE_BITS);
    put_integer (out, 8, 4);
    put_integer (out, parse (value), 1);
  } else if (g_ascii_isdigit (*value)) {
    put_key (out, key, TYPE_DOUBLE);
    put_real (out, g_ascii_strtod (value, NULL));
  } else {
    put_key (out, key, TYPE_STRING);
    put_string (out, value);
  }
}

static void
put_tail (Writer *self, guint type, GStrv pairs)
{
  static const guint8 with_tails[] = { 1, 2, 3, 9, 14, 21, 22, 23, 26, 27, 30, 31, 33 };
  const char *value = pairs[0] ? strchr (pairs[0], '=') + 1 : "";

  if (self->version < 4.1) {
    if (type == SWITCH)
      put_integer (self->out, parse (value), 1);
    if (type == LED || type == IC)
      put_string (self->out, value);
    if (type <= SWITCH && self->version >= 3.1)
      put_integer (self->out, 0, 1);
  } else if (memchr (with_tails, (int)type, sizeof with_tails) && (type != NODE || self->version >= 4.4)) {
    put_integer (self->out, g_strv_length (pairs), 4);
    for (guint i = 0; pairs[i]; i++) {
      g_auto (GStrv) pair = g_strsplit (pairs[i], "=", 2);
      put_tail_entry (self->out, pair[0], pair[1]);
    }
  }
}

static void
put_element (Writer *self, GStrv words)
{
  const char *label = strchr (words[0], '=') ? strchr (words[0], '=') + 1 : "";
  guint type = parse (words[0]);
  bool has_counts = words[3] && !strchr (words[3], '=');
  guint n_inputs = has_counts ? parse (words[3]) : type == LED || type == NODE;
  guint n_outputs = has_counts ? parse (words[4]) : type != LED;
  GByteArray *out = self->out;

  put_integer (out, 65539, 4);
  put_integer (out, type, 8);
  if (self->version >= 4.1) {
    put_integer (out, 3, 4);
    put_key (out, "id", TYPE_INT);
    put_integer (out, self->n_inputs->len + 1, 4);
    put_key (out, "label", TYPE_STRING);
    put_string (out, label);
    put_key (out, "pos", TYPE_POINT);
  }
  put_real (out, g_ascii_strtod (words[1], NULL));
  put_real (out, g_ascii_strtod (words[2], NULL));
  if (self->version < 4.1) {
    put_real (out, type <= SWITCH ? -90 : 90);
    put_string (out, label);
    /* Four numbers that nobody reads, and no shortcut. */
    for (guint i = 0; i < 9; i++)
      put_integer (out, 0, 4);
  }
  put_ports (self, 0, n_inputs);
  put_ports (self, n_inputs, n_outputs);
  put_integer (out, 0, self->version >= 4.1 ? 4 : self->version >= 2.7 ? 8 : 0);
  put_tail (self, type, words + (has_counts ? 5 : 3));
  g_array_append_val (self->n_inputs, n_inputs);
}

static void
put_wire (Writer *self, const char *text)
{
  g_auto (GStrv) numbers = g_strsplit_set (text, ".>", 4);
  guint from = parse (numbers[0]);
  guint64 keys[] = { get_port_key (from, g_array_index (self->n_inputs, guint, from) + parse (numbers[1])),
                     get_port_key (parse (numbers[2]), parse (numbers[3])) };

  put_integer (self->out, 65538, 4);
  if (self->version >= 4.7)
    put_integer (self->out, 2, 4);
  for (guint i = 0; i < 2; i++) {
    if (self->version >= 4.7)
      put_key (self->out, i == 0 ? "startPortId" : "endPortId", TYPE_ULONG);
    put_integer (self->out, keys[i], 8);
  }
}

static void
put_metadata (GByteArray *out, GBytes *embedded)
{
  put_integer (out, embedded != NULL, 4);
  if (!embedded)
    return;
  put_key (out, "embeddedICs", TYPE_BYTES);
  put_integer (out, 3 * sizeof (guint32) + 2 * strlen ("inner") + g_bytes_get_size (embedded), 4);
  put_integer (out, 1, 4);
  put_string (out, "inner");
  put_integer (out, g_bytes_get_size (embedded), 4);
  g_byte_array_append (out, g_bytes_get_data (embedded, NULL), g_bytes_get_size (embedded));
}

GBytes *
lw_panda_wrap (GBytes *body, const char *version)
{
  g_auto (GStrv) parts = g_strsplit (version, ".", -1);
  g_autofree char *old_header = g_strconcat ("WiredPanda ", version, NULL);
  GByteArray *out = g_byte_array_new ();
  gsize size;
  const guint8 *data = g_bytes_get_data (body, &size);

  if (g_ascii_strtod (version, NULL) < 4.2) {
    put_string (out, old_header);
  } else {
    g_byte_array_append (out, (const guint8 *)"WPCF", 4);
    put_integer (out, g_strv_length (parts), 4);
    for (guint i = 0; parts[i]; i++)
      put_integer (out, parse (parts[i]), 4);
  }
  if (parse (version) < 100)
    return g_byte_array_free_to_bytes (g_byte_array_append (out, data, size));

  g_autoptr (GZlibCompressor) zlib = g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_ZLIB, 1);
  gsize room = size + size / 100 + 1024;
  g_autofree guint8 *packed = g_malloc (room);
  gsize n_read;
  gsize n_written;

  g_converter_convert (G_CONVERTER (zlib), data, size, packed, room, G_CONVERTER_INPUT_AT_END, &n_read,
                       &n_written, NULL);
  put_integer (out, size, 4);
  return g_byte_array_free_to_bytes (g_byte_array_append (out, packed, n_written));
}

GBytes *
lw_panda_write (const char *version, const char *circuit, GBytes *embedded)
{
  g_autoptr (GArray) n_inputs = g_array_new (FALSE, FALSE, sizeof (guint));
  g_auto (GStrv) statements = g_strsplit (circuit, ";", -1);
  Writer self = { g_byte_array_new (), g_ascii_strtod (version, NULL), n_inputs };

  if (self.version >= 3 && self.version < 4.6)
    put_string (self.out, "");
  for (guint i = 0; self.version < 4.6 && i < 4; i++)
    put_real (self.out, 0);
  if (self.version >= 4.5)
    put_metadata (self.out, embedded);

  for (guint i = 0; statements[i]; i++) {
    g_auto (GStrv) words = g_strsplit (g_strstrip (statements[i]), " ", -1);
    if (strchr (statements[i], '>'))
      put_wire (&self, statements[i]);
    else
      put_element (&self, words);
  }

  g_autoptr (GBytes) body = g_byte_array_free_to_bytes (self.out);
  return lw_panda_wrap (body, version);
}
