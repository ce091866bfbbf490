/* A set of names in which no two match, for choosing new ones. */
#pragma once

#include "lw-project.h"

typedef GHashTable LwNames;
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwNames, g_hash_table_unref)

LwNames *lw_names_new_of_pins (const LwChip *chip);
/* The labels of its chips and built-ins. */
LwNames *lw_names_new_of_parts (const LwChip *chip);
LwNames *lw_names_new_of_chips (const LwProject *project);
/* These give @wish, or the next name like it that is free, and add that to the set. */
char *lw_names_claim_for_pin (LwNames *self, const char *wish);
char *lw_names_claim_for_part (LwNames *self, const char *wish);
char *lw_names_claim_for_chip (LwNames *self, const char *wish);
