/* The primitives that remember: flip-flops, latches and memories. */
#include "lw-unit.h"

#include <string.h>

enum { STORAGE_OUT = LW_N_STORAGE_PORTS };
enum { ROM_ADDRESS, ROM_OUT };

static LwLevel
get_level (const LwValue *values, guint port)
{
  return lw_value_get_level (values[port], 0);
}

/* Whether this call is an edge, or finds the latch open. */
static bool
is_triggered (const LwIo *io, LwTrigger trigger)
{
  if (trigger >= LW_TRIGGER_HIGH)
    return get_level (io->now, LW_PORT_CLOCK) == (trigger == LW_TRIGGER_HIGH ? LW_HIGH : LW_LOW);
  return trigger == LW_TRIGGER_RISING ? lw_io_rose (io, LW_PORT_CLOCK) : lw_io_fell (io, LW_PORT_CLOCK);
}

static LwValue
sample (const LwIo *io, guint port)
{
  const LwUnitSpec *unit = io->config;

  return unit->primitive->op >= LW_TRIGGER_HIGH ? io->now[port] : lw_io_get_sampled (io, port);
}

/* Says whether a triggered part stores, and what. */
static bool
choose_stored (const LwIo *io, LwValue *stored)
{
  const LwUnitSpec *unit = io->config;
  LwLevel enable = lw_value_get_level (sample (io, LW_PORT_ENABLE), 0);

  if (enable == LW_LOW)
    return false;

  LwValue data = sample (io, LW_PORT_DATA);
  if (unit->primitive->flags & LW_STORAGE_HOLD_ON_UNKNOWN && (enable != LW_HIGH || data.undefined))
    return false;
  *stored = enable == LW_HIGH ? (LwValue){ data.bits & ~data.undefined, data.undefined }
                              : lw_value_filled (LW_UNKNOWN, unit->ports[LW_PORT_DATA].width);
  return true;
}

static void
reset_flip_flop (void *state, LwIo *io)
{
  const LwUnitSpec *unit = io->config;
  LwValue *stored = state;
  guint width = unit->ports[STORAGE_OUT].width;
  bool complement = unit->primitive->flags & LW_STORAGE_COMPLEMENT;

  /* Units are seeded by their numbers. */
  io->random -= complement;
  *stored = lw_io_draw_initial (io, width);
  stored->bits ^= complement ? lw_width_mask (width) & ~stored->undefined : 0;
  if (io->power_on == LW_POWER_ON_ZEROS)
    *stored = unit->primitive->value;
  io->outputs[STORAGE_OUT] = *stored;
}

static void
update_flip_flop (void *state, LwIo *io)
{
  const LwUnitSpec *unit = io->config;
  const LwPrimitive *primitive = unit->primitive;
  guint width = unit->ports[STORAGE_OUT].width;
  LwValue *stored = state;

  if (get_level (io->now, LW_PORT_CLEAR) == LW_HIGH)
    *stored = lw_value_filled (LW_LOW, width);
  else if (get_level (io->now, LW_PORT_PRESET) == LW_HIGH)
    *stored = lw_value_filled (LW_HIGH, width);
  else if (is_triggered (io, primitive->op))
    choose_stored (io, stored);

  bool in_doubt = io->now[LW_PORT_CLOCK].undefined || io->now[LW_PORT_CLEAR].undefined ||
                  io->now[LW_PORT_PRESET].undefined;
  io->outputs[STORAGE_OUT] = in_doubt && !(primitive->flags & LW_STORAGE_HOLD_ON_UNKNOWN)
                                 ? lw_value_filled (LW_UNKNOWN, width)
                                 : *stored;
}

const LwCallbacks lw_flip_flop_callbacks = { .reset = reset_flip_flop, .update = update_flip_flop };

static void
read_rom (const void *state, LwIo *io)
{
  const LwUnitSpec *unit = io->config;
  LwValue address = io->now[ROM_ADDRESS];

  if (address.undefined)
    io->outputs[ROM_OUT] = lw_spoil (address, LW_MAX_WIDTH);
  else
    io->outputs[ROM_OUT] =
        lw_value_from_bits (lw_memory_image_get_word (unit->primitive->contents, address.bits));
}

const LwCallbacks lw_rom_callbacks = { .evaluate = read_rom };

static gsize
get_word_size (const LwUnitSpec *unit)
{
  return (unit->ports[LW_PORT_DATA].width + 7) / 8;
}

gsize
lw_ram_get_plane_size (const LwUnitSpec *self)
{
  return get_word_size (self) << self->ports[LW_PORT_ADDRESS].width;
}

void
lw_ram_write_word (const LwUnitSpec *unit, guint8 *state, gsize address, LwValue value)
{
  gsize size = get_word_size (unit);
  guint8 *bits = state + address * size;
  guint8 *undefined = bits + lw_ram_get_plane_size (unit);

  for (gsize i = 0; i < size; i++) {
    bits[i] = value.bits >> 8 * i;
    /* Not written unless it changes, so that the second plane of a big memory never takes up pages. */
    if (undefined[i] != (guint8)(value.undefined >> 8 * i))
      undefined[i] = value.undefined >> 8 * i;
  }
}

LwValue
lw_ram_read_word (const LwUnitSpec *unit, const guint8 *state, gsize address)
{
  gsize size = get_word_size (unit);
  const guint8 *bits = state + address * size;
  const guint8 *undefined = bits + lw_ram_get_plane_size (unit);
  LwValue value = { 0 };

  for (gsize i = 0; i < size; i++) {
    value.bits |= (guint64)bits[i] << 8 * i;
    value.undefined |= (guint64)undefined[i] << 8 * i;
  }
  return value;
}

static void
reset_ram (void *state, LwIo *io)
{
  const LwUnitSpec *unit = io->config;
  const LwMemoryImage *contents = unit->primitive->contents;
  gsize n_words = (gsize)1 << unit->ports[LW_PORT_ADDRESS].width;

  for (gsize address = 0; !contents && io->power_on != LW_POWER_ON_ZEROS && address < n_words; address++)
    lw_ram_write_word (unit, state, address, lw_io_draw_initial (io, unit->ports[LW_PORT_DATA].width));

  guint64 cursor = 0;
  for (const LwMemoryRun *run; (run = lw_memory_image_next_run (contents, &cursor));) {
    for (gsize address = run->address; address < MIN (run->address + run->count, n_words); address++)
      lw_ram_write_word (unit, state, address, lw_value_from_bits (run->word));
  }
}

static void
read_ram (const void *state, LwIo *io)
{
  const LwUnitSpec *unit = io->config;
  LwStorageFlags flags = unit->primitive->flags;
  LwValue address = io->now[LW_PORT_ADDRESS];
  bool in_doubt = io->now[LW_PORT_CLOCK].undefined ||
                  (io->now[LW_PORT_CLEAR].undefined && !(flags & LW_STORAGE_CLOCKED_CLEAR));

  if (address.undefined)
    io->outputs[STORAGE_OUT] = lw_spoil (address, LW_MAX_WIDTH);
  else if (in_doubt && !(flags & LW_STORAGE_HOLD_ON_UNKNOWN))
    io->outputs[STORAGE_OUT] = lw_value_filled (LW_UNKNOWN, LW_MAX_WIDTH);
  else
    io->outputs[STORAGE_OUT] = lw_ram_read_word (unit, state, address.bits);
}

static void
update_ram (void *state, LwIo *io)
{
  const LwUnitSpec *unit = io->config;
  const LwPrimitive *primitive = unit->primitive;
  bool clocked_clear = primitive->flags & LW_STORAGE_CLOCKED_CLEAR;
  bool triggered = is_triggered (io, primitive->op);
  LwValue stored;

  if (clocked_clear ? triggered && lw_value_get_level (sample (io, LW_PORT_CLEAR), 0) == LW_HIGH
                    : get_level (io->now, LW_PORT_CLEAR) == LW_HIGH)
    memset (state, 0, unit->state_size);
  else if (triggered && choose_stored (io, &stored) && !sample (io, LW_PORT_ADDRESS).undefined)
    lw_ram_write_word (unit, state, sample (io, LW_PORT_ADDRESS).bits, stored);
}

const LwCallbacks lw_ram_callbacks = { .reset = reset_ram, .evaluate = read_ram, .update = update_ram };

bool
lw_storage_samples_early (const LwUnitSpec *self)
{
  return (lw_unit_is (self, LW_PRIMITIVE_FLIP_FLOP) || lw_unit_is (self, LW_PRIMITIVE_RAM)) &&
         !self->late_sampling && self->primitive->op < LW_TRIGGER_HIGH;
}

bool
lw_storage_is_at_rest (const LwUnitSpec *self, const void *state, const LwValue *inputs)
{
  LwLevel enable = get_level (inputs, LW_PORT_ENABLE);

  if (self->primitive->kind == LW_PRIMITIVE_RAM)
    return enable == LW_LOW && get_level (inputs, LW_PORT_CLEAR) == LW_LOW;
  return enable == LW_LOW || (enable == LW_HIGH && !inputs[LW_PORT_DATA].undefined &&
                              lw_value_equal (inputs[LW_PORT_DATA], *(const LwValue *)state));
}
