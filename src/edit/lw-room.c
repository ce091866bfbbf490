#include "lw-room.h"

#include <math.h>
#include <stdlib.h>

#define MARGIN 19.0
#define WIRE_MARGIN 6.0
#define MAX_RINGS 60

static bool
is_free (const LwSheet *sheet, LwBox box)
{
  g_autoptr (GArray) parts = lw_box_index_find (sheet->part_index, lw_box_grow (box, MARGIN));
  g_autoptr (GArray) wires =
      parts->len == 0 ? lw_box_index_find (sheet->wire_index, lw_box_grow (box, WIRE_MARGIN)) : NULL;

  for (guint i = 0; wires && i < wires->len; i++) {
    guint n_points;
    const LwPoint *points = lw_sheet_get_route (sheet, g_array_index (wires, guint, i), &n_points);

    for (guint j = 0; j + 1 < n_points; j++) {
      LwBox stretch = LW_EMPTY_BOX;

      lw_box_add_point (&stretch, points[j]);
      lw_box_add_point (&stretch, points[j + 1]);
      if (lw_box_overlaps (stretch, lw_box_grow (box, WIRE_MARGIN)))
        return false;
    }
  }
  return wires != NULL;
}

static bool
fits (const LwSheet *sheet, LwPoint half, LwPoint spot, LwBox view)
{
  LwBox box = { spot.x - half.x, spot.y - half.y, spot.x + half.x, spot.y + half.y };

  return (lw_box_is_empty (view) || (lw_box_contains (view, (LwPoint){ box.left, box.top }) &&
                                     lw_box_contains (view, (LwPoint){ box.right, box.bottom }))) &&
         is_free (sheet, box);
}

/* Large things are tried at longer steps. */
static LwPoint
get_pitch (LwPoint half)
{
  return (LwPoint){ LW_PIN_PITCH * MAX (floor (half.x / 100), 1),
                    LW_PIN_PITCH * MAX (floor (half.y / 100), 1) };
}

/* In line with @spot first. */
static bool
search (const LwSheet *sheet, LwPoint half, LwPoint *spot, LwBox view)
{
  static const LwPoint ways[] = { { 0, 1 }, { 0, -1 }, { 1, 0 }, { -1, 0 } };
  const LwPoint start = *spot;
  const LwPoint pitch = get_pitch (half);

  for (guint i = 0; i < G_N_ELEMENTS (ways) * MAX_RINGS; i++) {
    guint ring = i / G_N_ELEMENTS (ways);
    LwPoint way = ways[i % G_N_ELEMENTS (ways)];

    *spot = (LwPoint){ start.x + way.x * ring * pitch.x, start.y + way.y * ring * pitch.y };
    if (fits (sheet, half, *spot, view))
      return true;
  }
  for (int ring = 1; ring < MAX_RINGS; ring++)
    for (int y = ring; y >= -ring; y--)
      for (int x = ring; x >= -ring; x -= abs (y) == ring ? 1 : 2 * ring) {
        *spot = (LwPoint){ start.x + x * pitch.x, start.y + y * pitch.y };
        if (fits (sheet, half, *spot, view))
          return true;
      }
  *spot = start;
  return false;
}

LwPoint
lw_sheet_find_room (const LwSheet *sheet, LwBox size, LwPoint point, LwBox view)
{
  LwPoint half = { (size.right - size.left) / 2, (size.bottom - size.top) / 2 };
  LwPoint spot = lw_box_is_empty (view) || lw_box_contains (view, point) ? point : lw_box_get_center (view);

  if (lw_box_is_empty (size) || search (sheet, half, &spot, view) ||
      (!lw_box_is_empty (view) && search (sheet, half, &spot, LW_EMPTY_BOX)))
    return spot;
  return (LwPoint){ spot.x, sheet->bounds.bottom + half.y + 2 * LW_PIN_PITCH };
}

LwPoint
lw_sheet_find_room_below (const LwSheet *sheet, LwBox box, LwBox view)
{
  LwPoint half = { (box.right - box.left) / 2, (box.bottom - box.top) / 2 };
  LwPoint middle = lw_box_get_center (box);

  for (guint step = 1; !lw_box_is_empty (box) && step < MAX_RINGS; step++) {
    LwPoint spot = { middle.x, middle.y + step * get_pitch (half).y };
    if (fits (sheet, half, spot, view))
      return spot;
  }
  return lw_sheet_find_room (sheet, box, middle, view);
}
