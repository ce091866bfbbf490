/* Marsaglia's xorshift generator, as a register and gates. */
#include "builtin.h"

#define STATE_WIDTH 64
#define GOLDEN_RATIO UINT64_C (0x9e3779b97f4a7c15)

enum { WIDTH, SEED };
enum { CLOCK, ENABLE, CLEAR, OUT };

static const LwParamSpec params_spec[] = {
  [WIDTH] = WIDTH_PARAM (8), [SEED] = NUMBER_PARAM ("seed", N_ ("Seed"), 0, 0, G_MAXINT32), { 0 }
};

static void
shape_random (const LwParams *params, LwShape *shape)
{
  add_clock_pin (shape);
  lw_shape_add_pin (shape, "enable", "EN", LW_DIRECTION_IN, 1, LW_PIN_DEFAULT_HIGH);
  lw_shape_add_pin (shape, "clear", "CLR", LW_DIRECTION_IN, 1, LW_PIN_DEFAULT_LOW | LW_PIN_RESETS);
  lw_shape_add_pin (shape, "out", "Q", LW_DIRECTION_OUT, lw_params_get (params, WIDTH), LW_PIN_UNNAMED);
  lw_shape_set_size (shape, 80, 60);
}

/* @state XOR itself moved up by @distance, or down if that is negative. */
static LwSignal
build_mix (LwBuilder *builder, LwSignal state, int distance)
{
  LwSignal zeros = lw_build_repeat (builder, build_number (builder, 1, 0), STATE_WIDTH);
  LwSignal padded = lw_build_concat (builder, zeros, lw_build_concat (builder, state, zeros));

  return lw_build_gate2 (builder, LW_GATE_XOR, state,
                         lw_build_slice (builder, padded, STATE_WIDTH - distance, STATE_WIDTH));
}

/* The register holds the state XOR the first state, so that clearing it starts the sequence again. */
static void
build_random (const LwParams *params, LwBuilder *builder)
{
  LwSignal first = build_number (builder, STATE_WIDTH, (lw_params_get (params, SEED) + 1) * GOLDEN_RATIO);
  LwSignal stored = lw_build_wire (builder, STATE_WIDTH);
  LwSignal state = lw_build_gate2 (builder, LW_GATE_XOR, stored, first);
  LwSignal next = build_mix (builder, build_mix (builder, build_mix (builder, state, 13), -7), 17);
  LwStorage inputs = { lw_build_gate2 (builder, LW_GATE_XOR, next, first), lw_build_pin (builder, CLOCK),
                       lw_build_pin (builder, ENABLE), lw_build_pin (builder, CLEAR) };
  unsigned width = lw_params_get (params, WIDTH);

  lw_build_join (builder, stored, lw_build_flip_flop (builder, &inputs, 0));
  lw_build_drive (builder, OUT, lw_build_slice (builder, next, STATE_WIDTH - width, width));
}

static void
draw_random (LwCanvas *canvas)
{
  cairo_t *cr = lw_canvas_get_cairo (canvas);
  double half = get_drawn_side (canvas) * 0.23;

  lw_canvas_draw_box (canvas, NULL);
  cairo_translate (cr, lw_canvas_get_name_margin (canvas, LW_SIDE_LEFT) / 2 - 2, 0);
  cairo_rotate (cr, 0.2);
  lw_canvas_add_rounded_rectangle (canvas, -half, -half, 2 * half, 2 * half, half / 3);
  lw_canvas_paint_body (canvas);
  lw_canvas_set_ink (canvas, LW_INK_TEXT);
  for (int row = -1; row <= 1; row++)
    for (int column = -ABS (row); column <= ABS (row); column += 2) {
      cairo_arc (cr, column * half / 2, row * half / 2, half / 6, 0, 2 * G_PI);
      cairo_fill (cr);
    }
}

const LwChipType random_type = {
  sizeof (LwChipType),
  .id = "random",
  .name = N_ ("Random"),
  .category = N_ ("Input"),
  .description = N_ ("A new number at each clock edge; one seed always gives the same sequence"),
  .params = params_spec,
  .shape = shape_random,
  .build = build_random,
  .draw = draw_random,
};
