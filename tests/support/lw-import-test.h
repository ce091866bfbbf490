/* What the tests of the importers share. */
#pragma once

#include "lw-hierarchy.h"
#include "lw-panda-writer.h"
#include "lw-rig.h"

/* The XML of circuits written as text. Statements end at a semicolon:
 *
 *   circuit NAME                   starts a circuit; the first is the main one
 *   library PATH                   a file library, whose circuits are then used as @@NAME
 *   Name_of_Kind X Y [KEY=VALUE]…  a component; @NAME is an instance of a circuit
 *   in LABEL[:WIDTH] X Y           a Pin, and likewise "out"
 *   wire X Y X Y */
char *lw_circ_write (const char *source, const char *circuits);
/* These write a scratch file, in place of any earlier one, and return its path. */
char *lw_circ_save (const char *name, const char *source, const char *circuits);
char *lw_test_write_bytes (const char *name, GBytes *contents);

/* Opens a file, and runs vectors on it as imported and again as saved. Returns its problems, a line each. */
#define lw_assert_import(path, vectors) lw_assert_import_at (G_STRLOC, (path), (vectors))
char *lw_assert_import_at (const char *place, const char *path, const char *vectors);
/* How many parts of a type there are on all sheets. */
guint lw_count_parts_of_type (const LwProject *project, const char *type_id);
