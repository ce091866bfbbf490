#include "lw-painter-private.h"

#include <math.h>

/* Pin dots, outlines and tags reach this far beyond what the sheet measures. */
#define OVERHANG 40.0
#define PIN_TAG_SIZE 9.0

LwPainter *
lw_painter_new (const LwTheme *theme)
{
  LwPainter *self = g_new0 (LwPainter, 1);

  self->theme = theme;
  self->text = lw_text_new ();
  return self;
}

void
lw_painter_free (LwPainter *self)
{
  lw_text_free (self->text);
  g_free (self);
}

double
lw_cairo_get_zoom (cairo_t *cr)
{
  cairo_matrix_t matrix;

  cairo_get_matrix (cr, &matrix);
  return hypot (matrix.xx, matrix.yx);
}

LwLevel
lw_summarize_value (LwValue value, guint width)
{
  guint64 mask = lw_width_mask (width);

  if (value.undefined & mask)
    return value.undefined & value.bits & mask ? LW_ERROR : LW_UNKNOWN;
  return value.bits & mask ? LW_HIGH : LW_LOW;
}

void
lw_painter_draw_tag (LwPainter *self, cairo_t *cr, const char *text, LwFont font, LwPoint anchor, double size,
                     LwAlign align, guint32 fill, guint32 ink)
{
  double width = lw_text_measure (self->text, text, font, size) + size * 0.7;
  double left = anchor.x - width * align / 2;

  lw_cairo_add_rounded_rectangle (cr, left, anchor.y - size * 0.7, width, size * 1.4, size * 0.35);
  lw_cairo_set_color (cr, fill, 0.94);
  cairo_fill (cr);
  lw_cairo_set_color (cr, ink, 1);
  lw_text_draw (self->text, cr, text, font, left + width / 2, anchor.y, size, LW_ALIGN_CENTER, 0);
}

void
lw_painter_draw_pin_tags (LwPainter *self, cairo_t *cr, const LwPart *part, const LwShape *shape)
{
  for (guint i = 0; i < shape->n_pins; i++) {
    const LwPin *pin = &shape->pins[i];
    LwPoint point = lw_part_get_pin_point (part, pin);

    if (!(pin->flags & LW_PIN_UNNAMED) || !*pin->name)
      continue;

    /* Above and below, tags stand on end so that neighbours do not overlap. */
    LwSide side = lw_part_get_pin_side (part, pin);
    bool before = side == LW_SIDE_LEFT || side == LW_SIDE_BOTTOM;
    cairo_save (cr);
    cairo_translate (cr, point.x, point.y);
    cairo_rotate (cr, lw_side_is_vertical (side) ? 0 : -G_PI_2);
    lw_painter_draw_tag (self, cr, part->type ? lw_type_translate (part->type, pin->name) : pin->name,
                         LW_FONT_PLAIN, (LwPoint){ before ? -6 : 6, 0 }, PIN_TAG_SIZE,
                         before ? LW_ALIGN_END : LW_ALIGN_START, self->theme->inks[LW_INK_OUTLINE],
                         self->theme->background);
    cairo_restore (cr);
  }
}

static void
draw_parts (LwPainter *self, cairo_t *cr, const LwSheet *sheet, const LwSnapshot *snapshot, LwBox visible,
            bool notes)
{
  for (guint i = 0; i < sheet->chip->parts->len; i++) {
    const LwPart *part = lw_chip_get_part (sheet->chip, i);

    /* A junction is drawn with its wires, in their colour. */
    if ((part->kind == LW_PART_NOTE) == notes &&
        (part->kind != LW_PART_JUNCTION || sheet->degrees[i] == 0 || *part->label) &&
        lw_box_overlaps (sheet->extents[i], visible)) {
      const LwPartValues *values = lw_snapshot_find_part (snapshot, part->id);

      if (!self->raster || !lw_raster_draw_part (self->raster, self, sheet, i, values))
        lw_painter_draw_part (self, cr, sheet->project, part, values);
    }
  }
}

void
lw_painter_draw_sheet (LwPainter *self, cairo_t *cr, const LwSheet *sheet, const LwSnapshot *snapshot)
{
  LwBox visible;

  cairo_clip_extents (cr, &visible.left, &visible.top, &visible.right, &visible.bottom);
  visible = lw_box_grow (visible, OVERHANG);

  cairo_save (cr);
  cairo_set_line_cap (cr, CAIRO_LINE_CAP_ROUND);
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);
  draw_parts (self, cr, sheet, snapshot, visible, true);
  lw_painter_draw_wires (self, cr, sheet, snapshot, visible);
  lw_painter_draw_bus_values (self, cr, sheet, snapshot, visible);
  draw_parts (self, cr, sheet, snapshot, visible, false);
  for (guint i = 0; self->all_pin_names && i < sheet->chip->parts->len; i++)
    if (lw_chip_get_part (sheet->chip, i)->kind == LW_PART_CHIP &&
        lw_box_overlaps (sheet->extents[i], visible))
      lw_painter_draw_pin_tags (self, cr, lw_chip_get_part (sheet->chip, i), sheet->nets->shapes[i]);
  cairo_restore (cr);
}
