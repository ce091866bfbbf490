/* Reads the values of a Qt data stream. After a fault every read gives zeros, so callers check once. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
  GBytes *bytes; /* Borrowed */
  gsize offset;
  char *fault; /* The first, or NULL */
} LwPandaStream;

/* A variant, in whichever fields suit its type. */
typedef struct {
  guint64 integer;
  double real, second_real;
  char *text;
  GBytes *bytes;
} LwPandaValue;

void lw_panda_stream_clear (LwPandaStream *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LwPandaStream, lw_panda_stream_clear)

void lw_panda_stream_fail (LwPandaStream *self, const char *format, ...) G_GNUC_PRINTF (2, 3);
bool lw_panda_stream_has_more (const LwPandaStream *self);
void lw_panda_skip (LwPandaStream *self, guint64 size);
guint64 lw_panda_read_integer (LwPandaStream *self, guint size);
/* A number of items, of which there may be @limit. */
guint lw_panda_read_count (LwPandaStream *self, guint size, guint limit);
double lw_panda_read_real (LwPandaStream *self);
GBytes *lw_panda_read_bytes (LwPandaStream *self);
char *lw_panda_read_string (LwPandaStream *self);
/* The first key of a shortcut, or 0. */
guint32 lw_panda_read_keys (LwPandaStream *self);
/* From keys to LwPandaValues. */
GHashTable *lw_panda_read_map (LwPandaStream *self);

double lw_panda_map_get_real (GHashTable *map, const char *key, double fallback);
guint64 lw_panda_map_get_integer (GHashTable *map, const char *key);
/* NULL if it is absent or no text. */
const char *lw_panda_map_get_text (GHashTable *map, const char *key);
GBytes *lw_panda_map_get_bytes (GHashTable *map, const char *key);
