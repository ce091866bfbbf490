/* Two engines of one netlist that get the same inputs: one with no passes, and one with some. */
#pragma once

#include "lw-rig.h"

typedef struct {
  LwEngine *plain;
  LwEngine *fast;
  LwProbe *probes; /* Of random nets */
  GArray *sightings;
  LwValue *seen; /* As the fast one has reported them */
  guint n_watched;
  guint n_checks;
  guint n_fused_checks;
} LwTwins;

/* Both continue from @engine. */
LwTwins lw_twins_begin (const LwEngine *engine, LwPasses passes);
void lw_twins_clear (LwTwins *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LwTwins, lw_twins_clear)

void lw_twins_set (LwTwins *self, guint32 unit, LwValue value);
/* Runs the next tick in which anything happens, if there is one within @max_ticks. */
void lw_twins_step (LwTwins *self, guint64 max_ticks);
/* Lets the fast one take as many at once as it will. */
void lw_twins_run (LwTwins *self, guint64 ticks);
/* Makes the fast one a copy of @source. */
void lw_twins_replace (LwTwins *self, const LwEngine *source);
/* Call it after restoring them. */
void lw_twins_forget_sightings (LwTwins *self);
void lw_twins_settle (LwTwins *self);
/* Asserts that every net, all stored state and every problem is the same in both, and that the fast one
 * has reported every change of what it watches. */
void lw_twins_check (LwTwins *self);
