/* Intel HEX. Its addresses count bytes, but some tools for FPGAs make them count words. */
#include "lw-memory-private.h"

enum { COUNT, ADDRESS_HIGH, ADDRESS_LOW, KIND, DATA };
enum { KIND_DATA, KIND_END, KIND_SEGMENT, KIND_SEGMENT_START, KIND_LINEAR, KIND_LINEAR_START };

#define MAX_RECORD_SIZE (DATA + 255 + 1)

static bool
parse_record (LwSpan line, guint8 record[MAX_RECORD_SIZE], GError **error)
{
  gsize n_digits = strspn (line.start + 1, "0123456789abcdefABCDEF");
  guint8 sum = 0;

  if (*line.start != ':' || line.start + 1 + n_digits != line.end || n_digits % 2 ||
      n_digits / 2 > MAX_RECORD_SIZE)
    return lw_fail (error, LW_FAILURE_INVALID, _ ("An Intel HEX record is a colon and pairs of hex digits"));
  for (gsize i = 0; i < n_digits / 2; i++) {
    record[i] =
        g_ascii_xdigit_value (line.start[1 + 2 * i]) * 16 + g_ascii_xdigit_value (line.start[2 + 2 * i]);
    sum += record[i];
  }

  bool sets_base = record[KIND] == KIND_SEGMENT || record[KIND] == KIND_LINEAR;
  if (n_digits / 2 != DATA + record[COUNT] + 1U || (sets_base && record[COUNT] != 2))
    return lw_fail (error, LW_FAILURE_INVALID, _ ("The record has the wrong length"));
  if (sum != 0)
    return lw_fail (error, LW_FAILURE_INVALID, _ ("The record’s checksum is wrong"));
  return record[KIND] <= KIND_LINEAR_START ||
         lw_fail (error, LW_FAILURE_INVALID, _ ("There is no record type %u"), record[KIND]);
}

static bool
put_data (LwMemoryReader *reader, guint64 base, const guint8 record[MAX_RECORD_SIZE], GError **error)
{
  guint64 address = base + (record[ADDRESS_HIGH] << 8 | record[ADDRESS_LOW]);
  guint unit = reader->report.format == LW_MEMORY_INTEL_WORDS ? lw_count_bytes (reader->width) : 1;

  if (record[COUNT] % unit != 0)
    return lw_doubt (error, _ ("The record does not hold whole words"));
  if (record[COUNT] > 0 && !lw_memory_reader_locate (reader, &address, error))
    return false;
  for (guint i = 0; i < record[COUNT]; i++)
    if (!lw_memory_reader_put_byte (reader, address * unit + i, record[DATA + i], error))
      return false;
  return true;
}

bool
lw_memory_read_intel (LwMemoryReader *reader, LwSpan text, GError **error)
{
  guint64 base = 0;
  bool has_ended = false;

  reader->report.has_addresses = true;
  reader->refuses_overlap = true;
  for (LwSpan line, token; lw_memory_reader_next_line (reader, &text, &line);) {
    while (lw_span_take_token (&line, &token) && !strchr ("#;/", *token.start)) {
      guint8 record[MAX_RECORD_SIZE] = { 0 };

      if (has_ended && *token.start != ':')
        break;
      if (!parse_record (token, record, error))
        return false;
      if (has_ended && record[KIND] == KIND_DATA)
        return lw_fail (error, LW_FAILURE_INVALID, _ ("There is more data after the end record"));
      has_ended |= record[KIND] == KIND_END;
      if (record[KIND] == KIND_SEGMENT || record[KIND] == KIND_LINEAR)
        base = (guint64)(record[DATA] << 8 | record[DATA + 1]) << (record[KIND] == KIND_LINEAR ? 16 : 4);
      if (record[KIND] == KIND_DATA && !put_data (reader, base, record, error))
        return false;
    }
  }
  /* An assembler may still be writing it. */
  return has_ended || lw_fail (error, LW_FAILURE_INVALID, _ ("The file stops before its end record"));
}
