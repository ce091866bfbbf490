#pragma once

#include "lw-netlist.h"

/* Logisim's gates take time and its wires do not. So an input that is wired straight to clocked parts, and to
 * nothing else that could delay it, has arrived by the time of an edge that comes with it. Returns the set of
 * the units behind such pins of the top chip. */
GHashTable *lw_logisim_find_early_inputs (const LwNetlist *netlist);
