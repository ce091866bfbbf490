/* What a project keeps of the file that a memory or a sound was loaded from, such as
 * "boot.bin?byte-order=big#1f0c…". It has no folders, since projects are shared: only the computer on which
 * the file was chosen can tell from the id where that is. */
#pragma once

#include "lw-memory-file.h"

typedef struct {
  char *name; /* For people */
  char *id;   /* NULL in a link from a project that saved the whole URI */
  LwMemoryChoices choices;
} LwMemoryLink;

/* Takes any text, a whole URI included. */
LwMemoryLink *lw_memory_link_parse (const char *text);
char *lw_memory_link_format (const LwMemoryLink *self);
void lw_memory_link_free (LwMemoryLink *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwMemoryLink, lw_memory_link_free)

/* If @text is a whole URI, its end; otherwise all of it. */
const char *lw_memory_link_skip_folders (const char *text);
