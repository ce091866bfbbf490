/* Tunnels, which belong together by name, and to the parts that they touch. */
#include "lw-draft.h"

#include "lw-tunnel-names.h"

static bool
set_label (LwPart *part, gconstpointer label)
{
  bool differs = !g_str_equal (part->label, label);

  lw_part_set_label (part, label);
  return differs;
}

LwProject *
lw_edit_rename_tunnels (const LwProject *project, LwId chip, const char *name, const char *new_name)
{
  const LwChip *base = lw_project_find_chip (project, chip);
  g_autoptr (LwSelection) tunnels = lw_selection_new ();

  for (guint i = 0; i < base->parts->len; i++)
    if (lw_part_is_tunnel_named (lw_chip_get_part (base, i), name))
      lw_selection_add (tunnels, lw_chip_get_part (base, i)->id);
  return lw_edit_change_parts (project, chip, tunnels, set_label, new_name);
}

void
lw_selection_add_tunnels (LwSelection *self, const LwProject *project, const LwChip *chip)
{
  for (guint i = 0; i < 2 * chip->wires->len; i++) {
    const LwEnd *ends = lw_chip_get_wire (chip, i / 2)->ends;
    LwEnd held = ends[i % 2];
    const LwPart *tunnel =
        lw_selection_has (self, held.part) ? lw_chip_find_part (chip, ends[!(i % 2)].part) : NULL;

    if (tunnel && tunnel->kind == LW_PART_TUNNEL &&
        lw_point_distance (tunnel->position, lw_project_locate_end (project, chip, held)) == 0)
      lw_selection_add (self, tunnel->id);
  }
}
