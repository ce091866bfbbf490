#include "lw-tree.h"

#define ALL_SIDES 15
#define LEVEL_SIDES (1 << LW_SIDE_LEFT | 1 << LW_SIDE_RIGHT)
/* How much further it is worth going to save a corner. */
#define CORNER_CELLS 7

LwTree
lw_tree_begin (LwTracks *tracks, guint32 owner, guint32 ally, GArray *troubles)
{
  guint32 stamp = lw_tracks_new_stamp (tracks);

  return (LwTree){ { tracks, { owner, ally }, stamp, troubles },
                   { g_array_new (FALSE, FALSE, sizeof (LwCell)), stamp },
                   g_hash_table_new (NULL, NULL) };
}

void
lw_tree_clear (LwTree *self)
{
  g_array_unref (self->joined.cells);
  g_hash_table_unref (self->offsets);
}

static LwSpot *
get_node (LwTree *self, LwCell cell)
{
  LwSpot *spot = lw_tracks_peek (self->search.tracks, cell);

  if (spot->tree != self->search.tree) {
    spot->tree = self->search.tree;
    spot->links = spot->closed = 0;
  }
  return spot;
}

static void
link_cells (LwTree *self, LwCell from, LwCell to)
{
  LwSide side = lw_cell_face (from, to);

  for (guint left = lw_cell_distance (from, to); left > 0; left--) {
    get_node (self, from)->links |= 1 << side;
    from = lw_cell_step (from, side);
    get_node (self, from)->links |= 1 << (side ^ 2);
  }
}

/* The track along @axis through @point is to pass exactly through it, unless it is spoken for. */
static void
fix_track (LwTree *self, LwPoint point, guint axis)
{
  double coordinate = axis ? point.x : point.y;
  int track = lw_track_at (coordinate);
  gpointer key = GINT_TO_POINTER (2 * track + (int)axis);

  if (!g_hash_table_contains (self->offsets, key))
    g_hash_table_insert (self->offsets, key, GINT_TO_POINTER ((int)((coordinate - track * LW_GRID) * 8)));
}

static double
locate_track (const LwTree *self, int track, int axis)
{
  return track * LW_GRID +
         GPOINTER_TO_INT (g_hash_table_lookup (self->offsets, GINT_TO_POINTER (2 * track + axis))) / 8.0;
}

void
lw_tree_add_route (LwTree *self, const LwPoint *points, guint n_points)
{
  for (guint i = 0; i + 1 < n_points; i++) {
    LwCell from = lw_cell_at (points[i]);
    LwCell to = lw_cell_at (points[i + 1]);
    guint length = lw_cell_distance (from, to);

    if (length == 0 || (from.x != to.x && from.y != to.y) || length > LW_MAX_ROUTED_CELLS ||
        !lw_tracks_spend (self->search.tracks, length / 4))
      continue;
    link_cells (self, from, to);
    fix_track (self, points[i], from.x == to.x);
  }
  get_node (self, lw_cell_at (points[0]))->closed = ALL_SIDES;
  get_node (self, lw_cell_at (points[n_points - 1]))->closed = ALL_SIDES;
}

static bool
find_side (LwPoint direction, LwSide *side)
{
  *side = lw_cell_face ((LwCell){ 0 }, (LwCell){ (direction.x > 0) - (direction.x < 0),
                                                 (direction.y > 0) - (direction.y < 0) });
  return direction.x != 0 || direction.y != 0;
}

/* A pin's wire goes straight out, until it is clear of parts. */
void
lw_tree_add_end (LwTree *self, LwRouteEnd end)
{
  LwCell cell = lw_cell_at (end.point);
  LwSide side;

  if (!lw_tracks_spend (self->search.tracks, 1))
    return;
  if (!find_side (end.outward, &side)) {
    get_node (self, cell)->closed = find_side (end.barred, &side) ? 1 << side : 0;
    fix_track (self, end.point, 0);
    fix_track (self, end.point, 1);
    return;
  }

  fix_track (self, end.point, side % 2);
  for (guint i = 0; i == 0 || (i < LW_MAX_LEAD_CELLS && lw_tracks_get (self->search.tracks, cell)->solid);
       i++) {
    get_node (self, cell)->closed = ALL_SIDES;
    link_cells (self, cell, lw_cell_step (cell, side));
    cell = lw_cell_step (cell, side);
  }
}

/* Adds to @piece all that is linked to @start and is not of it yet. */
static void
flood (LwTree *self, LwCell start, LwPiece *piece, guint limit)
{
  GArray *cells = piece->cells;
  guint first = cells->len;

  get_node (self, start)->piece = piece->stamp;
  g_array_append_val (cells, start);
  for (guint i = first; i < cells->len && cells->len < limit; i++) {
    LwCell cell = g_array_index (cells, LwCell, i);
    const LwSpot *spot = get_node (self, cell);

    for (LwSide side = LW_SIDE_LEFT; side <= LW_SIDE_BOTTOM; side++) {
      LwCell next = lw_cell_step (cell, side);
      LwSpot *other = spot->links & 1 << side ? get_node (self, next) : NULL;

      if (other && other->piece != piece->stamp) {
        other->piece = piece->stamp;
        other->parent = side ^ 2;
        other->depth = spot->depth + 1;
        g_array_append_val (cells, next);
      }
    }
  }
}

static void
aim_at (LwTree *self, LwPiece *piece, LwCell target)
{
  const LwCell *cells = (LwCell *)piece->cells->data;
  bool level = get_node (self, target)->links & LEVEL_SIDES;
  guint best = G_MAXUINT;

  piece->aim = cells[0];
  for (guint i = piece->cells->len; i-- > 0;) {
    bool ahead = level ? cells[i].y == target.y : cells[i].x == target.x;
    guint distance = lw_cell_distance (cells[i], target) + (ahead ? 0 : CORNER_CELLS);

    if (distance < best && get_node (self, cells[i])->closed != ALL_SIDES) {
      piece->aim = cells[i];
      best = distance;
    }
  }
}

static bool
join (LwTree *self, LwCell cell)
{
  LwPiece *joined = &self->joined;

  if (!lw_tracks_spend (self->search.tracks, 1 + joined->cells->len / 32))
    return false;
  if (joined->cells->len == 0)
    flood (self, cell, joined, G_MAXUINT);
  if (get_node (self, cell)->piece == joined->stamp)
    return true;

  g_autoptr (GArray) cells = g_array_new (FALSE, FALSE, sizeof (LwCell));
  LwPiece loose = { cells, lw_tracks_new_stamp (self->search.tracks) };
  flood (self, cell, &loose, LW_MAX_STARTS);
  aim_at (self, joined, cell);
  aim_at (self, &loose, joined->aim);

  g_autoptr (GArray) way = lw_cell_distance (cell, joined->aim) <= LW_MAX_ROUTED_CELLS
                               ? lw_search_find_way (&self->search, &loose, joined)
                               : NULL;
  if (!way)
    return false;

  const LwCell *corners = (LwCell *)way->data;
  for (guint i = 1; i < way->len; i++)
    link_cells (self, corners[i - 1], corners[i]);
  flood (self, corners[get_node (self, corners[0])->piece == joined->stamp ? 0 : way->len - 1], joined,
         G_MAXUINT);
  return get_node (self, cell)->piece == joined->stamp;
}

static void
add_corner (const LwTree *self, GArray *route, guint index, LwCell cell)
{
  LwPoint point = { locate_track (self, cell.x, 1), locate_track (self, cell.y, 0) };

  g_array_insert_val (route, index, point);
}

/* Climbs towards the root from both ends until they meet. Gives the corners. */
static void
trace (LwTree *self, LwCell from, LwCell to, GArray *route)
{
  LwCell cells[] = { from, to };
  const LwSpot *spots[] = { get_node (self, from), get_node (self, to) };
  int sides[] = { -1, -1 };
  guint middle = 0;

  lw_tracks_spend (self->search.tracks, lw_cell_distance (from, to) / 4);
  while (spots[0] != spots[1]) {
    guint end = spots[1]->depth > spots[0]->depth;

    if (sides[end] >= 0 && sides[end] != spots[end]->parent)
      add_corner (self, route, end ? middle : middle++, cells[end]);
    sides[end] = spots[end]->parent;
    cells[end] = lw_cell_step (cells[end], sides[end]);
    spots[end] = get_node (self, cells[end]);
  }
  if (sides[0] >= 0 && sides[1] >= 0 && sides[0] % 2 != sides[1] % 2)
    add_corner (self, route, middle, cells[0]);
}

/* Where two ends are off the same track by different amounts, the corner next to one makes way. */
static void
line_up (LwPoint end, LwPoint *corner)
{
  if (lw_track_at (end.y) == lw_track_at (corner->y))
    corner->y = end.y;
  else
    corner->x = end.x;
}

static LwPoint
get_stub (LwRouteEnd end)
{
  return (LwPoint){ end.point.x + end.outward.x * LW_GRID, end.point.y + end.outward.y * LW_GRID };
}

/* Adds the corners of a step from @a to @b. */
static void
add_step (GArray *route, LwPoint a, LwPoint b, bool level)
{
  LwPoint middle = { lw_round_coordinate ((a.x + b.x) / 2), lw_round_coordinate ((a.y + b.y) / 2) };
  LwPoint corners[] = { a, level ? (LwPoint){ middle.x, a.y } : (LwPoint){ a.x, middle.y },
                        level ? (LwPoint){ middle.x, b.y } : (LwPoint){ b.x, middle.y }, b };

  g_array_append_vals (route, corners, G_N_ELEMENTS (corners));
}

void
lw_tree_route (LwTree *self, LwRouteEnd from, LwRouteEnd to, GArray *route)
{
  LwPoint gap = { to.point.x - from.point.x, to.point.y - from.point.y };
  bool touch = lw_cell_distance (lw_cell_at (from.point), lw_cell_at (to.point)) == 0;
  bool found = touch || (join (self, lw_cell_at (from.point)) && join (self, lw_cell_at (to.point)));

  g_array_set_size (route, 0);
  if (found && !touch)
    trace (self, lw_cell_at (from.point), lw_cell_at (to.point), route);

  if (!found) {
    add_step (route, get_stub (from), get_stub (to),
              from.outward.x * gap.x > 0 || from.outward.y * gap.y < 0);
  } else if (route->len == 0) {
    add_step (route, from.point, to.point, fabs (gap.x) > fabs (gap.y));
  } else {
    line_up (from.point, &g_array_index (route, LwPoint, 0));
    line_up (to.point, &g_array_index (route, LwPoint, route->len - 1));
  }
  g_array_prepend_val (route, from.point);
  lw_route_simplify (g_array_append_val (route, to.point));
}
