/* A plugin that fails on request, in any callback. Its outputs give its VERSION, which the build defines.
 *
 * A request is "PLACE MANNER", such as "draw segv". It comes from the variable FRAGILE or else from the
 * parameter "trap", where no check would think of it. */
#include <latchwork-plugin.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { TRAP, SIZE, LEFT, RIGHT };
enum { IN, OUT };

typedef struct {
  uint64_t n_edges;
  uint64_t scribble;
} State;

static const LwParamSpec params_spec[] = {
  [TRAP] = { .id = "trap", .name = "Trap", .kind = LW_PARAM_TEXT },
  [SIZE] = { .id = "size",
             .name = "Size",
             .kind = LW_PARAM_NUMBER,
             .initial = 1,
             .minimum = 1,
             .maximum = 20 },
  [LEFT] = { .id = "left", .name = "Left", .kind = LW_PARAM_FLAG },
  [RIGHT] = { .id = "right", .name = "Right", .kind = LW_PARAM_FLAG },
  { 0 },
};

/* Volatile, so that the compiler cannot see what is coming. */
static char *volatile nowhere;
static void (*volatile nothing) (void);
static volatile bool forever = true;

static int
recurse (const volatile int *outer)
{
  volatile int inner = *outer;

  return forever ? recurse (&inner) + inner : 0;
}

/* The manner of failing that is asked for at @place, or NULL. */
static const char *
get_request (const LwParams *params, const char *place)
{
  const char *request = g_getenv ("FRAGILE") ? g_getenv ("FRAGILE") : lw_params_get_text (params, TRAP);

  return g_str_has_prefix (request, place) && request[strlen (place)] == ' ' ? request + strlen (place) + 1
                                                                             : NULL;
}

static bool
is_asked (const LwParams *params, const char *place, const char *manner)
{
  return g_strcmp0 (get_request (params, place), manner) == 0;
}

static void
trip (const LwParams *params, const char *place)
{
  if (is_asked (params, place, "segv"))
    *nowhere = 1;
  if (is_asked (params, place, "abort"))
    abort ();
  if (is_asked (params, place, "exit"))
    exit (0);
  if (is_asked (params, place, "library"))
    g_free (g_strdup (nowhere + 1));
  if (is_asked (params, place, "jump"))
    nothing ();
  if (is_asked (params, place, "recurse"))
    recurse (&(int){ 0 });
  while (is_asked (params, place, "hang"))
    pause ();
}

static void
shape_part (const LwParams *params, LwShape *shape)
{
  bool is_odd_size = lw_params_get (params, SIZE) == 13;

  trip (params, "shape");
  if (is_odd_size)
    trip (params, "size");
  if (lw_params_get (params, LEFT) && lw_params_get (params, RIGHT))
    trip (params, "both");
  if (strlen (lw_params_get_text (params, TRAP)) > 100)
    trip (params, "long");
  lw_shape_add_pin (shape, "in", "A", LW_DIRECTION_IN, 1, LW_PIN_DEFAULT_LOW);
  lw_shape_add_pin (shape, "out", "Y", LW_DIRECTION_OUT,
                    lw_params_get (params, LEFT) && is_asked (params, "shape", "wide") ? 65 : 8, 0);
  lw_shape_set_state_size (shape, sizeof (State));
  lw_shape_set_display_size (shape, 20, 20);
}

static void
build_part (const LwParams *params, LwBuilder *builder)
{
  trip (params, "build");
  lw_build_drive (builder, OUT, lw_build_input (builder, 8, VERSION));
}

static void
take_input (const LwParams *params, const LwEvent *event, uint64_t *value)
{
  trip (params, event->kind <= LW_EVENT_RELEASE ? "input" : "input-key");
}

static void
reset_part (void *state, LwIo *io)
{
  trip (lw_io_get_params (io), "reset");
  if (lw_io_get_power_on (io) == LW_POWER_ON_UNKNOWN)
    trip (lw_io_get_params (io), "unknown");
  if (get_request (lw_io_get_params (io), "timer"))
    lw_io_set_timer (io, 100000);
}

static void
evaluate_part (const void *data, LwIo *io)
{
  State *state = (State *)data;

  trip (lw_io_get_params (io), "evaluate");
  state->scribble += is_asked (lw_io_get_params (io), "evaluate", "write");
  lw_io_set (io, OUT, lw_value_from_bits (VERSION + state->scribble));
}

static void
update_part (void *data, LwIo *io)
{
  State *state = data;

  trip (lw_io_get_params (io), "update");
  state[is_asked (lw_io_get_params (io), "update", "overrun")].n_edges += lw_io_rose (io, IN);
  if (is_asked (lw_io_get_params (io), "update", "misuse"))
    lw_io_get (io, OUT + 1);
}

static void
wake_part (void *state, LwIo *io)
{
  trip (lw_io_get_params (io), "timer");
}

static void
take_event (void *state, LwIo *io, const LwEvent *event)
{
  trip (lw_io_get_params (io), event->kind <= LW_EVENT_RELEASE ? "event" : "event-key");
  if (event->character == 'x')
    trip (lw_io_get_params (io), "x");
  if (event->kind == LW_EVENT_PRESS && event->x == 1)
    trip (lw_io_get_params (io), "edge");
}

static void
draw_part (LwCanvas *canvas)
{
  const LwParams *params = lw_canvas_get_params (canvas);

  trip (params, lw_canvas_get_state (canvas) ? "live" : "draw");
  if (is_asked (params, "draw", "save"))
    cairo_save (lw_canvas_get_cairo (canvas));
  if (is_asked (params, "draw", "scale"))
    cairo_scale (lw_canvas_get_cairo (canvas), 0, 0);
  lw_canvas_draw_box (canvas, "Fragile");
}

static void
draw_display (LwCanvas *canvas, double width, double height)
{
  trip (lw_canvas_get_params (canvas), "draw_display");
}

static char *
get_text (const LwParams *params, const void *state)
{
  trip (params, "text");
  return NULL;
}

static void
get_sound (const LwParams *params, const void *state, LwVoice *voice)
{
  trip (params, "sound");
}

static const LwChipType processor_type = {
  sizeof (LwChipType),
  .id = "org.example.fragile.processor",
  .name = "Fragile processor",
  .category = "Test",
  .description = "Fails on request",
  .flags = LW_CHIP_LIVE | LW_CHIP_POINTER | LW_CHIP_KEYS,
  .params = params_spec,
  .shape = shape_part,
  .reset = reset_part,
  .evaluate = evaluate_part,
  .update = update_part,
  .timer = wake_part,
  .event = take_event,
  .draw = draw_part,
  .draw_display = draw_display,
  .text = get_text,
  .sound = get_sound,
};

static const LwChipType built_type = {
  sizeof (LwChipType),
  .id = "org.example.fragile.built",
  .name = "Fragile switch",
  .category = "Test",
  .description = "Fails on request",
  .flags = LW_CHIP_POINTER | LW_CHIP_KEYS,
  .params = params_spec,
  .shape = shape_part,
  .build = build_part,
  .input = take_input,
};

const LwPlugin latchwork_plugin = {
  sizeof (LwPlugin),
  LW_ABI_MAJOR,
  .id = "org.example.fragile",
  .name = "Fragile",
  .version = G_STRINGIFY (VERSION),
  .author = "Latchwork",
  .types = (const LwChipType *const[]){ &processor_type, &built_type, NULL },
};
