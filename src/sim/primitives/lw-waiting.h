/* A set of things to evaluate in order: a bit each, and a summary bit for each word of those. */
#pragma once

#include <glib.h>

#define LW_NONE G_MAXUINT32

#define LW_FOR_EACH_BIT(bit, mask)                                                                           \
  for (guint64 bit##_rest = (mask), (bit) = 0; bit##_rest && ((bit) = __builtin_ctzll (bit##_rest), true);   \
       bit##_rest &= bit##_rest - 1)

/* Adds @index if @wakes is 1. It has no branch, because that is beyond predicting. */
static inline void
lw_waiting_add (guint64 *waiting, guint64 *summary, guint32 index, guint64 wakes)
{
  waiting[index >> 6] |= wakes << (index & 63);
  summary[index >> 12] |= wakes << (index >> 6 & 63);
}

/* The first waiting bit from @from on, or LW_NONE. There is none above @highest. Summary bits are only
 * cleared here, when they turn out to stand for nothing. */
static inline guint32
lw_find_waiting (const guint64 *waiting, guint64 *summary, guint32 from, guint32 highest)
{
  guint32 word = from >> 6;
  guint64 bits = waiting[word] & G_MAXUINT64 << (from & 63);

  while (!bits) {
    guint32 group = word >> 6;

    summary[group] &= ~((guint64)(waiting[word] == 0) << (word & 63));

    guint64 words = summary[group] & (G_MAXUINT64 - 1) << (word & 63);
    while (!words) {
      if (++group > highest >> 12)
        return LW_NONE;
      words = summary[group];
    }
    word = group << 6 | __builtin_ctzll (words);
    bits = waiting[word];
  }
  return word << 6 | __builtin_ctzll (bits);
}
