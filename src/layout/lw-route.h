/* Right-angle routes for wires. */
#pragma once

#include "lw-placing.h"
#include "lw-sheet.h"

typedef struct {
  LwPoint point;
  LwPoint outward; /* The way that a wire should leave: a unit step, or zero for any */
  LwPoint barred;  /* A way that it should not leave, or zero */
} LwRouteEnd;

/* An empty GArray of LwPoints. */
GArray *lw_route_new (void);
/* @route has both ends, and gives the bends between them. */
LwWire *lw_wire_copy_with_route (const LwWire *wire, const GArray *route);

/* Holds the bends from the one nearest to @from to the one nearest to @to, in a wire not yet shared. */
void lw_wire_hold_between (LwWire *wire, LwPoint from, LwPoint to);

/* A pin, and where it is. */
typedef struct {
  LwEnd end;
  LwPoint point;
} LwOutlet;

LwOutlet lw_part_get_outlet (const LwPart *part, const LwPin *pin);
/* Adds a drawn wire to the draft @chip, by way of those of @points that make a corner. */
void lw_route_lay (LwChip *chip, LwOutlet from, const LwPoint *points, guint n_points, LwOutlet to);
/* Likewise one that goes across to @x, up or down, and across again. */
void lw_route_lay_across (LwChip *chip, LwOutlet from, double x, LwOutlet to);

LwRouteEnd lw_route_end_at_pin (const LwProject *project, const LwChip *chip, LwEnd end);

/* Whether a wire that goes straight from @end to @next leaves it as it should. */
bool lw_route_leaves_well (LwRouteEnd end, LwPoint next);
/* Drops bends that repeat a point or lie on a straight line. */
void lw_route_simplify (GArray *route);
bool lw_route_is_square (const LwPoint *points, guint n_points);

/* The number of a wire's net, plus one. One that joins nothing counts as on the net of its @end. */
guint32 lw_sheet_get_owner (const LwSheet *sheet, guint wire, guint end);

double lw_snap (double coordinate);
LwPoint lw_snap_point (LwPoint point);
