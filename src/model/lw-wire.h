/* A connection between two pins. It has no direction, and its route has no electrical meaning. */
#pragma once

#include "lw-geometry.h"
#include "lw-id.h"

/* There is no red, which stands for the error value. */
typedef enum {
  LW_WIRE_PLAIN,
  LW_WIRE_ORANGE,
  LW_WIRE_YELLOW,
  LW_WIRE_GREEN,
  LW_WIRE_BLUE,
  LW_WIRE_VIOLET,
  LW_WIRE_PINK,
  LW_WIRE_WHITE,
  LW_N_WIRE_COLORS,
} LwWireColor;

typedef struct {
  LwId part;
  const char *pin; /* Interned */
} LwEnd;

typedef struct {
  LwId id; /* Parts and wires share one range of ids */
  LwEnd ends[2];
  LwWireColor color;
  bool automatic;           /* The router keeps it clear of parts and of other nets */
  guint first_held, n_held; /* The bends of an automatic wire that were put by hand, and stay */
  bool badge_moved;         /* Or else the sheet finds a bus's value a free place */
  LwPoint badge_offset;     /* From the first end to the middle of a moved badge */
  guint n_bends;
  LwPoint bends[]; /* From the first end to the second */
} LwWire;

/* An automatic wire. The edit that adds it gives it a route, unless @bends make a good one. */
LwWire *lw_wire_new (LwEnd from, LwEnd to, const LwPoint *bends, guint n_bends);
/* One that stays as it is drawn, whatever is in its way. */
LwWire *lw_wire_new_drawn (LwEnd from, LwEnd to, const LwPoint *bends, guint n_bends);
LwWire *lw_wire_copy (const LwWire *self);
/* If some of its bends are held, and the number of bends changes, all are held. */
LwWire *lw_wire_copy_with_bends (const LwWire *self, const LwPoint *bends, guint n_bends);
bool lw_wire_has_same_bends (const LwWire *a, const LwWire *b);
LwWire *lw_wire_ref (const LwWire *self);
void lw_wire_unref (LwWire *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwWire, lw_wire_unref)

static inline bool
lw_end_equal (LwEnd a, LwEnd b)
{
  return a.part == b.part && a.pin == b.pin;
}

/* Whether all of its route is the router's to choose. */
static inline bool
lw_wire_is_free (const LwWire *self)
{
  return self->automatic && self->n_held == 0;
}
