/* Finds the best way from one piece of a net's tree to the rest. */
#pragma once

#include "lw-tracks.h"

typedef struct {
  LwTracks *tracks;
  guint32 owners[2]; /* Whose wires are no obstacle */
  guint32 tree;      /* The stamp of the spots that the net runs through */
  GArray *troubles; /* Gains the LwCells where a way had to cross a part or touch another net. May be NULL. */
} LwSearch;

/* A search starts from no more cells than this. */
#define LW_MAX_STARTS 200

/* Cells of the tree that hang together. */
typedef struct {
  GArray *cells; /* LwCell */
  guint32 stamp; /* Their spots' `piece` */
  LwCell aim;    /* The one that is nearest to the other piece */
} LwPiece;

/* The LwCells at the ends and corners of a way between two pieces, in either direction. NULL if the budget
 * does not stretch to one. */
GArray *lw_search_find_way (const LwSearch *search, const LwPiece *from, const LwPiece *to);
