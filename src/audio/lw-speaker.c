#include "lw-speaker.h"

#include "lw-mixer.h"

#include <glib/gi18n-lib.h>
#include <pulse/simple.h>

#define BLOCK_SAMPLES (LW_SAMPLE_RATE / 200)
#define BUFFERED_BLOCKS 6
/* The stream stays open this long, so that the next note of a tune is not late. */
#define LINGERING_BLOCKS 100
#define RETRY_INTERVAL (2 * G_TIME_SPAN_SECOND)

/* With no voices, it says to quit. */
typedef struct {
  GArray *voices;
  bool audible;
} Request;

struct _LwSpeaker {
  GAsyncQueue *requests;
  GThread *thread;

  /* The thread's own */
  LwMixer *mixer;
  pa_simple *stream;
  gint64 next_try;
  guint n_silent_blocks;
};

static void
open_stream (LwSpeaker *self)
{
  static const pa_sample_spec format = { PA_SAMPLE_FLOAT32NE, LW_SAMPLE_RATE, 1 };
  static const pa_buffer_attr buffer = { UINT32_MAX, BUFFERED_BLOCKS * BLOCK_SAMPLES * sizeof (float),
                                         UINT32_MAX, UINT32_MAX, UINT32_MAX };

  if (g_get_monotonic_time () < self->next_try)
    return;
  self->stream = pa_simple_new (NULL, "Latchwork", PA_STREAM_PLAYBACK, NULL, _ ("Circuit"), &format, NULL,
                                &buffer, NULL);
  self->next_try = self->stream ? 0 : g_get_monotonic_time () + RETRY_INTERVAL;
}

/* Waits until the server has room, which is what paces the thread. */
static void
play_block (LwSpeaker *self)
{
  float samples[BLOCK_SAMPLES];

  self->n_silent_blocks = lw_mixer_is_silent (self->mixer) ? self->n_silent_blocks + 1 : 0;
  lw_mixer_render (self->mixer, samples, BLOCK_SAMPLES);
  if (pa_simple_write (self->stream, samples, sizeof samples, NULL) < 0 ||
      self->n_silent_blocks >= LINGERING_BLOCKS)
    g_clear_pointer (&self->stream, pa_simple_free);
}

static gpointer
work (gpointer data)
{
  LwSpeaker *self = data;

  for (;;) {
    g_autofree Request *request =
        self->stream ? g_async_queue_try_pop (self->requests) : g_async_queue_pop (self->requests);

    if (!request) {
      play_block (self);
      continue;
    }
    if (!request->voices)
      return NULL;
    lw_mixer_set_voices (self->mixer, request->voices, request->audible);
    g_array_unref (request->voices);
    if (!self->stream && !lw_mixer_is_silent (self->mixer))
      open_stream (self);
  }
}

LwSpeaker *
lw_speaker_new (void)
{
  LwSpeaker *self = g_new0 (LwSpeaker, 1);

  self->requests = g_async_queue_new ();
  self->mixer = lw_mixer_new ();
  self->thread = g_thread_new ("speaker", work, self);
  return self;
}

void
lw_speaker_free (LwSpeaker *self)
{
  g_async_queue_push (self->requests, g_new0 (Request, 1));
  g_thread_join (self->thread);
  g_clear_pointer (&self->stream, pa_simple_free);
  lw_mixer_free (self->mixer);
  g_async_queue_unref (self->requests);
  g_free (self);
}

void
lw_speaker_play (LwSpeaker *self, GArray *voices, bool audible)
{
  Request request = { g_array_ref (voices), audible };

  g_async_queue_push (self->requests, g_memdup2 (&request, sizeof request));
}
