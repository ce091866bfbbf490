/* Which wire is on top at each pixel of a view and around it. However often wires cross, a frame is then one
 * lookup a pixel, whatever their colours and wherever the view is panned to within the map. */
#pragma once

#include "lw-pixels.h"
#include "lw-sheet.h"

typedef struct _LwWireMap LwWireMap;

/* A wire is @thickness pixels thick, and a bus twice that. */
LwWireMap *lw_wire_map_new (const LwSheet *sheet, const LwPixels *frame, int thickness);
void lw_wire_map_free (LwWireMap *self);
/* @frame has the zoom that the map was made for. */
bool lw_wire_map_covers (const LwWireMap *self, const LwPixels *frame);
void lw_wire_map_set_color (LwWireMap *self, guint wire, guint32 color);
/* Paints the wires that have been given a colour since the last time. */
void lw_wire_map_paint (LwWireMap *self, const LwPixels *frame);
