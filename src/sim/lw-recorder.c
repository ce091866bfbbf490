#include "lw-recorder.h"

#include "lw-engine-private.h"

#include <string.h>

/* No level, so that the next sample counts as a change. */
#define UNSAMPLED 0xff

typedef struct {
  LwTrace *trace;
  guint8 levels[LW_MAX_WIDTH];
  LwProbe probe;
} Channel;

struct _LwRecorder {
  GArray *waveforms;
  Channel *channels;
};

LwRecorder *
lw_recorder_new (const LwNetlist *netlist, const GArray *waveforms)
{
  LwRecorder *self = g_new0 (LwRecorder, 1);

  self->waveforms = g_array_ref ((GArray *)waveforms);
  self->channels = g_new0 (Channel, waveforms->len + 1);
  for (guint i = 0; i < waveforms->len; i++) {
    const LwWaveform *waveform = &g_array_index (waveforms, LwWaveform, i);
    Channel *channel = &self->channels[i];

    if (i < LW_MAX_WAVEFORMS)
      lw_probe_find_end (&channel->probe, netlist, waveform->path, waveform->end);
    channel->trace = lw_trace_new (channel->probe.width);
    channel->levels[0] = UNSAMPLED;
  }
  return self;
}

void
lw_recorder_free (LwRecorder *self)
{
  for (guint i = 0; i < self->waveforms->len; i++)
    lw_trace_free (self->channels[i].trace);
  g_array_unref (self->waveforms);
  g_free (self->channels);
  g_free (self);
}

static void
remember (Channel *channel, LwValue value)
{
  for (guint bit = 0; bit < channel->probe.width; bit++)
    channel->levels[bit] = lw_value_get_level (value, bit);
}

/* This runs after every tick, and most signals stand still in most ticks. So it only compares levels, and
 * leaves making a value to those that moved. */
void
lw_recorder_sample (LwRecorder *self, const LwEngine *engine)
{
  for (Channel *channel = self->channels; channel < self->channels + self->waveforms->len; channel++) {
    guint difference = 0;

    for (guint bit = 0; bit < channel->probe.width; bit++)
      difference |= lw_engine_get_level (engine, channel->probe.nodes[bit]) ^ channel->levels[bit];
    if (difference) {
      LwValue value = lw_probe_read (&channel->probe, engine);
      remember (channel, value);
      lw_trace_add (channel->trace, engine->tick, value);
    }
  }
}

static void
resume (Channel *channel)
{
  if (channel->trace->length > 0)
    remember (channel, lw_trace_get_change (channel->trace, channel->trace->length - 1)->value);
  else
    channel->levels[0] = UNSAMPLED;
}

void
lw_recorder_drop_future (LwRecorder *self, const LwEngine *engine)
{
  for (guint i = 0; i < self->waveforms->len; i++) {
    lw_trace_drop_after (self->channels[i].trace, engine->tick);
    resume (&self->channels[i]);
  }
  lw_recorder_sample (self, engine);
}

static const Channel *
find_channel (const LwRecorder *self, const LwProbe *probe)
{
  for (guint i = 0; i < self->waveforms->len; i++)
    if (self->channels[i].probe.width == probe->width &&
        memcmp (self->channels[i].probe.nodes, probe->nodes, probe->width * sizeof *probe->nodes) == 0)
      return &self->channels[i];
  return NULL;
}

bool
lw_recorder_is_covered (const LwRecorder *self, const LwRecorder *other)
{
  for (guint i = 0; i < self->waveforms->len; i++)
    if (!find_channel (other, &self->channels[i].probe))
      return false;
  return true;
}

void
lw_recorder_take_over (LwRecorder *self, const LwRecorder *other)
{
  for (guint i = 0; i < self->waveforms->len; i++) {
    const Channel *older = find_channel (other, &self->channels[i].probe);
    if (!older)
      continue;

    lw_trace_free (self->channels[i].trace);
    self->channels[i].trace = lw_trace_copy (older->trace);
    resume (&self->channels[i]);
  }
}

const GArray *
lw_recorder_get_waveforms (const LwRecorder *self)
{
  return self->waveforms;
}

const LwTrace *
lw_recorder_get_trace (const LwRecorder *self, guint index)
{
  return self->channels[index].trace;
}
