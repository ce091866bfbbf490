/* Test vectors as Logisim writes them. */
#pragma once

#include "lw-netlist.h"

/* Whether a vector file is Logisim's and not CSV, going by @file_name and its first line. */
bool lw_logisim_is_vectors (GBytes *contents, const char *file_name);
/* The table has columns that restart the circuit and tick its clocks wherever Logisim would. */
LwTable *lw_logisim_read_vectors (GBytes *contents, const char *name, const LwNetlist *netlist,
                                  GError **error);
