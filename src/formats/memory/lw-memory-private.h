#pragma once

#include "lw-failure.h"
#include "lw-file.h"
#include "lw-memory-file.h"
#include "lw-memory-numeral.h"

#include <glib/gi18n-lib.h>

typedef struct {
  const char *name;
  guint width;
  guint64 n_words;
  LwMemoryChoices choices;
  LwMemoryReport report;
  bool refuses_overlap;
  GArray *words; /* guint64, up to the highest address given */
  GArray *given; /* guint8: a bit for each byte of each of those */
  guint line;    /* From 1; 0 if the trouble is with no one line */
} LwMemoryReader;

#define lw_doubt(error, ...)                                                                                 \
  (g_set_error ((error), LW_MEMORY_DOUBT, LW_MEMORY_DOUBT_FORMAT, __VA_ARGS__), false)

static inline guint
lw_count_bytes (guint width)
{
  return (width + 7) / 8;
}

static inline guint
lw_count_hex_digits (guint width)
{
  return (width + 3) / 4;
}

/* Takes the next line off @text. */
bool lw_memory_reader_next_line (LwMemoryReader *self, LwSpan *text, LwSpan *line);
/* Turns an address of the file's into one from the start of the memory, in the same unit. */
bool lw_memory_reader_locate (LwMemoryReader *self, guint64 *address, GError **error);
/* These fail past the end of the memory, and for what does not fit in a word. */
bool lw_memory_reader_put (LwMemoryReader *self, guint64 address, guint64 count, guint64 word,
                           GError **error);
bool lw_memory_reader_put_byte (LwMemoryReader *self, guint64 byte_address, guint8 byte, GError **error);
/* Takes the 12 of "12*ff" off @token. Without one, @count is 1. */
bool lw_memory_take_count (LwSpan *token, guint64 *count, GError **error);
/* Sets the error for a token that is no number, and is false. */
bool lw_memory_fail_token (LwSpan token, GError **error);

/* Whether @text has a match of @pattern, which ignores case. */
bool lw_memory_matches (const char *pattern, LwSpan text);
/* Sets the format of the report, which stays automatic for words in a base not yet known. Unless that is raw,
 * @text is then the file's text, with plain line ends. */
bool lw_memory_sniff (LwMemoryReader *reader, GBytes *contents, char **text, GError **error);

bool lw_memory_read_text (LwMemoryReader *reader, char *text, GError **error);
bool lw_memory_read_intel (LwMemoryReader *reader, LwSpan text, GError **error);
bool lw_memory_read_logisim (LwMemoryReader *reader, LwSpan text, GError **error);
