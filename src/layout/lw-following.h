/* Keeps wires right after a change, by routing just those that it has upset. */
#pragma once

#include "lw-project.h"

/* Takes @after. Wires follow the pins that have moved since @before, in every chip, and automatic wires that
 * are new, or have something new in their way, are routed. @before may lack a chip, or be NULL. */
LwProject *lw_project_follow (const LwProject *before, LwProject *after, gint64 budget);
