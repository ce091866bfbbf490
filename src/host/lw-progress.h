/* What a plugin's trial is doing. Another process reads it, and so can tell where the trial died. */
#pragma once

#include "latchwork-plugin.h"

typedef struct {
  guint n_calls;        /* Atomic. It stands still in a hang. */
  const char *callback; /* The last one called, or NULL. A literal, so it is the same after a fork. */
  char type[256];
  char params[512]; /* Those that are not at their initial values */
} LwProgress;

/* NULL outside a trial. */
extern LwProgress *lw_progress;

static inline void
lw_progress_note (const LwChipType *type, const char *callback)
{
  if (lw_progress) {
    g_strlcpy (lw_progress->type, type->id, sizeof lw_progress->type);
    lw_progress->callback = callback;
    g_atomic_int_inc (&lw_progress->n_calls);
  }
}
