/* Projects to and from the text of .latch files. */
#pragma once

#include "lw-rig.h"

/* Uses every member of version 1. Users have files like it, so it is never changed or made again. */
#define LW_VERSION_1_FIXTURE "latch/version-1.latch"
/* Uses every member of version 2, as Latchwork writes them. */
#define LW_VERSION_2_FIXTURE "latch/version-2.latch"

char *lw_read_fixture (const char *relative);
char *lw_format_project (const LwProject *project);
/* Asserts that it opens. With NULL for @problems, also that it has none. */
LwProject *lw_parse_project (const char *text, GPtrArray *problems);
/* Asserts that @old is there. */
char *lw_replace (const char *text, const char *old, const char *replacement);
/* Their messages, a line each. */
char *lw_join_problems (const GPtrArray *problems);

/* Writes a scratch zip from pairs of a path and its contents, ended by NULL, and returns its path. */
char *lw_write_zip (const char *relative, const char *const *entries);

/* Asserts that a saved copy opens whole, as the same circuit, and saves as the same bytes. */
void lw_assert_round_trip (const LwProject *project);
/* Asserts that opening fails, with a message that names the file and @cause. */
void lw_assert_refused (const char *path, const char *cause);
