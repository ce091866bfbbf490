/* A project read as a lesson, which docs/lessons.md describes: the chips in its collection “Lesson” are the
 * steps, and any built-in parts there are the only ones allowed. */
#pragma once

#include "lw-test-run.h"

/* The LwChips, in order. Empty if @project is no lesson. */
GPtrArray *lw_lesson_list_steps (const LwProject *project);
/* Whether a library item is a step or an allowed part. */
bool lw_lesson_has_item (const LwProject *project, const char *item);
/* The first line of its first note, or else its name. */
char *lw_lesson_get_goal (const LwChip *step);
/* What is wrong with the step that @run tested, for the learner; NULL if it is solved. */
char *lw_lesson_find_fault (const LwTestRun *run);
