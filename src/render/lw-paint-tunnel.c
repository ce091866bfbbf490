/* What a tunnel carries. It has no width of its own, so this needs the sheet. */
#include "lw-painter-private.h"

#define MIN_ZOOM 0.4
#define VALUE_SIZE 9.0

/* Behind the tunnel, unless a part is there. */
static void
draw_value (LwPainter *self, cairo_t *cr, const LwSheet *sheet, guint position, LwValue value, guint width)
{
  const LwPart *part = lw_chip_get_part (sheet->chip, position);
  g_autofree char *text = lw_value_format (value, width, self->radix);
  double half = lw_text_measure (self->text, text, LW_FONT_MONO, VALUE_SIZE) / 2 + VALUE_SIZE * 0.35;
  LwPoint middle =
      lw_part_to_sheet (part, (LwPoint){ part->shape->width + 3 + (part->rotation % 2 ? 7 : half), 0 });
  g_autoptr (GArray) covered = lw_box_index_find (
      sheet->part_index, (LwBox){ middle.x - half, middle.y - 5, middle.x + half, middle.y + 5 });

  if (covered->len == 0)
    lw_painter_draw_tag (self, cr, text, LW_FONT_MONO, middle, VALUE_SIZE, LW_ALIGN_CENTER,
                         lw_color_mix (self->theme->background, self->theme->inks[LW_INK_OUTLINE], 0.14),
                         self->theme->inks[LW_INK_TEXT]);
}

static void
draw_level (LwPainter *self, cairo_t *cr, const LwPart *part, LwLevel level, bool lit)
{
  double tip = part->shape->height * 0.4;
  LwPoint corners[] = {
    { tip, tip }, { 0, 0 }, { tip, -tip }, { part->shape->width, -tip }, { part->shape->width, tip }
  };

  for (guint i = 0; i < G_N_ELEMENTS (corners); i++)
    corners[i] = lw_part_to_sheet (part, corners[i]);
  if (lit) {
    lw_cairo_add_route (cr, corners, G_N_ELEMENTS (corners));
    lw_cairo_set_color (cr, self->theme->inks[LW_INK_LOW + level], 0.3);
    cairo_fill (cr);
  }
  lw_cairo_add_route (cr, corners, 3);
  lw_cairo_set_color (cr, self->theme->inks[LW_INK_LOW + level], 1);
  cairo_fill (cr);
}

void
lw_painter_draw_tunnel_values (LwPainter *self, cairo_t *cr, const LwSheet *sheet, const LwSnapshot *snapshot,
                               LwBox visible)
{
  if (!snapshot || lw_cairo_get_zoom (cr) < MIN_ZOOM)
    return;

  for (guint i = 0; i < sheet->chip->parts->len; i++) {
    const LwPart *part = lw_chip_get_part (sheet->chip, i);
    if (part->kind != LW_PART_TUNNEL || !lw_box_overlaps (sheet->bodies[i], visible))
      continue;

    guint width = sheet->nets->widths[sheet->nets->pin_nets[sheet->nets->first_pins[i]]];
    const LwValue *value = lw_snapshot_find_value (snapshot, (LwEnd){ part->id, lw_part_sole_pin () });
    LwLevel level = value && width > 0 ? lw_summarize_value (*value, width) : LW_UNKNOWN;
    if (level != LW_UNKNOWN)
      draw_level (self, cr, part, level, level == LW_ERROR || (level == LW_HIGH && width == 1));
    if (value && width > 1)
      draw_value (self, cr, sheet, i, *value, width);
  }
}
