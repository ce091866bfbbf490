#include "lw-uncovering.h"

#include "lw-tracks.h"

static bool
is_vacant (const LwSpot *spot, guint32 owner)
{
  return !spot->beside_part && spot->claim == LW_NOBODY &&
         (spot->owners[0] == LW_NOBODY || spot->owners[0] == owner) &&
         (spot->owners[1] == LW_NOBODY || spot->owners[1] == owner);
}

/* Looks in ever larger diamonds. */
static bool
find_vacancy (LwTracks *tracks, LwCell middle, guint32 owner, LwPoint *found)
{
  for (int radius = 1; radius <= LW_MAX_LEAD_CELLS && lw_tracks_spend (tracks, radius); radius++)
    for (int i = 0; i < 4 * radius; i++) {
      int x = ABS (i - 2 * radius) - radius;
      LwCell cell = { middle.x + x, middle.y + (radius - ABS (x)) * (i < 2 * radius ? -1 : 1) };

      *found = (LwPoint){ cell.x * LW_GRID, cell.y * LW_GRID };
      if (is_vacant (lw_tracks_get (tracks, cell), owner))
        return true;
    }
  return false;
}

static bool
has_drawn_wire (const LwChip *chip, LwId part)
{
  for (guint i = 0; i < chip->wires->len; i++) {
    const LwWire *wire = lw_chip_get_wire (chip, i);
    if (!wire->automatic && (wire->ends[0].part == part || wire->ends[1].part == part))
      return true;
  }
  return false;
}

LwProject *
lw_sheet_uncover_junctions (const LwSheet *sheet, LwBox area, gint64 *budget)
{
  g_autoptr (LwTracks) tracks = lw_tracks_new (sheet, NULL, budget);
  LwChip *chip = NULL;

  for (guint i = 0; i < sheet->chip->parts->len; i++) {
    const LwPart *old = lw_chip_get_part (sheet->chip, i);
    if (old->kind != LW_PART_JUNCTION || sheet->degrees[i] == 0 || !lw_box_contains (area, old->position) ||
        !lw_tracks_spend (tracks, 1))
      continue;

    guint32 owner = sheet->nets->pin_nets[sheet->nets->first_pins[i]] + 1;
    const LwSpot *spot = lw_tracks_get (tracks, lw_cell_at (old->position));
    LwPoint place;
    /* One that is on a pin of its own net belongs there. */
    if (!spot->solid || spot->claim == owner || !lw_tracks_spend (tracks, sheet->chip->wires->len / 16) ||
        has_drawn_wire (sheet->chip, old->id) ||
        !find_vacancy (tracks, lw_cell_at (old->position), owner, &place))
      continue;

    LwPart *part = lw_part_copy (old);
    part->position = (LwPoint){ lw_round_coordinate (place.x), lw_round_coordinate (place.y) };
    lw_tracks_lay (tracks, (LwPoint[]){ place, place }, 2, owner);
    chip = chip ? chip : lw_chip_copy (sheet->chip);
    lw_part_unref (chip->parts->pdata[i]);
    chip->parts->pdata[i] = part;
  }
  return chip ? lw_project_with_chip (sheet->project, chip) : NULL;
}
