#include "lw-wire-map.h"

#include <math.h>
#include <string.h>

#define MARGIN 400

struct _LwWireMap {
  LwPixels wires;  /* Each is the position of a wire plus 1, or 0 */
  guint32 *colors; /* By that number; 0 is clear */
  guint n_colors;
};

LwWireMap *
lw_wire_map_new (const LwSheet *sheet, const LwPixels *frame, int thickness)
{
  LwWireMap *self = g_new0 (LwWireMap, 1);
  int width = frame->width + 2 * MARGIN, height = frame->height + 2 * MARGIN;

  self->wires = (LwPixels){ g_new0 (guint32, (gsize)width * height),
                            width,
                            height,
                            { frame->origin.x + MARGIN, frame->origin.y + MARGIN },
                            frame->zoom };
  self->n_colors = sheet->chip->wires->len + 1;
  self->colors = g_new0 (guint32, self->n_colors);
  for (guint i = 0; i < sheet->chip->wires->len; i++) {
    guint32 net = sheet->nets->wire_nets[i];
    bool is_bus = net < sheet->nets->n_nets && sheet->nets->widths[net] > 1;
    guint n_points;
    const LwPoint *points = lw_sheet_get_route (sheet, i, &n_points);

    lw_pixels_draw_route (&self->wires, points, n_points, (is_bus ? 2 : 1) * thickness / frame->zoom, i + 1,
                          false);
  }
  return self;
}

void
lw_wire_map_free (LwWireMap *self)
{
  g_free (self->wires.data);
  g_free (self->colors);
  g_free (self);
}

static LwPoint
find_corner (const LwWireMap *self, const LwPixels *frame)
{
  return (LwPoint){ round (self->wires.origin.x - frame->origin.x),
                    round (self->wires.origin.y - frame->origin.y) };
}

bool
lw_wire_map_covers (const LwWireMap *self, const LwPixels *frame)
{
  return lw_box_contains (
      (LwBox){ 0, 0, self->wires.width - frame->width, self->wires.height - frame->height },
      find_corner (self, frame));
}

void
lw_wire_map_set_color (LwWireMap *self, guint wire, guint32 color)
{
  self->colors[wire + 1] = color;
}

void
lw_wire_map_paint (LwWireMap *self, const LwPixels *frame)
{
  LwPoint corner = find_corner (self, frame);
  const guint32 *restrict colors = self->colors;
  int width = frame->width;

  for (int y = 0; y < frame->height; y++) {
    const guint32 *restrict from =
        self->wires.data + (gsize)(y + corner.y) * self->wires.width + (gsize)corner.x;
    guint32 *restrict to = frame->data + (gsize)y * width;

    /* With no branch, which wires at random would defeat. */
    for (int x = 0; x < width; x++)
      to[x] = colors[from[x]] | (to[x] & ((colors[from[x]] >> 31) - 1));
  }
  memset (self->colors, 0, self->n_colors * sizeof *self->colors);
}
