/* Pins of a compiled circuit, found by name. */
#pragma once

#include "lw-instance.h"
#include "lw-netlist.h"

typedef struct {
  guint width;
  guint32 nodes[LW_MAX_WIDTH];
  guint32 input; /* The unit that sets it, or LW_NONE */
  bool two_way;
  /* A part's output shows what these flat cells drive there, whatever else is on the net. */
  guint32 first_cell;
  guint32 end_cell;
} LwProbe;

/* @name is a pin of the top chip, the label of a part there that has one pin or one input, or a path
 * PART/…/PIN as in lw-lookup.h. */
bool lw_probe_find (LwProbe *self, const LwNetlist *netlist, const char *name, GError **error);
/* @pin is numbered as in the sheet of @instance. */
void lw_probe_init (LwProbe *self, const LwNetlist *netlist, const LwInstance *instance, guint32 pin);
/* The net at @end, in the instance at @path. Fails if there is no such pin. */
bool lw_probe_find_end (LwProbe *self, const LwNetlist *netlist, const GArray *path, LwEnd end);
/* Pin @index of the top chip's shape. */
void lw_probe_init_pin (LwProbe *self, const LwNetlist *netlist, guint index);
/* Whether it reads whole nets, rather than what one part drives where others drive too. */
bool lw_probe_shows_nets (const LwProbe *self, const LwNetlist *netlist);
/* The unit behind a pin of the top chip, or behind a part that has an input or a clock; or LW_NONE. */
guint32 lw_netlist_find_input (const LwNetlist *self, const LwId *path, guint depth, LwId part);
