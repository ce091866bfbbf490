/* Which chips use which. */
#pragma once

#include "lw-project.h"

/* Fails, naming the cycle or the limit, if a chip contains itself or chips nest too deep or have too many
 * pins. Everything else in the program relies on that not being so. */
bool lw_project_check_hierarchy (const LwProject *self, GError **error);
/* For the pins of the parts on all sheets, which a small file can multiply by placing a wide chip often. */
bool lw_check_pin_count (guint64 n_pins, GError **error);

/* @root and every chip inside it, each after the chips that it uses. */
GPtrArray *lw_project_list_needed_chips (const LwProject *self, const LwChip *root);
/* The chips that have an instance of @chip on their own sheet. */
GPtrArray *lw_project_list_users (const LwProject *self, LwId chip);
/* For each chip, in the project's order, how many built-in parts it holds at any depth. */
guint64 *lw_project_count_parts (const LwProject *self);
/* The chosen one or else the largest that no other chip uses; NULL if there are no chips. */
const LwChip *lw_project_get_main_chip (const LwProject *self);

/* An edit copies the list of chips, so one that changes many edits each in an excerpt: a project of just
 * @chip and those on its sheet. */
LwProject *lw_project_excerpt (const LwProject *project, const LwChip *chip);
/* Takes the sealed @chip, in place of the one with its id in @project, which is sealed but not yet shared. */
void lw_project_put_chip (LwProject *project, LwChip *chip);
/* The path from @root to the first instance of @chip, or NULL if there is none. */
GArray *lw_project_find_instance (const LwProject *self, const LwChip *root, LwId chip);
