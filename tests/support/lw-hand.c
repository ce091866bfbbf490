#include "lw-hand.h"

#include "lw-check.h"
#include "lw-hierarchy.h"
#include "lw-items.h"

static void
refused_cb (LwHand *self, const char *message)
{
  g_free (self->refusal);
  self->refusal = g_strdup (message);
}

LwHand *
lw_hand_new (LwProject *project)
{
  LwHand *self = g_new0 (LwHand, 1);

  self->document = lw_document_new (project);
  self->editor = lw_editor_new (self->document, lw_project_get_main_chip (project)->id);
  lw_editor_set_registry (self->editor, lw_test_registry ());
  g_signal_connect_swapped (self->editor, "refused", G_CALLBACK (refused_cb), self);
  lw_project_unref (project);
  return self;
}

void
lw_hand_free (LwHand *self)
{
  g_assert_finalize_object (self->editor);
  g_assert_finalize_object (self->document);
  g_free (self->refusal);
  g_free (self);
}

const LwProject *
lw_hand_project (LwHand *self)
{
  return lw_document_get_project (self->document);
}

const LwChip *
lw_hand_chip (LwHand *self)
{
  return lw_project_find_chip (lw_hand_project (self), lw_editor_get_chip (self->editor));
}

LwId
lw_hand_find_chip (LwHand *self, const char *name)
{
  const LwChip *chip = lw_project_find_chip_by_name (lw_hand_project (self), name);

  return chip ? chip->id : LW_NO_ID;
}

const LwPart *
lw_hand_part (LwHand *self, const char *label)
{
  const LwChip *chip = lw_hand_chip (self);

  for (guint i = 0; i < chip->parts->len; i++)
    if (g_str_equal (lw_chip_get_part (chip, i)->label, label))
      return lw_chip_get_part (chip, i);
  g_error ("“%s” has no part “%s”", chip->name, label);
}

LwEnd
lw_hand_end (LwHand *self, const char *pin)
{
  g_auto (GStrv) words = g_strsplit (pin, ".", 2);
  const LwPart *part = lw_hand_part (self, words[0]);
  const LwShape *shape = lw_project_get_shape (lw_hand_project (self), part);
  guint index = words[1] ? g_ascii_strtoull (words[1], NULL, 10) : 0;

  g_assert_cmpuint (index, <, shape->n_pins);
  return (LwEnd){ part->id, shape->pins[index].id };
}

LwPoint
lw_hand_pin (LwHand *self, const char *pin)
{
  return lw_project_locate_end (lw_hand_project (self), lw_hand_chip (self), lw_hand_end (self, pin));
}

LwPoint
lw_hand_body (LwHand *self, const char *label)
{
  const LwPart *part = lw_hand_part (self, label);

  return lw_box_get_center (lw_part_get_box (part, lw_project_get_shape (lw_hand_project (self), part)));
}

bool
lw_hand_joined (LwHand *self, const char *pin, const char *other)
{
  g_autoptr (LwNets) nets = lw_nets_new (lw_hand_project (self), lw_hand_chip (self));

  return nets->pin_nets[lw_nets_find_pin (nets, lw_hand_end (self, pin))] ==
         nets->pin_nets[lw_nets_find_pin (nets, lw_hand_end (self, other))];
}

guint
lw_hand_count (LwHand *self, LwPartKind kind)
{
  const LwChip *chip = lw_hand_chip (self);
  guint count = 0;

  for (guint i = 0; i < chip->parts->len; i++)
    count += lw_chip_get_part (chip, i)->kind == kind;
  return count;
}

guint
lw_hand_count_problems (LwHand *self, LwProblemKind kind)
{
  g_autoptr (GPtrArray) problems = lw_problems_new ();
  guint count = 0;

  lw_check_chip (lw_hand_project (self), lw_hand_chip (self), problems);
  for (guint i = 0; i < problems->len; i++)
    count += ((LwProblem *)problems->pdata[i])->kind == kind;
  return count;
}

void
lw_hand_open (LwHand *self, const char *chip)
{
  lw_editor_set_chip (self->editor, lw_hand_find_chip (self, chip));
  g_assert_nonnull (lw_editor_get_sheet (self->editor));
}

void
lw_hand_commit (LwHand *self, LwProject *project)
{
  g_assert_true (lw_editor_commit (self->editor, project, "Edit", NULL));
}

LwSelection *
lw_hand_select (LwHand *self, const char *labels)
{
  g_auto (GStrv) words = g_strsplit (labels, " ", -1);
  LwSelection *selection = lw_selection_new ();

  for (guint i = 0; words[i]; i++)
    lw_selection_add (selection, lw_hand_part (self, words[i])->id);
  lw_editor_select (self->editor, selection);
  return selection;
}

bool
lw_change_label (LwPart *part, gconstpointer label)
{
  lw_part_set_label (part, label);
  return true;
}

bool
lw_change_width (LwPart *part, gconstpointer width)
{
  if (part->kind == LW_PART_PIN)
    lw_part_set_pin (part, part->direction, GPOINTER_TO_UINT (width), part->radix);
  return part->kind == LW_PART_PIN;
}

void
lw_hand_label (LwHand *self, const char *label)
{
  lw_hand_commit (self,
                  lw_edit_change_parts (lw_hand_project (self), lw_hand_chip (self)->id,
                                        lw_editor_get_selection (self->editor), lw_change_label, label));
}

void
lw_hand_delete (LwHand *self, const char *labels)
{
  lw_hand_commit (
      self, lw_edit_delete (lw_hand_project (self), lw_hand_chip (self)->id, lw_hand_select (self, labels)));
}

void
lw_hand_place (LwHand *self, const char *item, const char *label, double x, double y)
{
  g_autoptr (LwProject) clip = lw_item_make_clip (item, lw_hand_project (self), lw_test_registry ());
  LwSelection *placed = lw_selection_new ();

  lw_hand_commit (self, lw_edit_paste (lw_hand_project (self), lw_hand_chip (self)->id, clip, true,
                                       (LwPoint){ x, y }, placed, NULL));
  lw_editor_select (self->editor, placed);
  lw_hand_label (self, label);
  lw_editor_select (self->editor, NULL);
}

void
lw_hand_click (LwHand *self, LwPoint point, LwModifiers modifiers)
{
  lw_editor_move (self->editor, point, modifiers);
  lw_editor_press (self->editor, point, modifiers, 1);
  lw_editor_release (self->editor, point, modifiers);
}

void
lw_hand_double_click (LwHand *self, LwPoint point)
{
  lw_hand_click (self, point, LW_MODIFIER_NONE);
  lw_editor_press (self->editor, point, LW_MODIFIER_NONE, 2);
  lw_editor_release (self->editor, point, LW_MODIFIER_NONE);
}

void
lw_hand_drag (LwHand *self, LwPoint from, LwPoint to, LwModifiers modifiers)
{
  lw_editor_press (self->editor, from, modifiers, 1);
  lw_editor_move (self->editor, (LwPoint){ (from.x + to.x) / 2, (from.y + to.y) / 2 }, modifiers);
  lw_editor_release (self->editor, to, modifiers);
}

void
lw_hand_wire (LwHand *self, const char *from, const char *to)
{
  lw_hand_drag (self, lw_hand_pin (self, from), lw_hand_pin (self, to), LW_MODIFIER_NONE);
}
