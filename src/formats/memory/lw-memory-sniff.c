/* Tells raw bytes from text, and one kind of text from another. Nearly any file is valid as raw bytes, so
 * that is never the answer for one that might be text. */
#include "lw-memory-private.h"

#define TEXT_EXTENSIONS ".csv .hex .ihex .ihx .mem .tsv .txt"
#define HEAD_SIZE 4096
#define END_OF_DOS_FILE '\x1a'

#define NUMBER_STARTING_A_LINE "(^|[\r\n])[ \t\"]*[-@:$%{[]?(0x)?[0-9a-f_]+h?($|[\\s,;:#/*\"'])|= *[{[]"
#define LOGISIM_START "^v[23]\\.0\\s"
#define INTEL_START "^:[0-9a-f]"

static bool
is_control (guint32 code)
{
  return code < 0x80 && g_ascii_iscntrl (code) && !g_ascii_isspace (code);
}

static LwSpan
get_head (LwSpan data)
{
  return (LwSpan){ data.start, data.start + MIN (data.end - data.start, HEAD_SIZE) };
}

/* UTF-16 or UTF-32. Without its mark that is also a ROM full of letters, unless it spells numbers. */
static bool
is_wide_text (LwSpan data, guint size, bool big_endian)
{
  g_autoptr (GString) ascii = g_string_new (NULL);
  gsize n_units = (data.end - data.start) / size;
  bool is_marked = false;

  for (gsize i = 0; i < n_units; i++) {
    guint32 code = 0;

    for (guint j = 0; j < size; j++)
      code = code << 8 | (guint8)data.start[i * size + (big_endian ? j : size - 1 - j)];
    if (is_control (code))
      return false;
    is_marked |= i == 0 && code == 0xfeff;
    if (code < 0x80)
      g_string_append_c (ascii, (char)code);
  }
  return is_marked ? ascii->len > 0
                   : n_units >= 3 && ascii->len >= n_units * 3 / 4 &&
                         lw_memory_matches (NUMBER_STARTING_A_LINE, lw_span (ascii->str));
}

static bool
check_not_wide (LwSpan data, GError **error)
{
  for (guint size = 2; size <= 4; size += 2)
    if (is_wide_text (get_head (data), size, false) || is_wide_text (get_head (data), size, true))
      return lw_doubt (error, _ ("It is text in UTF-%u. Save it as UTF-8"), size * 8);
  return true;
}

static bool
check_not_a_container (LwSpan data, GError **error)
{
  LwSpan head = get_head (data);

  if (lw_memory_matches ("^\\x7f(?-i)ELF", head))
    return lw_doubt (error, _ ("It is an ELF program. Make an image of it with “objcopy -O binary”"));
  return !lw_memory_matches ("^(?-i)(PK\\x03\\x04|\\xd0\\xcf\\x11\\xe0|\\x1f\\x8b\\x08|%PDF-|\\{\\\\rtf)",
                             head) ||
         lw_doubt (error, _ ("It is a workbook, a document or an archive. Save its words as text or CSV"));
}

/* Without the padding that old programs put after the last line. */
static LwSpan
get_text (GBytes *contents)
{
  gsize length;
  const char *text = lw_file_peek_text (contents, &length);
  gsize end = length;

  while (end > 0 && (text[end - 1] == '\0' || text[end - 1] == END_OF_DOS_FILE))
    end--;
  return (LwSpan){ text, text + (end > 0 && text[end - 1] == '\n' ? end : length) };
}

static bool
might_be_text (LwSpan text, bool is_named_raw)
{
  gsize n_controls = 0;
  gsize n_ascii = 0;

  for (const char *c = text.start; c < text.end; c++) {
    n_controls += is_control ((guint8)*c);
    n_ascii += (guint8)*c < 0x80;
  }
  if (n_controls == 0 && !is_named_raw)
    return true;
  return (n_controls == 0 || (n_ascii - n_controls) * 10 >= (gsize)(text.end - text.start) * 9) &&
         lw_memory_matches (NUMBER_STARTING_A_LINE, text);
}

static char *
decode (LwMemoryReader *reader, LwSpan text, GError **error)
{
  g_autoptr (GString) plain = g_string_sized_new (text.end - text.start);
  const char *valid_end;

  g_utf8_validate_len (text.start, text.end - text.start, &valid_end);
  reader->line = 1;
  for (const char *c = text.start; c < text.end; c = g_utf8_next_char (c)) {
    if (c == valid_end || *c == '\0') {
      g_set_error (error, LW_MEMORY_DOUBT, LW_MEMORY_DOUBT_FORMAT,
                   _ ("It is not UTF-8 text. If it is text in another encoding, save it as UTF-8"));
      return NULL;
    }

    gunichar code = (guint8)*c < 0x80 ? (guint8)*c : g_utf8_get_char (c);
    bool ends_line = code == '\n' || code == '\r' || code == 0x85 || code == 0x2028 || code == 0x2029;
    /* A fixed space between digits may be the thousands of one number. */
    bool is_space = code >= 0x80 && g_unichar_isspace (code) &&
                    !(c > text.start && g_ascii_isdigit (c[-1]) && g_utf8_next_char (c) < text.end &&
                      g_ascii_isdigit (*g_utf8_next_char (c)));

    if (code == '\n' && c > text.start && c[-1] == '\r')
      continue;
    reader->line += ends_line;
    if (ends_line || is_space || code < 0x80)
      g_string_append_c (plain, ends_line ? '\n' : is_space ? ' ' : (char)code);
    else
      g_string_append_unichar (plain, code);
  }
  reader->line = 0;
  return g_string_free (g_steal_pointer (&plain), FALSE);
}

/* By the first line that is no comment. */
static LwMemoryFormat
find_announced_format (LwSpan text)
{
  for (LwSpan line, token; lw_span_take_until (&text, '\n', &line);) {
    if (!lw_span_take_token (&line, &token) || strchr ("#;/", *token.start))
      continue;
    line.start = token.start;
    return lw_memory_matches (LOGISIM_START, line) ? LW_MEMORY_LOGISIM
           : lw_memory_matches (INTEL_START, line) ? LW_MEMORY_INTEL
                                                   : LW_MEMORY_AUTOMATIC;
  }
  return LW_MEMORY_AUTOMATIC;
}

/* A first line such as “// format: hex”. */
static LwMemoryFormat
find_declared_format (LwSpan text)
{
  for (LwMemoryFormat format = LW_MEMORY_HEX; format <= LW_MEMORY_HEX_BYTES; format++) {
    g_autofree char *pattern =
        g_strdup_printf ("^(//|#|;) *format: *%s *(\n|$)", lw_memory_format_ids[format]);

    if (lw_memory_matches (pattern, get_head (text)))
      return format;
  }
  return LW_MEMORY_AUTOMATIC;
}

bool
lw_memory_sniff (LwMemoryReader *reader, GBytes *contents, char **text, GError **error)
{
  LwMemoryFormat *format = &reader->report.format;
  LwSpan data = get_text (contents);
  LwSpan whole = { data.start, data.start };
  bool is_named_raw = lw_file_has_extension (reader->name, LW_RAW_EXTENSIONS);

  *format = reader->choices.format;
  if (*format == LW_MEMORY_RAW)
    return true;
  /* UTF-16 ends in a zero, which is no padding. */
  if (g_bytes_get_size (contents) > 0)
    whole.end = (const char *)g_bytes_get_data (contents, NULL) + g_bytes_get_size (contents);
  if (!check_not_wide (whole, error) || !check_not_a_container (whole, error))
    return false;
  if (*format == LW_MEMORY_AUTOMATIC && !lw_file_has_extension (reader->name, TEXT_EXTENSIONS) &&
      !might_be_text (data, is_named_raw) && find_announced_format (get_head (data)) != LW_MEMORY_LOGISIM) {
    *format = LW_MEMORY_RAW;
    return true;
  }

  *text = decode (reader, data, error);
  if (!*text)
    return false;
  if (*format == LW_MEMORY_AUTOMATIC)
    *format = find_declared_format (lw_span (*text));
  if (*format == LW_MEMORY_AUTOMATIC)
    *format = find_announced_format (lw_span (*text));
  return *format != LW_MEMORY_AUTOMATIC || !is_named_raw ||
         lw_doubt (error, _ ("Its name says raw bytes, but it holds numbers written as text"));
}
