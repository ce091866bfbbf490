#include "builtin.h"

#define TEXT_SIZE 13.0
#define ARROWS_WIDTH 20.0

enum { WIDTH, VALUE, RADIX };
enum { OUT };

static const LwParamSpec params_spec[] = {
  [WIDTH] = WIDTH_PARAM (8),
  [VALUE] = { .id = "value", .name = N_ ("Value at the start"), .kind = LW_PARAM_BITS },
  [RADIX] = RADIX_PARAM,
  { 0 },
};

static double
get_length (const LwParams *params)
{
  return round_up_to_pitch (
      measure_number (lw_params_get (params, WIDTH), lw_params_get (params, RADIX), TEXT_SIZE) +
      ARROWS_WIDTH + 16);
}

static void
shape_entry (const LwParams *params, LwShape *shape)
{
  lw_shape_add_pin (shape, "out", "Y", LW_DIRECTION_OUT, lw_params_get (params, WIDTH), LW_PIN_UNNAMED);
  lw_shape_set_size (shape, get_length (params), 40);
}

static void
build_entry (const LwParams *params, LwBuilder *builder)
{
  lw_build_drive (builder, OUT,
                  lw_build_input (builder, lw_params_get (params, WIDTH), lw_params_get (params, VALUE)));
}

/* Only the arrows count, so that clicking the number to type a new one does not change it. */
static void
press_entry (const LwParams *params, const LwEvent *event, uint64_t *value)
{
  if (event->kind == LW_EVENT_PRESS && event->x <= ARROWS_WIDTH / get_length (params))
    *value = (event->y < 0.5 ? *value + 1 : *value - 1) & lw_width_mask (lw_params_get (params, WIDTH));
}

static void
draw_entry (LwCanvas *canvas)
{
  const LwParams *params = lw_canvas_get_params (canvas);
  g_autofree char *text =
      format_drawn_value (canvas, OUT, lw_params_get (params, WIDTH), lw_params_get (params, RADIX));
  double width = lw_canvas_get_width (canvas);
  double half = lw_canvas_get_height (canvas) / 2;
  double arrows = width * ARROWS_WIDTH / get_length (params);
  double x = (arrows - width) / 2;

  paint_box (canvas);
  stroke_points (canvas, (double[]){ arrows - width / 2, -half, arrows - width / 2, half }, 2, 0.75);
  lw_canvas_set_ink (canvas, LW_INK_TEXT);
  for (int way = -1; way <= 1; way += 2)
    stroke_points (
        canvas,
        (double[]){ x - 4, way * (half / 2 - 3), x, way * (half / 2 + 1), x + 4, way * (half / 2 - 3) }, 3,
        1.5);
  lw_canvas_draw_monospace (canvas, text, arrows / 2, 0, TEXT_SIZE, LW_ALIGN_CENTER, width - arrows - 8);
}

const LwChipType number_entry_type = {
  sizeof (LwChipType),
  .id = "number-entry",
  .name = N_ ("Number entry"),
  .category = N_ ("Input"),
  .description = N_ ("A number that you type, or step with its arrows"),
  .flags = LW_CHIP_LIVE | LW_CHIP_POINTER | LW_CHIP_TYPED,
  .params = params_spec,
  .shape = shape_entry,
  .build = build_entry,
  .input = press_entry,
  .draw = draw_entry,
};
