/* The program of a memory, assembled: which line is at which address. It does not change once it is shared,
 * so any thread may read it.
 *
 * A "count" is a value of the program counter. That is the index of a word or, if the program has a counter
 * of its own, an address as its labels have them. */
#pragma once

#include "lw-memory-assembly.h"
#include "lw-problem.h"

typedef struct {
  LwProgramSource *source; /* With any files that it has borrowed */
  LwAssembly *assembly;
  LwMemorySize size;
  LwMemoryImage *image; /* NULL if it has problems, or does not suit the memory */
  char *misfit;         /* Why it does not, or NULL */
  bool is_loaded;       /* The memory starts with just those words */
  GArray *starts;       /* guint64, rising: the counts at which instructions start */

  GArray *ranges, *labels;
  GPtrArray *lines;
} LwListing;

/* @part has a program. */
LwListing *lw_listing_new (const LwPart *part);
/* What it includes and does not have, it borrows from @library, a list of LwSourceFile. It runs no plugin. */
LwListing *lw_listing_new_full (const LwPart *part, LwMemorySize size, const GPtrArray *library);
LwListing *lw_listing_ref (const LwListing *self);
void lw_listing_unref (LwListing *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwListing, lw_listing_unref)

/* Adds a problem if the program, which is that of @part in @chip, gives its memory no words. */
void lw_listing_check (const LwListing *self, LwId chip, LwId part, GPtrArray *problems);
/* Does that for each program on the sheet of @chip. */
void lw_check_programs (const LwChip *chip, GPtrArray *problems);
/* Says why a program in @chip, at any depth, gives its memory no words, and sets the place of that; or is
 * NULL. */
char *lw_project_find_program_fault (const LwProject *project, const LwChip *chip, LwId *owner, LwId *memory);

/* The line whose code is at @count. NULL if there is none, or the memory holds something else. */
const LwAsmSpan *lw_listing_find (const LwListing *self, LwValue count);
/* NULL if that line has no code and no label. */
const LwAsmSpan *lw_listing_find_line (const LwListing *self, const char *file, guint line);
guint64 lw_listing_get_count (const LwListing *self, const LwAsmSpan *span);
const char *lw_listing_get_file (const LwListing *self, const LwAsmSpan *span);
/* Without its comment, and with single spaces. */
char *lw_listing_dup_text (const LwListing *self, const LwAsmSpan *span);

/* These give NULL where lw_listing_find () does. The first gives "line 37", or "line 37 of lib.asm"; the
 * second "loop: add 1" at the start of an instruction, and elsewhere "table+3". */
char *lw_listing_describe (const LwListing *self, LwValue count);
char *lw_listing_quote (const LwListing *self, LwValue count);
