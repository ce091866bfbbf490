#include "lw-wire.h"

LwWire *
lw_wire_new (LwEnd from, LwEnd to, const LwPoint *bends, guint n_bends)
{
  LwWire *self = g_atomic_rc_box_alloc0 (sizeof (LwWire) + n_bends * sizeof (LwPoint));

  self->ends[0] = from;
  self->ends[1] = to;
  self->automatic = true;
  self->n_bends = n_bends;
  for (guint i = 0; i < n_bends; i++)
    self->bends[i] = bends[i];
  return self;
}

LwWire *
lw_wire_new_drawn (LwEnd from, LwEnd to, const LwPoint *bends, guint n_bends)
{
  LwWire *self = lw_wire_new (from, to, bends, n_bends);

  self->automatic = false;
  return self;
}

LwWire *
lw_wire_copy_with_bends (const LwWire *self, const LwPoint *bends, guint n_bends)
{
  LwWire *copy = lw_wire_new (self->ends[0], self->ends[1], bends, n_bends);

  copy->id = self->id;
  copy->color = self->color;
  copy->automatic = self->automatic;
  copy->first_held = n_bends == self->n_bends ? self->first_held : 0;
  copy->n_held = n_bends == self->n_bends || self->n_held == 0 ? self->n_held : n_bends;
  copy->badge_moved = self->badge_moved;
  copy->badge_offset = self->badge_offset;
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

bool
lw_wire_has_same_bends (const LwWire *a, const LwWire *b)
{
  for (guint i = 0; a->n_bends == b->n_bends && i < a->n_bends; i++)
    if (lw_point_distance (a->bends[i], b->bends[i]) > 0)
      return false;
  return a->n_bends == b->n_bends;
}
