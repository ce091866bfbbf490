#include "lw-theme.h"

static const LwTheme light_theme = {
  .background = 0xf8f9fb,
  .grid = 0xd3d8e0,
  .accent = 0x1c71d8,
  .warning = 0xe5a50a,
  .note = 0xfdf3c7,
  .inks = { [LW_INK_BODY] = 0xffffff,
            [LW_INK_OUTLINE] = 0x3d4451,
            [LW_INK_TEXT] = 0x1c1f26,
            [LW_INK_FAINT] = 0x5b6371,
            [LW_INK_SCREEN] = 0x14161a,
            [LW_INK_LOW] = 0x1b4238,
            [LW_INK_HIGH] = 0x00b884,
            [LW_INK_UNKNOWN] = 0x8f96a3,
            [LW_INK_ERROR] = 0xe01b24 },
  .high_wires = { 0x00b884, 0xf5820d, 0xdbad00, 0x5cbf1a, 0x2f8bff, 0xa067ff, 0xe650d2, 0x93a1b8 },
  .shade = 0x23262e,
  .shading = 0.76,
};

static const LwTheme dark_theme = {
  .background = 0x1d1f24,
  .grid = 0x383c46,
  .accent = 0x78aeed,
  .warning = 0xf6d32d,
  .note = 0x3d3a2a,
  .inks = { [LW_INK_BODY] = 0x2e323b,
            [LW_INK_OUTLINE] = 0xaab2c1,
            [LW_INK_TEXT] = 0xeef0f4,
            [LW_INK_FAINT] = 0xa2aab8,
            [LW_INK_SCREEN] = 0x0c0d10,
            [LW_INK_LOW] = 0x376e62,
            [LW_INK_HIGH] = 0x3ff0b4,
            [LW_INK_UNKNOWN] = 0x878d99,
            [LW_INK_ERROR] = 0xff5257 },
  .high_wires = { 0x3ff0b4, 0xffa040, 0xffdc50, 0x8ee84c, 0x62abff, 0xbb90ff, 0xff7ae8, 0xf4f6fa },
  .shade = 0x33363f,
  .shading = 0.7,
};

const LwTheme *
lw_theme_get (bool dark)
{
  return dark ? &dark_theme : &light_theme;
}

guint32
lw_theme_get_wire_color (const LwTheme *self, LwWireColor color, LwLevel level)
{
  if (level >= LW_UNKNOWN)
    return self->inks[LW_INK_LOW + level];
  return level == LW_HIGH ? self->high_wires[color]
                          : lw_color_mix (self->high_wires[color], self->shade, self->shading);
}

guint32
lw_color_get_contrast (guint32 background)
{
  double luminance =
      0.2126 * (background >> 16 & 255) + 0.7152 * (background >> 8 & 255) + 0.0722 * (background & 255);

  return luminance > 0.55 * 255 ? 0x14161a : 0xffffff;
}
