/* An instance of a user's chip: its body, its name, and the displays inside it that it shows. */
#include "lw-painter-private.h"

#include <math.h>
#include <string.h>

#define LARGE_NAME_SIZE 19.0
#define NAME_BAND_HEIGHT 22.0
/* Faces can show faces, so their number can double at every level. */
#define MAX_DISPLAYS 16384

typedef struct {
  LwPainter *painter;
  cairo_t *cr;
  const LwProject *project;
  guint budget;
} Showing;

static void show_face (Showing *self, const LwChip *chip, const LwSnapshot *snapshot);

static void
show_display (Showing *self, const LwChip *chip, const LwFaceDisplay *display, const LwSnapshot *snapshot)
{
  const LwPart *part = NULL;
  const LwPartValues *values = NULL;

  for (guint i = 0; i < display->path->len; i++) {
    part = chip ? lw_chip_find_part (chip, g_array_index (display->path, LwId, i)) : NULL;
    values = part ? lw_snapshot_find_part (snapshot, part->id) : NULL;
    chip = lw_project_get_definition (self->project, part);
    snapshot = values ? values->inside : NULL;
  }

  double zoom = lw_cairo_get_zoom (self->cr) * display->scale;
  if (!part || zoom < 1e-3 || zoom > 1e4)
    return;

  cairo_save (self->cr);
  cairo_translate (self->cr, display->position.x, display->position.y);
  cairo_scale (self->cr, display->scale, display->scale);
  if (chip) {
    show_face (self, chip, snapshot);
  } else if (part->type && part->type->descriptor.draw_display) {
    LwCanvas canvas = lw_painter_make_canvas (self->painter, self->cr, self->project, part, values);
    part->type->descriptor.draw_display (&canvas, part->shape->display_width, part->shape->display_height);
  }
  cairo_new_path (self->cr);
  cairo_restore (self->cr);
}

static void
show_face (Showing *self, const LwChip *chip, const LwSnapshot *snapshot)
{
  for (guint i = 0; i < chip->face.displays->len && self->budget > 0; i++) {
    self->budget--;
    show_display (self, chip, &g_array_index (chip->face.displays, LwFaceDisplay, i), snapshot);
  }
}

/* The space nearest to the middle of @name, or NULL. */
static char *
find_break (char *name)
{
  char *middle = name + strlen (name) / 2;
  char *best = NULL;

  for (char *space = strchr (name, ' '); space; space = strchr (space + 1, ' '))
    if (!best || labs (space - middle) < labs (best - middle))
      best = space;
  return best;
}

static void
draw_name (LwPainter *self, LwCanvas *canvas, const LwChip *chip)
{
  const LwShape *shape = canvas->shape;
  bool on_top = chip->face.name_position == LW_NAME_TOP;
  double left = on_top ? 0 : lw_shape_get_name_margin (shape, LW_SIDE_LEFT);
  double right = on_top ? 0 : lw_shape_get_name_margin (shape, LW_SIDE_RIGHT);
  double room = MAX (shape->width - left - right - 10, 10);
  double x = (left - right) / 2;
  double y = on_top ? shape->top + MIN (NAME_BAND_HEIGHT, shape->height) / 2 : 0;
  double size =
      chip->face.show_pin_names ? LW_TITLE_SIZE : MIN (on_top ? 14 : LARGE_NAME_SIZE, shape->height * 0.6);
  g_autofree char *name = g_strstrip (g_strdup (chip->name));
  char *space =
      !on_top && lw_text_measure (self->text, name, LW_FONT_BOLD, size) > room ? find_break (name) : NULL;

  if (!space) {
    lw_text_draw (self->text, canvas->cr, name, LW_FONT_BOLD, x, y, size, LW_ALIGN_CENTER, room);
    return;
  }

  *space = '\0';
  double widest = MAX (lw_text_measure (self->text, name, LW_FONT_BOLD, 1),
                       lw_text_measure (self->text, space + 1, LW_FONT_BOLD, 1));
  size = MIN (MIN (size, shape->height * 0.38), room / MAX (widest, 0.1));
  lw_text_draw (self->text, canvas->cr, name, LW_FONT_BOLD, x, y - size * 0.58, size, LW_ALIGN_CENTER, 0);
  lw_text_draw (self->text, canvas->cr, space + 1, LW_FONT_BOLD, x, y + size * 0.58, size, LW_ALIGN_CENTER,
                0);
}

void
lw_painter_draw_face (LwPainter *self, LwCanvas *canvas, const LwProject *project, const LwChip *chip,
                      const LwSnapshot *inside)
{
  const LwShape *shape = canvas->shape;
  cairo_t *cr = canvas->cr;
  guint32 ink = lw_color_get_contrast (chip->face.color);

  lw_cairo_add_rounded_rectangle (cr, shape->left, shape->top, shape->width, shape->height, LW_CORNER_RADIUS);
  lw_cairo_set_color (cr, chip->face.color, 1);
  cairo_fill_preserve (cr);
  lw_cairo_set_color (cr, lw_color_mix (chip->face.color, canvas->inks[LW_INK_OUTLINE], 0.55), 1);
  cairo_set_line_width (cr, LW_OUTLINE_WIDTH);
  cairo_stroke (cr);

  if (chip->face.name_position == LW_NAME_TOP) {
    lw_cairo_add_rounded_rectangle (cr, shape->left, shape->top, shape->width,
                                    MIN (NAME_BAND_HEIGHT, shape->height), LW_CORNER_RADIUS);
    lw_cairo_set_color (cr, ink, 0.12);
    cairo_fill (cr);
  }
  lw_cairo_set_color (cr, ink, 0.85);
  lw_canvas_draw_pin_names (canvas);
  lw_cairo_set_color (cr, ink, 1);
  if (chip->face.name_position != LW_NAME_HIDDEN)
    draw_name (self, canvas, chip);

  if (chip->face.displays->len > 0) {
    cairo_save (cr);
    cairo_rectangle (cr, shape->left, shape->top, shape->width, shape->height);
    cairo_clip (cr);
    show_face (&(Showing){ self, cr, project, MAX_DISPLAYS }, chip, inside);
    cairo_restore (cr);
  }
}
