/* Writes parts of a program as C. Only numbers from the program go into it. */
#pragma once

#include "lw-program.h"

GString *lw_source_new (void);
/* The function `block` and @index, which is an LwBlockCode. */
void lw_source_add_block (GString *text, const LwProgram *program, guint32 index);
/* The function `edge` and @index, for that LwEdge. The blocks in @steady run every time, and are left dirty.
 */
void lw_source_add_edge (GString *text, const LwProgram *program, guint32 index, const guint64 *steady,
                         bool inlined);
