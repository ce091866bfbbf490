#include "gates.h"

enum { INPUTS, OUTPUTS, TABLE, FIRST_DECIDES };

static const LwParamSpec params_spec[] = {
  [INPUTS] = NUMBER_PARAM ("inputs", N_ ("Inputs"), 2, 1, 12),
  [OUTPUTS] = NUMBER_PARAM ("outputs", N_ ("Outputs"), 1, 1, 32),
  [TABLE] = { .id = "table",
              .name = N_ ("Table"),
              .kind = LW_PARAM_MEMORY,
              .unit = LW_UNIT_TRUTH_TABLE,
              .description = N_ (
                  "A word for each row: A is the highest bit of the row, and Y0 the lowest of the word") },
  [FIRST_DECIDES] = IMPORT_FLAG ("first_decides", N_ ("First undefined input decides"), false,
                                 N_ ("An unknown input hides an error on a later one")),
  { 0 },
};

static void
shape_table (const LwParams *params, LwShape *shape)
{
  for (unsigned i = 0; i < lw_params_get (params, INPUTS); i++) {
    g_autofree char *id = g_strdup_printf ("in%u", i);
    g_autofree char *name = name_input (i);
    lw_shape_add_pin (shape, id, name, LW_DIRECTION_IN, 1, 0);
  }
  for (unsigned i = 0; i < lw_params_get (params, OUTPUTS); i++)
    add_numbered_pin (shape, "out", "Y", i, LW_DIRECTION_OUT, 1, 0);
  lw_shape_set_size (shape, 80, 0);
}

static void
build_table (const LwParams *params, LwBuilder *builder)
{
  unsigned n_inputs = lw_params_get (params, INPUTS);
  unsigned n_outputs = lw_params_get (params, OUTPUTS);
  LwSignal row = LW_NO_SIGNAL;
  LwSignal previous = LW_NO_SIGNAL;

  for (unsigned i = 0; i < n_inputs; i++) {
    LwSignal bit = lw_build_pin (builder, i);

    previous =
        previous && lw_params_get (params, FIRST_DECIDES) ? build_choice (builder, previous, bit, bit) : bit;
    row = lw_build_concat (builder, previous, row);
  }

  LwSignal word = lw_build_memory (builder, row, n_outputs, lw_params_get_memory (params, TABLE), NULL);
  for (unsigned i = 0; i < n_outputs; i++)
    lw_build_drive (builder, n_inputs + i, lw_build_slice (builder, word, i, 1));
}

static void
draw_table (LwCanvas *canvas)
{
  cairo_t *cr = lw_canvas_get_cairo (canvas);

  lw_canvas_draw_box (canvas, NULL);
  cairo_translate (cr, -3, 0);
  for (int y = -3; y <= 9; y += 6)
    for (int x = -11; x <= 7; x += 9)
      cairo_rectangle (cr, x, y - 1, 4, 2);
  cairo_fill (cr);
  lw_canvas_set_ink (canvas, LW_INK_TEXT);
  stroke_points (canvas, (double[]){ -13, -8, 13, -8 }, 2, 1.25);
  stroke_points (canvas, (double[]){ 4.5, -13, 4.5, 12 }, 2, 1.25);
}

const LwChipType truth_table_type = {
  sizeof (LwChipType),
  .id = "truth-table",
  .name = N_ ("Truth table"),
  .category = N_ ("Gates"),
  .description = N_ ("Any function of its inputs, given as a table"),
  .params = params_spec,
  .shape = shape_table,
  .build = build_table,
  .draw = draw_table,
};
