#include "lw-memory-private.h"

static bool
read_raw (LwMemoryReader *reader, GBytes *contents, GError **error)
{
  gsize size;
  const guint8 *data = g_bytes_get_data (contents, &size);

  for (gsize i = 0; i < size; i++)
    if (!lw_memory_reader_put_byte (reader, i, data[i], error))
      return false;
  return true;
}

static bool
read_words (LwMemoryReader *reader, GBytes *contents, GError **error)
{
  g_autofree char *text = NULL;

  if (!lw_memory_sniff (reader, contents, &text, error))
    return false;
  switch (reader->report.format) {
  case LW_MEMORY_RAW:
    return read_raw (reader, contents, error);
  case LW_MEMORY_INTEL:
  case LW_MEMORY_INTEL_WORDS:
    return lw_memory_read_intel (reader, lw_span (text), error);
  case LW_MEMORY_LOGISIM:
    return lw_memory_read_logisim (reader, lw_span (text), error);
  default:
    return lw_memory_read_text (reader, text, error);
  }
}

/* A failed assembly leaves a file with no words, which must not wipe the program. */
static bool
check_has_words (LwMemoryReader *reader, GError **error)
{
  reader->line = 0;
  return reader->words->len > 0 || lw_fail (error, LW_FAILURE_INVALID, _ ("It has no words"));
}

LwMemoryImage *
lw_memory_image_read (GBytes *contents, const char *file_name, LwMemorySize size, LwMemoryChoices choices,
                      LwMemoryReport *report, GError **error)
{
  g_return_val_if_fail (
      size.address_width <= LW_MAX_ADDRESS_WIDTH && size.width >= 1 && size.width <= LW_MAX_WIDTH, NULL);

  g_autoptr (GArray) words = g_array_new (FALSE, TRUE, sizeof (guint64));
  g_autoptr (GArray) given = g_array_new (FALSE, TRUE, sizeof (guint8));
  LwMemoryReader reader = { file_name, size.width,     UINT64_C (1) << size.address_width,
                            choices,   .words = words, .given = given };
  g_autoptr (GError) cause = NULL;
  bool valid = read_words (&reader, contents, &cause) && check_has_words (&reader, &cause);

  if (report)
    *report = reader.report;
  if (!valid) {
    g_autofree char *place =
        reader.line > 0 ? g_strdup_printf (_ ("%s, line %u"), file_name, reader.line) : g_strdup (file_name);
    g_autofree char *message = g_strdup_printf ("%s: %s", place, cause->message);
    g_autofree char *shown = g_utf8_make_valid (message, -1);

    g_set_error_literal (error, cause->domain, cause->code, shown);
    return NULL;
  }

  LwMemoryImage *image = lw_memory_image_new ();
  for (guint address = reader.report.start; address < words->len; address++)
    lw_memory_image_append (image, address, 1, g_array_index (words, guint64, address));
  return image;
}
