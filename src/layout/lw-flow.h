/* Places parts so that signals flow from left to right. */
#pragma once

#include "lw-sheet.h"

/* @parts has, by position, a copy of each part of @sheet that is to be placed, and otherwise NULL. They are
 * turned and moved to where they began, or as far below that as it takes to clear the others. */
void lw_flow_place (const LwSheet *sheet, LwPart **parts);
