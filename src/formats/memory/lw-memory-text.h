/* Words as text. A file is read in steps: its comments go (lw-memory-comments.c); its titles and columns are
 * found (lw-memory-columns.c); one walk over it surveys its words and addresses, which must leave a single
 * way to read them (lw-memory-base.c, lw-memory-addresses.c); and another stores them (lw-memory-text.c). */
#pragma once

#include "lw-memory-private.h"

#define LW_NO_COLUMN G_MAXUINT

typedef struct {
  LwSpan body; /* Below any titles */
  guint n_title_lines;
  char separator; /* Between cells */
  bool is_table;  /* A spreadsheet saved it */
  bool is_array;  /* In a program, where plain numbers are decimal */
  bool is_byte_array;
  guint word_column, address_column; /* With no word column, all cells hold words */
  guint n_columns;
  bool ends_with_comment;        /* Whose separators need not be quoted */
  guint word_base, address_base; /* As a header gives them, or 0 */
} LwTextLayout;

/* Blanks all but the titles and the numbers, and keeps the lines where they are. */
bool lw_text_strip (LwMemoryReader *reader, char *text, LwTextLayout *layout, GError **error);
bool lw_text_find_columns (LwMemoryReader *reader, LwTextLayout *layout, GError **error);
/* Whether @line has nothing but separators. */
bool lw_text_is_blank (LwSpan line);
/* Takes the next cell off @row, without its quotes. */
bool lw_text_take_cell (LwSpan *row, char separator, LwSpan *cell);

/* The first word of some kind, to show in a message. Its line is 0 if there was none. */
typedef struct {
  LwSpan text;
  guint line;
} LwExample;

/* What the spelling of the words says about their base. “Plain” words have no prefix or suffix. */
typedef struct {
  guint64 n_words, n_plain;
  guint shortest, longest; /* Of the plain */
  guint highest;           /* Digit in them */
  bool has_leading_zero, has_sign, has_marked_hex, has_marked_other, has_hex_syntax, has_more_than_bytes;
  LwExample lettered, scientific;    /* Plain, with a letter; or with only an E among its digits */
  LwExample long_one;                /* Plain, with another value in each base */
  LwExample octal;                   /* Likewise, with a zero first */
  LwExample full_binary;             /* Likewise, with a 0 or a 1 for each bit */
  LwExample long_binary;             /* Likewise, with only those and more of them than hex needs */
  LwExample b_marked, b_marked_only; /* Such as 0b10; and one that is no likely hex */
  LwExample heading;                 /* A first row that could be letters over columns */
  LwExample thousands;               /* Such as 1,234 */
  LwExample grouped;                 /* A row of binary digits that add up to whole words */
  bool has_long_mark, has_later_letter, has_lone_word, has_ungrouped_row, has_padded_group;
  guint n_rows;

  /* Of the row so far. */
  guint64 n_row_words, n_row_digits;
  guint n_open_digits; /* Past the last whole word */
  bool row_has_only_names, row_has_one, last_row_was_lone;
} LwWordSurvey;

void lw_word_survey_add (LwWordSurvey *self, const LwMemoryReader *reader, const LwNumeral *word);
void lw_word_survey_end_row (LwWordSurvey *self, const LwMemoryReader *reader, LwSpan row);
/* Sets the format of the report, unless it has one. */
bool lw_word_survey_choose (const LwWordSurvey *self, LwMemoryReader *reader, const LwTextLayout *layout,
                            GError **error);
/* Whether the digits of each row run on into whole words, if they are binary. */
bool lw_word_survey_is_grouped (const LwWordSurvey *self);

enum { LW_STEP_WORDS, LW_STEP_BYTES, LW_STEP_ROWS, LW_N_STEPS };
#define LW_N_ADDRESS_BASES 4

/* Whether numbers that come between the words keep count of them. */
typedef struct {
  guint n_numbers;
  guint64 n_words; /* Since the last number */
  guint64 first[LW_N_ADDRESS_BASES], last[LW_N_ADDRESS_BASES];
  bool skips[LW_N_ADDRESS_BASES][LW_N_STEPS];
  bool falls, has_letter;
  LwExample start, long_one;
} LwCountSurvey;

void lw_count_survey_add (LwCountSurvey *self, const LwMemoryReader *reader, const LwNumeral *number);
/* For numbers that are known to be addresses. @base is the one that they are said to have, or 0; it is set to
 * the one that they do. */
bool lw_count_survey_choose (const LwCountSurvey *self, LwMemoryReader *reader, bool is_grouped, guint *base,
                             GError **error);
/* For the first number of each row: fails if they may be addresses. @stands_out if their column has other
 * signs of that. */
bool lw_count_survey_check (const LwCountSurvey *self, LwMemoryReader *reader, bool stands_out,
                            GError **error);

static inline void
lw_example_offer (LwExample *self, const LwMemoryReader *reader, LwSpan text, bool fits)
{
  if (fits && self->line == 0)
    *self = (LwExample){ text, reader->line };
}

/* Points @reader at the example, and gives the arguments of a "%.*s" that shows it. */
#define LW_EXAMPLE_SHOWN(reader, example)                                                                    \
  ((reader)->line = (example).line, (int)MIN ((example).text.end - (example).text.start, 70)),               \
      (example).text.start
