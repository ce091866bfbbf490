/* The word operators. A result has a second port for whatever lies above its first operand's width. */
#include "lw-unit.h"

static void
evaluate_word (const void *state, LwIo *io)
{
  const LwUnitSpec *unit = io->config;
  guint n_inputs = unit->primitive->n_inputs;
  const LwValue *in = io->now;

  if (unit->primitive->op == LW_WORD_SELECT) {
    io->outputs[n_inputs] =
        in[0].undefined || in[0].bits >= n_inputs - 1 ? lw_spoil (in[0], LW_MAX_WIDTH) : in[1 + in[0].bits];
    return;
  }

  /* A comparison has three results of one bit in one port. */
  guint width = unit->ports[0].width;
  guint step = unit->n_ports > n_inputs + 1 || unit->primitive->op > LW_WORD_COMPARE_SIGNED ? width : 1;
  for (guint port = n_inputs; port < unit->n_ports; port++) {
    LwValue result = { 0 };

    for (guint first = 0; first < unit->ports[port].width; first += step) {
      guint bit = unit->ports[port].first_output + first;
      LwValue part = lw_operate (lw_word_op_find (unit->primitive->op, width, &bit), width, in[0], in[1],
                                 n_inputs > 2 ? in[2] : (LwValue){ 0 });
      result = (LwValue){ result.bits | part.bits << first, result.undefined | part.undefined << first };
    }
    io->outputs[port] = result;
  }
}

const LwCallbacks lw_word_callbacks = { .evaluate = evaluate_word };
