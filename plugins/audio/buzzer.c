#include "speaker.h"

#define LOWEST_FREQUENCY 27.5
#define STEPS_IN_AN_OCTAVE 36.0
/* How loud the highest pitch is made beside the lowest, so that they seem alike. */
#define TREBLE_GAIN 0.175

enum { PITCH, VOLUME };

typedef struct {
  uint8_t pitch;
  uint8_t volume;
} State;

static void
shape_buzzer (const LwParams *params, LwShape *shape)
{
  lw_shape_add_pin (shape, "pitch", N_ ("Pitch"), LW_DIRECTION_IN, 8, 0);
  lw_shape_add_pin (shape, "volume", N_ ("Volume"), LW_DIRECTION_IN, 4, 0);
  lw_shape_set_size (shape, 100, 40);
  lw_shape_set_state_size (shape, sizeof (State));
}

static void
update_buzzer (void *data, LwIo *io)
{
  LwValue pitch = lw_io_get (io, PITCH);
  LwValue volume = lw_io_get (io, VOLUME);

  *(State *)data = pitch.undefined || volume.undefined ? (State){ 0 } : (State){ pitch.bits, volume.bits };
}

static void
sound_buzzer (const LwParams *params, const void *data, LwVoice *voice)
{
  const State *state = data;
  double height = state->pitch / 255.0;
  double eased = height < 0.5 ? 2 * height * height : 1 - 2 * (1 - height) * (1 - height);

  voice->wave = LW_WAVE_SQUARE;
  voice->frequency = LOWEST_FREQUENCY * exp2 (state->pitch / STEPS_IN_AN_OCTAVE);
  voice->volume = state->volume / 15.0 * (1 + (TREBLE_GAIN - 1) * eased);
}

static void
draw_buzzer (LwCanvas *canvas)
{
  cairo_t *cr = lw_canvas_get_cairo (canvas);
  LwValue volume = lw_canvas_get_value (canvas, VOLUME);

  lw_canvas_draw_box (canvas, NULL);
  cairo_translate (cr, lw_canvas_get_width (canvas) / 2 - 24, 0);
  draw_speaker (canvas, volume.bits && !volume.undefined);
}

const LwChipType buzzer_type = {
  sizeof (LwChipType),
  .id = "buzzer",
  .name = N_ ("Buzzer"),
  .category = N_ ("Sound"),
  .description = N_ ("A square wave: pitch 144 is 440 Hz, and 36 steps make an octave"),
  .flags = LW_CHIP_LIVE,
  .shape = shape_buzzer,
  .update = update_buzzer,
  .draw = draw_buzzer,
  .sound = sound_buzzer,
};
