#include "lw-picture.h"

#include "lw-failure.h"
#include "lw-painter.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

#define MARGIN 20.0
#define HEADING_SIZE 12.0
#define PNG_SCALE 2.0
#define MAX_PNG_SIDE 6000.0
/* The largest page that PDF viewers must accept. */
#define MAX_PDF_SIDE 14400.0

int
lw_picture_find_format (const char *name)
{
  static const char *const extensions[] = {
    [LW_PICTURE_SVG] = ".svg", [LW_PICTURE_PNG] = ".png", [LW_PICTURE_PDF] = ".pdf"
  };
  const char *dot = strrchr (name, '.');

  for (guint i = 0; dot && i < G_N_ELEMENTS (extensions); i++)
    if (g_ascii_strcasecmp (dot, extensions[i]) == 0)
      return (int)i;
  return -1;
}

static cairo_status_t
append_bytes (void *contents, const unsigned char *data, unsigned int length)
{
  g_byte_array_append (contents, data, length);
  return CAIRO_STATUS_SUCCESS;
}

static cairo_surface_t *
create_surface (LwPictureFormat format, double width, double height, GByteArray *contents)
{
  if (format == LW_PICTURE_PNG)
    return cairo_image_surface_create (CAIRO_FORMAT_RGB24, (int)ceil (width), (int)ceil (height));
  if (format == LW_PICTURE_PDF)
    return cairo_pdf_surface_create_for_stream (append_bytes, contents, width, height);
  return cairo_svg_surface_create_for_stream (append_bytes, contents, width, height);
}

GBytes *
lw_picture_make (const char *name, LwPictureFormat format, LwBox box, LwPictureFunc draw, gpointer data,
                 GError **error)
{
  g_autoptr (GByteArray) contents = g_byte_array_new ();
  double longest = MAX (box.right - box.left, box.bottom - box.top);
  double scale =
      format == LW_PICTURE_PNG ? MIN (PNG_SCALE, MAX_PNG_SIDE / longest) : MIN (1, MAX_PDF_SIDE / longest);
  cairo_surface_t *surface =
      create_surface (format, (box.right - box.left) * scale, (box.bottom - box.top) * scale, contents);
  cairo_t *cr = cairo_create (surface);

  cairo_scale (cr, scale, scale);
  cairo_translate (cr, -box.left, -box.top);
  draw (cr, data);

  cairo_status_t status = cairo_status (cr);
  cairo_destroy (cr);
  if (format == LW_PICTURE_PNG && status == CAIRO_STATUS_SUCCESS)
    status = cairo_surface_write_to_png_stream (surface, append_bytes, contents);
  cairo_surface_finish (surface);
  cairo_surface_destroy (surface);

  if (status != CAIRO_STATUS_SUCCESS)
    return lw_fail_null (error, LW_FAILURE_INVALID, _ ("“%s” cannot be drawn: %s"), name,
                         cairo_status_to_string (status));
  return g_byte_array_free_to_bytes (g_steal_pointer (&contents));
}

static LwBox
frame_sheet (const LwSheet *sheet)
{
  return lw_box_grow (lw_box_is_empty (sheet->bounds) ? (LwBox){ 0 } : sheet->bounds, MARGIN);
}

typedef struct {
  const LwSheet *sheet;
  bool dark;
} Subject;

static void
draw_subject (cairo_t *cr, gpointer data)
{
  const Subject *subject = data;
  g_autoptr (LwPainter) painter = lw_painter_new (lw_theme_get (subject->dark));

  lw_cairo_set_color (cr, subject->dark ? painter->theme->background : 0xffffff, 1);
  cairo_paint (cr);
  lw_painter_draw_sheet (painter, cr, subject->sheet, NULL);
}

GBytes *
lw_picture_draw (const LwProject *project, const LwChip *chip, LwPictureFormat format, bool dark,
                 GError **error)
{
  g_autoptr (LwSheet) sheet = lw_sheet_new (project, chip);

  return lw_picture_make (chip->name, format, frame_sheet (sheet), draw_subject, &(Subject){ sheet, dark },
                          error);
}

void
lw_picture_draw_page (cairo_t *cr, const LwSheet *sheet, LwSymbols symbols, double width, double height)
{
  g_autoptr (LwPainter) painter = lw_painter_new (lw_theme_get (false));
  LwBox box = frame_sheet (sheet);
  double top = 2 * HEADING_SIZE;
  double scale = fmin (1, fmin (width / (box.right - box.left), (height - top) / (box.bottom - box.top)));

  painter->symbols = symbols;
  cairo_save (cr);
  lw_cairo_set_color (cr, painter->theme->inks[LW_INK_TEXT], 1);
  lw_text_draw (painter->text, cr, sheet->chip->name, LW_FONT_BOLD, 0, HEADING_SIZE, HEADING_SIZE,
                LW_ALIGN_START, width);
  cairo_translate (cr, width / 2, (height + top) / 2);
  cairo_scale (cr, scale, scale);
  cairo_translate (cr, -lw_box_get_center (box).x, -lw_box_get_center (box).y);
  lw_painter_draw_sheet (painter, cr, sheet, NULL);
  cairo_restore (cr);
}
