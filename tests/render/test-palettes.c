#include "lw-theme.h"

#include <math.h>

static double
get_linear (guint32 color, int channel)
{
  double level = (color >> (16 - 8 * channel) & 255) / 255.0;

  return level <= 0.04045 ? level / 12.92 : pow ((level + 0.055) / 1.055, 2.4);
}

static double
weigh (guint32 color, double red, double green, double blue)
{
  return red * get_linear (color, 0) + green * get_linear (color, 1) + blue * get_linear (color, 2);
}

/* As the Web Content Accessibility Guidelines define it. */
static double
get_contrast (guint32 a, guint32 b)
{
  double first = weigh (a, 0.2126, 0.7152, 0.0722) + 0.05;
  double second = weigh (b, 0.2126, 0.7152, 0.0722) + 0.05;

  return MAX (first, second) / MIN (first, second);
}

static void
test_high_contrast (void)
{
  for (int dark = 0; dark < 2; dark++) {
    const LwTheme *theme = lw_theme_choose (LW_PALETTE_HIGH_CONTRAST, dark, false);

    g_assert_true (theme == lw_theme_choose (LW_PALETTE_STANDARD, dark, true));
    g_assert_cmpfloat (get_contrast (theme->inks[LW_INK_FAINT], theme->inks[LW_INK_BODY]), >=, 7);
    for (LwWireColor color = 0; color < LW_N_WIRE_COLORS; color++) {
      for (LwLevel level = LW_LOW; level <= LW_ERROR; level++)
        g_assert_cmpfloat (get_contrast (lw_theme_get_wire_color (theme, color, level), theme->background),
                           >=, 4.5);
      g_assert_cmpfloat (get_contrast (lw_theme_get_wire_color (theme, color, LW_LOW),
                                       lw_theme_get_wire_color (theme, color, LW_HIGH)),
                         >=, 3);
    }
  }
}

/* Red and green merge into one channel, weighed as an eye without red cones does, or one without green. */
static double
get_dichromat_distance (guint32 a, guint32 b, double red)
{
  return hypot (sqrt (weigh (a, red, 1 - red, 0)) - sqrt (weigh (b, red, 1 - red, 0)),
                sqrt (get_linear (a, 2)) - sqrt (get_linear (b, 2)));
}

static void
test_color_blind (void)
{
  for (int dark = 0; dark < 2; dark++) {
    const LwTheme *theme = lw_theme_choose (LW_PALETTE_COLOR_BLIND, dark, false);

    for (LwLevel level = LW_LOW; level <= LW_ERROR; level++)
      for (LwLevel other = LW_LOW; other < level; other++) {
        guint32 a = lw_theme_get_wire_color (theme, LW_WIRE_PLAIN, level);
        guint32 b = lw_theme_get_wire_color (theme, LW_WIRE_PLAIN, other);

        g_assert_cmpfloat (MIN (get_dichromat_distance (a, b, 0.11), get_dichromat_distance (a, b, 0.29)), >,
                           0.2);
      }
    for (LwWireColor color = 0; color < LW_N_WIRE_COLORS; color++)
      g_assert_cmpfloat (get_contrast (lw_theme_get_wire_color (theme, color, LW_LOW),
                                       lw_theme_get_wire_color (theme, color, LW_HIGH)),
                         >=, 3);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/palettes/high-contrast", test_high_contrast);
  g_test_add_func ("/palettes/color-blind", test_color_blind);
  return g_test_run ();
}
