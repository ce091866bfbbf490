/* Open-drain and open-source outputs. */
#include "gates.h"

const LwChoice outputs[] = {
  [OUTPUT_BOTH] = { "both", N_ ("0 and 1") },
  [OUTPUT_LOW_ONLY] = { "low", N_ ("Only 0 (open drain)") },
  [OUTPUT_HIGH_ONLY] = { "high", N_ ("Only 1 (open source)") },
  { 0 },
};

void
drive_output (LwBuilder *builder, LwSignal result, Output output)
{
  if (output == OUTPUT_BOTH) {
    drive_pin (builder, "out", result);
    return;
  }

  LwSignal level = build_number (builder, 1, output == OUTPUT_HIGH_ONLY);
  LwSignal drives = build_not_if (builder, result, output == OUTPUT_LOW_ONLY);
  LwSignal bits = LW_NO_SIGNAL;
  for (unsigned bit = 0; bit < lw_build_get_width (builder, result); bit++)
    bits = lw_build_concat (builder, bits,
                            lw_build_tri_state (builder, level, lw_build_slice (builder, drives, bit, 1)));
  drive_pin (builder, "out", bits);
}
