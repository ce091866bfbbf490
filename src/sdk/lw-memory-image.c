#include "lw-memory-image-host.h"

#include <inttypes.h>
#include <string.h>

/* An edit copies one chunk and the list of them all, which cost the same in an image of a million runs. */
#define MAX_CHUNK_RUNS 1024

struct _LwMemoryImage {
  GPtrArray *chunks; /* GArray of LwMemoryRun; none is empty */
  GArray *open;      /* The last chunk, unless another image may have it too */
};

static guint
count_chunks (const LwMemoryImage *self)
{
  return self ? self->chunks->len : 0;
}

static GArray *
get_chunk (const LwMemoryImage *self, guint index)
{
  return self->chunks->pdata[index];
}

static LwMemoryRun *
get_run (const GArray *chunk, guint index)
{
  return &g_array_index (chunk, LwMemoryRun, index);
}

LwMemoryImage *
lw_memory_image_new (void)
{
  LwMemoryImage *self = g_atomic_rc_box_new0 (LwMemoryImage);

  self->chunks = g_ptr_array_new_with_free_func ((GDestroyNotify)g_array_unref);
  return self;
}

LwMemoryImage *
lw_memory_image_ref (const LwMemoryImage *self)
{
  return g_atomic_rc_box_acquire ((LwMemoryImage *)self);
}

static void
clear_image (gpointer data)
{
  g_ptr_array_unref (((LwMemoryImage *)data)->chunks);
}

void
lw_memory_image_unref (LwMemoryImage *self)
{
  g_atomic_rc_box_release_full (self, clear_image);
}

void
lw_memory_image_append (LwMemoryImage *self, guint32 address, guint32 count, guint64 word)
{
  if (word == 0 || count == 0)
    return;

  if (self->open) {
    LwMemoryRun *last = get_run (self->open, self->open->len - 1);
    g_return_if_fail (address >= last->address + last->count);
    if (last->word == word && last->address + last->count == address) {
      last->count += count;
      return;
    }
  }
  if (!self->open || self->open->len == MAX_CHUNK_RUNS) {
    self->open = g_array_new (FALSE, FALSE, sizeof (LwMemoryRun));
    g_ptr_array_add (self->chunks, self->open);
  }

  LwMemoryRun run = { address, count, word };
  g_array_append_val (self->open, run);
}

/* The upper half of a cursor is a chunk, and the lower half a run in it. */
const LwMemoryRun *
lw_memory_image_next_run (const LwMemoryImage *self, guint64 *cursor)
{
  if (*cursor >> 32 >= count_chunks (self))
    return NULL;

  const GArray *chunk = get_chunk (self, *cursor >> 32);
  guint32 index = *cursor;

  *cursor = index + 1 < chunk->len ? *cursor + 1 : (*cursor | G_MAXUINT32) + 1;
  return get_run (chunk, index);
}

/* The last that starts at or before @address, or else the first. NULL in an empty image. */
static GArray *
find_chunk (const LwMemoryImage *self, guint32 address)
{
  guint low = 0;

  for (guint high = count_chunks (self); low + 1 < high;) {
    guint middle = (low + high) / 2;
    if (address < get_run (get_chunk (self, middle), 0)->address)
      high = middle;
    else
      low = middle;
  }
  return count_chunks (self) > 0 ? get_chunk (self, low) : NULL;
}

uint64_t
lw_memory_image_get_word (const LwMemoryImage *self, uint32_t address)
{
  const GArray *chunk = find_chunk (self, address);
  guint low = 0;
  guint high = chunk ? chunk->len : 0;

  while (low < high) {
    guint middle = (low + high) / 2;
    const LwMemoryRun *run = get_run (chunk, middle);
    if (address < run->address)
      high = middle;
    else if (address - run->address >= run->count)
      low = middle + 1;
    else
      return run->word;
  }
  return 0;
}

bool
lw_memory_image_is_empty (const LwMemoryImage *self)
{
  return count_chunks (self) == 0;
}

/* Moves @cursor past the runs of @chunk, if those come next in @self. */
static bool
skip_chunk (const LwMemoryImage *self, guint64 *cursor, const GArray *chunk)
{
  guint64 ahead = *cursor;

  if ((guint32)ahead == 0 && ahead >> 32 < count_chunks (self) && get_chunk (self, ahead >> 32) == chunk) {
    *cursor += UINT64_C (1) << 32;
    return true;
  }
  for (guint i = 0; i < chunk->len; i++) {
    const LwMemoryRun *run = lw_memory_image_next_run (self, &ahead);
    const LwMemoryRun *other = get_run (chunk, i);

    if (!run || run->address != other->address || run->count != other->count || run->word != other->word)
      return false;
  }
  *cursor = ahead;
  return true;
}

bool
lw_memory_image_equal (const LwMemoryImage *a, const LwMemoryImage *b)
{
  guint64 cursor = 0;

  for (guint i = 0; a != b && i < count_chunks (b); i++)
    if (!skip_chunk (a, &cursor, get_chunk (b, i)))
      return false;
  return a == b || !lw_memory_image_next_run (a, &cursor);
}

static void
add_shared_chunk (LwMemoryImage *self, GArray *chunk)
{
  g_ptr_array_add (self->chunks, g_array_ref (chunk));
  self->open = NULL;
}

LwMemoryImage *
lw_memory_image_share (const LwMemoryImage *self, const LwMemoryImage *earlier)
{
  if (lw_memory_image_is_empty (earlier))
    return lw_memory_image_ref (self);

  LwMemoryImage *shared = lw_memory_image_new ();
  guint next = 0; /* Of the chunks of @earlier */

  for (guint64 cursor = 0;;) {
    guint64 ahead = cursor;
    const LwMemoryRun *run = lw_memory_image_next_run (self, &ahead);

    if (!run)
      return shared;
    while (next + 1 < count_chunks (earlier) &&
           get_run (get_chunk (earlier, next), 0)->address < run->address)
      next++;
    if (skip_chunk (self, &cursor, get_chunk (earlier, next))) {
      add_shared_chunk (shared, get_chunk (earlier, next));
    } else {
      lw_memory_image_append (shared, run->address, run->count, run->word);
      cursor = ahead;
    }
  }
}

gsize
lw_memory_image_count_own_bytes (const LwMemoryImage *self, const LwMemoryImage *other)
{
  gsize size = 0;

  for (guint i = 0; self != other && i < count_chunks (self); i++) {
    const GArray *chunk = get_chunk (self, i);

    size += sizeof (gpointer);
    if (find_chunk (other, get_run (chunk, 0)->address) != chunk)
      size += chunk->len * sizeof (LwMemoryRun);
  }
  return size;
}

static void
append_words (GString *text, guint32 count, guint64 word)
{
  if (count > 3)
    g_string_append_printf (text, "%u*%" PRIx64 " ", count, word);
  else
    for (guint32 i = 0; i < count; i++)
      g_string_append_printf (text, "%" PRIx64 " ", word);
}

char *
lw_memory_image_to_text (const LwMemoryImage *self)
{
  GString *text = g_string_new (NULL);
  guint32 address = 0;
  guint64 cursor = 0;

  for (const LwMemoryRun *run; (run = lw_memory_image_next_run (self, &cursor));) {
    append_words (text, run->address - address, 0);
    append_words (text, run->count, run->word);
    address = run->address + run->count;
  }
  return g_strchomp (g_string_free (text, FALSE));
}

LwMemoryImage *
lw_memory_image_from_text (const char *text)
{
  g_autoptr (LwMemoryImage) self = lw_memory_image_new ();
  g_autofree char *copy = g_strdup (text);
  guint32 address = 0;
  char *rest;

  for (char *token = strtok_r (copy, " \t\r\n", &rest); token; token = strtok_r (NULL, " \t\r\n", &rest)) {
    char *star = strchr (token, '*');
    guint64 count = 1;
    guint64 word;

    if (star)
      *star = '\0';
    if ((star && !g_ascii_string_to_unsigned (token, 10, 1, LW_MAX_MEMORY_WORDS, &count, NULL)) ||
        !g_ascii_string_to_unsigned (star ? star + 1 : token, 16, 0, G_MAXUINT64, &word, NULL) ||
        address + count > LW_MAX_MEMORY_WORDS)
      return NULL;
    lw_memory_image_append (self, address, count, word);
    address += count;
  }
  return g_steal_pointer (&self);
}

/* A chunk that only touches the range's ends is copied, since the words next to it may lengthen a run. */
static void
append_range (LwMemoryImage *self, const LwMemoryImage *source, guint32 start, guint32 end)
{
  for (guint i = 0; i < count_chunks (source); i++) {
    GArray *chunk = get_chunk (source, i);
    guint32 first = get_run (chunk, 0)->address;
    guint32 past = get_run (chunk, chunk->len - 1)->address + get_run (chunk, chunk->len - 1)->count;

    if ((first > start || start == 0) && past < end) {
      add_shared_chunk (self, chunk);
      continue;
    }
    for (guint j = 0; first < end && past > start && j < chunk->len; j++) {
      const LwMemoryRun *run = get_run (chunk, j);
      guint32 from = MAX (run->address, start);
      guint32 to = MIN (run->address + run->count, end);

      if (from < to)
        lw_memory_image_append (self, from, to - from, run->word);
    }
  }
}

LwMemoryImage *
lw_memory_image_patch (const LwMemoryImage *self, guint32 address, const LwValue *words, guint32 n_words)
{
  LwMemoryImage *patched = lw_memory_image_new ();

  append_range (patched, self, 0, address);
  for (guint32 i = 0; i < n_words; i++)
    lw_memory_image_append (patched, address + i, 1, words[i].bits & ~words[i].undefined);
  append_range (patched, self, address + n_words, LW_MAX_MEMORY_WORDS);
  return patched;
}
