#pragma once

#include "lw-value-private.h"

/* What one call to a processor reads and writes. The engine fills it before and applies it after. */
struct _LwIo {
  const LwParams *params;
  const void *config; /* The engine's own processors keep their settings here */
  guint n_pins;
  const LwValue *now;
  const LwValue *before;  /* What edges are measured from */
  const LwValue *sampled; /* What edges store */
  LwValue *outputs;
  guint64 tick;
  guint64 due; /* The tick of the next `timer`, or 0 */
  LwPowerOn power_on;
  guint64 random;
};
