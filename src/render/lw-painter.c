#include "lw-painter-private.h"

#include <math.h>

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

void
lw_cairo_add_route (cairo_t *cr, const LwPoint *points, guint n_points)
{
  cairo_new_sub_path (cr);
  for (guint i = 0; i < n_points; i++)
    cairo_line_to (cr, points[i].x, points[i].y);
}

static void
draw_canvas_text (LwCanvas *canvas, const char *text, double x, double y, double size, LwAlign align,
                  double max_width)
{
  LwFont font = canvas->monospace ? LW_FONT_MONO : size >= LW_TITLE_SIZE ? LW_FONT_BOLD : LW_FONT_PLAIN;

  lw_text_draw (canvas->text_data, canvas->cr, text, font, x, y, size, align, max_width);
}

LwCanvas
lw_painter_make_canvas (LwPainter *self, cairo_t *cr, const LwProject *project, const LwPart *part,
                        const LwPartValues *values)
{
  const LwShape *shape = lw_project_get_shape (project, part);
  bool current =
      values && values->shape->n_pins == shape->n_pins && lw_params_equal (values->params, part->params);

  return (LwCanvas){
    .cr = cr,
    .params = part->params,
    .shape = shape,
    .domain = part->type ? part->type->plugin->domain : NULL,
    .values = current ? values->values : NULL,
    .state = current ? values->state : NULL,
    .words = current ? values->words : NULL,
    .floating_low = project->settings.floating == LW_FLOATING_LOW,
    .symbols = self->symbols,
    .inks = self->theme->inks,
    .draw_text = draw_canvas_text,
    .text_data = self->text,
  };
}
