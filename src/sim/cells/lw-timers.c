#include "lw-timers.h"

void
lw_timers_add (LwTimers *self, guint64 due, guint32 unit)
{
  guint32 hole = self->length++;

  if (self->length > self->capacity) {
    self->capacity = 2 * self->length;
    self->heap = g_renew (LwTimer, self->heap, self->capacity);
  }
  for (; hole > 0 && self->heap[(hole - 1) / 2].due > due; hole = (hole - 1) / 2)
    self->heap[hole] = self->heap[(hole - 1) / 2];
  self->heap[hole] = (LwTimer){ due, unit };
}

void
lw_timers_remove_first (LwTimers *self)
{
  LwTimer last = self->heap[--self->length];
  guint32 hole = 0;

  for (guint32 child = 1; child < self->length; hole = child, child = 2 * child + 1) {
    child += child + 1 < self->length && self->heap[child + 1].due < self->heap[child].due;
    if (self->heap[child].due >= last.due)
      break;
    self->heap[hole] = self->heap[child];
  }
  self->heap[hole] = last;
}
