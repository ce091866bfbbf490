/* AND, OR, XOR and their inverses. */
#include "gates.h"

#define MAX_INPUTS 32
#define BODY_LENGTH 38.0

enum { INPUTS, WIDTH };

static const LwParamSpec params_spec[] = {
  [INPUTS] = { .id = "inputs",
               .name = N_ ("Inputs"),
               .kind = LW_PARAM_NUMBER,
               .initial = 2,
               .minimum = 2,
               .maximum = MAX_INPUTS },
  [WIDTH] = WIDTH_PARAM (1),
  { 0 },
};

/* The inputs come first, so the output's index is their number. */
static void
shape_gate (const LwParams *params, LwShape *shape)
{
  unsigned n_inputs = lw_params_get (params, INPUTS);
  unsigned width = lw_params_get (params, WIDTH);

  for (unsigned i = 0; i < n_inputs; i++) {
    g_autofree char *id = g_strdup_printf ("in%u", i);
    g_autofree char *name = i < 26 ? g_strdup_printf ("%c", 'A' + i) : g_strdup_printf ("A%c", 'A' + i - 26);
    lw_shape_add_pin (shape, id, name, LW_DIRECTION_IN, width, LW_PIN_UNNAMED);
  }
  lw_shape_add_pin (shape, "out", "Y", LW_DIRECTION_OUT, width, LW_PIN_UNNAMED);
  lw_shape_set_size (shape, 60, 20 * n_inputs);
}

static void
build_gate (const LwParams *params, LwBuilder *builder, LwGate gate)
{
  unsigned n_inputs = lw_params_get (params, INPUTS);
  LwSignal inputs[MAX_INPUTS];

  for (unsigned i = 0; i < n_inputs; i++)
    inputs[i] = lw_build_pin (builder, i);
  lw_build_drive (builder, n_inputs, lw_build_gate (builder, gate, inputs, n_inputs));
}

static void
add_curved_back (cairo_t *cr, double x, double half)
{
  cairo_move_to (cr, x, half);
  cairo_curve_to (cr, x + 9, half / 3, x + 9, -half / 3, x, -half);
}

static void
add_body (cairo_t *cr, LwGate family, double left, double right, double half)
{
  double middle = (left + right) / 2;

  if (family == LW_GATE_AND) {
    cairo_move_to (cr, left, half);
    cairo_line_to (cr, left, -half);
    cairo_line_to (cr, middle, -half);
    cairo_curve_to (cr, right + 6.3, -half, right + 6.3, half, middle, half);
  } else {
    add_curved_back (cr, left, half);
    cairo_curve_to (cr, middle, -half, right - 8, -half * 0.8, right, 0);
    cairo_curve_to (cr, right - 8, half * 0.8, middle, half, left, half);
  }
  cairo_close_path (cr);
}

static void
draw_gate (LwCanvas *canvas, LwGate gate)
{
  cairo_t *cr = lw_canvas_get_cairo (canvas);
  unsigned n_inputs = lw_params_get (lw_canvas_get_params (canvas), INPUTS);
  LwGate family = gate % LW_GATE_NAND;
  double half = lw_canvas_get_height (canvas) / 2 - 3;
  double right = BODY_LENGTH / 2 - (gate >= LW_GATE_NAND ? 2 : 0);
  double left = right - BODY_LENGTH;

  for (unsigned i = 0; i <= n_inputs; i++) {
    double x;
    double y;
    lw_canvas_get_pin_position (canvas, i, &x, &y);
    lw_canvas_draw_lead (canvas, i, i < n_inputs ? left + 10 : 0, y);
  }

  add_body (cr, family, family == LW_GATE_XOR ? left + 3 : left, right, half);
  lw_canvas_paint_body (canvas);
  if (family == LW_GATE_XOR) {
    add_curved_back (cr, left - 3, half);
    cairo_stroke (cr);
  }
  if (gate >= LW_GATE_NAND)
    paint_bubble (canvas, right, 0);
}

#define DEFINE_GATE(symbol, gate, name_, description_)                                                       \
  static void build_##symbol (const LwParams *params, LwBuilder *builder)                                    \
  {                                                                                                          \
    build_gate (params, builder, (gate));                                                                    \
  }                                                                                                          \
  static void draw_##symbol (LwCanvas *canvas)                                                               \
  {                                                                                                          \
    draw_gate (canvas, (gate));                                                                              \
  }                                                                                                          \
  const LwChipType symbol##_type = {                                                                         \
    sizeof (LwChipType),           .id = #symbol,         .name = (name_),     .category = N_ ("Gates"),     \
    .description = (description_), .params = params_spec, .shape = shape_gate, .build = build_##symbol,      \
    .draw = draw_##symbol                                                                                    \
  }

DEFINE_GATE (and, LW_GATE_AND, N_ ("AND"), N_ ("1 when all inputs are 1"));
DEFINE_GATE (or, LW_GATE_OR, N_ ("OR"), N_ ("1 when any input is 1"));
DEFINE_GATE (xor, LW_GATE_XOR, N_ ("XOR"), N_ ("1 when an odd number of inputs are 1"));
DEFINE_GATE (nand, LW_GATE_NAND, N_ ("NAND"), N_ ("0 when all inputs are 1"));
DEFINE_GATE (nor, LW_GATE_NOR, N_ ("NOR"), N_ ("0 when any input is 1"));
DEFINE_GATE (xnor, LW_GATE_XNOR, N_ ("XNOR"), N_ ("1 when an even number of inputs are 1"));
