/* Logisim's "v2.0 raw" and "v3.0 hex" images. */
#include "lw-memory-private.h"

#define HEADER                                                                                               \
  "^\\s*(v2\\.0\\s+raw|v3\\.0\\s+hex(\\s+(words|bytes|plain|addressed|(big|little)-endian))*)[\\s,;]*$"

typedef struct {
  LwMemoryReader *reader;
  bool has_bytes;
  bool is_little_endian;
  guint64 address; /* In words or bytes */
} Image;

static bool
read_header (Image *self, LwSpan line, GError **error)
{
  self->has_bytes = lw_memory_matches ("bytes", line);
  self->reader->report.has_addresses = lw_memory_matches ("addressed", line);
  self->is_little_endian = lw_memory_matches ("little", line);
  return lw_memory_matches (HEADER, line) ||
         lw_fail (error, LW_FAILURE_INVALID,
                  _ ("A Logisim image starts with a line of just “v2.0 raw”, or “v3.0 hex” and its options"));
}

/* The bytes form one stream of bits, which is cut into words wherever those end. */
static bool
put_byte (Image *self, guint byte, GError **error)
{
  LwMemoryReader *reader = self->reader;
  guint64 offset = reader->report.has_addresses ? 0 : MIN (reader->choices.first_address, G_MAXUINT32);

  for (guint i = 0; i < 8; i++) {
    guint64 position = MIN (self->address, G_MAXUINT32) * 8 + i;
    guint64 address = position / reader->width;
    guint bit =
        self->is_little_endian ? position % reader->width : reader->width - 1 - position % reader->width;
    guint64 level = byte >> (self->is_little_endian ? i : 7 - i) & 1;
    guint64 word =
        address + offset < reader->words->len ? g_array_index (reader->words, guint64, address + offset) : 0;

    /* The last byte may be padded. */
    if (i > 0 && address + offset == reader->n_words)
      break;
    if (!lw_memory_reader_put (reader, address, 1, (word & ~(UINT64_C (1) << bit)) | level << bit, error))
      return false;
  }
  self->address++;
  return true;
}

static bool
read_bytes (Image *self, LwSpan token, GError **error)
{
  for (const char *pair = token.start + (g_ascii_strncasecmp (token.start, "0x", 2) == 0 ? 2 : 0);
       pair < token.end; pair += 2) {
    if (!g_ascii_isxdigit (pair[0]) || !g_ascii_isxdigit (pair[1]))
      return lw_fail (error, LW_FAILURE_INVALID, _ ("“%.*s” is not pairs of hex digits"),
                      LW_SPAN_SHOWN (token));
    if (!put_byte (self, g_ascii_xdigit_value (pair[0]) * 16 + g_ascii_xdigit_value (pair[1]), error))
      return false;
  }
  return true;
}

static bool
parse_hex (LwSpan token, guint64 *number, GError **error)
{
  LwNumeral numeral;

  return (lw_numeral_scan (&numeral, token) && !numeral.negative &&
          lw_numeral_evaluate (&numeral, 16, number)) ||
         lw_fail (error, LW_FAILURE_INVALID, _ ("“%.*s” is not a hexadecimal number of up to 64 bits"),
                  LW_SPAN_SHOWN (token));
}

static bool
read_words (Image *self, LwSpan token, GError **error)
{
  guint64 count;
  guint64 word;

  if (!lw_memory_take_count (&token, &count, error) || !parse_hex (token, &word, error))
    return false;
  self->address += count;
  return lw_memory_reader_put (self->reader, self->address - count, count, word, error);
}

/* Logisim ignores what follows two spaces, where it puts the same bytes as letters. */
static bool
cut_at_gap (LwSpan *line, GError **error)
{
  LwSpan rest = *line;
  LwSpan first, token;
  guint64 word;

  if (!lw_span_take_token (&rest, &first))
    return true;

  const char *gap = g_strstr_len (rest.start, rest.end - rest.start, "  ");
  if (!gap)
    return true;
  rest.start = line->end = gap;
  return !lw_span_take_token (&rest, &token) || token.end - token.start != first.end - first.start ||
         !parse_hex (token, &word, NULL) ||
         lw_fail (error, LW_FAILURE_INVALID,
                  _ ("“%.*s” looks like a word, but Logisim ignores what follows two spaces"),
                  LW_SPAN_SHOWN (token));
}

static bool
take_address (Image *self, LwSpan *line, GError **error)
{
  LwSpan label, address;

  if (!lw_span_has (*line, ':'))
    return lw_fail (error, LW_FAILURE_INVALID, _ ("The line does not start with an address and a colon"));
  lw_span_take_until (line, ':', &label);
  address = label;
  while (address.end > address.start && g_ascii_isspace (address.end[-1]))
    address.end--;
  return parse_hex (address, &self->address, error) &&
         lw_memory_reader_locate (self->reader, &self->address, error) && cut_at_gap (line, error);
}

static bool
read_line (Image *self, LwSpan line, GError **error)
{
  if (self->reader->report.has_addresses && !take_address (self, &line, error))
    return false;
  for (LwSpan token; lw_span_take_token (&line, &token);)
    if (!(self->has_bytes ? read_bytes (self, token, error) : read_words (self, token, error)))
      return false;
  return true;
}

bool
lw_memory_read_logisim (LwMemoryReader *reader, LwSpan text, GError **error)
{
  Image image = { reader };
  bool has_header = false;

  for (LwSpan whole, line, token; lw_memory_reader_next_line (reader, &text, &whole);) {
    lw_span_take_until (&whole, '#', &line);
    if (!lw_span_take_token (&line, &token))
      continue;
    line.start = token.start;
    if (!(has_header ? read_line (&image, line, error) : read_header (&image, line, error)))
      return false;
    has_header = true;
  }
  return true;
}
