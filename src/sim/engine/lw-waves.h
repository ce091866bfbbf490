/* One settle or tick, shown a gate at a time.
 *
 * The engine does its work as always, while its changes are recorded. Each is numbered one more than the
 * latest change that it read, and a copy of the engine from before reveals them number by number. */
#pragma once

#include "lw-engine.h"
#include "lw-snapshot.h"

typedef struct _LwWaves LwWaves;

/* Records whatever @engine does from now until lw_waves_end (), which shows the first wave. */
LwWaves *lw_waves_begin (LwEngine *engine);
void lw_waves_end (LwWaves *self);
void lw_waves_free (LwWaves *self);

/* At least 1. Under unit delay there are no more. */
guint lw_waves_get_count (const LwWaves *self);
guint lw_waves_get_shown (const LwWaves *self);
/* @wave counts from 1. */
void lw_waves_show (LwWaves *self, guint wave);
/* For looking only. At the last wave it is the real one. */
const LwEngine *lw_waves_get_engine (const LwWaves *self);
/* Sets `changed` and `next` in a snapshot of the instance at @path. */
void lw_waves_mark (const LwWaves *self, LwSnapshot *snapshot, const LwId *path, guint depth);
