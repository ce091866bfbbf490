/* A long, seeded sequence of inputs for a chip with memory.
 *
 * Each step changes one bit of one input. So no clock or reset ever changes together with anything else,
 * though nobody has said which inputs those are, and the chip may be all gates. */
#pragma once

#include "lw-probe.h"

typedef enum {
  LW_STEP_POWER_ON, /* With the inputs at 0, and two-way pins undriven */
  LW_STEP_CHANGE,
  LW_STEP_CYCLE, /* Of the chip's own clocks */
} LwStepKind;

typedef struct {
  LwStepKind kind;
  guint input; /* Of a change: its index, and its whole new value */
  LwValue value;
} LwStep;

typedef struct {
  const LwProbe *inputs; /* Of the model */
  guint n_inputs;
  guint64 seed;
  guint n_steps;
  /* Must take the step in the model's engine, and return that; or NULL to stop. The sequence depends on what
   * the model does, and on nothing else. */
  const LwEngine *(*take) (const LwStep *step, gpointer data);
  gpointer data;
  bool with_cycles;
} LwStimulus;

void lw_stimulus_play (const LwStimulus *self);
