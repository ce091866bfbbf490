#include "builtin.h"

enum { KEY };
enum { OUT };

static const LwParamSpec params_spec[] = {
  [KEY] = { .id = "key", .name = N_ ("Key"), .kind = LW_PARAM_KEY, .initial_text = "k" },
  { 0 },
};

static void
shape_key (const LwParams *params, LwShape *shape)
{
  lw_shape_add_pin (shape, "out", "Y", LW_DIRECTION_OUT, 1, LW_PIN_UNNAMED);
  lw_shape_set_size (shape, 40, 40);
}

static void
build_key (const LwParams *params, LwBuilder *builder)
{
  lw_build_drive (builder, OUT, lw_build_input (builder, 1, 0));
}

static void
press_key (const LwParams *params, const LwEvent *event, uint64_t *value)
{
  if (event->kind <= LW_EVENT_RELEASE ||
      g_ascii_strcasecmp (event->key, lw_params_get_text (params, KEY)) == 0)
    *value = event->kind == LW_EVENT_PRESS || event->kind == LW_EVENT_KEY_DOWN;
}

static void
draw_key (LwCanvas *canvas)
{
  g_autofree char *name = g_utf8_strup (lw_params_get_text (lw_canvas_get_params (canvas), KEY), -1);
  double side = MIN (lw_canvas_get_width (canvas), lw_canvas_get_height (canvas)) - 8;
  bool down = get_drawn_level (canvas, OUT) == LW_HIGH;

  paint_box (canvas);
  lw_canvas_add_rounded_rectangle (canvas, -side / 2, -side / 2, side, side, 3);
  lw_canvas_set_ink (canvas, down ? LW_INK_HIGH : LW_INK_OUTLINE);
  cairo_fill (lw_canvas_get_cairo (canvas));
  lw_canvas_set_ink (canvas, down ? LW_INK_SCREEN : LW_INK_BODY);
  lw_canvas_draw_text (canvas, name, 0, 0, MIN (0.6, 1.25 / (double)MAX (g_utf8_strlen (name, -1), 1)) * side,
                       LW_ALIGN_CENTER);
}

const LwChipType key_type = {
  sizeof (LwChipType),
  .id = "key",
  .name = N_ ("Key"),
  .category = N_ ("Input"),
  .description = N_ ("1 while a key on your keyboard is held"),
  .flags = LW_CHIP_LIVE | LW_CHIP_POINTER | LW_CHIP_KEYS,
  .params = params_spec,
  .shape = shape_key,
  .build = build_key,
  .input = press_key,
  .draw = draw_key,
};
