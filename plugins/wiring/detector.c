#include "builtin.h"

enum { IN, IS_LOW, IS_HIGH, IS_FLOATING };

static void
shape_detector (const LwParams *params, LwShape *shape)
{
  lw_shape_add_pin (shape, "in", "A", LW_DIRECTION_IN, 1, LW_PIN_UNNAMED | LW_PIN_KEEP_UNKNOWN);
  lw_shape_add_pin (shape, "low", "0", LW_DIRECTION_OUT, 1, 0);
  lw_shape_add_pin (shape, "high", "1", LW_DIRECTION_OUT, 1, 0);
  lw_shape_add_pin (shape, "floating", "U", LW_DIRECTION_OUT, 1, 0);
}

static void
evaluate_detector (const void *state, LwIo *io)
{
  LwLevel input = lw_io_get_level (io, IN);

  for (LwLevel level = LW_LOW; level <= LW_UNKNOWN; level++)
    lw_io_set (io, IS_LOW + level, lw_value_filled (input == LW_ERROR ? LW_ERROR : input == level, 1));
}

const LwChipType detector_type = {
  sizeof (LwChipType),
  .id = "detector",
  .name = N_ ("Detector"),
  .category = N_ ("Wiring"),
  .description = N_ ("Tells whether a wire is 0, 1 or floating"),
  .shape = shape_detector,
  .evaluate = evaluate_detector,
};
