#include "speaker.h"

#define BEEP_FREQUENCY 880

enum { SOUND, VOLUME, LOOPS, SOURCE };

static const LwParamSpec params_spec[] = {
  [SOUND] = { .id = "sound",
              .name = N_ ("Sound"),
              .kind = LW_PARAM_SOUND,
              .description =
                  N_ ("A WAV, Ogg or FLAC file, which is kept in the project; without one it beeps") },
  [VOLUME] = VOLUME_PARAM,
  [LOOPS] = FLAG_PARAM ("loop", N_ ("Repeat"), true,
                        N_ ("Without this it plays once, to the end, each time its input rises")),
  [SOURCE] = SOURCE_PARAM,
  { 0 },
};

static void
sound_player (const LwParams *params, const void *state, LwVoice *voice)
{
  const Gated *gated = state;

  voice->recording = lw_params_get_sound (params, SOUND);
  voice->wave = voice->recording ? LW_WAVE_RECORDING : LW_WAVE_SINE;
  voice->frequency = BEEP_FREQUENCY;
  voice->take = gated->n_starts;
  voice->loops = lw_params_get (params, LOOPS);
  if (voice->loops || !voice->recording ? gated->is_on : gated->n_starts > 0)
    voice->volume = (double)lw_params_get (params, VOLUME) / 100;
}

/* Two joined notes. */
static void
draw_player (LwCanvas *canvas)
{
  cairo_t *cr = lw_canvas_get_cairo (canvas);

  paint_box (canvas);
  lw_canvas_set_ink (canvas, get_drawn_level (canvas, 0) == LW_HIGH ? LW_INK_HIGH : LW_INK_TEXT);
  stroke_points (canvas, (double[]){ -4, 8, -4, -8, 9, -11, 9, 5 }, 4, 2);
  cairo_arc (cr, -7, 8, 4, 0, 2 * G_PI);
  cairo_new_sub_path (cr);
  cairo_arc (cr, 6, 5, 4, 0, 2 * G_PI);
  cairo_fill (cr);
}

const LwChipType player_type = {
  sizeof (LwChipType),
  .id = "sound-player",
  .name = N_ ("Sound player"),
  .category = N_ ("Sound"),
  .description = N_ ("Plays a sound file while its input is 1"),
  .flags = LW_CHIP_LIVE,
  .params = params_spec,
  .shape = shape_gated,
  .update = update_gated,
  .draw = draw_player,
  .sound = sound_player,
};
