#include "lw-text.h"

#include <math.h>
#include <pango/pangocairo.h>

/* Text is laid out once at this size and scaled, so that it keeps its width at every zoom. */
#define LAYOUT_SIZE 64.0
#define MAX_LAYOUTS 4096
#define MAX_CHARACTERS 512
#define SMALLEST_PIXELS 3.0

typedef struct {
  PangoLayout *layout;
  double width;
  double baseline;
} Line;

struct _LwText {
  PangoContext *context;
  GHashTable *lines[LW_N_FONTS];
};

static void
free_line (gpointer data)
{
  g_object_unref (((Line *)data)->layout);
  g_free (data);
}

LwText *
lw_text_new (void)
{
  LwText *self = g_new0 (LwText, 1);
  cairo_font_options_t *options = cairo_font_options_create ();

  self->context = pango_font_map_create_context (pango_cairo_font_map_get_default ());
  cairo_font_options_set_hint_metrics (options, CAIRO_HINT_METRICS_OFF);
  cairo_font_options_set_hint_style (options, CAIRO_HINT_STYLE_NONE);
  cairo_font_options_set_antialias (options, CAIRO_ANTIALIAS_GRAY);
  pango_cairo_context_set_font_options (self->context, options);
  pango_context_set_round_glyph_positions (self->context, FALSE);
  cairo_font_options_destroy (options);
  for (LwFont font = 0; font < LW_N_FONTS; font++)
    self->lines[font] = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_line);
  return self;
}

void
lw_text_free (LwText *self)
{
  for (LwFont font = 0; font < LW_N_FONTS; font++)
    g_hash_table_unref (self->lines[font]);
  g_object_unref (self->context);
  g_free (self);
}

static const Line *
get_line (LwText *self, const char *text, LwFont font)
{
  static const char *const names[] = { "Adwaita Sans,Cantarell,Sans", "Adwaita Sans,Cantarell,Sans Bold",
                                       "Monospace" };
  Line *line = g_hash_table_lookup (self->lines[font], text);

  if (line)
    return line;
  if (g_hash_table_size (self->lines[font]) >= MAX_LAYOUTS)
    g_hash_table_remove_all (self->lines[font]);

  g_autofree char *valid = g_utf8_make_valid (text, -1);
  PangoFontDescription *description = pango_font_description_from_string (names[font]);
  PangoRectangle extents;

  line = g_new0 (Line, 1);
  line->layout = pango_layout_new (self->context);
  pango_font_description_set_absolute_size (description, LAYOUT_SIZE * PANGO_SCALE);
  pango_layout_set_font_description (line->layout, description);
  pango_font_description_free (description);
  pango_layout_set_single_paragraph_mode (line->layout, TRUE);
  pango_layout_set_text (
      line->layout, valid,
      (int)(g_utf8_offset_to_pointer (valid, MIN (g_utf8_strlen (valid, -1), MAX_CHARACTERS)) - valid));
  pango_layout_get_extents (line->layout, NULL, &extents);
  line->width = pango_units_to_double (extents.width);
  line->baseline = pango_units_to_double (pango_layout_get_baseline (line->layout));
  g_hash_table_insert (self->lines[font], g_strdup (text), line);
  return line;
}

double
lw_text_measure (LwText *self, const char *text, LwFont font, double size)
{
  return get_line (self, text, font)->width * size / LAYOUT_SIZE;
}

void
lw_text_draw (LwText *self, cairo_t *cr, const char *text, LwFont font, double x, double y, double size,
              LwAlign align, double max_width)
{
  cairo_matrix_t outer;

  cairo_get_matrix (cr, &outer);

  double zoom = hypot (outer.xx, outer.yx);
  if (!text || !*text || size * zoom < SMALLEST_PIXELS)
    return;

  const Line *line = get_line (self, text, font);
  double scale = size / LAYOUT_SIZE;
  if (max_width > 0 && line->width * scale > max_width)
    scale = max_width / line->width;
  if (scale * LAYOUT_SIZE * zoom < SMALLEST_PIXELS)
    return;

  /* The middle of the text stays where it would be; around that, it reads rightwards or upwards. */
  bool upwards = fabs (outer.yx) > fabs (outer.xx) && line->width > 1.3 * LAYOUT_SIZE;
  cairo_matrix_t matrix = { .x0 = x + line->width * scale * (1 - (double)align) / 2, .y0 = y };
  cairo_matrix_transform_point (&outer, &matrix.x0, &matrix.y0);
  matrix.xx = matrix.yy = upwards ? 0 : zoom * scale;
  matrix.xy = upwards ? zoom * scale : 0;
  matrix.yx = -matrix.xy;

  /* Capitals are about 0.7 of the size, and it is they that should look centred. */
  cairo_set_matrix (cr, &matrix);
  cairo_move_to (cr, -line->width / 2, 0.35 * LAYOUT_SIZE - line->baseline);
  pango_cairo_show_layout (cr, line->layout);
  cairo_new_path (cr);
  cairo_set_matrix (cr, &outer);
}
