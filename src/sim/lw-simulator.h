/* Runs one chip in a thread of its own. No call waits for that thread. It emits "frame", in the context
 * that created it, when there is something new to show. It starts paused. */
#pragma once

#include "lw-frame.h"

#include <glib-object.h>

#define LW_TYPE_SIMULATOR (lw_simulator_get_type ())
G_DECLARE_FINAL_TYPE (LwSimulator, lw_simulator, LW, SIMULATOR, GObject)

LwSimulator *lw_simulator_new (void);

/* The old circuit runs on while the new one compiles, and then hands over its state. */
void lw_simulator_set_project (LwSimulator *self, const LwProject *project, LwId chip);
/* Chooses the instance whose values frames carry. */
void lw_simulator_watch (LwSimulator *self, const GArray *path);
void lw_simulator_set_running (LwSimulator *self, bool running);
void lw_simulator_set_rate (LwSimulator *self, guint32 ticks_per_second);
void lw_simulator_tick (LwSimulator *self);
/* Powers on again, with the inputs as they are. */
void lw_simulator_reset (LwSimulator *self);
void lw_simulator_set_input (LwSimulator *self, const GArray *path, LwId part, LwValue value);
void lw_simulator_send_event (LwSimulator *self, const GArray *path, LwId part, const LwEvent *event);
void lw_simulator_send_key (LwSimulator *self, const LwEvent *event);

/* The latest, or NULL before the first. It is valid until the next "frame". */
const LwFrame *lw_simulator_get_frame (LwSimulator *self);
