/* Displays, judged by what they draw. */
#include "lw-hierarchy.h"
#include "lw-inspect.h"
#include "lw-painter.h"
#include "parts.h"

#include <string.h>

#define SIDE 320

/* The sketches here put the display first. */
static GBytes *
draw (LwRig *rig)
{
  g_autoptr (LwPainter) painter = lw_painter_new (lw_theme_get (false));
  g_autoptr (LwSnapshot) snapshot = lw_engine_take_snapshot (rig->engine, rig->project, NULL, 0);
  const LwPart *part = lw_chip_get_part (lw_project_get_main_chip (rig->project), 0);
  guint8 *pixels = g_malloc0 (SIDE * SIDE * 4);
  cairo_surface_t *surface =
      cairo_image_surface_create_for_data (pixels, CAIRO_FORMAT_ARGB32, SIDE, SIDE, SIDE * 4);
  cairo_t *cr = cairo_create (surface);

  cairo_translate (cr, SIDE / 2.0, SIDE / 2.0);
  lw_painter_draw_part (painter, cr, rig->project, part, lw_snapshot_find_part (snapshot, part->id));
  g_assert_cmpint (cairo_status (cr), ==, CAIRO_STATUS_SUCCESS);
  cairo_destroy (cr);
  cairo_surface_destroy (surface);
  return g_bytes_new_take (pixels, SIDE * SIDE * 4);
}

/* Says whether the picture is one that has not been seen. */
static bool
looks_new (GHashTable *seen, LwRig *rig)
{
  return g_hash_table_add (seen, draw (rig));
}

static GHashTable *
new_pictures (void)
{
  return g_hash_table_new_full (g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
}

static void
test_four_levels_look_different (void)
{
  static const char *const sketches[] = {
    "probe a; in a",
    "led a; in a",
    "rgb-led a; in a",
    "led-bar a; in a:8",
    "seven-segment a; in a",
    "fourteen-segment a; in a",
    "sixteen-segment a; in a",
    "hex-digit a; in a:4",
    "number a; in a:8",
    "dot-matrix a; in a:7",
    "dot-matrix wiring=rows a; in a:5",
    "dot-matrix wiring=select rows=5 a a; in a:5",
  };

  for (guint i = 0; i < G_N_ELEMENTS (sketches); i++) {
    g_autoptr (LwRig) rig = lw_rig_new (lw_sketch ("%s", sketches[i]));
    g_autoptr (GHashTable) seen = new_pictures ();

    for (const char *level = "01UE"; *level; level++) {
      lw_rig_set (rig, "a=%c", *level);
      if (!looks_new (seen, rig))
        g_error ("“%s” does not show %c", sketches[i], *level);
    }
  }
}

static void
test_every_value_looks_different (void)
{
  static const char *const sketches[] = { "hex-digit a; in a:4",
                                          "palette-led inputs=4 w x y z; in a:4; splitter a z y x w" };

  for (guint i = 0; i < G_N_ELEMENTS (sketches); i++) {
    g_autoptr (LwRig) rig = lw_rig_new (lw_sketch ("%s", sketches[i]));
    g_autoptr (GHashTable) seen = new_pictures ();

    for (guint value = 0; value < 16; value++) {
      lw_rig_set (rig, "a=%u", value);
      g_assert_true (looks_new (seen, rig));
    }
  }
}

static void
test_active_low (void)
{
  g_autoptr (LwRig) plain = lw_rig_new (lw_sketch ("led a; constant value=1 a"));
  g_autoptr (LwRig) inverted = lw_rig_new (lw_sketch ("led active_low=true a; constant value=0 a"));
  g_autoptr (GHashTable) seen = new_pictures ();

  g_assert_true (looks_new (seen, plain));
  g_assert_false (looks_new (seen, inverted));
}

static void
test_screens (void)
{
  check ("in a:16 d c; out y; dot-screen x_bits=8 y_bits=8 a d clock@c pixel_out@y",
         "a,d,c,y 0xFFFF,1,C,1 0,1,0,0 0,E,C,U U,0,0,U E,0,0,E");
  check ("in a:8 g:4 s c; out y:4; rgb-screen buffered=true a g g g refresh@s clock@c green_out@y",
         "a,g,s,c,y 3,9,0,C,0 4,1,1,C,1 3,0,0,0,9 3,U,1,C,U");
}

static void
print (LwRig *rig, const char *text)
{
  for (; *text; text++) {
    lw_rig_set (rig, "d=%u", (guchar)*text);
    lw_rig_pulse (rig, "c");
  }
}

static char *
read_terminal (LwRig *rig)
{
  g_autoptr (LwSnapshot) snapshot = lw_engine_take_snapshot (rig->engine, rig->project, NULL, 0);
  const LwPart *part = lw_chip_get_part (lw_project_get_main_chip (rig->project), 0);

  return part->type->descriptor.text (part->params, lw_snapshot_find_part (snapshot, part->id)->state);
}

static void
test_terminal (void)
{
  g_autoptr (LwRig) rig = lw_rig_new (lw_sketch ("terminal width=8 rows=2 columns=4 d _ r c; in d:8 r c"));
  g_autoptr (GHashTable) seen = new_pictures ();

  g_assert_true (looks_new (seen, rig));
  print (rig, "gone\fHx\bi\r\n\bcaf\xe9\a ");
  lw_rig_set (rig, "d=U");
  lw_rig_pulse (rig, "c");
  g_assert_true (looks_new (seen, rig));

  g_autofree char *text = read_terminal (rig);
  g_assert_cmpstr (text, ==, "Hi\ncafé \xef\xbf\xbd");
  lw_rig_pulse (rig, "r");
  g_assert_false (looks_new (seen, rig));
}

static void
test_terminal_drops_its_oldest_text (void)
{
  g_autoptr (LwRig) rig = lw_rig_new (lw_sketch ("terminal d _ _ c; in d:7; clock high=1 low=1 c"));

  lw_rig_set (rig, "d=120");
  lw_rig_tick (rig, 2 * 40000);

  g_autofree char *text = read_terminal (rig);
  g_assert_true (g_str_has_prefix (text, "[Earlier text was dropped]\n"));
  g_assert_cmpuint (strlen (strchr (text, '\n') + 1), ==, 40000 - 16384);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/displays/four-levels-look-different", test_four_levels_look_different);
  g_test_add_func ("/displays/every-value-looks-different", test_every_value_looks_different);
  g_test_add_func ("/displays/active-low", test_active_low);
  g_test_add_func ("/displays/screens", test_screens);
  g_test_add_func ("/displays/terminal", test_terminal);
  g_test_add_func ("/displays/terminal-drops-its-oldest-text", test_terminal_drops_its_oldest_text);
  return g_test_run ();
}
