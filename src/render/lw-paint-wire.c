/* Wires show their value twice over, by colour and by line: low is thin, high is thick, unknown is dashed
 * and error is beaded. */
#include "lw-painter-private.h"

#include "lw-raster.h"

#include <math.h>

#define VALUE_SIZE 10.0
#define MIN_VALUE_PIXELS 9.0
#define MIN_VALUE_ZOOM 0.28

typedef struct {
  guint wire;
  double room;
  LwPoint middle;
} TagPlace;

const LwValue *
lw_sheet_find_wire_value (const LwSheet *sheet, const LwSnapshot *snapshot, guint wire)
{
  const LwEnd *ends = lw_chip_get_wire (sheet->chip, wire)->ends;
  const LwValue *value = lw_snapshot_find_value (snapshot, ends[0]);

  if (sheet->nets->wire_nets[wire] >= LW_WIRE_MISMATCHED)
    return NULL;
  return value ? value : lw_snapshot_find_value (snapshot, ends[1]);
}

static void
stroke_dashed (cairo_t *cr, double on, double off)
{
  cairo_set_dash (cr, (double[]){ on, off }, 2, 0);
  cairo_stroke (cr);
  cairo_set_dash (cr, NULL, 0, 0);
}

/* A dot where wires meet, and a square where a line just ends. */
static void
draw_junctions (cairo_t *cr, const LwSheet *sheet, guint wire_position, double thickness, guint32 ink)
{
  const LwWire *wire = lw_chip_get_wire (sheet->chip, wire_position);
  const bool *forks = lw_sheet_get_forks (sheet, wire_position);
  double radius = thickness / 2 + 2.2;
  guint n_points;
  const LwPoint *points = lw_sheet_get_route (sheet, wire_position, &n_points);

  for (guint i = 0; i < n_points; i++)
    if (forks[i]) {
      lw_cairo_set_color (cr, ink, 1);
      cairo_arc (cr, points[i].x, points[i].y, radius, 0, 2 * G_PI);
      cairo_fill (cr);
    }

  for (guint end = 0; end < 2; end++) {
    int position = wire->ends[end].pin == lw_part_sole_pin ()
                       ? lw_chip_find_part_position (sheet->chip, wire->ends[end].part)
                       : -1;
    const LwPart *part = position >= 0 ? lw_chip_get_part (sheet->chip, position) : NULL;

    if (!part || part->kind != LW_PART_JUNCTION || sheet->degrees[position] == 2)
      continue;
    lw_cairo_set_color (cr, ink, 1);
    if (sheet->degrees[position] == 1)
      cairo_rectangle (cr, part->position.x - radius, part->position.y - radius, 2 * radius, 2 * radius);
    else
      cairo_arc (cr, part->position.x, part->position.y, radius, 0, 2 * G_PI);
    cairo_fill (cr);
  }
}

static void
draw_wire (LwPainter *self, cairo_t *cr, const LwSheet *sheet, const LwSnapshot *snapshot, guint position,
           double pixel)
{
  const LwWire *wire = lw_chip_get_wire (sheet->chip, position);
  guint32 net = sheet->nets->wire_nets[position];
  guint n_points;
  const LwPoint *points = lw_sheet_get_route (sheet, position, &n_points);

  if (net >= LW_WIRE_MISMATCHED) {
    lw_cairo_add_route (cr, points, n_points);
    lw_cairo_set_color (cr, self->theme->warning, 1);
    cairo_set_line_width (cr, MAX (2.5, pixel));
    stroke_dashed (cr, 0.01, MAX (5, 3 * pixel));
    return;
  }

  const LwValue *value = lw_sheet_find_wire_value (sheet, snapshot, position);
  guint width = MAX (sheet->nets->widths[net], 1);
  LwWireColor color = self->plain_wires ? LW_WIRE_PLAIN : wire->color;
  LwLevel level = value ? lw_summarize_value (*value, width) : LW_LOW;
  double thickness = MAX (level == LW_HIGH ? 3 : 1.6, (level == LW_HIGH ? 1.7 : 1) * pixel) +
                     (width > 1 ? MAX (2.4, pixel) : 0);

  guint32 ink = value                    ? lw_theme_get_wire_color (self->theme, color, level)
                : color == LW_WIRE_PLAIN ? self->theme->inks[LW_INK_OUTLINE]
                                         : self->theme->high_wires[color];

  if (self->raster && level <= LW_HIGH &&
      lw_raster_draw_route (self->raster, points, n_points, thickness, ink)) {
    draw_junctions (cr, sheet, position, thickness, ink);
    return;
  }

  lw_cairo_add_route (cr, points, n_points);
  lw_cairo_set_color (cr, ink, 1);
  cairo_set_line_width (cr, thickness);

  if (level == LW_UNKNOWN) {
    stroke_dashed (cr, 3 + thickness, 2 + 2 * thickness);
  } else if (level == LW_ERROR) {
    cairo_stroke_preserve (cr);
    cairo_set_line_width (cr, thickness + MAX (3.5, 2 * pixel));
    stroke_dashed (cr, 0.01, MAX (8, 5 * pixel) + thickness);
  } else {
    cairo_stroke (cr);
  }
  draw_junctions (cr, sheet, position, thickness, ink);
}

void
lw_painter_draw_wires (LwPainter *self, cairo_t *cr, const LwSheet *sheet, const LwSnapshot *snapshot,
                       LwBox visible)
{
  double pixel = 1 / lw_cairo_get_zoom (cr);

  for (guint i = 0; i < sheet->chip->wires->len; i++)
    if (lw_box_overlaps (sheet->wire_boxes[i], visible))
      draw_wire (self, cr, sheet, snapshot, i, pixel);
}

/* Keeps the longest visible stretch, preferring level ones, where text covers least. */
static void
consider_wire (const LwSheet *sheet, guint wire, LwBox visible, TagPlace *best)
{
  guint n_points;
  const LwPoint *points = lw_sheet_get_route (sheet, wire, &n_points);

  for (guint i = 1; i < n_points; i++) {
    LwPoint middle = { (points[i - 1].x + points[i].x) / 2, (points[i - 1].y + points[i].y) / 2 };
    double room = fabs (points[i].x - points[i - 1].x) + 0.3 * fabs (points[i].y - points[i - 1].y);

    if (room > best->room && lw_box_contains (visible, middle))
      *best = (TagPlace){ wire, room, middle };
  }
}

static bool
overlaps_any (const GArray *boxes, LwBox box)
{
  /* Only recent tags, which are the likely neighbours, so that this stays linear. */
  for (guint i = boxes->len > 64 ? boxes->len - 64 : 0; i < boxes->len; i++)
    if (lw_box_overlaps (g_array_index (boxes, LwBox, i), box))
      return true;
  return false;
}

void
lw_painter_draw_bus_values (LwPainter *self, cairo_t *cr, const LwSheet *sheet, const LwSnapshot *snapshot,
                            LwBox visible)
{
  const LwNets *nets = sheet->nets;
  double zoom = lw_cairo_get_zoom (cr);
  double size = MAX (VALUE_SIZE, MIN_VALUE_PIXELS / zoom);

  if (!snapshot || zoom < MIN_VALUE_ZOOM)
    return;

  g_autofree TagPlace *places = g_new0 (TagPlace, nets->n_nets + 1);
  g_autoptr (GArray) drawn = g_array_new (FALSE, FALSE, sizeof (LwBox));
  for (guint i = 0; i < sheet->chip->wires->len; i++)
    if (nets->wire_nets[i] < nets->n_nets && nets->widths[nets->wire_nets[i]] > 1)
      consider_wire (sheet, i, visible, &places[nets->wire_nets[i]]);

  for (guint32 net = 0; net < nets->n_nets; net++) {
    const LwValue *value =
        places[net].room > 0 ? lw_sheet_find_wire_value (sheet, snapshot, places[net].wire) : NULL;
    if (!value)
      continue;

    g_autofree char *text = lw_value_format (*value, nets->widths[net], self->radix);
    double width = lw_text_measure (self->text, text, LW_FONT_MONO, size) + size;
    LwPoint middle = places[net].middle;
    LwBox box = { middle.x - width / 2, middle.y - size * 0.7, middle.x + width / 2, middle.y + size * 0.7 };

    if (width > places[net].room || overlaps_any (drawn, box))
      continue;
    g_array_append_val (drawn, box);
    lw_painter_draw_tag (self, cr, text, LW_FONT_MONO, middle, size, LW_ALIGN_CENTER,
                         lw_color_mix (self->theme->background, self->theme->inks[LW_INK_OUTLINE], 0.14),
                         self->theme->inks[LW_INK_TEXT]);
  }
}
