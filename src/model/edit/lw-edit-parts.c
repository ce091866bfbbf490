#include "lw-draft.h"

#include "lw-hierarchy.h"

#include <string.h>

/* Takes @after, in which the face of @chip may have changed. */
static LwProject *
follow_face (const LwProject *before, LwProject *after, LwId chip)
{
  const LwShape *old = lw_project_find_chip (before, chip)->shape;
  const LwShape *shape = lw_project_find_chip (after, chip)->shape;
  bool moved = false;

  for (guint i = 0; i < shape->n_pins; i++) {
    int index = lw_shape_find_pin (old, shape->pins[i].id);
    moved |= index >= 0 && (old->pins[index].x != shape->pins[i].x || old->pins[index].y != shape->pins[i].y);
  }
  if (!moved)
    return after;

  g_autoptr (GPtrArray) users = lw_project_list_users (before, chip);
  for (guint i = 0; i < users->len; i++)
    after = lw_edit_follow_pins (before, after, ((const LwChip *)users->pdata[i])->id);
  return after;
}

LwProject *
lw_edit_replace_chip (const LwProject *project, LwChip *chip)
{
  LwId id = chip->id;

  return follow_face (project, lw_project_with_chip (project, chip), id);
}

/* A pin that changes direction goes to the usual side for its new one, unless it was put elsewhere. */
static void
follow_direction (LwChip *chip, const LwPart *old, const LwPart *part)
{
  for (guint i = 0; i < chip->face.pins->len &&
                    (old->direction == LW_DIRECTION_IN) != (part->direction == LW_DIRECTION_IN);
       i++) {
    LwFacePin *pin = &g_array_index (chip->face.pins, LwFacePin, i);
    if (pin->part == part->id &&
        pin->side == (old->direction == LW_DIRECTION_IN ? LW_SIDE_LEFT : LW_SIDE_RIGHT))
      *pin = (LwFacePin){ part->id, part->direction == LW_DIRECTION_IN ? LW_SIDE_LEFT : LW_SIDE_RIGHT };
  }
}

LwProject *
lw_edit_change_parts (const LwProject *project, LwId chip, LwSelection *selection, LwPartChange change,
                      gconstpointer data)
{
  g_auto (LwDraft) draft = lw_draft_begin (project, chip);

  for (guint i = 0; i < draft.base->parts->len; i++) {
    const LwPart *old = lw_chip_get_part (draft.base, i);
    g_autoptr (LwPart) part = lw_selection_has (selection, old->id) ? lw_part_copy (old) : NULL;

    if (part && change (part, data)) {
      follow_direction (draft.chip, old, part);
      lw_draft_put_part (&draft, g_steal_pointer (&part));
    }
  }
  return follow_face (project, lw_edit_follow_pins (project, lw_draft_finish (&draft), chip), chip);
}

LwProject *
lw_edit_delete (const LwProject *project, LwId chip, LwSelection *selection)
{
  g_auto (LwDraft) draft = lw_draft_begin (project, chip);
  GHashTableIter iter;
  gpointer id;

  g_hash_table_iter_init (&iter, selection);
  while (g_hash_table_iter_next (&iter, &id, NULL))
    lw_draft_remove (&draft, GPOINTER_TO_UINT (id));
  return follow_face (project, lw_edit_prune_junctions (project, lw_draft_finish (&draft), chip), chip);
}

bool
lw_chip_has_pin_named (const LwChip *chip, const char *name, LwId except)
{
  for (guint i = 0; i < chip->parts->len; i++) {
    const LwPart *part = lw_chip_get_part (chip, i);
    if (part->kind == LW_PART_PIN && part->id != except && lw_names_match (part->label, name))
      return true;
  }
  return false;
}

char *
lw_chip_choose_pin_name (const LwChip *chip, const char *wish)
{
  g_autofree char *stem = g_strdup (wish);
  gsize length = strlen (stem);

  if (!lw_chip_has_pin_named (chip, wish, LW_NO_ID))
    return g_steal_pointer (&stem);

  /* A, B, C; X, Y, Z; and otherwise D0, D1, D2. */
  while (length == 1 && g_ascii_isalpha (*stem) && g_ascii_isalpha (*stem + 1)) {
    ++*stem;
    if (!lw_chip_has_pin_named (chip, stem, LW_NO_ID))
      return g_steal_pointer (&stem);
  }
  while (length > 0 && g_ascii_isdigit (wish[length - 1]))
    length--;
  for (guint64 number = MIN (g_ascii_strtoull (wish + length, NULL, 10), G_MAXUINT) + (wish[length] ? 1 : 2);;
       number++) {
    g_autofree char *name = g_strdup_printf ("%.*s%" G_GUINT64_FORMAT, (int)length, wish, number);
    if (!lw_chip_has_pin_named (chip, name, LW_NO_ID))
      return g_steal_pointer (&name);
  }
}
