#include "operator.h"

enum { WIDTH, MODE };
enum { A, DISTANCE, OUT };

/* In the order of LwWordOp. */
static const LwChoice modes[] = {
  { "left", N_ ("Shift left") },
  { "right", N_ ("Shift right") },
  { "arithmetic", N_ ("Shift right, keeping the sign") },
  { "rotate-left", N_ ("Rotate left") },
  { "rotate-right", N_ ("Rotate right") },
  { 0 },
};

static const LwParamSpec params_spec[] = {
  [WIDTH] = WIDTH_PARAM (8), [MODE] = CHOICE_PARAM ("mode", N_ ("Operation"), modes), { 0 }
};

static void
shape_shifter (const LwParams *params, LwShape *shape)
{
  unsigned width = lw_params_get (params, WIDTH);

  shape_operands (shape, width, g_bit_storage (width - 1));
  shape_results (shape, width, NULL, NULL, 0);
}

static void
build_shifter (const LwParams *params, LwBuilder *builder)
{
  LwSignal inputs[] = { lw_build_pin (builder, A), lw_build_pin (builder, DISTANCE) };

  lw_build_drive (builder, OUT,
                  lw_build_word (builder, LW_WORD_SHIFT_LEFT + lw_params_get (params, MODE), inputs, 2));
}

static void
draw_shifter (LwCanvas *canvas)
{
  static const char *const signs[] = { "<<", ">>", "±>>", "ROL", "ROR" };

  draw_operator (canvas, signs[lw_params_get (lw_canvas_get_params (canvas), MODE)]);
}

const LwChipType shifter_type = {
  sizeof (LwChipType),
  .id = "shifter",
  .name = N_ ("Shifter"),
  .category = N_ ("Arithmetic"),
  .description = N_ ("Shifts or rotates A by B places"),
  .params = params_spec,
  .shape = shape_shifter,
  .build = build_shifter,
  .draw = draw_shifter,
};
