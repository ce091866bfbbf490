/* Finds the one base of a text's words. Where two would give different words, it names the doubt. */
#include "lw-memory-text.h"

/* Fewer bytes than make this many words are more likely small words. */
#define MIN_WORDS_OF_BYTES 4

/* A spreadsheet writes 1E3 for a thousand. */
static bool
is_scientific (const LwNumeral *word)
{
  const char *e = word->digits.start + strspn (word->digits.start, "0123456789");

  return word->highest == 0xe && e > word->digits.start && *word->digits.start != '0' &&
         e + 1 < word->digits.end && e + 1 + strspn (e + 1, "0123456789") == word->digits.end;
}

/* Such as A, dec or D7. */
static bool
could_be_a_name (const LwNumeral *word)
{
  return !word->base && g_ascii_isalpha (*word->digits.start) && word->n_digits <= 3;
}

static void
add_plain (LwWordSurvey *self, const LwMemoryReader *reader, const LwNumeral *word)
{
  bool is_long = !lw_numeral_is_one_digit (word);
  bool is_padded = word->n_digits > 1 && *word->digits.start == '0';

  self->shortest = self->n_plain++ ? MIN (self->shortest, word->n_digits) : word->n_digits;
  self->longest = MAX (self->longest, word->n_digits);
  self->highest = MAX (self->highest, word->highest);
  self->has_leading_zero |= is_padded;
  self->has_padded_group |= is_padded && word->n_digits < reader->width;
  if (word->highest > 9)
    lw_example_offer (is_scientific (word) ? &self->scientific : &self->lettered, reader, word->text, true);
  lw_example_offer (&self->long_one, reader, word->text, is_long);
  lw_example_offer (&self->octal, reader, word->text, is_long && is_padded);
  is_long &= word->highest == 1;
  lw_example_offer (&self->full_binary, reader, word->text, is_long && word->n_digits == reader->width);
  lw_example_offer (&self->long_binary, reader, word->text,
                    is_long && word->n_digits > lw_count_hex_digits (reader->width));
}

void
lw_word_survey_add (LwWordSurvey *self, const LwMemoryReader *reader, const LwNumeral *word)
{
  guint hex_length = lw_count_hex_digits (reader->width);
  bool is_marked = word->has_b_before || word->has_b_after;

  self->n_words++;
  self->has_sign |= word->negative;
  self->has_marked_hex |= word->base == 16;
  self->has_marked_other |= word->base && word->base != 16;
  self->has_more_than_bytes |= word->n_digits != 2 || (word->base && word->base != 16);
  if (is_marked) {
    lw_example_offer (&self->b_marked, reader, word->text, word->n_digits > 2 || !self->b_marked.line);
    self->has_long_mark |= word->n_digits > 2;
    lw_example_offer (&self->b_marked_only, reader, word->text,
                      word->has_b_before ? word->n_digits != hex_length
                                         : word->n_digits > MAX (hex_length, 2));
  } else if (!word->base) {
    add_plain (self, reader, word);
  }

  self->row_has_only_names = could_be_a_name (word) && (self->n_row_words == 0 || self->row_has_only_names);
  self->has_later_letter |= self->n_rows > 0 && !word->base && word->highest > 9;
  self->row_has_one |= word->highest > 0;
  self->n_row_words++;
  self->n_row_digits += word->n_digits;
  self->n_open_digits += word->n_digits;
  self->has_ungrouped_row |= word->highest > 1 || word->base || self->n_open_digits > reader->width;
  self->n_open_digits %= reader->width;
}

/* Such as 1,234 or 12,345,678. */
static bool
could_be_thousands (LwSpan row)
{
  LwSpan token, group;
  guint n_groups = 0;

  if (!lw_span_take_token (&row, &token) || lw_span_take_token (&row, &group))
    return false;
  for (; lw_span_take_until (&token, ',', &group); n_groups++) {
    gssize length = group.end - group.start;

    if (length > 3 || length < (n_groups > 0 ? 3 : 1) || (gssize)strspn (group.start, "0123456789") < length)
      return false;
  }
  return n_groups > 1;
}

void
lw_word_survey_end_row (LwWordSurvey *self, const LwMemoryReader *reader, LwSpan row)
{
  /* A long list of 0s and 1s adds up to whole words only by chance. */
  bool is_list = self->n_row_digits == self->n_row_words && self->n_row_digits > reader->width;

  if (self->n_row_words == 0)
    return;
  self->has_ungrouped_row |= self->n_open_digits > 0 || is_list;
  lw_example_offer (&self->grouped, reader, row,
                    self->row_has_one && self->n_row_words * reader->width > self->n_row_digits);
  lw_example_offer (&self->heading, reader, row, self->n_rows == 0 && self->row_has_only_names);
  lw_example_offer (&self->thousands, reader, row, could_be_thousands (row));
  /* The last row of a list may be short. */
  self->has_lone_word |= self->last_row_was_lone;
  self->last_row_was_lone = self->n_row_words == 1;
  self->n_rows++;
  self->n_row_words = self->n_row_digits = self->n_open_digits = 0;
  self->row_has_one = false;
}

bool
lw_word_survey_is_grouped (const LwWordSurvey *self)
{
  return self->grouped.line && !self->has_ungrouped_row &&
         (self->has_padded_group || self->shortest == self->longest || self->n_rows > 1);
}

static bool
choose (LwMemoryReader *reader, LwMemoryFormat format)
{
  reader->report.format = format;
  return true;
}

static bool
choose_hex (const LwWordSurvey *self, LwMemoryReader *reader, const LwTextLayout *layout, GError **error)
{
  guint size = lw_count_bytes (reader->width);
  bool is_uniform = self->shortest == self->longest;
  const LwExample *binary = self->full_binary.line || is_uniform ? &self->full_binary : &self->long_binary;

  if (binary->line)
    return lw_doubt (error, _ ("“%.*s” looks binary, but other words do not. A file has one base"),
                     LW_EXAMPLE_SHOWN (reader, *binary));
  if (size > 1 && (layout->is_byte_array || (!self->has_more_than_bytes && self->n_words % size == 0 &&
                                             self->n_words >= (guint64)MIN_WORDS_OF_BYTES * size)))
    return lw_doubt (error,
                     _ ("Each of its numbers is a byte, which may be a whole %u-bit word or a piece of one"),
                     reader->width);
  return choose (reader, LW_MEMORY_HEX);
}

/* Some words are like 0b10. */
static bool
choose_with_marks (const LwWordSurvey *self, LwMemoryReader *reader, const LwTextLayout *layout,
                   bool says_hex, GError **error)
{
  bool others_are_hex = self->lettered.line || (self->highest > 1 && (says_hex || self->has_leading_zero));
  bool others_are_marked = !self->long_one.line && (self->has_marked_hex || self->has_marked_other);

  if (!self->b_marked_only.line && others_are_hex)
    return choose_hex (self, reader, layout, error);
  if (!self->b_marked_only.line && !others_are_marked && !self->full_binary.line && !layout->is_array)
    return lw_doubt (error, _ ("“%.*s” may be a hex word or a binary one"),
                     LW_EXAMPLE_SHOWN (reader, self->b_marked));
  if (self->lettered.line ||
      (self->long_one.line && !layout->is_array && (self->highest > 1 || self->shortest != reader->width)))
    return lw_doubt (
        error, _ ("“%.*s” is binary, but the base of other words is not marked. A file has one base"),
        LW_EXAMPLE_SHOWN (reader, self->b_marked_only.line ? self->b_marked_only : self->b_marked));
  return choose (reader, layout->is_array || self->highest > 1 ? LW_MEMORY_DECIMAL : LW_MEMORY_BINARY);
}

/* No word has a letter, and one at least has another value in each base. */
static bool
choose_for_digits (const LwWordSurvey *self, LwMemoryReader *reader, const LwTextLayout *layout,
                   bool says_hex, GError **error)
{
  guint hex_length = lw_count_hex_digits (reader->width);
  bool is_uniform = self->shortest == self->longest;

  if (self->highest == 1 && is_uniform && self->longest == reader->width)
    return choose (reader, LW_MEMORY_BINARY);
  if (self->highest == 1 && !(says_hex && self->longest <= hex_length))
    return lw_doubt (error,
                     self->longest > hex_length ? _ ("“%.*s” looks binary, but not every word has %u digits")
                                                : _ ("“%.*s” may be binary, decimal or hex, in %u-bit words"),
                     LW_EXAMPLE_SHOWN (reader, self->long_one), reader->width);
  if (self->has_sign && !says_hex && !self->has_leading_zero)
    return choose (reader, LW_MEMORY_DECIMAL);
  /* Nobody pads decimal to just the length of a hex word. */
  if (says_hex || self->has_hex_syntax || lw_file_has_extension (reader->name, ".mem") ||
      (is_uniform && self->longest == hex_length && self->has_leading_zero && !layout->is_table))
    return choose_hex (self, reader, layout, error);
  return lw_doubt (error, _ ("“%.*s” may be hex or decimal"), LW_EXAMPLE_SHOWN (reader, self->long_one));
}

static bool
choose_format (const LwWordSurvey *self, LwMemoryReader *reader, const LwTextLayout *layout, GError **error)
{
  bool says_hex = reader->choices.expects_hex || lw_file_has_extension (reader->name, ".hex");

  if (layout->word_base)
    return choose (reader, layout->word_base == 16   ? LW_MEMORY_HEX
                           : layout->word_base == 10 ? LW_MEMORY_DECIMAL
                                                     : LW_MEMORY_BINARY);
  if (layout->is_table && layout->n_title_lines == 0 && self->heading.line && self->n_rows > 1 &&
      !self->has_later_letter)
    return lw_doubt (error, _ ("“%.*s” may be a header or hex words"),
                     LW_EXAMPLE_SHOWN (reader, self->heading));
  if (lw_word_survey_is_grouped (self) && !layout->is_array)
    return lw_doubt (error, _ ("“%.*s” may be several words, or binary digits in groups"),
                     LW_EXAMPLE_SHOWN (reader, self->grouped));
  if (self->has_long_mark)
    return choose_with_marks (self, reader, layout, says_hex, error);
  if (self->lettered.line || self->b_marked.line || (self->scientific.line && !layout->is_table))
    return choose_hex (self, reader, layout, error);
  if (self->scientific.line)
    return lw_doubt (error, _ ("“%.*s” may be hex, or a spreadsheet’s power of ten"),
                     LW_EXAMPLE_SHOWN (reader, self->scientific));
  if (!self->long_one.line)
    return choose_hex (self, reader, layout, error);
  if (!layout->is_array)
    return choose_for_digits (self, reader, layout, says_hex, error);
  if (self->octal.line)
    return lw_doubt (error, _ ("“%.*s” starts with 0, so in a program it may be octal"),
                     LW_EXAMPLE_SHOWN (reader, self->octal));
  return layout->is_byte_array && reader->width > 8 ? choose_hex (self, reader, layout, error)
                                                    : choose (reader, LW_MEMORY_DECIMAL);
}

bool
lw_word_survey_choose (const LwWordSurvey *self, LwMemoryReader *reader, const LwTextLayout *layout,
                       GError **error)
{
  reader->line = 0;
  if (reader->report.format == LW_MEMORY_AUTOMATIC && !choose_format (self, reader, layout, error))
    return false;

  bool is_one_column = self->has_lone_word || (self->last_row_was_lone && self->n_rows == 2);
  return reader->report.format != LW_MEMORY_DECIMAL || !self->thousands.line || !is_one_column ||
         layout->word_column != LW_NO_COLUMN ||
         lw_fail (error, LW_FAILURE_INVALID,
                  _ ("“%.*s” may be one number or several. Remove the comma, or put a space after it"),
                  LW_EXAMPLE_SHOWN (reader, self->thousands));
}
