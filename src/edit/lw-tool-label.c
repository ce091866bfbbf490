/* Dragging a part's label or a bus's value away from where the sheet put it. */
#include "lw-editor-private.h"

#include "lw-draft.h"

#include <math.h>

bool
lw_editor_drags_label (const LwEditor *self)
{
  return self->press_hit.kind == LW_HIT_BADGE ||
         (self->press_hit.kind == LW_HIT_LABEL && g_hash_table_size (self->selection) == 1);
}

static LwPoint
find_offset (const LwEditor *self, LwPoint middle, LwPoint origin)
{
  return (LwPoint){ round (middle.x + self->feedback.pointer.x - self->press_point.x - origin.x),
                    round (middle.y + self->feedback.pointer.y - self->press_point.y - origin.y) };
}

LwProject *
lw_editor_drag_label (const LwEditor *self)
{
  const LwSheet *sheet = self->sheet;
  g_auto (LwDraft) draft = lw_draft_begin (sheet->project, self->chip);

  if (self->press_hit.kind == LW_HIT_BADGE) {
    LwWire *wire = lw_wire_copy (lw_chip_find_wire (sheet->chip, self->press_hit.id));

    wire->badge_moved = true;
    wire->badge_offset = find_offset (self, self->press_hit.point,
                                      lw_project_locate_end (sheet->project, sheet->chip, wire->ends[0]));
    lw_draft_put_wire (&draft, wire);
  } else {
    int position = lw_chip_find_part_position (sheet->chip, self->press_hit.id);
    LwPart *part = lw_part_copy (lw_chip_get_part (sheet->chip, position));

    part->label_moved = true;
    part->label_offset = find_offset (self, lw_box_get_center (sheet->labels[position]), part->position);
    lw_draft_put_part (&draft, part);
  }
  return lw_draft_finish (&draft);
}
