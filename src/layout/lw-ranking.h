/* Chooses a column for each block. */
#pragma once

#include "lw-columns.h"

/* By block. Every arrow leads to a later column, but for one in each loop. */
guint *lw_rank_blocks (const GArray *blocks, const GArray *arrows);
