/* A unit is whatever needs code instead of a table: a plugin's processor, or one of the primitives that
 * the engine writes against the same interface. */
#pragma once

#include "lw-io-private.h"
#include "lw-type.h"

#define LW_NONE G_MAXUINT32

typedef struct {
  void (*reset) (void *state, LwIo *io);
  void (*evaluate) (const void *state, LwIo *io);
  void (*update) (void *state, LwIo *io);
  void (*timer) (void *state, LwIo *io);
  void (*event) (void *state, LwIo *io, const LwEvent *event);
} LwCallbacks;

/* Each field counts from the start of the unit's own list of input or output bits, or is LW_NONE. */
typedef struct {
  guint width;
  guint32 first_input;
  guint32 first_output;
  LwPinFlags flags;
} LwPort;

typedef struct {
  LwCallbacks callbacks;
  const LwType *type; /* NULL for the inputs of the top chip */
  const LwParams *params;
  const LwPrimitive *primitive; /* NULL for a plugin's processor */
  gsize state_size;
  bool late_sampling;

  guint n_ports; /* A primitive's inputs, then its outputs; or a processor's pins */
  LwPort *ports;
  guint32 n_inputs;
  guint32 *inputs; /* Nets of the template */
  guint32 n_outputs;
  guint32 first_output_cell; /* These three are cells of the template, or LW_NONE */
  guint32 evaluate_cell;
  guint32 update_cell;
} LwUnitSpec;

static inline bool
lw_unit_is (const LwUnitSpec *self, LwPrimitiveKind kind)
{
  return self->primitive && self->primitive->kind == kind;
}

/* The callbacks of a primitive find their LwUnitSpec in the `config` of their LwIo. */
extern const LwCallbacks lw_input_callbacks;
extern const LwCallbacks lw_clock_callbacks;
extern const LwCallbacks lw_pulse_callbacks;
extern const LwCallbacks lw_flip_flop_callbacks;
extern const LwCallbacks lw_rom_callbacks;
extern const LwCallbacks lw_ram_callbacks;
extern const LwCallbacks lw_word_callbacks;

/* Whether it is a flip-flop or a RAM that stores only what it had as inputs before an edge of its clock. */
bool lw_storage_samples_early (const LwUnitSpec *self);
/* Whether an edge that sampled @inputs would leave it as it is. A RAM needs no @state. */
bool lw_storage_is_at_rest (const LwUnitSpec *self, const void *state, const LwValue *inputs);

/* A RAM's state is this many bytes twice: the `bits` of its words, then their `undefined`. */
gsize lw_ram_get_plane_size (const LwUnitSpec *self);
LwValue lw_ram_read_word (const LwUnitSpec *unit, const guint8 *state, gsize address);
void lw_ram_write_word (const LwUnitSpec *unit, guint8 *state, gsize address, LwValue value);

/* What a result is when the inputs that it needs have these undefined bits. */
static inline LwValue
lw_spoil (LwValue cause, guint width)
{
  return lw_value_filled (lw_value_has_error (cause) ? LW_ERROR : LW_UNKNOWN, width);
}
