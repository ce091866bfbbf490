/* A plugin with one flaw, which the build chooses by defining FLAW. */
#include <latchwork-plugin.h>
#include <stdlib.h>

enum {
  NONE,
  NEWER,
  NO_SYMBOL,
  WRONG_ABI,
  SAME_PLUGIN_ID,
  SAME_TYPE_ID,
  IMPOSSIBLE_PIN,
  ABORTS,
  EXITS,
  GLOBAL_STATE,
  POINTER_IN_STATE
};

#define HAS(flaw) (1 << (flaw) >> FLAW & 1)

typedef struct {
  uint64_t count;
  uint64_t *where;
} State;

__attribute__ ((constructor)) static void
start (void)
{
  if (HAS (ABORTS))
    abort ();
  if (HAS (EXITS))
    _Exit (0);
}

static void
shape_counter (const LwParams *params, LwShape *shape)
{
  lw_shape_add_pin (shape, "in", "A", LW_DIRECTION_IN, 1, 0);
  lw_shape_add_pin (shape, "out", "Y", LW_DIRECTION_OUT, HAS (IMPOSSIBLE_PIN) ? 65 : 8, 0);
  lw_shape_set_state_size (shape, sizeof (State));
}

static void
reset_counter (void *data, LwIo *io)
{
  State *state = data;

  if (HAS (POINTER_IN_STATE))
    state->where = &state->count;
}

static void
update_counter (void *data, LwIo *io)
{
  static uint64_t shared;
  State *state = data;
  uint64_t *count = HAS (GLOBAL_STATE) ? &shared : state->where ? state->where : &state->count;

  *count += lw_io_rose (io, 0);
  lw_io_set (io, 1, lw_value_from_bits (*count));
}

static const LwChipType counter_type = {
  sizeof (LwChipType),
  .id = HAS (SAME_TYPE_ID) ? "nand" : "org.example.test.counter",
  .name = "Edge counter",
  .category = "Test",
  .description = "Counts rising edges",
  .shape = shape_counter,
  .reset = reset_counter,
  .update = update_counter,
};

#ifdef MISNAMED
#define latchwork_plugin other_plugin
#endif

const LwPlugin latchwork_plugin = {
  sizeof (LwPlugin),
  LW_ABI_MAJOR + (HAS (WRONG_ABI)),
  .id = HAS (SAME_PLUGIN_ID) ? "gates" : "org.example.test",
  .name = "Test",
  .version = HAS (NEWER) ? "2" : "1",
  .author = "Latchwork",
  .types = (const LwChipType *const[]){ &counter_type, NULL },
};
