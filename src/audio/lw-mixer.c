/* Nothing clicks because nothing jumps: volumes slide, a new pitch keeps the phase, and a voice that changes
 * in any other way first fades out. */
#include "lw-mixer.h"

#include "lw-clip.h"

#include <math.h>
#include <string.h>

/* From silence to full volume in a thirtieth of a second. */
#define VOLUME_STEP (30.0 / LW_SAMPLE_RATE)
#define CLIP_FADE_SECONDS 0.002
/* Leaves room for several voices, and bare waves sound far louder than recordings. */
#define WAVE_GAIN 0.25

typedef struct {
  LwVoice wanted;
  LwVoice playing; /* Its volume is where the slide has got to */
  LwClip *clip;    /* NULL unless it plays a recording that could be decoded */
  double position; /* In periods of a wave, or samples of a clip */
} Channel;

struct _LwMixer {
  GArray *channels;
};

static void
assign_voice (LwVoice *to, const LwVoice *from)
{
  g_autoptr (GBytes) previous = to->recording;

  *to = *from;
  if (to->recording)
    g_bytes_ref (to->recording);
}

static void
clear_channel (gpointer data)
{
  Channel *channel = data;

  g_clear_pointer (&channel->wanted.recording, g_bytes_unref);
  g_clear_pointer (&channel->playing.recording, g_bytes_unref);
  g_clear_pointer (&channel->clip, lw_clip_free);
}

LwMixer *
lw_mixer_new (void)
{
  LwMixer *self = g_new0 (LwMixer, 1);

  self->channels = g_array_new (FALSE, TRUE, sizeof (Channel));
  g_array_set_clear_func (self->channels, clear_channel);
  return self;
}

void
lw_mixer_free (LwMixer *self)
{
  g_array_unref (self->channels);
  g_free (self);
}

void
lw_mixer_set_voices (LwMixer *self, const GArray *voices, bool audible)
{
  g_array_set_size (self->channels, MAX (self->channels->len, voices->len));
  for (guint i = 0; i < self->channels->len; i++) {
    Channel *channel = &g_array_index (self->channels, Channel, i);

    if (i < voices->len)
      assign_voice (&channel->wanted, &g_array_index (voices, LwVoice, i));
    if (i >= voices->len || !audible)
      channel->wanted.volume = 0;
  }
}

static bool
must_restart (const Channel *self)
{
  return self->wanted.wave != self->playing.wave || self->wanted.recording != self->playing.recording ||
         self->wanted.take != self->playing.take;
}

static bool
has_ended (const Channel *self)
{
  return self->playing.wave == LW_WAVE_RECORDING &&
         (!self->clip || self->position >= self->clip->samples->len);
}

static bool
is_silent (const Channel *self)
{
  return self->playing.volume == 0 &&
         (self->wanted.volume == 0 || (has_ended (self) && !must_restart (self)));
}

bool
lw_mixer_is_silent (const LwMixer *self)
{
  for (guint i = 0; i < self->channels->len; i++)
    if (!is_silent (&g_array_index (self->channels, Channel, i)))
      return false;
  return true;
}

static void
restart (Channel *self)
{
  if (self->wanted.recording != self->playing.recording) {
    g_clear_pointer (&self->clip, lw_clip_free);
    self->clip = self->wanted.recording ? lw_clip_decode (self->wanted.recording, NULL) : NULL;
  }
  assign_voice (&self->playing, &self->wanted);
  self->playing.volume = 0;
  self->position = 0;
}

/* What rounds off a jump at phase 0, which would otherwise fold back as false notes. */
static double
smooth_jump (double phase, double step)
{
  if (phase < step)
    return -(1 - phase / step) * (1 - phase / step);
  return phase > 1 - step ? (1 + (phase - 1) / step) * (1 + (phase - 1) / step) : 0;
}

static double
play_wave (Channel *self)
{
  double step = self->playing.frequency / LW_SAMPLE_RATE;
  double phase = self->position;

  self->position = fmod (phase + step, 1);
  if (self->playing.wave == LW_WAVE_SINE)
    return sin (2 * G_PI * phase);
  if (self->playing.wave == LW_WAVE_TRIANGLE)
    return 1 - 4 * fabs (phase - 0.5);
  return (phase < 0.5 ? 1 : -1) + smooth_jump (phase, step) - smooth_jump (fmod (phase + 0.5, 1), step);
}

static double
play_clip (Channel *self)
{
  const float *samples = (const float *)self->clip->samples->data;
  guint length = self->clip->samples->len;
  guint index = (guint)self->position;
  double sample =
      samples[index] + (samples[MIN (index + 1, length - 1)] - samples[index]) * (self->position - index);
  double fade = MIN (self->position, length - self->position) / (CLIP_FADE_SECONDS * self->clip->rate);

  self->position += (double)self->clip->rate / LW_SAMPLE_RATE;
  if (self->wanted.loops)
    self->position = fmod (self->position, length);
  return sample * MIN (fade, 1);
}

static double
play (Channel *self)
{
  if (must_restart (self) && self->playing.volume == 0)
    restart (self);
  if (has_ended (self))
    return self->playing.volume = 0;

  double target = must_restart (self) ? 0 : self->wanted.volume;
  self->playing.volume =
      CLAMP (target, self->playing.volume - VOLUME_STEP, self->playing.volume + VOLUME_STEP);
  if (target > 0)
    self->playing.frequency = self->wanted.frequency;
  return self->playing.volume *
         (self->playing.wave == LW_WAVE_RECORDING ? play_clip (self) : WAVE_GAIN * play_wave (self));
}

void
lw_mixer_render (LwMixer *self, float *samples, guint n_samples)
{
  memset (samples, 0, n_samples * sizeof *samples);
  for (guint i = 0; i < self->channels->len; i++) {
    Channel *channel = &g_array_index (self->channels, Channel, i);

    for (guint at = 0; at < n_samples && !is_silent (channel); at++)
      samples[at] += (float)play (channel);
  }
  for (guint at = 0; at < n_samples; at++)
    samples[at] = tanhf (samples[at]);
}
