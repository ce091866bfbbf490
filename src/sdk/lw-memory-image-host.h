#pragma once

#include "latchwork-plugin.h"

#define LW_MAX_MEMORY_WORDS (1U << LW_MAX_ADDRESS_WIDTH)

typedef struct {
  guint32 address;
  guint32 count;
  guint64 word;
} LwMemoryRun;

/* An image is runs of equal non-zero words in rising order, so a short description never takes much memory.
 * It is immutable once it is shared. */
LwMemoryImage *lw_memory_image_new (void);
LwMemoryImage *lw_memory_image_ref (const LwMemoryImage *self);
void lw_memory_image_unref (LwMemoryImage *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwMemoryImage, lw_memory_image_unref)

/* @address lies past everything appended so far. */
void lw_memory_image_append (LwMemoryImage *self, guint32 address, guint32 count, guint64 word);
/* Gives the runs in turn, and then NULL. @cursor starts at 0. @self may be NULL. */
const LwMemoryRun *lw_memory_image_next_run (const LwMemoryImage *self, guint64 *cursor);
bool lw_memory_image_is_empty (const LwMemoryImage *self);
/* NULL equals an empty image. */
bool lw_memory_image_equal (const LwMemoryImage *a, const LwMemoryImage *b);

/* The saved form: hex words from address 0, with "12*ff" for twelve copies. Parsing gives NULL for
 * anything else. */
char *lw_memory_image_to_text (const LwMemoryImage *self);
LwMemoryImage *lw_memory_image_from_text (const char *text);
/* A new image, in which @words replace those from @address on. @self may be NULL. */
LwMemoryImage *lw_memory_image_patch (const LwMemoryImage *self, guint32 address, const LwValue *words,
                                      guint32 n_words);
/* An image equal to @self that shares what it can with @earlier, so keeping both costs about their
 * difference.
 * @earlier may be NULL. */
LwMemoryImage *lw_memory_image_share (const LwMemoryImage *self, const LwMemoryImage *earlier);
/* The bytes that @self holds and @other does not. Either may be NULL. */
gsize lw_memory_image_count_own_bytes (const LwMemoryImage *self, const LwMemoryImage *other);
