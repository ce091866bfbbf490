/* What a frame of a running sheet costs at 1920 by 1080, from the fitted view inwards, while it is panned.
 * The argument is a project; with none, it is a pipelined array multiplier of 20,000 gates and flip-flops,
 * laid out in rows with straight wires. */
#include "lw-cpu-time.h"
#include "lw-hierarchy.h"
#include "lw-inspect.h"
#include "lw-raster.h"
#include "lw-sketch.h"
#include "lw-test.h"

#define WIDTH 1920
#define HEIGHT 1080
#define N_FRAMES 30
#define BITS 56
#define PARTS_A_ROW 140

static LwProject *
sketch_multiplier (void)
{
  g_autoptr (GString) text = g_string_new ("chip Main; clock clk; not n0 back;");

  for (guint i = 0; i <= BITS; i++)
    g_string_append_printf (text, "d-flip-flop d@n%u clock@clk q@n%u; not n%u s0_%u; not n%u c0_%u;", i + 1,
                            i, i, i, i, i);
  g_string_append_printf (text, "join back n%u;", BITS + 1);
  for (guint row = 0; row < BITS; row++)
    for (guint i = 0; i < BITS; i++) {
      g_autofree char *at = g_strdup_printf ("%u_%u", row, i);
      g_autofree char *sum = g_strdup_printf ("s%u_%u", row, (i + 1) % BITS);

      g_string_append_printf (text, "and n%u n%u p%s; xor p%s %s x%s; and p%s %s g%s;", row, i, at, at, sum,
                              at, at, sum, at);
      g_string_append_printf (text, "and x%s c%s h%s; or g%s h%s c%u_%u;", at, at, at, at, at, row + 1, i);
      if (row % 3 == 0)
        g_string_append_printf (text, "xor x%s c%s t%s; d-flip-flop d@t%s clock@clk q@s%u_%u;", at, at, at,
                                at, row + 1, i);
      else
        g_string_append_printf (text, "xor x%s c%s s%u_%u;", at, at, row + 1, i);
    }

  /* Nothing else has seen the project yet, so its parts may still be moved. */
  LwProject *project = lw_sketch ("%s", text->str);
  const GPtrArray *parts = lw_project_get_main_chip (project)->parts;
  for (guint i = 0; i < parts->len; i++) {
    guint row = i / PARTS_A_ROW;
    ((LwPart *)parts->pdata[i])->position = (LwPoint){ 200.0 * (i % PARTS_A_ROW), 120.0 * row };
  }
  return project;
}

/* The first two frames at a zoom fill the caches, and are given apart. */
static void
time_frames (const LwSheet *sheet, LwEngine *engine, double zoom)
{
  g_autoptr (LwPainter) painter = lw_painter_new (lw_theme_get (false));
  g_autoptr (LwRaster) raster = lw_raster_new ();
  LwPoint center = lw_box_get_center (sheet->bounds);
  double seconds[2] = { 0 };

  for (int frame = -2; frame < N_FRAMES; frame++) {
    lw_engine_run (engine, 1, NULL);

    g_autoptr (LwSnapshot) snapshot = lw_engine_take_snapshot (engine, sheet->project, NULL, 0);
    double start = lw_read_cpu_seconds ();
    cairo_t *cr = lw_raster_begin (raster, WIDTH, HEIGHT, 1);

    lw_cairo_set_color (cr, painter->theme->background, 1);
    cairo_paint (cr);
    cairo_translate (cr, WIDTH / 2.0 + frame, HEIGHT / 2.0);
    cairo_scale (cr, zoom, zoom);
    cairo_translate (cr, -center.x, -center.y);
    lw_raster_draw_sheet (raster, painter, cr, sheet, snapshot);
    cairo_destroy (cr);
    seconds[frame >= 0] += lw_read_cpu_seconds () - start;
  }
  g_print ("at %.0f%%: %.1f, after two of %.0f\n", 100 * zoom, 1e3 * seconds[1] / N_FRAMES,
           1e3 * seconds[0] / 2);
}

int
main (int argc, char **argv)
{
  g_autoptr (LwOpened) opened = argc > 1 ? lw_test_open (argv[1]) : NULL;
  g_autoptr (LwProject) project = opened ? lw_project_ref (opened->project) : sketch_multiplier ();
  const LwChip *chip = lw_project_get_main_chip (project);
  g_autoptr (LwNetlist) netlist = lw_netlist_compile (project, chip, NULL, NULL);
  g_autoptr (LwEngine) engine = lw_engine_new (netlist);
  g_autoptr (LwSheet) sheet = lw_sheet_new (project, chip);
  LwBox box = sheet->bounds;
  double fitted = MIN (WIDTH / (box.right - box.left), HEIGHT / (box.bottom - box.top));
  const double zooms[] = { fitted, 0.125, 0.25, 0.5, 1 };

  lw_engine_power_on (engine, NULL);
  lw_engine_run (engine, 80, NULL);
  g_print ("%u parts, %u wires. Milliseconds of CPU time a frame:\n", chip->parts->len, chip->wires->len);
  for (guint i = 0; i < G_N_ELEMENTS (zooms); i++)
    time_frames (sheet, engine, zooms[i]);
  return 0;
}
