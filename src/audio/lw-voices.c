#include "lw-voices.h"

#include <math.h>

#define MAX_FREQUENCY 20000

static void
clear_voice (gpointer data)
{
  g_clear_pointer (&((LwVoice *)data)->recording, g_bytes_unref);
}

/* A plugin's mistake must not reach anybody's ears. */
static double
limit (double number, double maximum)
{
  return isfinite (number) ? CLAMP (number, 0, maximum) : 0;
}

GArray *
lw_voices_collect (const LwEngine *engine)
{
  GArray *voices = g_array_new (FALSE, FALSE, sizeof (LwVoice));

  g_array_set_clear_func (voices, clear_voice);
  for (guint32 unit = 0; engine && unit < lw_engine_get_netlist (engine)->n_units; unit++) {
    const LwUnitSpec *spec = lw_engine_get_netlist (engine)->units[unit].spec;
    LwVoice voice = { 0 };

    if (!spec->type || !spec->type->descriptor.sound)
      continue;
    spec->type->descriptor.sound (spec->params, lw_engine_peek_unit_state (engine, unit), &voice);
    voice.volume = limit (voice.volume, 1);
    voice.frequency = limit (voice.frequency, MAX_FREQUENCY);
    if (voice.recording)
      g_bytes_ref (voice.recording);
    g_array_append_val (voices, voice);
  }
  return voices;
}

bool
lw_voices_equal (const GArray *a, const GArray *b)
{
  for (guint i = 0; a->len == b->len && i < a->len; i++) {
    const LwVoice *first = &g_array_index (a, LwVoice, i);
    const LwVoice *second = &g_array_index (b, LwVoice, i);

    if (first->volume != second->volume || first->frequency != second->frequency ||
        first->wave != second->wave || first->recording != second->recording || first->take != second->take ||
        first->loops != second->loops)
      return false;
  }
  return a->len == b->len;
}
