#include "lw-trace.h"

LwTrace *
lw_trace_new (guint width)
{
  LwTrace *self = g_new0 (LwTrace, 1);

  self->width = width;
  self->changes = g_new (LwChange, LW_TRACE_CAPACITY);
  return self;
}

LwTrace *
lw_trace_copy (const LwTrace *self)
{
  LwTrace *copy = lw_trace_new (self->width);

  for (; copy->length < self->length; copy->length++)
    copy->changes[copy->length] = *lw_trace_get_change (self, copy->length);
  return copy;
}

void
lw_trace_free (LwTrace *self)
{
  g_free (self->changes);
  g_free (self);
}

static guint32
count_before (const LwTrace *self, guint64 tick)
{
  guint32 low = 0;
  guint32 high = self->length;

  while (low < high) {
    guint32 middle = (low + high) / 2;
    if (lw_trace_get_change (self, middle)->tick < tick)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

void
lw_trace_drop_after (LwTrace *self, guint64 tick)
{
  self->length = count_before (self, tick + 1);
}

bool
lw_trace_get_value (const LwTrace *self, guint64 tick, LwValue *value)
{
  guint32 count = count_before (self, tick + 1);

  if (count > 0)
    *value = lw_trace_get_change (self, count - 1)->value;
  return count > 0;
}

/* The one that starts at @tick, which is not before the first change. */
static LwSpan
find_span (const LwTrace *self, guint64 tick, guint64 resolution)
{
  /* Columns lie on multiples of the resolution, so that the picture holds still while it scrolls. */
  guint64 column_end = tick - tick % resolution + resolution;
  guint32 n_by_column_end = count_before (self, column_end);
  guint32 next = count_before (self, tick + 1);

  /* The first value is no change. */
  if (n_by_column_end > MAX (count_before (self, tick), 1) + 1)
    return (LwSpan){ tick, column_end, lw_trace_get_change (self, n_by_column_end - 1)->value, true };
  return (LwSpan){ tick, next < self->length ? lw_trace_get_change (self, next)->tick : G_MAXUINT64,
                   lw_trace_get_change (self, next - 1)->value };
}

GArray *
lw_trace_list_spans (const LwTrace *self, guint64 start, guint64 end, guint64 resolution)
{
  GArray *spans = g_array_new (FALSE, FALSE, sizeof (LwSpan));

  for (guint64 tick = self->length > 0 ? MAX (start, lw_trace_get_change (self, 0)->tick) : end;
       tick < end;) {
    LwSpan span = find_span (self, tick, MAX (resolution, 1));

    tick = span.end = MIN (span.end, end);
    if (span.busy && spans->len > 0 && g_array_index (spans, LwSpan, spans->len - 1).busy) {
      span.start = g_array_index (spans, LwSpan, spans->len - 1).start;
      g_array_set_size (spans, spans->len - 1);
    }
    g_array_append_val (spans, span);
  }
  return spans;
}
