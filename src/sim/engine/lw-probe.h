/* Pins of a compiled circuit, found by name. */
#pragma once

#include "lw-engine.h"
#include "lw-instance.h"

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
LwValue lw_probe_read (const LwProbe *self, const LwEngine *engine);
/* The level of a flat net; or, if one of the flat cells from @first_cell to before @end_cell shares in
 * driving it, what those drive. */
LwLevel lw_engine_read_net (const LwEngine *self, guint32 net, guint32 first_cell, guint32 end_cell);

/* Says that these probes are all that is looked at from tick to tick, by the listener or between calls to
 * lw_engine_advance (). They must show whole nets, not what one part drives there. */
void lw_engine_watch (LwEngine *self, const LwProbe *probes, guint n_probes);
/* Lists the watched probes that may have changed since the last call, and their values. Returns how many. */
guint lw_engine_take_moved (const LwEngine *self, guint *indices, LwValue *values);

/* The unit behind a pin of the top chip, or behind a part that has an input or a clock; or LW_NONE. */
guint32 lw_netlist_find_input (const LwNetlist *self, const LwId *path, guint depth, LwId part);
