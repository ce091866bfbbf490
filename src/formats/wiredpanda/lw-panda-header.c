/* What comes before a file's body: its version and, in newer ones, the compression. */
#include "lw-panda-file.h"

#include "lw-failure.h"
#include "lw-file.h"
#include "lw-panda-stream.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define MAGIC "WPCF"
#define OLD_MAGIC "wiredpanda "
#define MAX_OLD_HEADER 128
#define MAX_VERSION_PARTS 8

static bool
has_magic (GBytes *contents)
{
  return g_bytes_get_size (contents) >= 4 && memcmp (g_bytes_get_data (contents, NULL), MAGIC, 4) == 0;
}

/* The version as dotted numbers, or NULL if this is no header. */
static char *
read_version (LwPandaStream *stream)
{
  if (has_magic (stream->bytes)) {
    GString *text = g_string_new (NULL);

    lw_panda_skip (stream, 4);
    for (guint left = lw_panda_read_count (stream, 4, MAX_VERSION_PARTS); left > 0; left--)
      g_string_append_printf (text, "%u%s", (guint)lw_panda_read_integer (stream, 4), left > 1 ? "." : "");
    return g_string_free (text, FALSE);
  }

  if (lw_panda_read_integer (stream, 4) > MAX_OLD_HEADER)
    return NULL;
  stream->offset = 0;

  g_autofree char *header = lw_panda_read_string (stream);
  if (g_ascii_strncasecmp (header, OLD_MAGIC, strlen (OLD_MAGIC)) != 0)
    return NULL;
  return g_strdup (g_str_equal (header + strlen (OLD_MAGIC), "4.01") ? "4.0.1" : header + strlen (OLD_MAGIC));
}

bool
lw_panda_is_file (GBytes *contents)
{
  g_auto (LwPandaStream) stream = { contents };
  g_autofree char *version = read_version (&stream);

  return version != NULL;
}

static GBytes *
inflate (LwPandaStream *stream, gsize *budget, GError **error)
{
  gsize size = lw_panda_read_integer (stream, 4);

  if (size > *budget) {
    lw_file_fail_too_large (error);
    return NULL;
  }

  g_autoptr (GZlibDecompressor) zlib = g_zlib_decompressor_new (G_ZLIB_COMPRESSOR_FORMAT_ZLIB);
  g_autofree char *body = g_malloc (size + 1);
  const char *data = g_bytes_get_data (stream->bytes, NULL);
  gsize n_read = 0;
  gsize n_written = 0;

  /* There is room for what the header states and no more, whatever the stream holds. */
  if (g_converter_convert (G_CONVERTER (zlib), data + stream->offset,
                           g_bytes_get_size (stream->bytes) - stream->offset, body, size + 1,
                           G_CONVERTER_INPUT_AT_END, &n_read, &n_written, NULL) != G_CONVERTER_FINISHED ||
      n_written != size) {
    g_set_error_literal (error, LW_FAILURE, LW_FAILURE_INVALID,
                         n_written > size ? _ ("It is damaged: it inflates to more than its header states")
                                          : _ ("It is cut short or damaged: it cannot be inflated"));
    return NULL;
  }
  *budget -= size;
  return g_bytes_new_take (g_steal_pointer (&body), size);
}

static bool
check_header (const LwPandaStream *stream, const char *text, guint version, GError **error)
{
  if (!text)
    return lw_fail (error, LW_FAILURE_INVALID, _ ("It is not a wiRedPanda circuit"));
  if (stream->fault)
    return lw_fail (error, LW_FAILURE_INVALID, "%s", stream->fault);
  if (version < LW_IMPORT_VERSION (1, 7, 0))
    return lw_fail (error, LW_FAILURE_INVALID,
                    _ ("Its version, %s, is older than 1.7. Save it again with a newer wiRedPanda"), text);
  if (version > LW_IMPORT_VERSION (101, 0, 0) ||
      (version >= LW_IMPORT_VERSION (5, 2, 0) && version < LW_IMPORT_VERSION (100, 0, 0)))
    return lw_fail (error, LW_FAILURE_INVALID,
                    _ ("Its version, %s, is unknown. Latchwork reads the files of wiRedPanda 1.7 to 5.2"),
                    text);
  return true;
}

GBytes *
lw_panda_unwrap (GBytes *contents, guint *version, gsize *budget, GError **error)
{
  g_auto (LwPandaStream) stream = { contents };
  g_autofree char *text = read_version (&stream);

  *version = text ? lw_import_parse_version (text) : 0;
  if (!check_header (&stream, text, *version, error))
    return NULL;
  if (*version >= LW_IMPORT_VERSION (100, 0, 0))
    return inflate (&stream, budget, error);
  return g_bytes_new_from_bytes (contents, stream.offset, g_bytes_get_size (contents) - stream.offset);
}
