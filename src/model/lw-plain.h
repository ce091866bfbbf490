/* All the plain chips that a chip expands to, and what keeps it from expanding. */
#pragma once

#include "lw-project.h"

/* What is wrong with the expressions or the array of @part, or NULL. */
char *lw_project_find_fault (const LwProject *self, const LwPart *part);
/* Every plain chip that runs in @root, or with NULL in any chip, each after those that it uses. Fails, before
 * making them, if they would be too many. */
GPtrArray *lw_project_list_plain_chips (const LwProject *self, const LwChip *root, GError **error);
/* Fails likewise, or if any of their parts has a fault. */
bool lw_project_check_expansion (const LwProject *self, const LwChip *root, GError **error);
