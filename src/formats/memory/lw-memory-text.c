/* Walks the words and addresses of a text twice: to survey them, and then to store them. */
#include "lw-memory-text.h"

#define MAX_TRACKED_COLUMNS 64

typedef struct {
  LwMemoryReader *reader;
  LwTextLayout layout;
  bool is_storing;

  LwWordSurvey words;
  LwCountSurvey addresses;
  LwCountSurvey first_column; /* In case it holds addresses that nothing announces */
  guint64 n_row_numbers;
  guint first_length, other_length; /* The shortest number in it, and the longest in the others */
  bool has_wide_row, has_copies, has_at;
  guint64 filled_columns, hole_columns; /* A bit for each */
  guint hole_lines[MAX_TRACKED_COLUMNS];

  guint64 address; /* In words, or for hex bytes in those */
  guint64 open_word;
  guint n_open_bits;
  bool is_grouped;
} Text;

static bool
take_address (Text *self, LwSpan token, bool is_at, GError **error)
{
  LwNumeral numeral;
  guint base = is_at || !self->is_storing ? 16 : self->layout.address_base;

  if (!lw_numeral_scan (&numeral, token) || numeral.negative ||
      (self->is_storing && !lw_numeral_evaluate (&numeral, base, &self->address)))
    return lw_fail (error, LW_FAILURE_INVALID, _ ("“%.*s” is not an address"), LW_SPAN_SHOWN (token));
  if (self->is_storing)
    return lw_memory_reader_locate (self->reader, &self->address, error);

  self->reader->report.has_addresses = true;
  self->has_at |= is_at;
  if (!is_at)
    lw_count_survey_add (&self->addresses, self->reader, &numeral);
  return true;
}

static void
survey_word (Text *self, const LwNumeral *word, guint64 count)
{
  lw_word_survey_add (&self->words, self->reader, word);
  self->has_copies |= count > 1;
  self->addresses.n_words += count;
  if (self->n_row_numbers++ == 0) {
    lw_count_survey_add (&self->first_column, self->reader, word);
    self->first_length = self->first_length ? MIN (self->first_length, word->n_digits) : word->n_digits;
  } else {
    self->first_column.n_words += count;
    self->other_length = MAX (self->other_length, word->n_digits);
    self->has_wide_row |= self->n_row_numbers > 2;
  }
}

/* xxd -p runs the bytes together. */
static bool
store_bytes (Text *self, const LwNumeral *word, guint64 count, GError **error)
{
  const char *digits = word->digits.start;
  guint64 byte = 0;

  if (word->negative ||
      (word->n_digits > 2 ? word->n_digits % 2 || word->base || count > 1 || lw_span_has (word->digits, '_')
                          : !lw_numeral_evaluate (word, 16, &byte)))
    return lw_doubt (error, _ ("“%.*s” is not pairs of hex digits"), LW_SPAN_SHOWN (word->text));
  for (guint64 i = 0; i < MAX (count, word->n_digits / 2); i++) {
    if (word->n_digits > 2)
      byte = g_ascii_xdigit_value (digits[2 * i]) * 16 + g_ascii_xdigit_value (digits[2 * i + 1]);
    if (!lw_memory_reader_put_byte (self->reader, self->address++, byte, error))
      return false;
  }
  return true;
}

static bool
store_word (Text *self, const LwNumeral *word, guint64 count, GError **error)
{
  LwMemoryReader *reader = self->reader;
  LwMemoryFormat format = reader->report.format;
  guint64 mask = lw_width_mask (reader->width);
  guint64 value = 0;

  if (format == LW_MEMORY_HEX_BYTES)
    return store_bytes (self, word, count, error);
  if (!lw_numeral_evaluate (word,
                            format == LW_MEMORY_HEX       ? 16
                            : format == LW_MEMORY_DECIMAL ? 10
                                                          : 2,
                            &value) ||
      value > (word->negative ? mask / 2 + 1 : mask))
    return lw_doubt (error,
                     format == LW_MEMORY_HEX       ? _ ("“%.*s” is not a hex word of up to %u bits")
                     : format == LW_MEMORY_DECIMAL ? _ ("“%.*s” is not a decimal word of up to %u bits")
                                                   : _ ("“%.*s” is not a binary word of up to %u bits"),
                     LW_SPAN_SHOWN (word->text), reader->width);

  if (self->is_grouped) {
    self->open_word = self->n_open_bits > 0 ? self->open_word << word->n_digits | value : value;
    self->n_open_bits = (self->n_open_bits + word->n_digits) % reader->width;
    if (self->n_open_bits > 0)
      return true;
    value = self->open_word;
  }
  self->address += count;
  return lw_memory_reader_put (reader, self->address - count, count, (word->negative ? -value : value) & mask,
                               error);
}

static bool
walk_token (Text *self, LwSpan token, GError **error)
{
  LwNumeral word;
  LwSpan label;
  guint64 count;

  if (*token.start == '@')
    return take_address (self, (LwSpan){ token.start + 1, token.end }, true, error);
  if (lw_span_has (token, ':')) {
    lw_span_take_until (&token, ':', &label);
    if (!take_address (self, label, false, error))
      return false;
    if (token.start == token.end)
      return true;
  }
  if (!lw_memory_take_count (&token, &count, error))
    return false;
  if (!lw_numeral_scan (&word, token))
    return lw_memory_fail_token (token, error);
  if (self->is_storing)
    return store_word (self, &word, count, error);
  survey_word (self, &word, count);
  return true;
}

static bool
walk_cell (Text *self, LwSpan cell, GError **error)
{
  for (LwSpan token; lw_span_take_token (&cell, &token);)
    if (!walk_token (self, token, error))
      return false;
  return true;
}

static bool
is_empty (LwSpan cell)
{
  LwSpan token;

  return !lw_span_take_token (&cell, &token);
}

static bool
fail_empty_cell (GError **error)
{
  return lw_fail (error, LW_FAILURE_INVALID,
                  _ ("An empty cell may mean a word of 0, or no word. Fill it in, or remove it"));
}

/* In a table, a cell left empty in a column of words would move all the later words up. */
static bool
survey_cell (Text *self, guint column, bool empty, GError **error)
{
  if (column >= MAX_TRACKED_COLUMNS)
    return true;
  if (empty)
    self->hole_lines[column] = self->reader->line;
  *(empty ? &self->hole_columns : &self->filled_columns) |= UINT64_C (1) << column;

  guint64 mixed = self->hole_columns & self->filled_columns;
  if (empty || !mixed)
    return true;
  self->reader->line = self->hole_lines[__builtin_ctzll (mixed)];
  return fail_empty_cell (error);
}

static bool
walk_list (Text *self, LwSpan row, GError **error)
{
  bool is_table = self->layout.is_table && !self->is_storing && !lw_span_has (row, '@');
  bool has_words = false, has_hole = false;
  guint column = 0;

  for (LwSpan cell; lw_text_take_cell (&row, self->layout.separator, &cell); column++) {
    bool empty = is_empty (cell);

    if (has_hole && !empty && !self->is_storing)
      return fail_empty_cell (error);
    has_hole |= empty && has_words;
    has_words |= !empty;
    if ((is_table && !survey_cell (self, column, empty, error)) || !walk_cell (self, cell, error))
      return false;
  }
  return !is_table || row.end[-1] != self->layout.separator || survey_cell (self, column, true, error);
}

static bool
walk_columns (Text *self, LwSpan row, GError **error)
{
  LwSpan address = { 0 }, word = { 0 };
  LwSpan cell, token;

  for (guint column = 0; lw_text_take_cell (&row, self->layout.separator, &cell); column++)
    if (column == self->layout.address_column)
      address = cell;
    else if (column == self->layout.word_column)
      word = cell;
    else if (column >= self->layout.n_columns && !self->layout.ends_with_comment && !is_empty (cell))
      return lw_fail (error, LW_FAILURE_INVALID, _ ("The row has more cells than the header"));

  if (is_empty (word) && self->layout.address_column == LW_NO_COLUMN)
    return fail_empty_cell (error);
  if (lw_span_take_token (&address, &token)) {
    token.end -= token.end[-1] == ':';
    if (!is_empty (address))
      return lw_fail (error, LW_FAILURE_INVALID, _ ("“%.*s” is not an address"),
                      LW_SPAN_SHOWN (((LwSpan){ token.start, address.end })));
    if (!take_address (self, token, false, error))
      return false;
  }
  return walk_cell (self, word, error);
}

static bool
walk (Text *self, GError **error)
{
  LwMemoryReader *reader = self->reader;

  reader->line = self->layout.n_title_lines;
  for (LwSpan rest = self->layout.body, row; lw_memory_reader_next_line (reader, &rest, &row);) {
    /* How a CSV library tells the empty cell of a single column from an empty row. */
    if (row.end - row.start == 2 && g_str_has_prefix (row.start, "\"\""))
      return fail_empty_cell (error);
    if (lw_text_is_blank (row))
      continue;
    if (!(self->layout.word_column == LW_NO_COLUMN ? walk_list (self, row, error)
                                                   : walk_columns (self, row, error)))
      return false;
    if (!self->is_storing)
      lw_word_survey_end_row (&self->words, reader, row);
    self->n_row_numbers = 0;
  }
  return true;
}

static bool
check_first_column (Text *self, GError **error)
{
  LwMemoryReader *reader = self->reader;
  bool is_pairs = self->layout.is_table && !self->has_wide_row && self->first_column.n_numbers > 2;

  if (reader->report.has_addresses || self->layout.is_array || self->layout.word_column != LW_NO_COLUMN ||
      (self->is_grouped && self->first_length == self->other_length))
    return true;
  return lw_count_survey_check (
      &self->first_column, reader,
      is_pairs || self->first_length > MAX (self->other_length, lw_count_hex_digits (reader->width)) ||
          (self->first_length >= 4 && self->other_length == 2),
      error);
}

static bool
decide (Text *self, GError **error)
{
  LwMemoryReader *reader = self->reader;
  LwTextLayout *layout = &self->layout;

  self->is_grouped = lw_word_survey_is_grouped (&self->words);
  self->words.has_hex_syntax = self->has_at || self->has_copies;
  if (!check_first_column (self, error) || !lw_word_survey_choose (&self->words, reader, layout, error))
    return false;

  self->is_grouped &= reader->report.format == LW_MEMORY_BINARY;
  /* Filling a memory and then writing over some of it is usual with “@”. */
  reader->refuses_overlap = !self->words.has_hex_syntax;
  if (layout->address_column == LW_NO_COLUMN && reader->report.format != LW_MEMORY_DECIMAL)
    layout->address_base = 16;
  return lw_count_survey_choose (&self->addresses, reader, self->is_grouped, &layout->address_base, error);
}

bool
lw_memory_read_text (LwMemoryReader *reader, char *text, GError **error)
{
  Text self = { reader,
                { .separator = ',',
                  .is_table = lw_file_has_extension (reader->name, ".csv .tsv"),
                  .word_column = LW_NO_COLUMN,
                  .address_column = LW_NO_COLUMN } };

  if (!lw_text_strip (reader, text, &self.layout, error) ||
      !lw_text_find_columns (reader, &self.layout, error) || !walk (&self, error) || !decide (&self, error))
    return false;
  self.is_storing = true;
  return walk (&self, error);
}
