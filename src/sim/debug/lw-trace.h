/* The latest changes of one signal. */
#pragma once

#include "lw-value-host.h"

#define LW_TRACE_CAPACITY (1U << 16)

typedef struct {
  guint64 tick;
  LwValue value;
} LwChange;

/* A ring, in which the oldest change makes way. One tick may have several. */
typedef struct {
  guint width; /* 0 if its pin is gone; then it has no changes */
  guint32 first;
  guint32 length;
  LwChange *changes;
} LwTrace;

/* A stretch to draw: the ticks from `start` to before `end`. */
typedef struct {
  guint64 start;
  guint64 end;
  LwValue value; /* At its end */
  bool busy;     /* It changes too often to be shown at this resolution */
} LwSpan;

LwTrace *lw_trace_new (guint width);
LwTrace *lw_trace_copy (const LwTrace *self);
void lw_trace_free (LwTrace *self);

static inline const LwChange *
lw_trace_get_change (const LwTrace *self, guint32 index)
{
  return &self->changes[(self->first + index) % LW_TRACE_CAPACITY];
}

static inline void
lw_trace_add (LwTrace *self, guint64 tick, LwValue value)
{
  bool full = self->length == LW_TRACE_CAPACITY;

  self->changes[(self->first + self->length) % LW_TRACE_CAPACITY] = (LwChange){ tick, value };
  self->length += !full;
  self->first += full;
}

void lw_trace_drop_after (LwTrace *self, guint64 tick);
/* The value at the end of @tick. Fails if the trace does not reach back that far. */
bool lw_trace_get_value (const LwTrace *self, guint64 tick, LwValue *value);
/* The LwSpans from @start to before @end, at most two for every @resolution ticks. */
GArray *lw_trace_list_spans (const LwTrace *self, guint64 start, guint64 end, guint64 resolution);
