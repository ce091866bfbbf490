/* Reading what latchwork-cli prints. */
#pragma once

#include "lw-json.h"
#include "lw-sketch.h"
#include "lw-test.h"

/* Saves a sketch as a scratch file, and returns its path. */
char *lw_save_sketch (const char *relative, const char *sketch);
/* Asserts that standard output is one JSON object. */
LwJson *lw_parse_output (const LwRun *run);
/* Takes @run. Asserts that it exited with 2, printed no result and has @cause in its message. */
#define lw_assert_unusable(run, cause) lw_assert_unusable_at (G_STRLOC, (run), (cause))
void lw_assert_unusable_at (const char *place, LwRun *run, const char *cause);
