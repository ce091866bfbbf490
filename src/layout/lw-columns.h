/* Stands boxes in columns so that the links between them run from left to right, with few crossings and as
 * straight as may be. */
#pragma once

#include "lw-ranking.h"

/* Of LwBlocks and LwArrows. */
void lw_columns_place (GArray *blocks, const GArray *arrows);
