/* A heap of the ticks at which units want waking. A unit that changes its mind just adds another entry;
 * the engine passes over those that no longer match. */
#pragma once

#include <glib.h>

typedef struct {
  guint64 due;
  guint32 unit;
} LwTimer;

typedef struct {
  LwTimer *heap;
  guint32 length;
  guint32 capacity;
} LwTimers;

void lw_timers_add (LwTimers *self, guint64 due, guint32 unit);
void lw_timers_remove_first (LwTimers *self);
