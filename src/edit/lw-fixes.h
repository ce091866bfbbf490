/* The ways to mend a problem. */
#pragma once

#include "lw-registry.h"
#include "lw-sheet.h"

typedef struct {
  char *title;
  LwProject *project; /* With the fix made */
} LwFix;

/* The LwFixes of the wire or tunnel @item; there may be none. @registry may be NULL. */
GPtrArray *lw_sheet_list_fixes (const LwSheet *sheet, LwId item, LwRegistry *registry);
/* A splitter or merger between a bus and branches of @group bits, or NULL if no plugin provides it. */
LwPart *lw_part_new_joint (LwRegistry *registry, bool merges, guint width, guint group);
