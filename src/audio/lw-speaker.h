/* Plays voices through the sound server, from a thread that sleeps while they are silent. With no server,
 * it stays quiet and tries again when they change. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct _LwSpeaker LwSpeaker;

LwSpeaker *lw_speaker_new (void);
void lw_speaker_free (LwSpeaker *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwSpeaker, lw_speaker_free)

/* As lw_mixer_set_voices (). It keeps a reference to @voices, and never waits. */
void lw_speaker_play (LwSpeaker *self, GArray *voices, bool audible);
