#include "lw-file.h"

#include "lw-failure.h"
#include "lw-limits.h"
#include "lw-replacement.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define BLOCK_SIZE (1 << 16)
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

bool
lw_file_fail_too_large (GError **error)
{
  return lw_fail (error, LW_FAILURE_LIMIT, _ ("It is too large: the limit is %d MB"), LW_MAX_FILE_MEGABYTES);
}

bool
lw_file_check_chip_count (gsize n_chips, GError **error)
{
  return n_chips <= LW_MAX_CHIPS ||
         lw_fail (error, LW_FAILURE_LIMIT, _ ("It is too large: the limit is %d chips"), LW_MAX_CHIPS);
}

bool
lw_file_has_extension (const char *name, const char *extensions)
{
  g_auto (GStrv) list = g_strsplit (extensions, " ", -1);
  const char *dot = strrchr (name, '.');

  for (guint i = 0; dot && list[i]; i++)
    if (g_ascii_strcasecmp (dot, list[i]) == 0)
      return true;
  return false;
}

bool
lw_file_starts_with (GBytes *contents, const char *pattern)
{
  g_autoptr (GRegex) regex = g_regex_new (pattern, G_REGEX_RAW | G_REGEX_ANCHORED, 0, NULL);
  gsize length;
  const char *text = lw_file_peek_text (contents, &length);

  return g_regex_match_full (regex, text, (gssize)MIN (length, BLOCK_SIZE), 0, 0, NULL, NULL);
}

const char *
lw_file_peek_text (GBytes *contents, gsize *length)
{
  const char *text = g_bytes_get_data (contents, length);
  gsize mark = strlen (BYTE_ORDER_MARK);
  gsize skipped = *length >= mark && memcmp (text, BYTE_ORDER_MARK, mark) == 0 ? mark : 0;

  *length -= skipped;
  return text ? text + skipped : "";
}

char *
lw_file_dup_text (GBytes *contents)
{
  gsize length;
  const char *text = lw_file_peek_text (contents, &length);

  return g_utf8_make_valid (text, (gssize)length);
}

void
lw_file_prefix_error (GFile *file, GError **error)
{
  g_autofree char *name = g_file_get_parse_name (file);

  g_prefix_error (error, "%s: ", name);
}

/* For GLib's messages, which repeat the path before the cause. */
static void
keep_only_cause (GError **error)
{
  const char *colon = error && *error ? g_strrstr ((*error)->message, ": ") : NULL;

  if (colon)
    memmove ((*error)->message, colon + 2, strlen (colon + 2) + 1);
}

GBytes *
lw_file_read (GFile *file, GCancellable *cancellable, GError **error)
{
  g_autoptr (GFileInputStream) stream = g_file_read (file, cancellable, error);

  if (!stream) {
    keep_only_cause (error);
    return NULL;
  }

  g_autoptr (GFileInfo) info =
      g_file_input_stream_query_info (stream, G_FILE_ATTRIBUTE_STANDARD_SIZE, cancellable, NULL);
  g_autoptr (GByteArray) contents = g_byte_array_new ();
  guint64 size = info ? g_file_info_get_attribute_uint64 (info, G_FILE_ATTRIBUTE_STANDARD_SIZE) : 0;

  /* Pipes and devices have no size, so the limit is also applied on the way. */
  while (MAX (size, contents->len) <= LW_MAX_FILE_BYTES) {
    guint length = contents->len;

    g_byte_array_set_size (contents, length + BLOCK_SIZE);
    gssize n_read = g_input_stream_read (G_INPUT_STREAM (stream), contents->data + length, BLOCK_SIZE,
                                         cancellable, error);
    if (n_read < 0)
      return NULL;
    g_byte_array_set_size (contents, length + n_read);
    if (n_read == 0)
      return g_byte_array_free_to_bytes (g_steal_pointer (&contents));
  }
  lw_file_fail_too_large (error);
  return NULL;
}

bool
lw_file_write (GFile *file, GBytes *contents, GError **error)
{
  gsize size;
  const char *data = g_bytes_get_data (contents, &size);

  if (!g_file_is_native (file))
    return g_file_replace_contents (file, data ? data : "", size, NULL, FALSE, G_FILE_CREATE_NONE, NULL, NULL,
                                    error);

  g_autoptr (LwReplacement) replacement = lw_replacement_new (g_file_peek_path (file), error);
  return replacement && lw_replacement_write (replacement, data, size, error) &&
         lw_replacement_finish (replacement, error);
}
