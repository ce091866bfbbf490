/* Chooses a column for each block. */
#pragma once

#include "lw-geometry.h"

typedef enum { LW_ANY_COLUMN, LW_FIRST_COLUMN, LW_LAST_COLUMN } LwColumnWish;

typedef struct {
  LwBox box;        /* The room that it needs, about its position */
  LwPoint position; /* Where it was, and then where it goes, on the grid */
  LwColumnWish wish;
} LwBlock;

typedef struct {
  guint signal; /* Arrows of one signal start at the same place, and are next to each other in the list */
  guint from, to;
  double from_y, to_y; /* About the blocks' positions */
  bool drawn;          /* Otherwise it needs no room */
} LwArrow;

/* By block. Every arrow leads to a later column, but for one in each loop. */
guint *lw_rank_blocks (const GArray *blocks, const GArray *arrows);
