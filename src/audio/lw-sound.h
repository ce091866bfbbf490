/* Plays what the parts of a simulator sound like. For the main thread. */
#pragma once

#include "lw-simulator.h"

typedef struct _LwSound LwSound;

/* It keeps a reference to @simulator, and starts as that does: paused. */
LwSound *lw_sound_new (LwSimulator *simulator);
void lw_sound_free (LwSound *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwSound, lw_sound_free)

/* It is heard only while running and not muted. */
void lw_sound_set_running (LwSound *self, bool running);
void lw_sound_set_muted (LwSound *self, bool muted);
/* Whether the circuit of the latest frame has any part that can sound. */
bool lw_sound_has_voices (const LwSound *self);
