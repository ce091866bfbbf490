/* A splitter and a merger are the same joining of nets, facing opposite ways. */
#include "builtin.h"

enum { WIDTH, GROUP };
enum { BUS, FIRST_GROUP };

static const LwParamSpec params_spec[] = {
  [WIDTH] = WIDTH_PARAM (4),
  [GROUP] = LW_WIDTH_PARAM ("group", N_ ("Bits per branch"), 1, LW_MAX_WIDTH),
  { 0 },
};

static unsigned
count_groups (const LwParams *params)
{
  return (lw_params_get (params, WIDTH) + lw_params_get (params, GROUP) - 1) / lw_params_get (params, GROUP);
}

/* The bits of the @index-th pin from the top, where the most significant are. */
static unsigned
get_group (const LwParams *params, unsigned index, unsigned *first)
{
  *first = (count_groups (params) - 1 - index) * lw_params_get (params, GROUP);
  return MIN (lw_params_get (params, GROUP), lw_params_get (params, WIDTH) - *first);
}

static char *
name_group (const LwParams *params, unsigned index)
{
  unsigned first;
  unsigned width = get_group (params, index, &first);

  return width > 1 ? g_strdup_printf ("%u-%u", first + width - 1, first) : g_strdup_printf ("%u", first);
}

static void
shape_joint (const LwParams *params, LwShape *shape, LwSide bus_side)
{
  lw_shape_add_pin (shape, "bus", N_ ("Bus"), LW_DIRECTION_BOTH, lw_params_get (params, WIDTH),
                    LW_PIN_UNNAMED);
  lw_shape_set_pin_side (shape, BUS, bus_side);
  for (unsigned i = 0; i < count_groups (params); i++) {
    g_autofree char *id = g_strdup_printf ("bits%u", count_groups (params) - 1 - i);
    g_autofree char *name = name_group (params, i);
    unsigned first;

    lw_shape_add_pin (shape, id, name, LW_DIRECTION_BOTH, get_group (params, i, &first), LW_PIN_UNNAMED);
    lw_shape_set_pin_side (shape, FIRST_GROUP + i, bus_side == LW_SIDE_LEFT ? LW_SIDE_RIGHT : LW_SIDE_LEFT);
  }
  lw_shape_set_size (shape, lw_params_get (params, GROUP) > 1 ? 60 : 40, 20 * count_groups (params));
}

static void
shape_splitter (const LwParams *params, LwShape *shape)
{
  shape_joint (params, shape, LW_SIDE_LEFT);
}

static void
shape_merger (const LwParams *params, LwShape *shape)
{
  shape_joint (params, shape, LW_SIDE_RIGHT);
}

static void
build_joint (const LwParams *params, LwBuilder *builder)
{
  for (unsigned i = 0; i < count_groups (params); i++) {
    unsigned first;
    unsigned width = get_group (params, i, &first);
    lw_build_join (builder, lw_build_pin (builder, FIRST_GROUP + i),
                   lw_build_slice (builder, lw_build_pin (builder, BUS), first, width));
  }
}

static void
draw_joint (LwCanvas *canvas)
{
  const LwParams *params = lw_canvas_get_params (canvas);
  double x;
  double y;

  lw_canvas_get_pin_position (canvas, BUS, &x, &y);

  double spine = x / 3;
  double top = y;
  double bottom = y;
  lw_canvas_draw_lead (canvas, BUS, spine, y);
  for (unsigned i = 0; i < count_groups (params); i++) {
    g_autofree char *name = name_group (params, i);

    lw_canvas_get_pin_position (canvas, FIRST_GROUP + i, &x, &y);
    lw_canvas_draw_lead (canvas, FIRST_GROUP + i, spine, y);
    lw_canvas_set_ink (canvas, LW_INK_FAINT);
    lw_canvas_draw_text (canvas, name, (x + spine) / 2, y - 6.5, 9, LW_ALIGN_CENTER);
    top = MIN (top, y);
    bottom = MAX (bottom, y);
  }
  lw_canvas_set_ink (canvas, LW_INK_OUTLINE);
  stroke_points (canvas, (double[]){ spine, top, spine, bottom }, 2, 4.5);
}

const LwChipType splitter_type = {
  sizeof (LwChipType),
  .id = "splitter",
  .name = N_ ("Splitter"),
  .category = N_ ("Wiring"),
  .description = N_ ("Divides a bus into bits or narrower buses"),
  .params = params_spec,
  .shape = shape_splitter,
  .build = build_joint,
  .draw = draw_joint,
};

const LwChipType merger_type = {
  sizeof (LwChipType),
  .id = "merger",
  .name = N_ ("Merger"),
  .category = N_ ("Wiring"),
  .description = N_ ("Gathers bits or narrower buses into one bus"),
  .params = params_spec,
  .shape = shape_merger,
  .build = build_joint,
  .draw = draw_joint,
};
