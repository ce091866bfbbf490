#include "lw-tracks.h"

#define TILE_BITS 4
#define TILE_SIZE (1 << TILE_BITS)
#define TILE_STEPS 100
#define MAX_TILES 16000
#define N_RECENT 16
#define APPROACH_CELLS 2
/* Building the sheet's indexes takes as long as looking through everything about this many times. */
#define MAX_SCANS 150

typedef struct {
  LwCell origin;
  bool filled;
  LwSpot spots[TILE_SIZE][TILE_SIZE];
} Tile;

/* Inclusive */
typedef struct {
  LwCell first, last;
} Range;

struct _LwTracks {
  const LwSheet *sheet;
  const LwLifting *lifting;
  gint64 *budget;
  GHashTable *tiles;
  Tile *recent[N_RECENT][N_RECENT];
  guint n_filled;
  guint32 stamp;
};

static guint
hash_cell (gconstpointer cell)
{
  return (guint)((const LwCell *)cell)->x * 2654435761U + (guint)((const LwCell *)cell)->y * 40503U;
}

static gboolean
cells_equal (gconstpointer a, gconstpointer b)
{
  return lw_cell_distance (*(const LwCell *)a, *(const LwCell *)b) == 0;
}

LwTracks *
lw_tracks_new (const LwSheet *sheet, const LwLifting *lifting, gint64 *budget)
{
  LwTracks tracks = { sheet, lifting, budget, g_hash_table_new_full (hash_cell, cells_equal, g_free, NULL) };

  return g_memdup2 (&tracks, sizeof tracks);
}

void
lw_tracks_free (LwTracks *self)
{
  g_hash_table_unref (self->tiles);
  g_free (self);
}

bool
lw_tracks_spend (LwTracks *self, gint64 steps)
{
  *self->budget -= steps;
  return *self->budget > 0 && g_hash_table_size (self->tiles) < MAX_TILES;
}

guint32
lw_tracks_new_stamp (LwTracks *self)
{
  return ++self->stamp;
}

static Tile *
get_tile (LwTracks *self, LwCell cell)
{
  LwCell origin = { cell.x & -TILE_SIZE, cell.y & -TILE_SIZE };
  Tile **recent =
      &self->recent[((guint)cell.y >> TILE_BITS) % N_RECENT][((guint)cell.x >> TILE_BITS) % N_RECENT];

  if (*recent && (*recent)->origin.x == origin.x && (*recent)->origin.y == origin.y)
    return *recent;
  *recent = g_hash_table_lookup (self->tiles, &origin);
  if (!*recent) {
    *recent = g_new0 (Tile, 1);
    (*recent)->origin = origin;
    g_hash_table_add (self->tiles, *recent);
    *self->budget -= TILE_STEPS;
  }
  return *recent;
}

static LwSpot *
get_spot (Tile *tile, int x, int y)
{
  return &tile->spots[y - tile->origin.y][x - tile->origin.x];
}

static Range
cover (LwBox box)
{
  return (Range){ lw_cell_at ((LwPoint){ box.left, box.top }),
                  lw_cell_at ((LwPoint){ box.right, box.bottom }) };
}

static Range
intersect (Range a, Range b)
{
  return (Range){ { MAX (a.first.x, b.first.x), MAX (a.first.y, b.first.y) },
                  { MIN (a.last.x, b.last.x), MIN (a.last.y, b.last.y) } };
}

static Range
clip (const Tile *tile, LwBox box)
{
  return intersect (
      cover (box),
      (Range){ tile->origin, { tile->origin.x + TILE_SIZE - 1, tile->origin.y + TILE_SIZE - 1 } });
}

#define FOR_EACH_CELL(cell, range)                                                                           \
  for (LwCell cell = (range).first; (cell).y <= (range).last.y && (range).first.x <= (range).last.x;         \
       (cell) = (cell).x < (range).last.x ? (LwCell){ (cell).x + 1, (cell).y }                               \
                                          : (LwCell){ (range).first.x, (cell).y + 1 })

static void
occupy (guint32 *place, guint32 owner)
{
  *place = *place == LW_NOBODY || *place == owner ? owner : LW_SEVERAL;
}

static guint
get_axis (const LwPoint *stretch)
{
  return fabs (stretch[0].y - stretch[1].y) > fabs (stretch[0].x - stretch[1].x);
}

static void
add_pin (Tile *tile, const LwPart *part, LwBox body, const LwPin *pin, guint32 owner)
{
  LwSide side = lw_part_get_pin_side (part, pin);
  LwPoint point = lw_part_get_pin_point (part, pin);
  Range range = clip (tile, lw_box_span (point, lw_point_step (point, side, APPROACH_CELLS * LW_GRID)));
  /* An importer may have put it some way from the body. */
  Range stalk = clip (tile, lw_box_span (point, (LwPoint){ CLAMP (point.x, body.left, body.right),
                                                           CLAMP (point.y, body.top, body.bottom) }));

  FOR_EACH_CELL (cell, stalk)
  get_spot (tile, cell.x, cell.y)->solid = true;

  FOR_EACH_CELL (cell, range)
  {
    LwSpot *spot = get_spot (tile, cell.x, cell.y);

    if (spot->claim == LW_NOBODY || lw_cell_distance (cell, lw_cell_at (point)) < APPROACH_CELLS) {
      spot->claim = owner;
      spot->claim_axis = side % 2;
    }
  }
}

static void
add_part (const LwSheet *sheet, Tile *tile, guint position)
{
  const LwPart *part = lw_chip_get_part (sheet->chip, position);
  const LwShape *shape = sheet->nets->shapes[position];
  const guint32 *nets = sheet->nets->pin_nets + sheet->nets->first_pins[position];
  bool is_junction = part->kind == LW_PART_JUNCTION;
  Range extent = clip (tile, lw_box_grow (sheet->extents[position], -3));
  Range around = clip (tile, lw_box_grow (sheet->bodies[position], LW_GRID));
  Range body =
      clip (tile, is_junction ? lw_box_span (part->position, part->position) : sheet->bodies[position]);

  if (is_junction) {
    FOR_EACH_CELL (cell, body)
    for (guint axis = 0; axis < 2; axis++)
      occupy (&get_spot (tile, cell.x, cell.y)->owners[axis], nets[0] + 1);
    /* Its label is just above it. */
    extent = clip (tile, (LwBox){ sheet->extents[position].left, part->position.y - LW_GRID,
                                  sheet->extents[position].right, part->position.y - LW_GRID });
  }
  if (!is_junction || *part->label)
    FOR_EACH_CELL (cell, extent)
  get_spot (tile, cell.x, cell.y)->labelled = true;
  if (is_junction || part->kind == LW_PART_NOTE)
    return;

  FOR_EACH_CELL (cell, around)
  get_spot (tile, cell.x, cell.y)->beside_part = true;
  FOR_EACH_CELL (cell, body)
  get_spot (tile, cell.x, cell.y)->solid = true;
  for (guint i = 0; i < shape->n_pins; i++)
    add_pin (tile, part, sheet->bodies[position], &shape->pins[i], nets[i] + 1);
}

static void
add_wire (LwTracks *self, Tile *tile, guint position, LwBox area)
{
  guint n_points;
  const LwPoint *points = lw_sheet_get_route (self->sheet, position, &n_points);
  bool mended = self->lifting && self->lifting->mended[position];

  if (self->lifting && self->lifting->lifted[position] && !mended) {
    points += lw_chip_get_wire (self->sheet->chip, position)->first_held + 1;
    n_points = lw_chip_get_wire (self->sheet->chip, position)->n_held;
  }
  for (guint i = 0; i + 1 < n_points; i++) {
    LwBox stretch = lw_box_span (points[i], points[i + 1]);
    if (!lw_box_overlaps (stretch, area) || !lw_route_is_square (points + i, 2))
      continue;

    Range range = clip (tile, stretch);
    guint32 owner = lw_sheet_get_owner (self->sheet, position, 0);
    guint axis = get_axis (points + i);
    FOR_EACH_CELL (cell, range)
    {
      if (!mended ||
          !lw_box_contains (self->lifting->window, (LwPoint){ cell.x * LW_GRID, cell.y * LW_GRID }))
        occupy (&get_spot (tile, cell.x, cell.y)->owners[axis], owner);
    }
  }
}

static GArray *
find_boxes (LwTracks *self, LwBoxIndex *index, const LwBox *boxes, guint n_boxes, LwBox area)
{
  GArray *found = self->n_filled > MAX_SCANS ? lw_box_index_find (index, area)
                                             : g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; self->n_filled <= MAX_SCANS && i < n_boxes; i++)
    if (lw_box_overlaps (boxes[i], area))
      g_array_append_val (found, i);
  *self->budget -= found->len;
  return found;
}

static void
fill (LwTracks *self, Tile *tile)
{
  const LwSheet *sheet = self->sheet;
  LwPoint corner = { tile->origin.x * LW_GRID, tile->origin.y * LW_GRID };
  LwBox area = lw_box_grow (
      (LwBox){ corner.x, corner.y, corner.x + TILE_SIZE * LW_GRID, corner.y + TILE_SIZE * LW_GRID },
      (APPROACH_CELLS + 1) * LW_GRID);
  g_autoptr (GArray) parts =
      find_boxes (self, sheet->part_index, sheet->extents, sheet->chip->parts->len, area);
  g_autoptr (GArray) wires =
      find_boxes (self, sheet->wire_index, sheet->wire_boxes, sheet->chip->wires->len, area);

  for (guint i = 0; i < parts->len; i++)
    add_part (sheet, tile, g_array_index (parts, guint, i));
  for (guint i = 0; i < wires->len; i++)
    add_wire (self, tile, g_array_index (wires, guint, i), area);
  tile->filled = true;
  self->n_filled++;
}

LwSpot *
lw_tracks_get (LwTracks *self, LwCell cell)
{
  Tile *tile = get_tile (self, cell);

  if (!tile->filled)
    fill (self, tile);
  return get_spot (tile, cell.x, cell.y);
}

LwSpot *
lw_tracks_peek (LwTracks *self, LwCell cell)
{
  return get_spot (get_tile (self, cell), cell.x, cell.y);
}

void
lw_tracks_lay (LwTracks *self, const LwPoint *points, guint n_points, guint32 owner)
{
  for (guint i = 0; i + 1 < n_points; i++) {
    Range range = cover (lw_box_span (points[i], points[i + 1]));
    guint axis = get_axis (points + i);
    guint length = lw_cell_distance (range.first, range.last);

    if (length <= LW_MAX_ROUTED_CELLS && lw_tracks_spend (self, length / 8))
      FOR_EACH_CELL (cell, range)
    occupy (&lw_tracks_peek (self, cell)->owners[axis], owner);
  }
}

/* The cells for which a wire that goes from @end to @next has not yet come out of a part. */
static Range
find_lead (LwTracks *self, LwPoint end, LwPoint next)
{
  LwCell first = lw_cell_at (end);
  LwCell last = first;
  LwSide side = lw_cell_face (first, lw_cell_at (next));

  while (lw_cell_distance (first, last) < LW_MAX_LEAD_CELLS && lw_tracks_get (self, last)->solid &&
         lw_tracks_get (self, lw_cell_step (last, side))->solid)
    last = lw_cell_step (last, side);
  return side < LW_SIDE_RIGHT ? (Range){ last, first } : (Range){ first, last };
}

static bool
is_within (Range range, LwCell cell)
{
  return cell.x >= range.first.x && cell.x <= range.last.x && cell.y >= range.first.y &&
         cell.y <= range.last.y;
}

bool
lw_tracks_are_clear (LwTracks *self, const LwPoint *points, guint n_points, guint32 owner, LwBox area)
{
  for (guint i = 0; i + 1 < n_points; i++) {
    LwBox stretch = lw_box_span (points[i], points[i + 1]);
    if (!lw_box_overlaps (stretch, area))
      continue;

    Range range = intersect (cover (stretch), cover (area));
    guint axis = get_axis (points + i);
    guint length = lw_cell_distance (range.first, range.last);
    if (length > LW_MAX_ROUTED_CELLS || !lw_tracks_spend (self, length / 4))
      continue;

    FOR_EACH_CELL (cell, range)
    {
      const LwSpot *spot = lw_tracks_get (self, cell);

      if (spot->solid
              ? !(i == 0 && is_within (find_lead (self, points[0], points[1]), cell)) &&
                    !(i + 2 == n_points && is_within (find_lead (self, points[i + 1], points[i]), cell))
              : spot->owners[axis] != LW_NOBODY && spot->owners[axis] != owner)
        return false;
    }
  }
  return true;
}
