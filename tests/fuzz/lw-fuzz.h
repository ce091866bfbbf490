/* What the harnesses share. Each fuzz-READER.c defines lw_fuzz (); fuzz.sh builds and runs it. */
#pragma once

#include "lw-netlist.h"
#include "lw-open.h"
#include "lw-test.h"

/* Gives @input to a reader, and returns whether that accepted it. If not, it must have set @error. */
bool lw_fuzz (GBytes *input, GError **error);

/* Takes what a reader returned, which may be NULL, and asserts that it is a project that can be checked,
 * compiled, saved and read back unchanged. Returns whether there was one. */
bool lw_fuzz_use_project (LwProject *project);
/* Likewise for what the format of @file_name makes of @input. */
bool lw_fuzz_read (const char *file_name, GBytes *input, GError **error);
/* A small clocked chip with the pins a, b, clk, bus, y and q, for vectors to name. */
const LwNetlist *lw_fuzz_get_netlist (void);
/* Likewise takes @table, and binds it to that chip. */
bool lw_fuzz_use_vectors (LwTable *table, GError **error);
