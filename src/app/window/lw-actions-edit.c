/* Undo, and edits of the selection. This also decides which actions are available. */
#include "lw-actions.h"

static void
show_step (LwWorkspace *workspace, LwId chip)
{
  if (lw_project_find_chip (lw_workspace_get_project (workspace), chip))
    lw_workspace_reveal (workspace, chip, NULL, LW_NO_ID);
}

/* A gesture under way is the last thing done, so that is what goes first. */
static void
undo_cb (GSimpleAction *action, GVariant *parameter, gpointer workspace)
{
  LwEditor *editor = lw_workspace_get_editor (workspace);

  if (!editor || !lw_editor_cancel (editor))
    show_step (workspace, lw_document_undo (lw_workspace_get_document (workspace)));
}

static void
redo_cb (GSimpleAction *action, GVariant *parameter, gpointer workspace)
{
  show_step (workspace, lw_document_redo (lw_workspace_get_document (workspace)));
}

static void
delete_cb (GSimpleAction *action, GVariant *parameter, gpointer workspace)
{
  LwEditor *editor = lw_workspace_get_editor (workspace);

  lw_editor_commit (editor,
                    lw_edit_delete (lw_workspace_get_project (workspace), lw_editor_get_chip (editor),
                                    lw_editor_get_selection (editor)),
                    _ ("Delete"), NULL);
}

static void
turn_cb (GSimpleAction *action, GVariant *parameter, gpointer workspace)
{
  lw_editor_turn (lw_workspace_get_editor (workspace),
                  CLAMP (g_variant_get_int32 (parameter), LW_TURN_RIGHT, LW_FLIP_VERTICAL));
}

static void
align_cb (GSimpleAction *action, GVariant *parameter, gpointer workspace)
{
  LwEditor *editor = lw_workspace_get_editor (workspace);
  LwLine line = CLAMP (g_variant_get_int32 (parameter), LW_LINE_LEFT, LW_LINE_BOTTOM);

  lw_editor_commit (editor,
                    lw_edit_align (lw_workspace_get_project (workspace), lw_editor_get_chip (editor),
                                   lw_editor_get_selection (editor), line),
                    _ ("Align"), NULL);
}

static void
reroute_cb (GSimpleAction *action, GVariant *parameter, gpointer workspace)
{
  LwEditor *editor = lw_workspace_get_editor (workspace);

  lw_editor_commit (editor,
                    lw_edit_reroute (lw_workspace_get_project (workspace), lw_editor_get_chip (editor),
                                     lw_editor_get_selection (editor)),
                    _ ("Tidy Wires"), NULL);
}

static void
select_all_cb (GSimpleAction *action, GVariant *parameter, gpointer workspace)
{
  LwEditor *editor = lw_workspace_get_editor (workspace);
  LwSelection *all = lw_selection_new ();

  lw_hit_box (lw_editor_get_sheet (editor), lw_editor_get_sheet (editor)->bounds, all);
  lw_editor_select (editor, all);
}

/* Column by column, as signals flow. */
static int
compare_places (gconstpointer a, gconstpointer b)
{
  LwPoint first = (*(LwPart *const *)a)->position;
  LwPoint second = (*(LwPart *const *)b)->position;
  double difference = first.x != second.x ? first.x - second.x : first.y - second.y;

  return (difference > 0) - (difference < 0);
}

static void
select_next_cb (GSimpleAction *action, GVariant *parameter, gpointer workspace)
{
  const LwChip *chip = lw_workspace_get_chip (workspace);
  g_autoptr (GPtrArray) parts = g_ptr_array_new ();
  bool forwards = g_variant_get_int32 (parameter) > 0;
  guint index;

  for (guint i = 0; i < chip->parts->len; i++)
    if (lw_chip_get_part (chip, i)->kind != LW_PART_JUNCTION)
      g_ptr_array_add (parts, chip->parts->pdata[i]);
  if (parts->len == 0)
    return;

  g_ptr_array_sort (parts, compare_places);
  if (g_ptr_array_find (parts, lw_editor_get_selected_part (lw_workspace_get_editor (workspace)), &index))
    index = (index + (forwards ? 1 : parts->len - 1)) % parts->len;
  else
    index = forwards ? 0 : parts->len - 1;
  lw_page_reveal (lw_workspace_get_page (workspace), ((LwPart *)parts->pdata[index])->id);
}

static void
update_history (LwWorkspace *workspace)
{
  LwDocument *document = lw_workspace_get_document (workspace);

  lw_workspace_enable_action (workspace, "undo", lw_document_get_undo_label (document) != NULL);
  lw_workspace_enable_action (workspace, "redo", lw_document_get_redo_label (document) != NULL);
}

static void
enable_all (LwWorkspace *workspace, const char *names, bool enabled)
{
  g_auto (GStrv) list = g_strsplit (names, " ", -1);

  for (guint i = 0; list[i]; i++)
    lw_workspace_enable_action (workspace, list[i], enabled);
}

static void
update_availability (LwWorkspace *workspace)
{
  LwEditor *editor = lw_workspace_get_editor (workspace);
  guint n_selected = editor ? g_hash_table_size (lw_editor_get_selection (editor)) : 0;

  enable_all (workspace,
              "select-all select-next turn paste place add-part find zoom go-to-level run tick reset "
              "export-picture export-verilog",
              editor != NULL);
  enable_all (workspace, "delete cut copy duplicate reroute make-chip", n_selected > 0);
  enable_all (workspace, "connect operate", editor && lw_editor_get_selected_part (editor));
  enable_all (workspace, "align", n_selected > 1);
  enable_all (workspace, "leave", editor && lw_page_get_path (lw_workspace_get_page (workspace))->len > 0);
}

void
lw_actions_add_edit (LwWorkspace *workspace)
{
  static const GActionEntry entries[] = {
    { "undo", undo_cb },
    { "redo", redo_cb },
    { "delete", delete_cb },
    { "turn", turn_cb, "i" },
    { "align", align_cb, "i" },
    { "reroute", reroute_cb },
    { "select-all", select_all_cb },
    { "select-next", select_next_cb, "i" },
  };

  lw_workspace_add_actions (workspace, entries, G_N_ELEMENTS (entries));
  g_signal_connect (workspace, "project-changed", G_CALLBACK (update_history), NULL);
  g_signal_connect (workspace, "selection-changed", G_CALLBACK (update_availability), NULL);
  update_history (workspace);
}
