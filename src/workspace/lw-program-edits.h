/* Edits to the programs of memories. LwPrograms makes them, and says what they mean. */
#pragma once

#include "lw-project.h"
#include "memory/lw-listing.h"

/* Whether @part can have a program, and whether it does. */
bool lw_part_takes_program (const LwPart *part);
bool lw_part_has_program (const LwPart *part);
/* For such a part. The first may be NULL, and the second empty. */
const LwMemoryImage *lw_part_get_contents (const LwPart *part);
const char *lw_part_get_link (const LwPart *part);
/* Whether its link is to the source of its program. */
bool lw_part_has_linked_program (const LwPart *part);

/* Whether a memory's contents must be kept from its program. */
typedef bool (*LwStrayedFunc) (LwId chip, const LwPart *part, gpointer data);

/* As lw_programs_edit (). It leaves all contents as they are. */
LwProject *lw_edit_set_program (const LwProject *project, LwId chip, LwId part, const LwProgramSource *source,
                                const char *link, LwStrayedFunc has_strayed, gpointer data);
/* Gives a memory the words of @listing, and moves the breakpoints that are on lines of @previous, which may
 * be NULL. Gives NULL if nothing would change. */
LwProject *lw_edit_load_listing (const LwProject *project, LwId chip, LwId part, const LwListing *listing,
                                 const LwListing *previous);
