/* Takes comments, and the program around an array, out of a text. */
#include "lw-memory-text.h"

#define SPREADSHEET_ERROR "^#(N/A|REF!|VALUE!|NUM!|DIV/0!|NAME\\?|NULL!)"

typedef enum { SAYS_NOTHING, SAYS_EITHER, SAYS_COMMENT, SAYS_SEPARATOR, N_SAYINGS } Saying;

static char *
blank (char *start, const char *end)
{
  for (; start < end; start++)
    if (*start != '\n')
      *start = ' ';
  return start;
}

/* Whether @text has numbers and nothing else. */
static bool
is_numeric (LwSpan text)
{
  LwNumeral numeral;
  bool found = false;

  for (LwSpan cell, token; lw_span_take_until (&text, ',', &cell);)
    while (lw_span_take_token (&cell, &token)) {
      if (!lw_numeral_scan (&numeral, token))
        return false;
      found = true;
    }
  return found;
}

/* The first piece between semicolons that is not blank. */
static bool
take_piece (LwSpan *text, LwSpan *piece)
{
  for (LwSpan token; lw_span_take_until (text, ';', piece);)
    if (lw_span_take_token (&(LwSpan){ piece->start, piece->end }, &token))
      return true;
  return false;
}

static bool
starts_comment (const char *c, const char *line_start, bool semicolons_too)
{
  if (*c == ';' && c == line_start && !semicolons_too) {
    LwSpan rest = { c, c + strcspn (c, "\n") };
    LwSpan piece;

    return !take_piece (&rest, &piece) || !is_numeric (piece);
  }
  if (*c == '#')
    return !strchr ("NRVD", c[1]) || !c[1] ||
           !lw_memory_matches (SPREADSHEET_ERROR, (LwSpan){ c, c + strnlen (c, 8) });
  return (*c == ';' && semicolons_too) || ((*c == '/' || *c == '-') && c[1] == *c);
}

/* Fails if a comment is never closed. */
static bool
blank_comments (char *text, bool semicolons_too)
{
  const char *line_start = text;
  bool in_quotes = false;

  for (char *c = text; *c;) {
    if (!in_quotes && c[0] == '/' && c[1] == '*') {
      const char *end = strstr (c + 2, "*/");
      if (!end)
        return false;
      c = blank (c, end + 2);
    } else if (!in_quotes &&
               starts_comment (c + (*c == '"' && c == line_start), line_start, semicolons_too)) {
      c = blank (c, c + strcspn (c, "\n"));
    } else {
      in_quotes = *c != '\n' && in_quotes != (*c == '"');
      if (*c == '\n' || (c == line_start && g_ascii_isspace (*c)))
        line_start = c + 1;
      c++;
    }
  }
  return true;
}

/* Assemblers start comments with a semicolon, and spreadsheets in much of the world put one between cells. */
static Saying
ask_line (LwSpan line, bool is_table)
{
  LwSpan before, after, first, next;

  lw_span_take_until (&line, ';', &before);
  if (!take_piece (&line, &after))
    return SAYS_NOTHING;

  bool is_tight =
      before.end > before.start && !g_ascii_isspace (before.end[-1]) && !g_ascii_isspace (*after.start);
  bool has_more = take_piece (&line, &next);
  bool starts_line = !lw_span_take_token (&before, &first);

  lw_span_take_token (&(LwSpan){ after.start, after.end }, &next);
  if (starts_line)
    return is_table || has_more ? SAYS_NOTHING : SAYS_EITHER;
  if (is_table && is_tight)
    return SAYS_SEPARATOR;
  if (!is_numeric (first) && !g_ascii_isdigit (*first.start) && *first.start != '@')
    return SAYS_NOTHING;
  if (is_tight && (has_more || g_ascii_isdigit (*next.start)))
    return SAYS_SEPARATOR;
  if (!is_numeric (after))
    return SAYS_COMMENT;
  if (has_more || is_table)
    return SAYS_SEPARATOR;
  /* “add” and “dec” are hex too. */
  if (!g_ascii_isdigit (*next.start) && next.end - next.start != first.end - first.start)
    return is_tight ? SAYS_EITHER : SAYS_COMMENT;
  return is_tight ? SAYS_SEPARATOR : SAYS_EITHER;
}

static bool
read_semicolons (LwMemoryReader *reader, const char *text, LwTextLayout *layout, GError **error)
{
  g_autofree char *copy = g_strdup (text);
  guint lines[N_SAYINGS] = { 0 };
  bool has_comment_line = lw_memory_matches ("(^|\n)[ \t]*; *[g-z]", lw_span (text));
  bool has_leading_cell = false;

  blank_comments (copy, false);
  for (LwSpan rest = lw_span (copy), line; lw_memory_reader_next_line (reader, &rest, &line);) {
    Saying saying = ask_line (line, layout->is_table);

    if (saying == SAYS_EITHER && line.start[strspn (line.start, " \t")] == ';')
      saying = layout->is_table ? SAYS_NOTHING : SAYS_COMMENT;
    has_leading_cell |= *line.start == ';';
    lines[saying] = lines[saying] ? lines[saying] : reader->line;
  }

  if (lines[SAYS_SEPARATOR] && lines[SAYS_COMMENT]) {
    reader->line = lines[SAYS_SEPARATOR];
    return lw_fail (
        error, LW_FAILURE_INVALID,
        _ ("A semicolon separates words here, but starts a comment on line %u. Start comments with #"),
        lines[SAYS_COMMENT]);
  }
  reader->line = lines[SAYS_SEPARATOR] || lines[SAYS_COMMENT] || has_comment_line ? 0 : lines[SAYS_EITHER];
  if (reader->line)
    return lw_fail (
        error, LW_FAILURE_INVALID,
        _ ("The semicolon may separate words or start a comment. Use a comma for the one, or # for "
           "the other"));
  if (lines[SAYS_SEPARATOR] || (has_leading_cell && !lines[SAYS_COMMENT] && !has_comment_line))
    layout->separator = ';';
  return true;
}

/* Leaves only what is between the brackets of an array, if there is one. */
static bool
open_array (char *text, LwTextLayout *layout, GError **error)
{
  char *open = text + strspn (text, " \t\n");

  for (char *equals = strchr (text, '='); equals && *open != '{' && *open != '[';
       equals = strchr (equals + 1, '='))
    open = equals + 1 + strspn (equals + 1, " \t\n");
  if (*open != '{' && *open != '[')
    return true;

  char *close = strchr (open, *open == '{' ? '}' : ']');
  LwSpan before = { text, open };
  if (!close || strchr (close, *open) || lw_memory_matches ("(^|\n)[ \t]*\\d", before) ||
      lw_memory_matches ("(\n|^[]}])[ \t,;]*\\d", lw_span (close)))
    return lw_fail (error, LW_FAILURE_INVALID, _ ("All its words must be in one pair of brackets"));

  layout->is_array = lw_span_has (before, '=');
  layout->is_byte_array = lw_memory_matches ("char|int8|\\bu8|byte", before);
  layout->separator = ',';
  blank (text, open + 1);
  blank (close, close + strlen (close));
  return true;
}

bool
lw_text_strip (LwMemoryReader *reader, char *text, LwTextLayout *layout, GError **error)
{
  if (strchr (text, ';') && !read_semicolons (reader, text, layout, error))
    return false;
  if (!blank_comments (text, layout->separator != ';'))
    return lw_fail (error, LW_FAILURE_INVALID, _ ("A comment that starts with /* has no end"));
  layout->body = lw_span (text);
  return open_array (text, layout, error);
}
