/* Addresses in text. Their base, and whether they count words or bytes, shows in how they step. */
#include "lw-memory-text.h"

static const guint bases[LW_N_ADDRESS_BASES] = { 16, 10, 2, 8 };
enum { HEX, DECIMAL, BINARY, OCTAL };

void
lw_count_survey_add (LwCountSurvey *self, const LwMemoryReader *reader, const LwNumeral *number)
{
  const guint64 steps[LW_N_STEPS] = { self->n_words, self->n_words * lw_count_bytes (reader->width), 1 };

  for (guint i = 0; i < LW_N_ADDRESS_BASES; i++) {
    guint64 value = 0;
    bool valid = !number->negative && lw_numeral_evaluate (number, bases[i], &value);

    if (self->n_numbers == 0)
      self->first[i] = value;
    for (guint j = 0; j < LW_N_STEPS; j++)
      self->skips[i][j] |=
          !valid || (self->n_numbers > 0 && (self->n_words == 0 || value != self->last[i] + steps[j]));
    self->falls |= i == HEX && self->n_numbers > 0 && (self->n_words == 0 || value <= self->last[i]);
    self->last[i] = value;
  }
  self->has_letter |= !number->base && number->highest > 9;
  lw_example_offer (&self->start, reader, number->text, true);
  lw_example_offer (&self->long_one, reader, number->text,
                    !number->base && !lw_numeral_is_one_digit (number));
  self->n_numbers++;
  self->n_words = 0;
}

static bool
steps_by (const LwCountSurvey *self, guint base, guint step)
{
  /* Binary addresses are too rare to believe from one step. */
  return self->n_numbers > (base == BINARY ? 2U : 1U) && !self->skips[base][step];
}

/* The base in which they count the words from a start that is the same in every base. */
static guint
find_counting_base (const LwCountSurvey *self, guint step)
{
  for (guint i = HEX; i < OCTAL; i++)
    if (steps_by (self, i, step) && self->first[i] == self->first[HEX])
      return bases[i];
  return 0;
}

bool
lw_count_survey_choose (const LwCountSurvey *self, LwMemoryReader *reader, bool is_grouped, guint *base,
                        GError **error)
{
  guint step = is_grouped ? LW_STEP_ROWS : LW_STEP_WORDS;
  bool counts_words = false, counts_bytes = false;

  for (guint i = HEX; i < OCTAL; i++) {
    counts_words |= steps_by (self, i, step);
    counts_bytes |= steps_by (self, i, LW_STEP_BYTES);
  }
  if (counts_bytes && !counts_words && reader->report.format != LW_MEMORY_HEX_BYTES)
    return lw_fail (error, LW_FAILURE_INVALID,
                    _ ("The addresses from “%.*s” on seem to count bytes, not words. Remove them, or write "
                       "addresses of words as in “@10”"),
                    LW_EXAMPLE_SHOWN (reader, self->start));

  if (!self->long_one.line || self->has_letter)
    *base = *base ? *base : 16;
  else if (*base == 16 && counts_words && !steps_by (self, HEX, step))
    *base = 0;
  else if (!*base)
    *base = find_counting_base (self, step);
  return *base ||
         lw_fail (error, LW_FAILURE_INVALID,
                  _ ("The base of the address “%.*s” is in doubt. Write addresses in hex, as in “0x10”"),
                  LW_EXAMPLE_SHOWN (reader, self->long_one));
}

bool
lw_count_survey_check (const LwCountSurvey *self, LwMemoryReader *reader, bool stands_out, GError **error)
{
  bool counts = stands_out && self->n_numbers > 1 && !self->falls;

  /* Any two rows may step like addresses by chance, but hardly from 0. */
  for (guint i = 0; i < LW_N_ADDRESS_BASES; i++)
    for (guint step = 0; step < LW_N_STEPS; step++)
      counts |= steps_by (self, i, step) && (self->n_numbers > 2 || self->first[i] == 0);
  return !counts ||
         lw_fail (error, LW_FAILURE_INVALID,
                  _ ("The column that starts with “%.*s” may hold addresses or words. Put a colon after each "
                     "address, or a header such as “address,value” above them; for words, put “@0” first"),
                  LW_EXAMPLE_SHOWN (reader, self->start));
}
