/* The built-in types that an exercise allows, for `--allow` and for lessons alike. */
#pragma once

#include "lw-netlist.h"

/* A project is a lesson if it has a collection of this name. It is part of the file, so never translated. */
#define LW_LESSON_COLLECTION "Lesson"

typedef struct {
  GPtrArray *types; /* Their ids */
  bool of_lesson;   /* Then parts that only look, such as lamps, are allowed too */
} LwPartLimits;

/* Allows no type yet. */
LwPartLimits *lw_part_limits_new (void);
/* NULL unless @chip is a step of a lesson in @project that limits its parts. */
LwPartLimits *lw_part_limits_from_lesson (const LwProject *project, const LwChip *chip);
void lw_part_limits_free (LwPartLimits *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwPartLimits, lw_part_limits_free)
/* Either may be NULL. */
bool lw_part_limits_equal (const LwPartLimits *a, const LwPartLimits *b);

/* Says how @chip, at any depth, has another type, or a parameter that does another's work; or is NULL. @self
 * may be NULL, for no limits. */
char *lw_part_limits_check_parts (const LwPartLimits *self, const LwProject *project, const LwChip *chip);
/* Likewise for outputs that are tied together, which can do the work of an OR gate. */
char *lw_part_limits_check_wiring (const LwPartLimits *self, const LwNetlist *netlist);
