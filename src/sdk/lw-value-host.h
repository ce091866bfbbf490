#pragma once

#include "latchwork-plugin.h"

/* Reads a decimal, 0x or 0b number, or U or E. Fails if it does not fit in @width bits. */
bool lw_value_parse (const char *text, unsigned width, LwValue *value);

/* What a part reads where floating inputs are low. */
static inline LwValue
lw_value_unknown_as_low (LwValue value)
{
  return (LwValue){ value.bits, value.undefined & value.bits };
}

static inline LwValue
lw_value_truncate (LwValue value, unsigned width)
{
  return (LwValue){ value.bits & lw_width_mask (width), value.undefined & lw_width_mask (width) };
}

static inline LwValue
lw_value_slice (LwValue value, unsigned first, unsigned width)
{
  return lw_value_truncate ((LwValue){ value.bits >> first, value.undefined >> first }, width);
}

/* Adds a bit to a value that has 0 there. */
static inline void
lw_value_put_level (LwValue *value, unsigned bit, LwLevel level)
{
  value->bits |= (uint64_t)(level & 1) << bit;
  value->undefined |= (uint64_t)(level >> 1) << bit;
}

/* The SplitMix64 generator, which gives the same numbers on every machine. */
static inline uint64_t
lw_random_next (uint64_t *state)
{
  uint64_t z = *state += UINT64_C (0x9e3779b97f4a7c15);
  z = (z ^ z >> 30) * UINT64_C (0xbf58476d1ce4e5b9);
  z = (z ^ z >> 27) * UINT64_C (0x94d049bb133111eb);
  return z ^ z >> 31;
}
