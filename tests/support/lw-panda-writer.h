/* Writes small .panda files, in any of the layouts that wiRedPanda has had. */
#pragma once

#include <gio/gio.h>
#include <stdbool.h>

/* @circuit has statements that end at a semicolon:
 *
 *   TYPE[=LABEL] X Y [INPUTS OUTPUTS] [KEY=VALUE]...   an element, by its number; the keys are its tail's
 *   A.P>B.Q                                            a wire from output P of element A, counted from 0
 *
 * @embedded may be NULL, and is an IC called "inner". */
GBytes *lw_panda_write (const char *version, const char *circuit, GBytes *embedded);
/* Puts the header of @version before @body, and compresses that if the version does. */
GBytes *lw_panda_wrap (GBytes *body, const char *version);
