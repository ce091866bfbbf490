/* Turns voices into samples. It belongs to one thread at a time. */
#pragma once

#include "latchwork-plugin.h"

#define LW_SAMPLE_RATE 48000

typedef struct _LwMixer LwMixer;

LwMixer *lw_mixer_new (void);
void lw_mixer_free (LwMixer *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwMixer, lw_mixer_free)

/* Fades towards @voices or, unless @audible, towards silence, in which recordings wait where they are. */
void lw_mixer_set_voices (LwMixer *self, const GArray *voices, bool audible);
/* Whether all that it has left to give is zeros. */
bool lw_mixer_is_silent (const LwMixer *self);
/* The samples lie between -1 and 1. */
void lw_mixer_render (LwMixer *self, float *samples, guint n_samples);
