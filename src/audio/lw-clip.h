/* A sound file, decoded and mixed down to one channel. */
#pragma once

#include <glib.h>

typedef struct {
  GArray *samples; /* float; never empty */
  int rate;
} LwClip;

/* The error gives the cause; the caller adds the file's name. */
LwClip *lw_clip_decode (GBytes *contents, GError **error);
void lw_clip_free (LwClip *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwClip, lw_clip_free)
