#include "lw-panda-stream.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

#define MAX_KEYS 4
#define MAX_MAP_ENTRIES 4096

/* Qt's numbers for the types of variants. */
enum {
  TYPE_BOOL = 1,
  TYPE_INT,
  TYPE_UINT,
  TYPE_LONG,
  TYPE_ULONG,
  TYPE_DOUBLE,
  TYPE_STRING = 10,
  TYPE_STRING_LIST,
  TYPE_BYTES,
  TYPE_BITS,
  TYPE_POINT = 26,
  TYPE_FLOAT = 38,
  TYPE_KEYS_QT5 = 75,
  TYPE_KEYS_QT6 = 4107,
};

void
lw_panda_stream_clear (LwPandaStream *self)
{
  g_clear_pointer (&self->fault, g_free);
}

void
lw_panda_stream_fail (LwPandaStream *self, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  if (!self->fault)
    self->fault = g_strdup_vprintf (format, arguments);
  va_end (arguments);
}

bool
lw_panda_stream_has_more (const LwPandaStream *self)
{
  return !self->fault && self->offset < g_bytes_get_size (self->bytes);
}

static bool
advance (LwPandaStream *self, guint64 size)
{
  if (size > g_bytes_get_size (self->bytes) - self->offset)
    lw_panda_stream_fail (self, _ ("It is cut short"));
  if (!self->fault)
    self->offset += size;
  return !self->fault;
}

void
lw_panda_skip (LwPandaStream *self, guint64 size)
{
  advance (self, size);
}

guint64
lw_panda_read_integer (LwPandaStream *self, guint size)
{
  const guint8 *data = g_bytes_get_data (self->bytes, NULL);
  guint64 number = 0;

  for (guint i = advance (self, size) ? size : 0; i > 0; i--)
    number = number << 8 | data[self->offset - i];
  return number;
}

guint
lw_panda_read_count (LwPandaStream *self, guint size, guint limit)
{
  guint64 count = lw_panda_read_integer (self, size);

  if (count > limit)
    lw_panda_stream_fail (self, _ ("It is damaged: a list is longer than the format allows"));
  return self->fault ? 0 : count;
}

double
lw_panda_read_real (LwPandaStream *self)
{
  guint64 bits = lw_panda_read_integer (self, sizeof bits);
  double real;

  memcpy (&real, &bits, sizeof real);
  return isfinite (real) ? real : 0;
}

static GBytes *
take_bytes (LwPandaStream *self, guint64 size)
{
  return size > 0 && advance (self, size) ? g_bytes_new_from_bytes (self->bytes, self->offset - size, size)
                                          : g_bytes_new_static ("", 0);
}

GBytes *
lw_panda_read_bytes (LwPandaStream *self)
{
  guint64 size = lw_panda_read_integer (self, 4);

  return take_bytes (self, size == G_MAXUINT32 ? 0 : size);
}

char *
lw_panda_read_string (LwPandaStream *self)
{
  g_autoptr (GBytes) bytes = lw_panda_read_bytes (self);
  gsize n_units = g_bytes_get_size (bytes) / 2;
  g_autofree gunichar2 *units = g_new0 (gunichar2, n_units + 1);

  memcpy (units, g_bytes_get_data (bytes, NULL), 2 * n_units);
  for (gsize i = 0; i < n_units; i++)
    units[i] = GUINT16_FROM_BE (units[i]);

  char *text = g_utf16_to_utf8 (units, -1, NULL, NULL, NULL);
  return text ? text : g_strdup ("\uFFFD");
}

guint32
lw_panda_read_keys (LwPandaStream *self)
{
  guint n_keys = lw_panda_read_count (self, 4, MAX_KEYS);
  guint32 first = n_keys > 0 ? lw_panda_read_integer (self, 4) : 0;

  lw_panda_skip (self, n_keys > 0 ? 4 * (n_keys - 1) : 0);
  return first;
}

static void
skip_other_value (LwPandaStream *self, guint32 type)
{
  /* Characters, dates, times, rectangles, sizes and points of integers. */
  static const guint8 sizes[] = {
    [7] = 2, [14] = 8, [15] = 4, [19] = 16, [20] = 32, [21] = 8, [22] = 16, [25] = 8
  };

  if (type == TYPE_STRING_LIST)
    for (guint left = lw_panda_read_count (self, 4, G_MAXUINT32); left > 0 && !self->fault; left--)
      g_bytes_unref (lw_panda_read_bytes (self));
  else if (type < G_N_ELEMENTS (sizes) && sizes[type] > 0)
    lw_panda_skip (self, sizes[type]);
  else
    lw_panda_stream_fail (self, _ ("It is damaged: a value has the unknown type %u"), type);
}

static LwPandaValue *
read_value (LwPandaStream *self)
{
  LwPandaValue *value = g_new0 (LwPandaValue, 1);
  guint32 type = lw_panda_read_integer (self, 4);

  lw_panda_skip (self, 1);
  switch (type) {
  case TYPE_BOOL ... TYPE_ULONG:
    value->integer = lw_panda_read_integer (self, type == TYPE_BOOL ? 1 : type <= TYPE_UINT ? 4 : 8);
    if (type == TYPE_INT)
      value->integer = (gint32)value->integer;
    value->real = (double)(gint64)value->integer;
    break;
  case TYPE_DOUBLE:
  case TYPE_FLOAT:
  case TYPE_POINT:
    value->real = lw_panda_read_real (self);
    value->second_real = type == TYPE_POINT ? lw_panda_read_real (self) : 0;
    value->integer = (gint64)CLAMP (value->real, -0x1p62, 0x1p62);
    break;
  case TYPE_STRING:
    value->text = lw_panda_read_string (self);
    break;
  case TYPE_BYTES:
    value->bytes = lw_panda_read_bytes (self);
    break;
  case TYPE_BITS:
    value->bytes = take_bytes (self, (lw_panda_read_integer (self, 4) + 7) / 8);
    break;
  case TYPE_KEYS_QT5:
  case TYPE_KEYS_QT6:
    value->integer = lw_panda_read_keys (self);
    break;
  default:
    skip_other_value (self, type);
  }
  return value;
}

static void
free_value (gpointer data)
{
  LwPandaValue *value = data;

  g_clear_pointer (&value->bytes, g_bytes_unref);
  g_free (value->text);
  g_free (value);
}

GHashTable *
lw_panda_read_map (LwPandaStream *self)
{
  GHashTable *map = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_value);

  for (guint left = lw_panda_read_count (self, 4, MAX_MAP_ENTRIES); left > 0 && !self->fault; left--) {
    char *key = lw_panda_read_string (self);
    g_hash_table_insert (map, key, read_value (self));
  }
  return map;
}

static const LwPandaValue *
find_value (GHashTable *map, const char *key)
{
  static const LwPandaValue absent;
  const LwPandaValue *value = g_hash_table_lookup (map, key);

  return value ? value : &absent;
}

double
lw_panda_map_get_real (GHashTable *map, const char *key, double fallback)
{
  return g_hash_table_contains (map, key) ? find_value (map, key)->real : fallback;
}

guint64
lw_panda_map_get_integer (GHashTable *map, const char *key)
{
  return find_value (map, key)->integer;
}

const char *
lw_panda_map_get_text (GHashTable *map, const char *key)
{
  return find_value (map, key)->text;
}

GBytes *
lw_panda_map_get_bytes (GHashTable *map, const char *key)
{
  return find_value (map, key)->bytes;
}
