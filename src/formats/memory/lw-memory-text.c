/* Words as text, in hex or binary, with "@10" or "10:" to go to an address. */
#include "lw-memory-private.h"

#define SEPARATORS LW_MEMORY_SPACES ","

static void
cut_comment (char *line)
{
  line[strcspn (line, "#;")] = '\0';

  char *slashes = strstr (line, "//");
  if (slashes)
    *slashes = '\0';
}

/* Zeros and ones are binary if there are as many as a word has bits. "0b" says so too, unless it is how a
 * hex word of the usual length starts. */
static const char *
find_binary_digits (const char *token, guint width)
{
  gsize length = strlen (token);
  bool has_prefix = g_str_has_prefix (token, "0b") && length > MAX ((width + 3) / 4, 2);
  const char *digits = has_prefix ? token + 2 : token;

  return (has_prefix || length == width) && digits[strspn (digits, "01")] == '\0' ? digits : NULL;
}

static bool
read_token (LwMemoryReader *reader, char *token, guint64 *address, GError **error)
{
  guint64 count;
  guint64 word;

  if (*token == '@')
    return lw_memory_parse_hex (token + 1, address, error);
  if (g_str_has_suffix (token, ":"))
    return lw_memory_parse_hex (strsep (&token, ":"), address, error);
  if (!lw_memory_take_count (&token, &count, error))
    return false;

  const char *binary = find_binary_digits (token, reader->width);
  if (!(binary && g_ascii_string_to_unsigned (binary, 2, 0, G_MAXUINT64, &word, NULL)) &&
      !lw_memory_parse_hex (token, &word, error))
    return false;
  if (word > lw_width_mask (reader->width))
    return lw_fail (error, LW_FAILURE_INVALID, _ ("“%.70s” does not fit in %u-bit words"), token,
                    reader->width);
  *address += count;
  return lw_memory_reader_put (reader, *address - count, count, word, error);
}

bool
lw_memory_read_text (LwMemoryReader *reader, GError **error)
{
  guint64 address = 0;

  for (char *line; (line = lw_memory_reader_next_line (reader));) {
    cut_comment (line);
    for (char *token; (token = strsep (&line, SEPARATORS));)
      if (*token && !read_token (reader, token, &address, error))
        return false;
  }
  return true;
}
