/* Something done to a running circuit from outside, in a form that can be logged and done again. */
#pragma once

#include "lw-engine-memory.h"

typedef enum {
  LW_INPUT_VALUE, /* unit, value */
  LW_INPUT_EVENT, /* unit, n_units, event */
  LW_INPUT_KEY,   /* event */
  LW_INPUT_WORDS, /* memory, address, words */
} LwInputKind;

typedef struct {
  LwInputKind kind;
  guint32 unit;
  guint32 n_units;
  LwValue value;
  LwEvent event;
  LwMemory memory;
  guint32 address;
  GArray *words; /* LwValue; borrowed, and never changed */
} LwInput;

/* Also settles. */
void lw_input_apply (const LwInput *self, LwEngine *engine);
