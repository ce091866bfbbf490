/* Finds where the words of a text start, and what the header above them says about their columns. */
#include "lw-memory-text.h"

#define MAX_TITLE_LINES 20
#define MAX_COLUMNS 64

#define ADDRESS_NAME "\\b(addr|adr|offset|index|location|pc\\b)"
#define COMMENT_NAME "\\b(comment|note|remark|label|name|descr|meaning|mnemonic|assembl|asm|source|instr)"
#define MISSING_WORD "^(nan|-?inf|n/?a|null|none|undefined|true|false)$"
#define BASE_NAME "(hex(adecimal)?|bin(ary)?|dec(imal)?)"
#define WORD_NAME "^[\\s(\"]*((data|values?|words?|bytes?|contents?|code|" BASE_NAME ")\\b[\\s()\"]*)+$"

bool
lw_text_take_cell (LwSpan *row, char separator, LwSpan *cell)
{
  const char *start = row->start;

  if (separator == ' ')
    return lw_span_take_token (row, cell);
  while (start < row->end && *start == ' ')
    start++;
  /* ="0005" keeps a spreadsheet from dropping the zeros. */
  start += row->end - start > 1 && start[0] == '=' && start[1] == '"';
  if (start == row->end || *start != '"')
    return lw_span_take_until (row, separator, cell);

  const char *close = start + 1;
  while (close < row->end && (*close != '"' || close[1] == '"'))
    close += *close == '"' ? 2 : 1;

  const char *next = close + 1;
  while (next < row->end && *next == ' ')
    next++;
  if (close >= row->end || (next < row->end && *next != separator))
    return lw_span_take_until (row, separator, cell);
  *cell = (LwSpan){ start + 1, close };
  row->start = MIN (next + 1, row->end);
  return true;
}

typedef struct {
  guint n_names;
  guint n_numbers;  /* With dates, and whatever else has digits */
  guint n_numerals; /* Those that could be words */
  bool starts_with_name;
} Line;

/* A name has two letters that no number has, so that a mistyped word is not taken for one. */
static Line
count_names (LwSpan line)
{
  g_autofree char *copy = g_utf8_make_valid (line.start, MIN (line.end - line.start, 1000));
  LwSpan rest = lw_span (g_strdelimit (copy, ",;\"", ' '));
  Line counts = { 0 };

  for (LwSpan token; lw_span_take_token (&rest, &token);) {
    guint n_letters = 0;
    bool has_digit = false;

    for (const char *c = token.start; c < token.end; c = g_utf8_next_char (c)) {
      n_letters += g_unichar_isalpha (g_utf8_get_char (c)) && !strchr ("xXzZuU", *c);
      has_digit |= g_ascii_isdigit (*c);
    }

    LwNumeral numeral;
    bool is_number = lw_numeral_scan (&numeral, token);
    bool is_name = !is_number && n_letters >= (has_digit ? 3U : 2U) && !g_ascii_isdigit (*token.start) &&
                   *token.start != '#' && *token.start != '@' && !lw_span_has (token, '=') &&
                   !lw_memory_matches (MISSING_WORD, token);

    counts.starts_with_name |= is_name && counts.n_names + counts.n_numbers == 0;
    counts.n_names += is_name;
    counts.n_numerals += is_number && has_digit;
    counts.n_numbers += !is_name && (has_digit || counts.n_names == 0);
  }
  return counts;
}

bool
lw_text_is_blank (LwSpan line)
{
  return line.start + strspn (line.start, " \t,;\"") >= line.end;
}

/* “org 100” or “start: 1f” is no title, and skipping it would change the program. */
static bool
is_title (LwSpan line, LwSpan below)
{
  Line counts = count_names (line);
  LwSpan next;

  if (lw_memory_matches ("^sep=.$", line))
    return true;
  if (!counts.starts_with_name)
    return counts.n_names > 0 && counts.n_numbers == 1 && lw_memory_matches (ADDRESS_NAME, line) &&
           !lw_memory_matches ("\\d", line);
  /* A label before words that have no digits. */
  if (counts.n_names == 1 && lw_memory_matches (":\\s*[0-9a-f]+\\b(?![-/.:])", line))
    return false;
  return counts.n_numbers == 0 || (counts.n_numerals < counts.n_names && !lw_span_has (line, '=') &&
                                   lw_span_take_until (&below, '\n', &next) &&
                                   (lw_text_is_blank (next) || count_names (next).n_numbers == 0));
}

static guint
find_base (LwSpan name)
{
  return lw_memory_matches ("\\bhex", name)             ? 16
         : lw_memory_matches ("\\bbin", name)           ? 2
         : lw_memory_matches ("\\bdec(imal)?\\b", name) ? 10
                                                        : 0;
}

static bool
read_header (LwMemoryReader *reader, LwTextLayout *layout, LwExample header, LwSpan first_row, GError **error)
{
  char separator = lw_span_has (header.text, layout->separator) ? layout->separator
                   : lw_span_has (header.text, '\t')            ? '\t'
                                                                : ' ';
  LwSpan names[MAX_COLUMNS];
  guint n_columns = 0, n_named = 0, last_named = 0, n_unknown = 0;
  guint address = LW_NO_COLUMN, unknown = LW_NO_COLUMN, comment = LW_NO_COLUMN;

  for (LwSpan rest = header.text;
       n_columns < MAX_COLUMNS && lw_text_take_cell (&rest, separator, &names[n_columns]); n_columns++) {
    if (lw_text_is_blank (names[n_columns]))
      continue;
    n_named++;
    last_named = n_columns;
    if (address == LW_NO_COLUMN && lw_memory_matches (ADDRESS_NAME, names[n_columns])) {
      address = n_columns;
    } else if (lw_memory_matches (COMMENT_NAME, names[n_columns])) {
      comment = n_columns;
    } else {
      unknown = n_columns;
      n_unknown++;
    }
  }

  /* Otherwise it is a title, which may still name the base. */
  bool has_columns =
      n_named > 1 && (separator == ' ' ? address == 0 && lw_memory_matches (WORD_NAME, names[1])
                                       : lw_span_has (first_row, separator));
  if (!has_columns) {
    for (guint i = 0; i < n_columns; i++)
      if (lw_memory_matches (WORD_NAME, separator == ' ' ? header.text : names[i]))
        layout->word_base = MAX (layout->word_base, find_base (names[i]));
    return true;
  }

  /* A column of instructions holds the words if no other does. */
  guint word = n_unknown == 0 && address != LW_NO_COLUMN && n_named == 2 ? comment : unknown;
  if (n_unknown > 1 || word == LW_NO_COLUMN)
    return lw_fail (error, LW_FAILURE_INVALID,
                    _ ("“%.*s” does not tell which column holds the words. Keep only one, and any named "
                       "“address” or “comment”"),
                    LW_EXAMPLE_SHOWN (reader, header));
  layout->separator = separator;
  layout->n_columns = last_named + 1;
  layout->ends_with_comment = comment == last_named && word != comment;
  layout->word_column = word;
  layout->word_base = find_base (names[word]);
  layout->address_column = address;
  layout->address_base = address == LW_NO_COLUMN ? 0 : find_base (names[address]);
  return true;
}

/* xxd and hexdump -C end a line with a letter for each of its bytes, and the letters may be digits. */
static bool
check_not_a_dump (LwSpan row, GError **error)
{
  const char *gap =
      row.end - row.start > 10 ? g_strstr_len (row.start + 10, row.end - row.start - 10, "  ") : NULL;
  gssize n_digits = 0;

  if (!gap || !lw_memory_matches ("^[0-9a-f]{8}(: |  )", row))
    return true;
  for (const char *c = row.start + 10; c < gap; c++)
    n_digits += g_ascii_isxdigit (*c);

  gssize n_letters = row.end - gap - (gssize)strspn (gap, " ");
  return !((n_letters > 0 && n_letters <= n_digits / 2) || lw_span_has (row, '|')) ||
         lw_fail (error, LW_FAILURE_INVALID,
                  _ ("It is a dump of another file. Load that one, or make it again with “xxd -r”"));
}

bool
lw_text_find_columns (LwMemoryReader *reader, LwTextLayout *layout, GError **error)
{
  LwExample header = { 0 };
  LwSpan rest = layout->body;
  LwSpan line;
  guint n_titles = 0;

  while (lw_memory_reader_next_line (reader, &rest, &line)) {
    if (lw_text_is_blank (line))
      continue;

    /* Below a header of columns, a row may start with its comment. */
    bool is_row = header.line && count_names (line).n_numbers > 0 &&
                  lw_memory_matches (COMMENT_NAME, header.text) && lw_memory_matches ("[,;\t]", header.text);
    if (layout->is_array || is_row || ++n_titles > MAX_TITLE_LINES || !is_title (line, rest))
      break;
    header = (LwExample){ line, reader->line };
    layout->body = rest;
    layout->n_title_lines = reader->line;
  }

  if (layout->is_table && layout->separator == ',' && lw_span_has (line, '\t') && !lw_span_has (line, ','))
    layout->separator = '\t';
  return check_not_a_dump (line, error) &&
         (!header.line || read_header (reader, layout, header, line, error));
}
