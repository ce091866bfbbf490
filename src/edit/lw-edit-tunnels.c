/* Renames the tunnels that belong together. */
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
