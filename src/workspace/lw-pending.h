/* A question to a simulator, whose answer may stop being wanted. */
#pragma once

#include "lw-simulator.h"

typedef struct {
  LwSimulator *simulator; /* Weak */
  guint id;
} LwPending;

/* Both drop the question before. */
void lw_pending_set (LwPending *self, LwSimulator *simulator, guint id);
void lw_pending_clear (LwPending *self);
