/* What the readers of all formats share. */
#include "lw-memory-private.h"

bool
lw_memory_matches (const char *pattern, LwSpan text)
{
  g_autoptr (GRegex) regex = g_regex_new (pattern, G_REGEX_RAW | G_REGEX_CASELESS, 0, NULL);

  return g_regex_match_full (regex, text.start, text.end - text.start, 0, 0, NULL, NULL);
}

bool
lw_memory_reader_next_line (LwMemoryReader *self, LwSpan *text, LwSpan *line)
{
  bool found = lw_span_take_until (text, '\n', line);

  self->line += found;
  return found;
}

bool
lw_memory_reader_locate (LwMemoryReader *self, guint64 *address, GError **error)
{
  g_autofree char *shown = NULL;

  if (*address >= self->choices.first_address) {
    *address -= self->choices.first_address;
    return true;
  }
  shown = g_strdup_printf ("0x%" G_GINT64_MODIFIER "X", *address);
  return lw_fail (error, LW_FAILURE_INVALID, _ ("The address %s comes before the first address"), shown);
}

static bool
fail_past_end (const LwMemoryReader *self, GError **error)
{
  if (self->report.has_addresses && self->words->len == 0)
    g_set_error (error, LW_MEMORY_DOUBT, LW_MEMORY_DOUBT_ADDRESS,
                 _ ("Its addresses start past the memory’s last one, 0x%X"), (guint)self->n_words - 1);
  else
    g_set_error (error, LW_FAILURE, LW_FAILURE_LIMIT, _ ("It goes past the memory’s last address, 0x%X"),
                 (guint)self->n_words - 1);
  return false;
}

/* Replaces the bits of @mask. */
static bool
put_bits (LwMemoryReader *self, guint64 address, guint64 count, guint64 bits, guint64 mask, guint8 bytes,
          GError **error)
{
  guint64 offset = self->report.has_addresses ? 0 : self->choices.first_address;

  if (!g_uint64_checked_add (&address, address, offset) || address >= self->n_words ||
      count > self->n_words - address)
    return fail_past_end (self, error);
  if (bits > lw_width_mask (self->width))
    return lw_fail (error, LW_FAILURE_INVALID, _ ("The word for address 0x%X does not fit in %u bits"),
                    (guint)address, self->width);

  self->report.start = self->words->len > 0 ? MIN (self->report.start, address) : address;
  self->report.end = MAX (self->report.end, address + count);
  g_array_set_size (self->words, self->report.end);
  g_array_set_size (self->given, self->report.end);
  for (guint64 i = address; i < address + count; i++) {
    guint64 *word = &g_array_index (self->words, guint64, i);

    if (self->refuses_overlap && (g_array_index (self->given, guint8, i) & bytes))
      return lw_doubt (error,
                       self->report.format == LW_MEMORY_INTEL
                           ? _ ("Its records overlap at address 0x%X, so they may count words, not bytes")
                           : _ ("It overlaps an earlier line at address 0x%X"),
                       (guint)i);
    g_array_index (self->given, guint8, i) |= bytes;
    *word = (*word & ~mask) | bits;
  }
  return true;
}

bool
lw_memory_reader_put (LwMemoryReader *self, guint64 address, guint64 count, guint64 word, GError **error)
{
  return put_bits (self, address, count, word, G_MAXUINT64, 0xff, error);
}

bool
lw_memory_reader_put_byte (LwMemoryReader *self, guint64 byte_address, guint8 byte, GError **error)
{
  guint size = lw_count_bytes (self->width);
  guint lane = self->choices.big_endian ? size - 1 - byte_address % size : byte_address % size;

  return put_bits (self, byte_address / size, 1, (guint64)byte << lane * 8, UINT64_C (255) << lane * 8,
                   1U << lane, error);
}

bool
lw_memory_take_count (LwSpan *token, guint64 *count, GError **error)
{
  LwNumeral numeral;
  LwSpan digits;

  *count = 1;
  if (!lw_span_has (*token, '*'))
    return true;
  lw_span_take_until (token, '*', &digits);
  return (lw_numeral_scan (&numeral, digits) && !numeral.negative &&
          lw_numeral_evaluate (&numeral, 10, count) && *count > 0) ||
         lw_fail (error, LW_FAILURE_INVALID, _ ("“%.*s” is not a number of copies"), LW_SPAN_SHOWN (digits));
}

bool
lw_memory_fail_token (LwSpan token, GError **error)
{
  return lw_fail (
      error, LW_FAILURE_INVALID,
      lw_memory_matches ("^\\d+([.,]\\d+)?e[-+]\\d|^\\d+[-/](\\d|[a-z]{3})", token)
          ? _ ("“%.*s” is not a whole number. A spreadsheet may have rewritten a word such as 1E3; "
               "format its cells as text")
          : _ ("“%.*s” is not a whole number"),
      LW_SPAN_SHOWN (token));
}
