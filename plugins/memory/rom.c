#include "storage.h"

enum { ADDRESS_WIDTH, WIDTH, LANES, CONTENTS, HAS_SELECT, PULLED, SOURCE };
enum { ADDRESS, FIRST_LANE };

static const LwParamSpec params_spec[] = {
  [ADDRESS_WIDTH] = LW_WIDTH_PARAM ("address_width", N_ ("Address bits"), 8, LW_MAX_ADDRESS_WIDTH),
  [WIDTH] = WIDTH_PARAM (8),
  [LANES] = { .id = "lanes",
              .show = LW_SHOW_FOLDED,
              .name = N_ ("Outputs"),
              .kind = LW_PARAM_NUMBER,
              .initial = 1,
              .minimum = 1,
              .maximum = 8,
              .description = N_ ("Divides each word between several pins") },
  [CONTENTS] = { .id = "contents", .name = N_ ("Contents"), .kind = LW_PARAM_MEMORY },
  [HAS_SELECT] = FOLDED_FLAG ("select_pin", N_ ("Select input"), false, N_ ("At 0 the outputs float")),
  [PULLED] = PULLED_PARAM,
  [SOURCE] = SOURCE_PARAM,
  { 0 },
};

static unsigned
count_lanes (const LwParams *params)
{
  return MIN (lw_params_get (params, LANES), lw_params_get (params, WIDTH));
}

static unsigned
get_first_bit (const LwParams *params, unsigned lane)
{
  return lane * lw_params_get (params, WIDTH) / count_lanes (params);
}

static void
shape_rom (const LwParams *params, LwShape *shape)
{
  lw_shape_add_pin (shape, "address", "A", LW_DIRECTION_IN, lw_params_get (params, ADDRESS_WIDTH), 0);
  for (unsigned lane = count_lanes (params); lane-- > 0;) {
    g_autofree char *id = lane > 0 ? g_strdup_printf ("out%u", lane) : g_strdup ("out");
    g_autofree char *name = count_lanes (params) > 1 ? g_strdup_printf ("Q%u", lane) : g_strdup ("Q");
    lw_shape_add_pin (shape, id, name, LW_DIRECTION_OUT,
                      get_first_bit (params, lane + 1) - get_first_bit (params, lane), 0);
  }
  if (lw_params_get (params, HAS_SELECT))
    lw_shape_add_pin (shape, "select", "CS", LW_DIRECTION_IN, 1, LW_PIN_DEFAULT_HIGH);
  lw_shape_set_size (shape, 100, 0);
}

static void
build_rom (const LwParams *params, LwBuilder *builder)
{
  LwSignal word = lw_build_memory (builder, lw_build_pin (builder, ADDRESS), lw_params_get (params, WIDTH),
                                   lw_params_get_memory (params, CONTENTS), NULL);
  LwSignal select = get_optional_pin (builder, "select", lw_params_get (params, PULLED), LW_HIGH);

  if (select)
    word = lw_build_tri_state (builder, word, select);

  for (unsigned lane = 0; lane < count_lanes (params); lane++) {
    unsigned first = get_first_bit (params, lane);
    lw_build_drive (builder, FIRST_LANE + count_lanes (params) - 1 - lane,
                    lw_build_slice (builder, word, first, get_first_bit (params, lane + 1) - first));
  }
}

static bool
read_word (LwCanvas *canvas, uint32_t address, LwValue *word)
{
  *word = lw_value_from_bits (
      lw_memory_image_get_word (lw_params_get_memory (lw_canvas_get_params (canvas), CONTENTS), address));
  return true;
}

static void
draw_rom (LwCanvas *canvas)
{
  const LwParams *params = lw_canvas_get_params (canvas);

  draw_memory_box (canvas, "ROM", lw_params_get (params, ADDRESS_WIDTH), lw_params_get (params, WIDTH),
                   read_word);
}

const LwChipType rom_type = {
  sizeof (LwChipType),
  .id = "rom",
  .keywords = N_ ("read-only memory;program"),
  .name = N_ ("ROM"),
  .category = N_ ("Storage"),
  .description = N_ ("Gives the fixed word at an address"),
  .flags = LW_CHIP_LIVE,
  .params = params_spec,
  .shape = shape_rom,
  .build = build_rom,
  .draw = draw_rom,
};
