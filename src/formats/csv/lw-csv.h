/* Test vectors as CSV. */
#pragma once

#include "lw-netlist.h"
#include "lw-table.h"

/* The pins of @netlist tell the header from titles above it, and show which separator it uses. */
LwTable *lw_csv_read_vectors (GBytes *contents, const char *name, const LwNetlist *netlist, GError **error);
