/* What the tools ask of the editor. */
#include "lw-editor-private.h"

void
lw_editor_emit_changed (LwEditor *self)
{
  self->feedback.busy = self->feedback.tool != LW_TOOL_SELECT || (self->pressed && self->dragged);
  g_signal_emit_by_name (self, "changed");
}

void
lw_editor_clear_effect (LwEditor *self)
{
  g_clear_pointer (&self->preview, lw_sheet_free);
  g_clear_pointer (&self->feedback.effect, g_free);
  g_array_set_size (self->feedback.marks, 0);
  self->feedback.landed = false;
  self->replaced = LW_NO_ID;
}

void
lw_editor_end_gesture (LwEditor *self)
{
  if (self->shelved) {
    lw_sheet_free (self->sheet);
    self->sheet = g_steal_pointer (&self->shelved);
  }
  lw_editor_clear_effect (self);
  self->pressed = false;
  self->feedback.tool = LW_TOOL_SELECT;
  self->feedback.band = LW_EMPTY_BOX;
  g_array_set_size (self->feedback.route, 0);
  g_array_set_size (self->feedback.targets, 0);
  g_clear_pointer (&self->feedback.objection, g_free);
  g_clear_pointer (&self->feedback.ghost, lw_sheet_free);
  g_clear_pointer (&self->row, g_array_unref);
  g_clear_pointer (&self->band_base, g_hash_table_unref);
}

LwPoint
lw_editor_snap (const LwEditor *self, LwPoint point)
{
  if (self->snaps != ((self->modifiers & LW_MODIFIER_CONTROL) != 0))
    return lw_snap_point (point);
  return (LwPoint){ lw_round_coordinate (point.x), lw_round_coordinate (point.y) };
}

void
lw_editor_select (LwEditor *self, LwSelection *selection)
{
  g_autoptr (LwSelection) previous = self->selection;

  self->selection = selection ? selection : lw_selection_new ();
  g_clear_pointer (&self->nudged, lw_project_unref);
  lw_document_end_gesture (self->document);
  g_signal_emit_by_name (self, "selection-changed");
  lw_editor_emit_changed (self);
}

/* Takes @edited, which may have the values that the sheet is shown with, and gives the chip its own again. */
static LwProject *
restore_values (LwEditor *self, LwProject *edited)
{
  if (!self->sheet || self->sheet->project == self->source)
    return edited;

  g_autoptr (LwProject) shown = edited;
  return shown == self->sheet->project
             ? NULL
             : lw_project_with_values (shown, self->chip,
                                       lw_project_find_chip (self->source, self->chip)->parameters);
}

bool
lw_editor_commit (LwEditor *self, LwProject *project, const char *label, const GError *error)
{
  if (project)
    lw_document_commit (self->document, restore_values (self, project), label, self->chip);
  else if (error)
    g_signal_emit_by_name (self, "refused", error->message);
  return project != NULL;
}

void
lw_editor_show_preview (LwEditor *self, LwProject *project)
{
  g_clear_pointer (&self->preview, lw_sheet_free);
  self->preview = lw_sheet_new (project, lw_project_find_chip (project, self->chip));
  lw_project_unref (project);
}

LwProject *
lw_editor_drop (LwEditor *self, LwProject *project, LwSelection *carried)
{
  LwDrop drop = { self->sheet, carried, .marks = self->feedback.marks };

  lw_editor_clear_effect (self);
  project = lw_edit_drop (project, &drop);
  self->feedback.effect = drop.effect;
  self->replaced = drop.replaced;
  return project;
}

bool
lw_editor_offer (LwEditor *self, GPtrArray *fixes)
{
  bool any = fixes->len > 0;

  g_clear_pointer (&self->fixes, g_ptr_array_unref);
  self->fixes = fixes;
  if (any) {
    lw_editor_cancel (self);
    g_signal_emit_by_name (self, "offered");
  }
  return any;
}

bool
lw_editor_cancel (LwEditor *self)
{
  bool was_busy = self->feedback.busy;

  if (!lw_box_is_empty (self->feedback.band))
    lw_editor_select (self, g_steal_pointer (&self->band_base));
  lw_editor_end_gesture (self);
  lw_editor_emit_changed (self);
  return was_busy;
}
