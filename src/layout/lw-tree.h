/* The tracks that one net takes. Each pin joins the tree by the best way, and a wire's route is the way
 * through the tree between its ends, so the wires of a net share their trunk. */
#pragma once

#include "lw-search.h"

typedef struct {
  LwSearch search;
  LwPiece joined;      /* To the root, which is its first cell */
  GHashTable *offsets; /* For tracks that lead to something off the grid: by how much they are shifted */
} LwTree;

/* Only one tree of @tracks may be in use at a time. See LwSearch for the rest. */
LwTree lw_tree_begin (LwTracks *tracks, guint32 owner, guint32 ally, GArray *troubles);
void lw_tree_clear (LwTree *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LwTree, lw_tree_clear)

/* First the square routes that are there to be shared, and all the ends. */
void lw_tree_add_route (LwTree *self, const LwPoint *points, guint n_points);
void lw_tree_add_end (LwTree *self, LwRouteEnd end);
/* Then this sets @route to LwPoints, with both ends. With no budget left, it ignores what is in the way. */
void lw_tree_route (LwTree *self, LwRouteEnd from, LwRouteEnd to, GArray *route);
