/* The primitives that make signals: inputs, clocks and pulses. Their outputs are all the state they have. */
#include "lw-unit.h"

enum { PULSE_TRIGGER, PULSE_OUT };

static const LwPrimitive *
get_primitive (const LwIo *io)
{
  return ((const LwUnitSpec *)io->config)->primitive;
}

static void
reset_input (void *state, LwIo *io)
{
  io->outputs[0] = get_primitive (io)->value;
}

static void
handle_input_event (void *state, LwIo *io, const LwEvent *event)
{
  const LwUnitSpec *unit = io->config;
  uint64_t value = io->outputs[0].bits & ~io->outputs[0].undefined;

  if (!unit->type || !unit->type->descriptor.input)
    return;
  unit->type->descriptor.input (io->params, event, &value);
  io->outputs[0] = lw_value_from_bits (value);
}

const LwCallbacks lw_input_callbacks = { .reset = reset_input, .event = handle_input_event };

static void
reset_clock (void *state, LwIo *io)
{
  io->outputs[0] = lw_value_from_bits (0);
  io->due = io->tick + 1 + get_primitive (io)->delay;
}

static void
toggle_clock (void *state, LwIo *io)
{
  io->outputs[0].bits ^= 1;
  io->due = io->tick + (io->outputs[0].bits ? get_primitive (io)->high_ticks : get_primitive (io)->low_ticks);
}

const LwCallbacks lw_clock_callbacks = { .reset = reset_clock, .timer = toggle_clock };

static void
reset_pulse (void *state, LwIo *io)
{
  io->outputs[PULSE_OUT] = lw_value_from_bits (0);
}

static void
rest_pulse (void *state, LwIo *io)
{
  bool holds = get_primitive (io)->flags & LW_STORAGE_HOLD_ON_UNKNOWN;

  io->outputs[PULSE_OUT] = (LwValue){ 0, holds ? 0 : io->now[PULSE_TRIGGER].undefined };
}

static void
update_pulse (void *state, LwIo *io)
{
  guint32 ticks = get_primitive (io)->high_ticks;

  if (io->due)
    return;
  if (ticks > 0 && lw_io_rose (io, PULSE_TRIGGER)) {
    io->outputs[PULSE_OUT] = lw_value_from_bits (1);
    io->due = io->tick + ticks;
  } else {
    rest_pulse (state, io);
  }
}

const LwCallbacks lw_pulse_callbacks = { .reset = reset_pulse, .update = update_pulse, .timer = rest_pulse };
