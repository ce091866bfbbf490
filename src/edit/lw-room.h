/* Free space on a sheet. */
#pragma once

#include "lw-sheet.h"

/* A spot near @point on which a box of the size of @size can be centred, clear of parts and wires. It is
 * inside @view if there is room there. @view may be empty. */
LwPoint lw_sheet_find_room (const LwSheet *sheet, LwBox size, LwPoint point, LwBox view);
/* Likewise for a copy of what is in @box, which goes under that if it can, so that copies make a column. */
LwPoint lw_sheet_find_room_below (const LwSheet *sheet, LwBox box, LwBox view);
