/* The past of one engine: copies of it now and then, and every input since the oldest. Since the engine is
 * deterministic, those give any moment between. The oldest are dropped to stay within a budget.
 *
 * After a seek there is a future too. It lasts until a new input takes another course. */
#pragma once

#include "lw-input.h"
#include "lw-probe.h"

#define LW_HISTORY_BYTES ((gsize)128 << 20)

typedef struct _LwHistory LwHistory;

/* Borrows @engine. One that takes more than half of @budget gets no history. */
LwHistory *lw_history_new (LwEngine *engine, gsize budget);
void lw_history_free (LwHistory *self);

/* Call after each step. */
void lw_history_note_step (LwHistory *self);
/* Call just before applying a new input. It drops the future. */
void lw_history_add_input (LwHistory *self, const LwInput *input);
void lw_history_drop_future (LwHistory *self);

/* The tick of the future's first input, or LW_NEVER. */
guint64 lw_history_get_next_input_tick (const LwHistory *self);
/* Applies that input, if it belongs to the current tick. */
bool lw_history_replay_input (LwHistory *self);

/* Takes the engine to the end of @tick, or as near as the history reaches. */
void lw_history_seek (LwHistory *self, guint64 tick);
/* Takes it to before the last input of this tick, or else to the tick before. Fails at the beginning. */
bool lw_history_undo (LwHistory *self);
/* Plays the last part of the history on a copy of the engine, with @probes watched. */
void lw_history_review (const LwHistory *self, const GArray *probes, LwWatchFunc func, gpointer data);

guint64 lw_history_get_first_tick (const LwHistory *self);
guint64 lw_history_get_last_tick (const LwHistory *self);
gsize lw_history_get_size (const LwHistory *self);
