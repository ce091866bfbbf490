/* Reads the pins of a running circuit. */
#pragma once

#include "lw-engine.h"

LwValue lw_probe_read (const LwProbe *self, const LwEngine *engine);
/* The level of a flat net; or, if one of the flat cells from @first_cell to before @end_cell shares in
 * driving it, what those drive. */
LwLevel lw_engine_read_net (const LwEngine *self, guint32 net, guint32 first_cell, guint32 end_cell);
