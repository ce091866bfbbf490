/* Finds the best way from one piece of a net's tree to the rest. */
#pragma once

#include "lw-tracks.h"

typedef struct {
  LwTracks *tracks;
  guint32 owners[2]; /* Whose wires are no obstacle */
  guint32 tree;      /* The stamp of the spots that the net runs through */
  guint32 goal;      /* The stamp of the piece to reach */
  GArray *troubles; /* Gains the LwCells where a way had to cross a part or touch another net. May be NULL. */
} LwSearch;

/* The LwCells at the ends and corners of a way from one of @starts to the goal, of which @aim is the nearest
 * cell. NULL if the budget does not stretch to one. */
GArray *lw_search_find_way (const LwSearch *search, const GArray *starts, LwCell aim);
