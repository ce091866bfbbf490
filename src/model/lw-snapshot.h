/* The values in one instance at one moment. The simulator fills it and the renderer reads it. */
#pragma once

#include "lw-canvas-host.h"
#include "lw-part.h"
#include "lw-wire.h"

typedef struct _LwSnapshot LwSnapshot;

typedef struct {
  LwShape *shape;   /* As it was simulated, which may lag behind an edit */
  LwParams *params; /* Likewise; NULL but for built-ins */
  gpointer state;   /* A copy of a processor's state, or NULL */
  gsize state_size;
  LwNearWords *words; /* Of a memory, or NULL */
  LwSnapshot *inside; /* For a chip, the parts that its face shows; or NULL */
  bool oscillating;   /* It, or something in it, is part of an oscillating loop */
  bool next;          /* It, or something in it, changes in the next wave */
  bool *changed;      /* By pin: whether it changed in the wave that is shown. NULL if none did. */
  LwValue values[];   /* One a pin */
} LwPartValues;

LwSnapshot *lw_snapshot_new (void);
LwSnapshot *lw_snapshot_ref (const LwSnapshot *self);
void lw_snapshot_unref (LwSnapshot *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwSnapshot, lw_snapshot_unref)

/* The record to fill for a part that is not there yet. */
LwPartValues *lw_snapshot_add_part (LwSnapshot *self, const LwPart *part, const LwShape *shape);

/* These take NULL for @self, and give NULL for what is not there. */
const LwPartValues *lw_snapshot_find_part (const LwSnapshot *self, LwId part);
const LwValue *lw_snapshot_find_value (const LwSnapshot *self, LwEnd end);
/* Whether the pin, and so every wire on it, changed in the wave that is shown. */
bool lw_snapshot_has_changed (const LwSnapshot *self, LwEnd end);
/* Whether they would be drawn alike. */
bool lw_snapshot_equal (const LwSnapshot *a, const LwSnapshot *b);
