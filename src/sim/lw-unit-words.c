/* The word operators. A result has a second port for whatever lies above its first operand's width. */
#include "lw-unit.h"

typedef unsigned __int128 Wide;
typedef __int128 SignedWide;

static Wide
widen (guint64 bits, guint width, bool is_signed)
{
  return is_signed ? (Wide)(SignedWide)lw_sign_extend (bits, width) : bits;
}

static Wide
divide (const LwValue *in, guint width, bool is_signed)
{
  Wide dividend = widen (in[2].bits, width, is_signed) << width | in[0].bits;
  Wide divisor = in[1].bits ? widen (in[1].bits, width, is_signed) : 1;
  bool negative_dividend = is_signed && (SignedWide)dividend < 0;
  bool negative_divisor = is_signed && (SignedWide)divisor < 0;

  /* On magnitudes, since the most negative number over -1 would trap. */
  dividend = negative_dividend ? -dividend : dividend;
  divisor = negative_divisor ? -divisor : divisor;

  Wide quotient = negative_dividend != negative_divisor ? -(dividend / divisor) : dividend / divisor;
  Wide remainder = negative_dividend ? -(dividend % divisor) : dividend % divisor;
  return remainder << width | (quotient & lw_width_mask (width));
}

static Wide
compare (const LwValue *in, guint width, bool is_signed)
{
  SignedWide a = (SignedWide)widen (in[0].bits, width, is_signed);
  SignedWide b = (SignedWide)widen (in[1].bits, width, is_signed);

  return a < b ? 1 : a == b ? 2 : 4;
}

static Wide
rotate_left (guint64 bits, guint distance, guint width)
{
  return (Wide)bits << distance | (Wide)bits >> (width - distance);
}

static Wide
calculate (LwWordOp op, const LwValue *in, guint width)
{
  guint64 a = in[0].bits;
  guint64 b = in[1].bits;

  switch (op) {
  case LW_WORD_ADD:
    return (Wide)a + b + in[2].bits;
  case LW_WORD_SUBTRACT:
    return (Wide)a - b - in[2].bits;
  case LW_WORD_MULTIPLY:
    return (Wide)a * b + in[2].bits;
  case LW_WORD_MULTIPLY_SIGNED:
    return widen (a, width, true) * widen (b, width, true) + widen (in[2].bits, width, true);
  case LW_WORD_DIVIDE:
  case LW_WORD_DIVIDE_SIGNED:
    return divide (in, width, op == LW_WORD_DIVIDE_SIGNED);
  case LW_WORD_COMPARE:
  case LW_WORD_COMPARE_SIGNED:
    return compare (in, width, op == LW_WORD_COMPARE_SIGNED);
  case LW_WORD_SHIFT_LEFT:
    return (Wide)a << MIN (b, width);
  case LW_WORD_SHIFT_RIGHT:
  case LW_WORD_SHIFT_RIGHT_SIGNED:
    return widen (a, width, op == LW_WORD_SHIFT_RIGHT_SIGNED) >> MIN (b, width);
  case LW_WORD_ROTATE_LEFT:
    return rotate_left (a, b % width, width);
  default:
    return rotate_left (a, width - b % width, width);
  }
}

static LwValue
select_choice (const LwValue *in, guint n_inputs)
{
  if (in[0].undefined)
    return lw_spoil (in[0], LW_MAX_WIDTH);
  return in[0].bits < n_inputs - 1 ? in[1 + in[0].bits] : lw_value_filled (LW_UNKNOWN, LW_MAX_WIDTH);
}

static void
evaluate_word (const void *state, LwIo *io)
{
  const LwUnitSpec *unit = io->config;
  LwWordOp op = unit->primitive->op;
  guint n_inputs = unit->primitive->n_inputs;
  guint width = unit->ports[0].width;
  LwValue *out = io->outputs + n_inputs;

  if (op == LW_WORD_SELECT) {
    *out = select_choice (io->now, n_inputs);
    return;
  }

  LwValue flaws = { 0 };
  for (guint i = 0; i < n_inputs; i++) {
    flaws.bits |= io->now[i].bits & io->now[i].undefined;
    flaws.undefined |= io->now[i].undefined;
  }

  Wide bits = calculate (op, io->now, width);
  Wide undefined = 0;
  if (flaws.undefined) {
    undefined = ~(Wide)0 << (op <= LW_WORD_SUBTRACT ? __builtin_ctzll (flaws.undefined) : 0);
    bits = flaws.bits ? bits | undefined : bits & ~undefined;
  }
  out[0] = (LwValue){ bits, undefined };
  if (unit->n_ports > n_inputs + 1)
    out[1] = (LwValue){ bits >> width, undefined >> width };
}

const LwCallbacks lw_word_callbacks = { .evaluate = evaluate_word };
