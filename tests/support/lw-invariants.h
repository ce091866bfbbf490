/* What must hold of a project after any edit. */
#pragma once

#include "lw-project.h"

void lw_assert_valid (const LwProject *project);
/* It opens with no damage, and then saves as the same bytes. */
void lw_assert_reopens (const LwProject *project);
void lw_assert_same_bytes (const LwProject *project, const LwProject *other);
/* Every wire is at right angles, has no needless bend, and leaves its pins outwards. */
void lw_assert_tidy (const LwProject *project, const LwChip *chip);
