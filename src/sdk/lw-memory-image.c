#include "lw-memory-image-private.h"

#include <inttypes.h>
#include <string.h>

LwMemoryImage *
lw_memory_image_new (void)
{
  LwMemoryImage *self = g_atomic_rc_box_new0 (LwMemoryImage);

  self->runs = g_array_new (FALSE, FALSE, sizeof (LwMemoryRun));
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
  g_array_unref (((LwMemoryImage *)data)->runs);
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

  if (self->runs->len > 0) {
    LwMemoryRun *last = &g_array_index (self->runs, LwMemoryRun, self->runs->len - 1);
    g_return_if_fail (address >= last->address + last->count);
    if (last->word == word && last->address + last->count == address) {
      last->count += count;
      return;
    }
  }

  LwMemoryRun run = { address, count, word };
  g_array_append_val (self->runs, run);
}

const LwMemoryRun *
lw_memory_image_next_run (const LwMemoryImage *self, guint64 *cursor)
{
  return self && *cursor < self->runs->len ? &g_array_index (self->runs, LwMemoryRun, (*cursor)++) : NULL;
}

uint64_t
lw_memory_image_get_word (const LwMemoryImage *self, uint32_t address)
{
  guint low = 0;
  guint high = self ? self->runs->len : 0;

  while (low < high) {
    guint middle = (low + high) / 2;
    const LwMemoryRun *run = &g_array_index (self->runs, LwMemoryRun, middle);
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
lw_memory_image_equal (const LwMemoryImage *a, const LwMemoryImage *b)
{
  guint n_runs = a ? a->runs->len : 0;

  if (n_runs != (b ? b->runs->len : 0))
    return false;
  return a == b || n_runs == 0 || memcmp (a->runs->data, b->runs->data, n_runs * sizeof (LwMemoryRun)) == 0;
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

  for (guint i = 0; self && i < self->runs->len; i++) {
    const LwMemoryRun *run = &g_array_index (self->runs, LwMemoryRun, i);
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

static void
append_range (LwMemoryImage *self, const LwMemoryImage *source, guint32 start, guint32 end)
{
  for (guint i = 0; source && i < source->runs->len; i++) {
    const LwMemoryRun *run = &g_array_index (source->runs, LwMemoryRun, i);
    guint32 from = MAX (run->address, start);
    guint32 to = MIN (run->address + run->count, end);

    if (from < to)
      lw_memory_image_append (self, from, to - from, run->word);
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
