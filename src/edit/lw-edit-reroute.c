/* Gives wires new routes, on request. */
#include "lw-draft.h"

#include "lw-router.h"

LwProject *
lw_edit_reroute (const LwProject *project, LwId chip, LwSelection *selection)
{
  g_auto (LwDraft) draft = lw_draft_begin (project, chip);
  g_autofree bool *lifted = g_new0 (bool, draft.base->wires->len + 1);
  gint64 budget = LW_SHEET_BUDGET;

  for (guint i = 0; i < draft.base->wires->len; i++) {
    const LwWire *wire = lw_chip_get_wire (draft.base, i);

    lifted[i] = lw_selection_has (selection, wire->id) || lw_selection_has (selection, wire->ends[0].part) ||
                lw_selection_has (selection, wire->ends[1].part);
    if (lifted[i] && wire->n_held > 0)
      lw_draft_put_wire (&draft, lw_wire_copy_with_bends (wire, NULL, 0));
  }

  g_autoptr (LwProject) released = lw_draft_apply (&draft);
  g_autoptr (LwSheet) sheet = lw_sheet_new_rough (released, lw_project_find_chip (released, chip));
  return lw_route_wires (sheet, lifted, LW_EMPTY_BOX, &budget);
}
