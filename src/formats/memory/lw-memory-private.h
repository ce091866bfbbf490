#pragma once

#include "lw-failure.h"
#include "lw-memory-read.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define LW_MEMORY_SPACES " \t\r"

typedef struct {
  guint width;
  guint64 n_words;
  GArray *words; /* guint64, up to the highest address given */
  char *rest;    /* The text after the current line, or NULL */
  guint line;    /* From 1; 0 in a binary file */
} LwMemoryReader;

/* The next line, which the caller may change; NULL at the end. */
char *lw_memory_reader_next_line (LwMemoryReader *self);
/* These cut off excess high bits, and fail past the end of the memory. */
bool lw_memory_reader_put (LwMemoryReader *self, guint64 address, guint64 count, guint64 word,
                           GError **error);
bool lw_memory_reader_put_byte (LwMemoryReader *self, guint64 byte_address, guint8 byte, GError **error);

/* Hex digits, after an optional 0x. */
bool lw_memory_parse_hex (const char *token, guint64 *number, GError **error);
/* Takes the 12 of "12*ff" off @token. Without one, @count is 1. */
bool lw_memory_take_count (char **token, guint64 *count, GError **error);

bool lw_memory_read_text (LwMemoryReader *reader, GError **error);
bool lw_memory_read_intel (LwMemoryReader *reader, GError **error);
bool lw_memory_read_logisim (LwMemoryReader *reader, GError **error);
