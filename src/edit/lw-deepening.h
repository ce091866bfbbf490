/* When parts move into a new chip, whatever names them from afar must look one level deeper. */
#pragma once

#include "lw-project.h"
#include "lw-selection.h"

typedef struct {
  const LwProject *before;
  LwId parent;            /* The chip that had them */
  LwSelection *inside;    /* The parts */
  const LwPart *instance; /* Of the new chip, on the sheet of the parent */
} LwDeepening;

/* Changes and returns @after, which is not shared yet. */
LwProject *lw_deepening_apply (const LwDeepening *self, LwProject *after);
