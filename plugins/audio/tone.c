#include "speaker.h"

enum { FREQUENCY, VOLUME, WAVE };

static const LwChoice waves[] = {
  [LW_WAVE_SQUARE] = { "square", N_ ("Square") },
  [LW_WAVE_SINE] = { "sine", N_ ("Sine") },
  [LW_WAVE_TRIANGLE] = { "triangle", N_ ("Triangle") },
  { 0 },
};

static const LwParamSpec params_spec[] = {
  [FREQUENCY] = NUMBER_PARAM ("frequency", N_ ("Frequency in Hz"), 440, 20, 20000),
  [VOLUME] = VOLUME_PARAM,
  [WAVE] = { .id = "wave",
             .name = N_ ("Wave"),
             .kind = LW_PARAM_CHOICE,
             .choices = waves,
             .initial = LW_WAVE_SINE },
  { 0 },
};

static void
sound_tone (const LwParams *params, const void *state, LwVoice *voice)
{
  voice->wave = lw_params_get (params, WAVE);
  voice->frequency = (double)lw_params_get (params, FREQUENCY);
  voice->volume = ((const Gated *)state)->is_on ? (double)lw_params_get (params, VOLUME) / 100 : 0;
}

static void
draw_tone (LwCanvas *canvas)
{
  paint_box (canvas);
  draw_speaker (canvas, get_drawn_level (canvas, 0) == LW_HIGH);
}

const LwChipType tone_type = {
  sizeof (LwChipType),
  .id = "tone",
  .name = N_ ("Tone"),
  .category = N_ ("Sound"),
  .description = N_ ("Sounds one note while its input is 1"),
  .flags = LW_CHIP_LIVE,
  .params = params_spec,
  .shape = shape_gated,
  .update = update_gated,
  .draw = draw_tone,
  .sound = sound_tone,
};
