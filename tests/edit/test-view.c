/* Panning and zooming, and what the sheet looks like. */
#include "lw-hand.h"
#include "lw-inspect.h"
#include "lw-painter.h"
#include "lw-viewport.h"

#include <math.h>

#define STRIP_LENGTH 80
#define STRIP_HEIGHT 12

static const LwViewport start = { { 100, 50 }, 2, 800, 600 };
static const LwPoint pointer = { 130, 470 };

static void
assert_near (LwPoint point, LwPoint expected)
{
  g_assert_cmpfloat_with_epsilon (point.x, expected.x, 1e-6);
  g_assert_cmpfloat_with_epsilon (point.y, expected.y, 1e-6);
}

static void
test_two_fingers_pan (void)
{
  LwViewport view = start;
  LwPoint held = lw_viewport_to_sheet (&view, pointer);

  lw_viewport_scroll (&view, (LwScroll){ 30, 0, .in_pixels = true, .touchpad = true }, pointer);
  lw_viewport_scroll (&view, (LwScroll){ 0, -20, .in_pixels = true, .touchpad = true }, pointer);
  g_assert_cmpfloat (view.zoom, ==, start.zoom);
  assert_near (lw_viewport_to_screen (&view, held), (LwPoint){ pointer.x - 30, pointer.y + 20 });

  view = start;
  lw_viewport_scroll (&view, (LwScroll){ 0, 1, .shift = true }, pointer);
  g_assert_cmpfloat (view.center.x, >, start.center.x);
  g_assert_cmpfloat (view.center.y, ==, start.center.y);
}

static void
test_zoom_holds_the_pointer (void)
{
  static const double pinches[] = { 3, 0.4, 1e9, 0, 1 };
  static const LwScroll scrolls[] = { { 0, -1 },
                                      { 0, -25, .in_pixels = true, .touchpad = true, .control = true } };
  LwViewport view = start;
  LwPoint held = lw_viewport_to_sheet (&view, pointer);

  for (guint i = 0; i < G_N_ELEMENTS (pinches); i++) {
    lw_viewport_zoom (&view, pinches[i], pointer);
    assert_near (lw_viewport_to_screen (&view, held), pointer);
    g_assert_true (view.zoom > 0 && view.zoom < 100);
  }
  for (guint i = 0; i < G_N_ELEMENTS (scrolls); i++) {
    double before = view.zoom;

    lw_viewport_scroll (&view, scrolls[i], pointer);
    g_assert_cmpfloat (view.zoom, >, before);
    assert_near (lw_viewport_to_screen (&view, held), pointer);
  }
}

static void
test_fit_and_reveal (void)
{
  LwViewport view = start;
  LwBox wide = { -3000, 10, 2000, 400 };

  lw_viewport_reveal (&view, (LwBox){ 90, 40, 120, 80 });
  assert_near (view.center, start.center);
  lw_viewport_fit (&view, wide);
  g_assert_true (lw_box_contains (lw_viewport_get_box (&view), (LwPoint){ wide.left, wide.top }));
  g_assert_true (lw_box_contains (lw_viewport_get_box (&view), (LwPoint){ wide.right, wide.bottom }));

  double far = view.zoom;
  lw_viewport_reveal (&view, (LwBox){ 0, 0, 40, 20 });
  g_assert_cmpfloat (view.zoom, >, far);
  assert_near (view.center, (LwPoint){ 20, 10 });
  lw_viewport_fit (&view, LW_EMPTY_BOX);
  assert_near (view.center, (LwPoint){ 0, 0 });
}

/* The grey of each device pixel in @view, from 0 to 255. */
static GArray *
draw_greys (LwRig *rig, const LwSheet *sheet, const LwViewport *view, int scale, bool dark)
{
  g_autoptr (LwPainter) painter = lw_painter_new (lw_theme_get (dark));
  g_autoptr (LwSnapshot) snapshot = lw_engine_take_snapshot (rig->engine, rig->project, NULL, 0);
  int width = (int)view->width * scale;
  int height = (int)view->height * scale;
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_RGB24, width, height);
  LwPoint origin = lw_viewport_to_screen (view, (LwPoint){ 0, 0 });
  GArray *greys = g_array_new (FALSE, FALSE, sizeof (double));

  cairo_surface_set_device_scale (surface, scale, scale);
  cairo_t *cr = cairo_create (surface);
  lw_cairo_set_color (cr, painter->theme->background, 1);
  cairo_paint (cr);
  cairo_translate (cr, origin.x, origin.y);
  cairo_scale (cr, view->zoom, view->zoom);
  lw_painter_draw_sheet (painter, cr, sheet, snapshot);
  cairo_destroy (cr);
  cairo_surface_flush (surface);

  const guint32 *pixels = (guint32 *)cairo_image_surface_get_data (surface);
  for (int i = 0; i < width * height; i++) {
    double grey =
        0.2126 * (pixels[i] >> 16 & 255) + 0.7152 * (pixels[i] >> 8 & 255) + 0.0722 * (pixels[i] & 255);
    g_array_append_val (greys, grey);
  }
  cairo_surface_destroy (surface);
  return greys;
}

/* The area, in logical pixels, where the two differ by at least an eighth of the way from black to white. */
static double
measure_difference (const GArray *a, const GArray *b, int scale)
{
  guint count = 0;

  for (guint i = 0; i < a->len; i++)
    count += fabs (g_array_index (a, double, i) - g_array_index (b, double, i)) >= 32;
  return (double)count / (scale * scale);
}

static void
test_values_differ_in_greyscale (void)
{
  g_autoptr (LwRig) rig = lw_rig_new (lw_sketch ("in a; out y; join a y"));
  g_autoptr (LwSheet) sheet = lw_sheet_new (rig->project, lw_project_get_chip (rig->project, 0));
  const LwViewport on_wire = { { 80, 0 }, 1, STRIP_LENGTH, STRIP_HEIGHT };

  for (int look = 0; look < 4; look++) {
    g_autoptr (GPtrArray) pictures = g_ptr_array_new_with_free_func ((GDestroyNotify)g_array_unref);
    int scale = 1 + look % 2;

    for (guint i = 0; i < 4; i++) {
      lw_rig_set (rig, "a=%c", "01UE"[i]);
      g_ptr_array_add (pictures, draw_greys (rig, sheet, &on_wire, scale, look >= 2));
      for (guint j = 0; j < i; j++)
        g_assert_cmpfloat (measure_difference (pictures->pdata[i], pictures->pdata[j], scale), >=,
                           STRIP_LENGTH / 2.0);
    }
  }
}

/* Drawn at twice the scale, text has edges of its own, and is not the small picture stretched. */
static void
test_text_is_sharp (void)
{
  g_autoptr (LwHand) hand = lw_hand_new (lw_project_new_starter (LW_PRESET_STANDARD));
  double blur[2];

  lw_hand_place (hand, LW_ITEM_NOTE, "Half adder with carry", 0, 0);

  g_autoptr (LwRig) rig = lw_rig_new (lw_project_ref (lw_hand_project (hand)));
  const LwViewport on_text = { lw_hand_body (hand, "Half adder with carry"), 1, 100, 16 };
  for (int scale = 1; scale <= 2; scale++) {
    g_autoptr (GArray) greys = draw_greys (rig, lw_editor_get_sheet (hand->editor), &on_text, scale, false);
    guint n_inked = 0;
    guint n_faint = 0;

    for (guint i = 0; i < greys->len; i++) {
      n_inked += g_array_index (greys, double, i) < 220;
      n_faint += g_array_index (greys, double, i) < 220 && g_array_index (greys, double, i) > 60;
    }
    g_assert_cmpuint (n_inked, >, 100);
    blur[scale - 1] = (double)n_faint / n_inked;
  }
  g_assert_cmpfloat (blur[1], <, 0.8 * blur[0]);
}

/* An outline is drawn astride its body's edge, so it may be two units off. */
static LwHitKind
hit_nearby (const LwSheet *sheet, LwPoint point, double reach)
{
  LwHitKind kind = lw_hit_test (sheet, point, reach, NULL).kind;

  for (guint i = 0; !kind && i < 4; i++)
    kind =
        lw_hit_test (sheet, (LwPoint){ point.x + (i & 1 ? 2 : -2), point.y + (i & 2 ? 2 : -2) }, reach, NULL)
            .kind;
  return kind;
}

static void
test_clicks_land_on_what_is_drawn (void)
{
  g_autoptr (LwRig) rig = lw_rig_new (lw_sketch ("in a; not a y; out y"));
  g_autoptr (LwSheet) sheet = lw_sheet_new (rig->project, lw_project_get_chip (rig->project, 0));

  for (int look = 0; look < 4; look++) {
    int scale = 1 + look % 2;
    LwViewport view = { { 150, 7 }, look < 2 ? 0.5 : 1.5, 200, 100 };
    g_autoptr (GArray) greys = draw_greys (rig, sheet, &view, scale, false);
    guint width = (guint)view.width * scale;
    guint kinds = 0;

    for (guint i = 0; i < greys->len; i++) {
      guint row = i / width;
      LwPoint point =
          lw_viewport_to_sheet (&view, (LwPoint){ (i % width + 0.5) / scale, (row + 0.5) / scale });
      LwHitKind kind = hit_nearby (sheet, point, 8 / view.zoom);

      kinds |= g_array_index (greys, double, i) < 128 ? 1U << kind : 0;
      g_assert_true (kind == LW_HIT_NOTHING || fabs (point.y) < 40);
    }
    g_assert_cmpuint (kinds & ~(1U << LW_HIT_LABEL), ==,
                      1U << LW_HIT_PIN | 1U << LW_HIT_BODY | 1U << LW_HIT_WIRE);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/view/two-fingers-pan", test_two_fingers_pan);
  g_test_add_func ("/view/zoom-holds-the-pointer", test_zoom_holds_the_pointer);
  g_test_add_func ("/view/fit-and-reveal", test_fit_and_reveal);
  g_test_add_func ("/view/values-differ-in-greyscale", test_values_differ_in_greyscale);
  g_test_add_func ("/view/text-is-sharp", test_text_is_sharp);
  g_test_add_func ("/view/clicks-land-on-what-is-drawn", test_clicks_land_on_what_is_drawn);
  return g_test_run ();
}
