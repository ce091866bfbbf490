/* The router. It draws whole nets at right angles, round parts and off each other's tracks. It changes only
 * the bends of wires, and so never a connection. */
#pragma once

#include "lw-route.h"

/* In steps, each some tens of nanoseconds. Once a budget is spent, wires go straight through parts. */
#define LW_EDIT_BUDGET 4000000
#define LW_SHEET_BUDGET 30000000

/* A project in which the wires of @sheet that are marked in @lifted, by position, are automatic and have new
 * routes. Other automatic wires may make way for them. Unless @area is empty, their routes are still good
 * outside it. */
LwProject *lw_route_wires (const LwSheet *sheet, const bool *lifted, LwBox area, gint64 *budget);

/* Sets @route to the LwPoints, with both ends, that a new wire of @net would get. */
void lw_route_find (GArray *route, LwRouteEnd from, LwRouteEnd to, const LwSheet *sheet, guint32 net);
