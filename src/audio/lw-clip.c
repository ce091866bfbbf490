#include "lw-clip.h"

#include "lw-failure.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <sndfile.h>
#include <stdio.h>
#include <string.h>

/* Five minutes at 48 kHz. */
#define MAX_SAMPLES (300 * 48000)
/* Well below the size at which a project that embeds it could not be opened again. */
#define MAX_FILE_SIZE (16 << 20)
#define BLOCK_FRAMES 1024

typedef struct {
  const guint8 *data;
  sf_count_t size;
  sf_count_t position;
} Source;

static sf_count_t
get_size (void *data)
{
  return ((Source *)data)->size;
}

static sf_count_t
tell (void *data)
{
  return ((Source *)data)->position;
}

static sf_count_t
seek (sf_count_t offset, int whence, void *data)
{
  Source *source = data;
  sf_count_t origin = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? source->position : source->size;

  source->position = origin + CLAMP (offset, -origin, source->size - origin);
  return source->position;
}

static sf_count_t
read_bytes (void *buffer, sf_count_t count, void *data)
{
  Source *source = data;

  count = MIN (count, source->size - source->position);
  if (count <= 0)
    return 0;
  memcpy (buffer, source->data + source->position, count);
  source->position += count;
  return count;
}

static void
read_samples (SNDFILE *file, int n_channels, GArray *samples)
{
  g_autofree float *block = g_new (float, BLOCK_FRAMES *n_channels);

  for (sf_count_t n_frames;
       samples->len <= MAX_SAMPLES && (n_frames = sf_readf_float (file, block, BLOCK_FRAMES)) > 0;)
    for (sf_count_t frame = 0; frame < n_frames; frame++) {
      float sample = 0;

      for (int channel = 0; channel < n_channels; channel++)
        sample += block[frame * n_channels + channel] / (float)n_channels;
      sample = isfinite (sample) ? CLAMP (sample, -1, 1) : 0;
      g_array_append_val (samples, sample);
    }
}

LwClip *
lw_clip_decode (GBytes *contents, GError **error)
{
  if (g_bytes_get_size (contents) > MAX_FILE_SIZE) {
    g_set_error (error, LW_FAILURE, LW_FAILURE_LIMIT,
                 _ ("A sound file may have at most 16 MiB; Ogg is smaller than WAV"));
    return NULL;
  }

  SF_VIRTUAL_IO io = { get_size, seek, read_bytes, NULL, tell };
  Source source = { g_bytes_get_data (contents, NULL), (sf_count_t)g_bytes_get_size (contents) };
  SF_INFO info = { 0 };
  SNDFILE *file = sf_open_virtual (&io, SFM_READ, &info, &source);
  g_autoptr (LwClip) self = g_new0 (LwClip, 1);

  self->samples = g_array_new (FALSE, FALSE, sizeof (float));
  self->rate = info.samplerate;
  if (file) {
    read_samples (file, info.channels, self->samples);
    sf_close (file);
  }

  if (self->samples->len == 0)
    g_set_error (error, LW_FAILURE, LW_FAILURE_INVALID,
                 _ ("It holds no sound that can be played; use WAV, Ogg or FLAC"));
  else if (self->samples->len > MAX_SAMPLES)
    g_set_error (error, LW_FAILURE, LW_FAILURE_LIMIT, _ ("The sound is longer than five minutes at 48 kHz"));
  else
    return g_steal_pointer (&self);
  return NULL;
}

void
lw_clip_free (LwClip *self)
{
  g_array_unref (self->samples);
  g_free (self);
}
