/* Placing a clip: a part from the library, or whatever was copied. */
#include "lw-editor-private.h"

#include "lw-hierarchy.h"

#define ROOM_MARGIN 20.0
#define MAX_ROOM_RINGS 40

static LwBox
measure_clip (const LwProject *clip)
{
  const LwChip *holder = lw_project_get_main_chip (clip);
  LwBox box = LW_EMPTY_BOX;

  for (guint i = 0; holder && i < holder->parts->len; i++)
    lw_box_add_box (&box, lw_part_get_box (lw_chip_get_part (holder, i),
                                           lw_project_get_shape (clip, lw_chip_get_part (holder, i))));
  return box;
}

/* Centres the clip on @point, with its first part on the grid. */
static LwPoint
get_offset (const LwEditor *self, const LwProject *clip, LwPoint point)
{
  LwPoint center = lw_box_get_center (measure_clip (clip));
  LwPoint origin = lw_chip_get_part (lw_project_get_main_chip (clip), 0)->position;
  LwPoint target =
      lw_editor_snap (self, (LwPoint){ origin.x + point.x - center.x, origin.y + point.y - center.y });

  return (LwPoint){ target.x - origin.x, target.y - origin.y };
}

bool
lw_editor_place (LwEditor *self, const LwProject *clip, bool from_here, LwPoint point)
{
  g_autoptr (LwSelection) placed = lw_selection_new ();
  g_autoptr (GError) error = NULL;

  if (!self->sheet || lw_box_is_empty (measure_clip (clip)))
    return false;

  LwProject *project = lw_edit_paste (self->sheet->project, self->chip, clip, from_here,
                                      get_offset (self, clip, point), placed, &error);
  if (!lw_editor_commit (self, project, _ ("Place"), error))
    return false;
  lw_editor_select (self, g_steal_pointer (&placed));
  return true;
}

static bool
is_free (const LwSheet *sheet, LwBox box)
{
  for (guint i = 0; i < sheet->chip->parts->len; i++)
    if (lw_box_overlaps (sheet->extents[i], box))
      return false;
  return true;
}

LwPoint
lw_editor_find_room (LwEditor *self, const LwProject *clip, LwPoint point)
{
  static const LwPoint ways[] = { { 0, 1 }, { 0, -1 }, { 1, 0 }, { -1, 0 } };
  LwBox size = measure_clip (clip);
  double half_width = (size.right - size.left) / 2 + ROOM_MARGIN - 1;
  double half_height = (size.bottom - size.top) / 2 + ROOM_MARGIN - 1;

  for (guint ring = 0; self->sheet && ring < MAX_ROOM_RINGS; ring++)
    for (guint i = 0; i < G_N_ELEMENTS (ways); i++) {
      LwPoint spot = { point.x + ways[i].x * ring * LW_PIN_PITCH, point.y + ways[i].y * ring * LW_PIN_PITCH };
      if (is_free (self->sheet, (LwBox){ spot.x - half_width, spot.y - half_height, spot.x + half_width,
                                         spot.y + half_height }))
        return spot;
    }
  return point;
}

static void
move (LwEditor *self)
{
  self->feedback.hover = (LwHit){ 0 };
  self->feedback.ghost_offset = get_offset (self, self->feedback.ghost->project, self->feedback.pointer);
}

void
lw_editor_set_ghost (LwEditor *self, const LwProject *clip)
{
  g_autoptr (LwSheet) previous = self->feedback.ghost;

  self->feedback.ghost = lw_sheet_new (clip, lw_project_get_main_chip (clip));
  move (self);
}

void
lw_editor_begin_placing (LwEditor *self, const LwProject *clip, bool from_here)
{
  g_autoptr (GError) error = NULL;

  lw_editor_cancel (self);
  if (!self->sheet || lw_box_is_empty (measure_clip (clip)))
    return;

  /* A chip that would contain itself is refused now, and not after it has been carried about. */
  g_autoptr (LwProject) trial =
      lw_edit_paste (self->sheet->project, self->chip, clip, from_here, (LwPoint){ 0 }, NULL, &error);
  if (!trial) {
    lw_editor_commit (self, NULL, NULL, error);
    return;
  }

  self->clip_from_here = from_here;
  self->feedback.tool = LW_TOOL_PLACE;
  lw_editor_set_ghost (self, clip);
  lw_editor_select (self, NULL);
}

static void
press (LwEditor *self, guint n_press)
{
  self->pressed = false;
  if (!lw_editor_place (self, self->feedback.ghost->project, self->clip_from_here, self->feedback.pointer) ||
      !(self->modifiers & LW_MODIFIER_SHIFT))
    lw_editor_cancel (self);
}

static void
release (LwEditor *self)
{
}

const LwTool lw_place_tool = { press, move, release };
