/* A sheet as the router sees it: the crossings of the grid, and what lies on each. Anything off the grid
 * counts as on the nearest track. It is filled in only where it is looked at, so size costs nothing. */
#pragma once

#include "lw-mending.h"

#include <math.h>

/* An owner is a net's number plus one, or one of these. */
#define LW_NOBODY 0
#define LW_SEVERAL G_MAXUINT32

/* A longer wire is drawn with no regard to what is in its way. */
#define LW_MAX_ROUTED_CELLS 20000
/* How far a wire goes straight on to get out from under the parts that cover its pin. */
#define LW_MAX_LEAD_CELLS 40

typedef struct {
  int x, y;
} LwCell;

/* An axis is 0 for level and 1 for upright, which is a side's number modulo 2. */
typedef struct {
  guint32 owners[2]; /* By axis: whose wire runs through */
  guint32 claim;     /* Whose pin this is the way into */
  guint8 claim_axis;
  bool solid, labelled, beside_part;

  /* For lw-tree.c. `links` and `closed` hold only while `tree` is the current one. */
  guint32 tree, piece, depth;
  guint8 links;  /* By side, a bit */
  guint8 closed; /* The sides by which no new wire may come or go */
  guint8 parent; /* The side towards the root */

  /* For lw-search.c, by axis */
  guint8 steps[2];
  guint32 search, costs[2];
} LwSpot;

typedef struct _LwTracks LwTracks;

/* It lacks what is to be routed by @lifting, which may be NULL. @budget is of steps, each some tens of
 * nanoseconds. It borrows all three. */
LwTracks *lw_tracks_new (const LwSheet *sheet, const LwLifting *lifting, gint64 *budget);
void lw_tracks_free (LwTracks *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwTracks, lw_tracks_free)

LwSpot *lw_tracks_get (LwTracks *self, LwCell cell);
/* Quicker, but what the sheet has there may be missing. */
LwSpot *lw_tracks_peek (LwTracks *self, LwCell cell);
/* Fails once the budget or the memory is used up. */
bool lw_tracks_spend (LwTracks *self, gint64 steps);
/* A number that no spot holds yet. */
guint32 lw_tracks_new_stamp (LwTracks *self);

void lw_tracks_lay (LwTracks *self, const LwPoint *points, guint n_points, guint32 owner);
/* Whether, within @area, a square route keeps off parts and other nets' wires. It may start and end in a
 * part, as it must to reach a pin. */
bool lw_tracks_are_clear (LwTracks *self, const LwPoint *points, guint n_points, guint32 owner, LwBox area);

static inline int
lw_track_at (double coordinate)
{
  return (int)floor (coordinate / LW_GRID + 0.5);
}

static inline LwCell
lw_cell_at (LwPoint point)
{
  return (LwCell){ lw_track_at (point.x), lw_track_at (point.y) };
}

static inline LwCell
lw_cell_step (LwCell cell, LwSide side)
{
  return (LwCell){ cell.x + (side == LW_SIDE_RIGHT) - (side == LW_SIDE_LEFT),
                   cell.y + (side == LW_SIDE_BOTTOM) - (side == LW_SIDE_TOP) };
}

static inline guint
lw_cell_distance (LwCell a, LwCell b)
{
  return ABS (a.x - b.x) + ABS (a.y - b.y);
}

/* The side of @from on which @to lies, in its row or column. */
static inline LwSide
lw_cell_face (LwCell from, LwCell to)
{
  return to.x < from.x   ? LW_SIDE_LEFT
         : to.x > from.x ? LW_SIDE_RIGHT
         : to.y < from.y ? LW_SIDE_TOP
                         : LW_SIDE_BOTTOM;
}
