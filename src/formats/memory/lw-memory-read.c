#include "lw-memory-private.h"

#include "lw-file.h"

char *
lw_memory_reader_next_line (LwMemoryReader *self)
{
  if (!self->rest || !*self->rest)
    return NULL;
  self->line++;
  return strsep (&self->rest, "\n");
}

bool
lw_memory_reader_put (LwMemoryReader *self, guint64 address, guint64 count, guint64 word, GError **error)
{
  if (address >= self->n_words || count > self->n_words - address)
    return lw_fail (error, LW_FAILURE_LIMIT, _ ("It goes past the memory’s last address, 0x%X"),
                    (guint)self->n_words - 1);

  if (address + count > self->words->len)
    g_array_set_size (self->words, address + count);
  for (guint64 i = address; i < address + count; i++)
    g_array_index (self->words, guint64, i) = word & lw_width_mask (self->width);
  return true;
}

bool
lw_memory_reader_put_byte (LwMemoryReader *self, guint64 byte_address, guint8 byte, GError **error)
{
  guint size = (self->width + 7) / 8;
  guint64 address = byte_address / size;
  guint shift = byte_address % size * 8;
  guint64 word = address < self->words->len ? g_array_index (self->words, guint64, address) : 0;

  return lw_memory_reader_put (self, address, 1, (word & ~(UINT64_C (255) << shift)) | (guint64)byte << shift,
                               error);
}

bool
lw_memory_parse_hex (const char *token, guint64 *number, GError **error)
{
  const char *digits = g_ascii_strncasecmp (token, "0x", 2) == 0 ? token + 2 : token;

  return g_ascii_string_to_unsigned (digits, 16, 0, G_MAXUINT64, number, NULL) ||
         lw_fail (error, LW_FAILURE_INVALID, _ ("“%.40s” is not a hexadecimal number of up to 64 bits"),
                  token);
}

bool
lw_memory_take_count (char **token, guint64 *count, GError **error)
{
  *count = 1;
  if (!strchr (*token, '*'))
    return true;

  const char *digits = strsep (token, "*");
  return g_ascii_string_to_unsigned (digits, 10, 1, G_MAXUINT64, count, NULL) ||
         lw_fail (error, LW_FAILURE_INVALID, _ ("“%.40s” is not a number of copies"), digits);
}

static bool
is_raw (const guint8 *data, gsize size, const char *file_name)
{
  static const char *const text_extensions[] = { ".hex", ".ihex", ".ihx", ".mem", ".txt" };

  if (lw_file_has_extension (file_name, ".bin") || lw_file_has_extension (file_name, ".raw"))
    return true;
  for (guint i = 0; i < G_N_ELEMENTS (text_extensions); i++)
    if (lw_file_has_extension (file_name, text_extensions[i]))
      return false;
  for (gsize i = 0; i < size; i++)
    if (g_ascii_iscntrl (data[i]) && !g_ascii_isspace (data[i]))
      return true;
  return !g_utf8_validate_len ((const char *)data, size, NULL);
}

static bool
read_words (LwMemoryReader *reader, GBytes *contents, const char *file_name, GError **error)
{
  gsize size;
  const guint8 *data = g_bytes_get_data (contents, &size);

  if (size == 0)
    return true;

  g_autofree char *text = lw_file_dup_text (contents);
  reader->rest = text;
  if (g_str_has_prefix (reader->rest, "v2.0 ") || g_str_has_prefix (reader->rest, "v3.0 "))
    return lw_memory_read_logisim (reader, error);
  if (!is_raw (data, size, file_name))
    return reader->rest[strspn (reader->rest, LW_MEMORY_SPACES "\n")] == ':'
               ? lw_memory_read_intel (reader, error)
               : lw_memory_read_text (reader, error);

  for (gsize i = 0; i < size; i++)
    if (!lw_memory_reader_put_byte (reader, i, data[i], error))
      return false;
  return true;
}

LwMemoryImage *
lw_memory_image_read (GBytes *contents, const char *file_name, guint address_width, guint width,
                      GError **error)
{
  g_return_val_if_fail (address_width <= LW_MAX_ADDRESS_WIDTH && width >= 1 && width <= LW_MAX_WIDTH, NULL);

  g_autoptr (GArray) words = g_array_new (FALSE, TRUE, sizeof (guint64));
  LwMemoryReader reader = { width, UINT64_C (1) << address_width, words };
  g_autoptr (GError) cause = NULL;

  if (!read_words (&reader, contents, file_name, &cause)) {
    g_autofree char *place =
        reader.line > 0 ? g_strdup_printf (_ ("%s, line %u"), file_name, reader.line) : g_strdup (file_name);
    g_autofree char *message = g_strdup_printf ("%s: %s", place, cause->message);
    g_autofree char *valid = g_utf8_make_valid (message, -1);

    g_set_error_literal (error, cause->domain, cause->code, valid);
    return NULL;
  }

  LwMemoryImage *image = lw_memory_image_new ();
  for (guint address = 0; address < words->len; address++)
    lw_memory_image_append (image, address, 1, g_array_index (words, guint64, address));
  return image;
}
