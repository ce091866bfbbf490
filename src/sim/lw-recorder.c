#include "lw-recorder.h"

#include "lw-engine-private.h"
#include "lw-sampler.h"

#include <string.h>

struct _LwRecorder {
  GArray *waveforms;
  guint n_recorded;
  LwProbe *probes; /* These two are by waveform */
  LwTrace **traces;
  LwSampler *sampler;
  bool in_step; /* Every trace ends with the value that the sampler has */
};

LwRecorder *
lw_recorder_new (const LwNetlist *netlist, const GArray *waveforms)
{
  LwRecorder *self = g_new0 (LwRecorder, 1);

  self->waveforms = g_array_ref ((GArray *)waveforms);
  self->n_recorded = MIN (waveforms->len, LW_MAX_WAVEFORMS);
  self->probes = g_new0 (LwProbe, waveforms->len + 1);
  self->traces = g_new0 (LwTrace *, waveforms->len + 1);
  for (guint i = 0; i < waveforms->len; i++) {
    const LwWaveform *waveform = &g_array_index (waveforms, LwWaveform, i);

    if (i < self->n_recorded)
      lw_probe_find_end (&self->probes[i], netlist, waveform->path, waveform->end);
    self->traces[i] = lw_trace_new (self->probes[i].width);
  }
  self->sampler = lw_sampler_new (self->probes, self->n_recorded);
  return self;
}

void
lw_recorder_free (LwRecorder *self)
{
  for (guint i = 0; i < self->waveforms->len; i++)
    lw_trace_free (self->traces[i]);
  g_array_unref (self->waveforms);
  lw_sampler_free (self->sampler);
  g_free (self->probes);
  g_free (self->traces);
  g_free (self);
}

static bool
ends_with (const LwTrace *trace, LwValue value)
{
  return trace->length > 0 && lw_value_equal (lw_trace_get_change (trace, trace->length - 1)->value, value);
}

void
lw_recorder_sample (LwRecorder *self, const LwEngine *engine)
{
  guint changed[LW_MAX_WAVEFORMS];

  if (self->n_recorded == 0)
    return;

  guint n_changed = lw_sampler_update (self->sampler, engine, changed);
  const LwValue *values = lw_sampler_get_values (self->sampler);

  if (self->in_step) {
    for (guint i = 0; i < n_changed; i++)
      lw_trace_add (self->traces[changed[i]], engine->tick, values[changed[i]]);
    return;
  }

  for (guint i = 0; i < self->n_recorded; i++)
    if (self->traces[i]->width > 0 && !ends_with (self->traces[i], values[i]))
      lw_trace_add (self->traces[i], engine->tick, values[i]);
  self->in_step = true;
}

void
lw_recorder_drop_future (LwRecorder *self, const LwEngine *engine)
{
  for (guint i = 0; i < self->n_recorded; i++)
    lw_trace_drop_after (self->traces[i], engine->tick);
  self->in_step = false;
  lw_recorder_sample (self, engine);
}

static const LwTrace *
find_trace (const LwRecorder *self, const LwProbe *probe)
{
  for (guint i = 0; i < self->n_recorded; i++)
    if (self->probes[i].width == probe->width &&
        memcmp (self->probes[i].nodes, probe->nodes, probe->width * sizeof *probe->nodes) == 0)
      return self->traces[i];
  return NULL;
}

bool
lw_recorder_is_covered (const LwRecorder *self, const LwRecorder *other)
{
  for (guint i = 0; i < self->n_recorded; i++)
    if (!find_trace (other, &self->probes[i]))
      return false;
  return true;
}

void
lw_recorder_take_over (LwRecorder *self, const LwRecorder *other)
{
  for (guint i = 0; i < self->n_recorded; i++) {
    const LwTrace *older = find_trace (other, &self->probes[i]);
    if (!older)
      continue;

    lw_trace_free (self->traces[i]);
    self->traces[i] = lw_trace_copy (older);
    self->in_step = false;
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
  return self->traces[index];
}
