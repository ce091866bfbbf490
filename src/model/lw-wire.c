#include "lw-wire.h"

LwWire *
lw_wire_new (LwEnd from, LwEnd to, const LwPoint *bends, guint n_bends)
{
  LwWire *self = g_atomic_rc_box_alloc0 (sizeof (LwWire) + n_bends * sizeof (LwPoint));

  self->ends[0] = from;
  self->ends[1] = to;
  self->n_bends = n_bends;
  for (guint i = 0; i < n_bends; i++)
    self->bends[i] = bends[i];
  return self;
}

LwWire *
lw_wire_copy_with_bends (const LwWire *self, const LwPoint *bends, guint n_bends)
{
  LwWire *copy = lw_wire_new (self->ends[0], self->ends[1], bends, n_bends);

  copy->id = self->id;
  copy->color = self->color;
  return copy;
}

LwWire *
lw_wire_copy (const LwWire *self)
{
  return lw_wire_copy_with_bends (self, self->bends, self->n_bends);
}

LwWire *
lw_wire_ref (const LwWire *self)
{
  return g_atomic_rc_box_acquire ((LwWire *)self);
}

void
lw_wire_unref (LwWire *self)
{
  g_atomic_rc_box_release (self);
}
