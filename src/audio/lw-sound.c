#include "lw-sound.h"

#include "lw-speaker.h"
#include "lw-voices.h"

struct _LwSound {
  LwSimulator *simulator;
  guint observer;
  GArray *voices;
  LwSpeaker *speaker; /* NULL until a circuit has a voice */
  bool running;
  bool muted;
};

static void
update_speaker (LwSound *self)
{
  if (!self->speaker && self->voices->len > 0)
    self->speaker = lw_speaker_new ();
  if (self->speaker)
    lw_speaker_play (self->speaker, self->voices, self->running && !self->muted);
}

static gpointer
collect_voices (const LwEngine *engine, gpointer data)
{
  return lw_voices_collect (engine);
}

static void
play_voices (gpointer voices, gpointer data)
{
  LwSound *self = data;

  if (lw_voices_equal (self->voices, voices))
    return;
  g_array_unref (self->voices);
  self->voices = g_array_ref (voices);
  update_speaker (self);
}

LwSound *
lw_sound_new (LwSimulator *simulator)
{
  static const LwObserverFuncs funcs = { collect_voices, play_voices, (GDestroyNotify)g_array_unref };
  LwSound *self = g_new0 (LwSound, 1);

  self->simulator = g_object_ref (simulator);
  self->voices = lw_voices_collect (NULL);
  self->observer = lw_simulator_observe (simulator, &funcs, self);
  return self;
}

void
lw_sound_free (LwSound *self)
{
  lw_simulator_forget (self->simulator, self->observer);
  g_object_unref (self->simulator);
  g_clear_pointer (&self->speaker, lw_speaker_free);
  g_array_unref (self->voices);
  g_free (self);
}

void
lw_sound_set_running (LwSound *self, bool running)
{
  if (self->running == running)
    return;
  self->running = running;
  update_speaker (self);
}

void
lw_sound_set_muted (LwSound *self, bool muted)
{
  if (self->muted == muted)
    return;
  self->muted = muted;
  update_speaker (self);
}

bool
lw_sound_has_voices (const LwSound *self)
{
  return self->voices->len > 0;
}
