#include "lw-mending.h"

#define MARGIN (12 * LW_GRID)

LwLifting
lw_lifting_begin (const LwSheet *sheet, const bool *lifted, LwBox area)
{
  guint n_wires = sheet->chip->wires->len;
  g_autofree guint *counts = g_new0 (guint, sheet->nets->n_nets + 2);
  LwLifting self = { lifted, g_new0 (bool, n_wires + 1) };
  LwBox reach = area;

  if (lw_box_is_empty (area))
    return self;
  for (guint i = 0; i < n_wires; i++)
    if (lifted[i])
      counts[lw_sheet_get_owner (sheet, i, 0)]++;

  for (guint i = 0; i < n_wires; i++) {
    guint n_points;
    const LwPoint *points = lw_sheet_get_route (sheet, i, &n_points);

    self.mended[i] = lifted[i] && counts[lw_sheet_get_owner (sheet, i, 0)] > LW_MAX_SMALL_NET &&
                     n_points > 2 && lw_wire_is_free (lw_chip_get_wire (sheet->chip, i));
    /* The stretch to a pin that has moved is of no use. */
    for (guint j = 1; self.mended[i] && j < n_points; j++)
      if (!lw_route_is_square (points + j - 1, 2))
        lw_box_add_box (&reach, lw_box_span (points[j - 1], points[j]));
  }
  self.window = lw_box_grow (
      (LwBox){ lw_snap (reach.left), lw_snap (reach.top), lw_snap (reach.right), lw_snap (reach.bottom) },
      MARGIN);
  return self;
}

void
lw_lifting_clear (LwLifting *self)
{
  g_free (self->mended);
}

LwRouteEnd
lw_lifting_find_end (const LwLifting *self, const LwSheet *sheet, guint wire, guint end, guint *n_kept)
{
  guint n_points;
  const LwPoint *points = lw_sheet_get_route (sheet, wire, &n_points);
  LwBox window = self->window;

  for (guint i = 0; self->mended[wire] && i + 1 < n_points; i++) {
    LwPoint from = points[end ? n_points - 1 - i : i];
    LwPoint to = points[end ? n_points - 2 - i : i + 1];
    if (lw_box_contains (window, from))
      break;
    if (!lw_box_overlaps (window, lw_box_span (from, to)))
      continue;

    *n_kept = i + 1;
    return (
        LwRouteEnd){ { CLAMP (from.x, window.left, window.right), CLAMP (from.y, window.top, window.bottom) },
                     .barred = { from.x - to.x, from.y - to.y } };
  }
  *n_kept = 0;
  return lw_route_end_at_pin (sheet->project, sheet->chip, lw_chip_get_wire (sheet->chip, wire)->ends[end]);
}
