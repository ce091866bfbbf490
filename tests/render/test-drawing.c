#include "lw-picture.h"
#include "lw-sketch.h"
#include "lw-wire-map.h"

#define SIDE 200

/* A row of gates on a slant, each wired to the input. */
static LwProject *
sketch_fan (void)
{
  LwProject *project = lw_sketch ("chip Main; in a; not a; not a; not a; not a;");
  const GPtrArray *parts = lw_project_get_chip (project, 0)->parts;

  for (guint i = 1; i < parts->len; i++)
    ((LwPart *)parts->pdata[i])->position = (LwPoint){ 3000 - 640.0 * i, 512.0 * i };
  return project;
}

static void
test_wire_map_draws_what_lines_do (void)
{
  g_autoptr (LwProject) project = sketch_fan ();
  g_autoptr (LwSheet) sheet = lw_sheet_new (project, lw_project_get_chip (project, 0));
  g_autofree guint32 *direct = g_new0 (guint32, (gsize)SIDE * SIDE);
  g_autofree guint32 *mapped = g_new0 (guint32, (gsize)SIDE * SIDE);
  LwPixels frame = { direct, SIDE, SIDE, { 30, 30 }, 1 / 16.0 };
  LwWireMap *map = lw_wire_map_new (sheet, &frame, 1);
  gsize length = 0;

  frame.origin = (LwPoint){ 10, 20 };
  for (guint i = 0; i < sheet->chip->wires->len; i++) {
    guint n_points;
    const LwPoint *points = lw_sheet_get_route (sheet, i, &n_points);

    length += lw_pixels_draw_route (&frame, points, n_points, 1, 0xff000001 + i, false);
    lw_wire_map_set_color (map, i, 0xff000001 + i);
  }
  frame.data = mapped;
  g_assert_true (lw_wire_map_covers (map, &frame));
  lw_wire_map_paint (map, &frame);
  g_assert_cmpuint (length, >, SIDE);
  g_assert_cmpmem (direct, sizeof *direct * SIDE * SIDE, mapped, sizeof *mapped * SIDE * SIDE);
  frame.origin.x = -1000;
  g_assert_false (lw_wire_map_covers (map, &frame));
  lw_wire_map_free (map);
}

static void
test_sheet_is_fitted_to_the_page (void)
{
  g_autoptr (LwProject) project = sketch_fan ();
  g_autoptr (LwSheet) sheet = lw_sheet_new (project, lw_project_get_chip (project, 0));
  cairo_surface_t *page = cairo_recording_surface_create (CAIRO_CONTENT_COLOR_ALPHA,
                                                          &(cairo_rectangle_t){ -4000, -4000, 8000, 8000 });
  cairo_t *cr = cairo_create (page);
  double x, y, width, height;

  lw_picture_draw_page (cr, sheet, LW_SYMBOLS_ANSI, 500, 700);
  cairo_recording_surface_ink_extents (page, &x, &y, &width, &height);
  g_assert_cmpfloat (MIN (x, y), >=, -1);
  g_assert_cmpfloat (x + width, <=, 500);
  g_assert_cmpfloat (y + height, <=, 700);
  g_assert_cmpfloat (width, >, 450);
  cairo_destroy (cr);
  cairo_surface_destroy (page);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/drawing/wire-map", test_wire_map_draws_what_lines_do);
  g_test_add_func ("/drawing/page", test_sheet_is_fitted_to_the_page);
  return g_test_run ();
}
