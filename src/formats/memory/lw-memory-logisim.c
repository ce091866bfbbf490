/* Logisim's "v2.0 raw" and "v3.0 hex" images. */
#include "lw-memory-private.h"

typedef struct {
  LwMemoryReader *reader;
  bool has_bytes;
  bool is_addressed;
  bool is_little_endian;
  guint64 address; /* In words or bytes */
} Image;

static bool
read_header (Image *self, char *line, GError **error)
{
  g_auto (GStrv) words = g_strsplit_set (line, LW_MEMORY_SPACES, -1);

  self->has_bytes = g_strv_contains ((const char *const *)words, "bytes");
  self->is_addressed = g_strv_contains ((const char *const *)words, "addressed");
  self->is_little_endian = g_strv_contains ((const char *const *)words, "little-endian");
  return g_str_has_prefix (line, "v2.0 raw") || g_str_has_prefix (line, "v3.0 hex") ||
         lw_fail (error, LW_FAILURE_INVALID, _ ("Only “v2.0 raw” and “v3.0 hex” Logisim images can be read"));
}

/* The bytes form one stream of bits, which is cut into words wherever those end. */
static bool
put_byte (Image *self, guint byte, GError **error)
{
  LwMemoryReader *reader = self->reader;

  for (guint i = 0; i < 8; i++) {
    guint64 position = MIN (self->address, G_MAXUINT32) * 8 + i;
    guint64 address = position / reader->width;
    guint bit =
        self->is_little_endian ? position % reader->width : reader->width - 1 - position % reader->width;
    guint64 level = byte >> (self->is_little_endian ? i : 7 - i) & 1;
    guint64 word = address < reader->words->len ? g_array_index (reader->words, guint64, address) : 0;

    /* The last byte may be padded. */
    if (i > 0 && address == reader->n_words)
      break;
    if (!lw_memory_reader_put (reader, address, 1, (word & ~(UINT64_C (1) << bit)) | level << bit, error))
      return false;
  }
  self->address++;
  return true;
}

static bool
read_bytes (Image *self, const char *token, GError **error)
{
  for (const char *pair = token + (g_str_has_prefix (token, "0x") ? 2 : 0); *pair; pair += 2) {
    if (!g_ascii_isxdigit (pair[0]) || !g_ascii_isxdigit (pair[1]))
      return lw_fail (error, LW_FAILURE_INVALID, _ ("“%.40s” is not pairs of hex digits"), token);
    if (!put_byte (self, g_ascii_xdigit_value (pair[0]) * 16 + g_ascii_xdigit_value (pair[1]), error))
      return false;
  }
  return true;
}

static bool
read_words (Image *self, char *token, GError **error)
{
  guint64 count;
  guint64 word;

  if (!lw_memory_take_count (&token, &count, error) || !lw_memory_parse_hex (token, &word, error))
    return false;
  self->address += count;
  return lw_memory_reader_put (self->reader, self->address - count, count, word, error);
}

/* Takes the address off @line, and whatever follows two spaces. */
static bool
take_address (Image *self, char **line, GError **error)
{
  char *address = strsep (line, ":");

  if (!*line)
    return lw_fail (error, LW_FAILURE_INVALID, _ ("The line does not start with an address and a colon"));

  char *gap = strstr (g_strchug (*line), "  ");
  if (gap)
    *gap = '\0';
  return lw_memory_parse_hex (g_strstrip (address), &self->address, error);
}

bool
lw_memory_read_logisim (LwMemoryReader *reader, GError **error)
{
  Image image = { reader };

  if (!read_header (&image, lw_memory_reader_next_line (reader), error))
    return false;
  for (char *line; (line = lw_memory_reader_next_line (reader));) {
    line[strcspn (line, "#")] = '\0';
    if (*g_strstrip (line) && image.is_addressed && !take_address (&image, &line, error))
      return false;
    for (char *token; (token = strsep (&line, LW_MEMORY_SPACES));)
      if (*token &&
          !(image.has_bytes ? read_bytes (&image, token, error) : read_words (&image, token, error)))
        return false;
  }
  return true;
}
