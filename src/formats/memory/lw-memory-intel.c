/* Intel HEX. Its addresses count bytes. */
#include "lw-memory-private.h"

enum { COUNT, ADDRESS_HIGH, ADDRESS_LOW, KIND, DATA };
enum { KIND_DATA, KIND_END, KIND_SEGMENT, KIND_SEGMENT_START, KIND_LINEAR, KIND_LINEAR_START };

#define MAX_RECORD_SIZE (DATA + 255 + 1)

static bool
parse_record (const char *line, guint8 record[MAX_RECORD_SIZE], GError **error)
{
  gsize n_digits = strspn (line + 1, "0123456789abcdefABCDEF");
  guint8 sum = 0;

  if (*line != ':' || line[1 + n_digits] || n_digits % 2 || n_digits / 2 > MAX_RECORD_SIZE)
    return lw_fail (error, LW_FAILURE_INVALID, _ ("An Intel HEX record is a colon and pairs of hex digits"));
  for (gsize i = 0; i < n_digits / 2; i++) {
    record[i] = g_ascii_xdigit_value (line[1 + 2 * i]) * 16 + g_ascii_xdigit_value (line[2 + 2 * i]);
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

bool
lw_memory_read_intel (LwMemoryReader *reader, GError **error)
{
  guint64 base = 0;

  for (char *line; (line = lw_memory_reader_next_line (reader));) {
    guint8 record[MAX_RECORD_SIZE] = { 0 };

    if (!*g_strstrip (line))
      continue;
    if (!parse_record (line, record, error))
      return false;
    if (record[KIND] == KIND_END)
      return true;
    if (record[KIND] == KIND_SEGMENT || record[KIND] == KIND_LINEAR)
      base = (guint64)(record[DATA] << 8 | record[DATA + 1]) << (record[KIND] == KIND_LINEAR ? 16 : 4);

    guint64 address = base + (record[ADDRESS_HIGH] << 8 | record[ADDRESS_LOW]);
    for (guint i = 0; record[KIND] == KIND_DATA && i < record[COUNT]; i++)
      if (!lw_memory_reader_put_byte (reader, address + i, record[DATA + i], error))
        return false;
  }
  /* An assembler may still be writing it. */
  return lw_fail (error, LW_FAILURE_INVALID, _ ("The file stops before its end record"));
}
