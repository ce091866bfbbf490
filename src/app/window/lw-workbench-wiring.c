/* The keyboard's ways to make and change connections. */
#include "lw-workbench-private.h"

#include "lw-hierarchy.h"
#include "lw-prompts.h"
#include "lw-signals.h"

static LwEditor *
get_editor (LwWorkbench *self)
{
  return lw_workspace_get_editor (self->workspace);
}

static void
show (LwPicker *picker, LwWorkbench *self)
{
  lw_picker_show_centered (picker, GTK_WIDGET (self->sheet));
}

static void
add_end (LwPicker *picker, const LwSheet *sheet, LwEnd end)
{
  const LwPart *part;
  const LwPin *pin = lw_project_find_pin (sheet->project, sheet->chip, end, &part);
  g_autofree char *key = lw_signal_make_key (end);
  g_autofree char *name = lw_workbench_name_pin (sheet->project, part, pin);

  lw_picker_add (picker, key, name,
                 sheet->nets->pin_wired[lw_nets_find_pin (sheet->nets, end)] ? _ ("wired") : NULL);
}

static void
wire_end_picked_cb (const char *key, gpointer data)
{
  LwWorkbench *self = data;
  LwEditor *editor = get_editor (self);
  const LwSheet *sheet = lw_editor_get_sheet (editor);
  g_autoptr (LwProject) clip = g_ascii_isdigit (*key) ? NULL : lw_page_make_clip (self->page, key);

  if (clip)
    lw_editor_place_wired (editor, clip, &(LwAttachment){ self->wire_start },
                           lw_project_locate_end (sheet->project, sheet->chip, self->wire_start));
  else if (self->wires_row)
    lw_editor_connect_row (editor, self->wire_start, lw_signal_parse_key (key));
  else
    lw_editor_connect (editor, self->wire_start, lw_signal_parse_key (key));
}

/* Those that fit come first. */
static void
add_targets (LwPicker *picker, LwEditor *editor, LwEnd from)
{
  g_autoptr (GArray) fitting = lw_editor_list_targets (editor, &(LwAttachment){ from }, true);
  g_autoptr (GArray) all = lw_editor_list_targets (editor, &(LwAttachment){ from }, false);

  for (guint i = 0; i < fitting->len; i++)
    add_end (picker, lw_editor_get_sheet (editor), g_array_index (fitting, LwEnd, i));
  for (guint i = 0, next = 0; i < all->len; i++)
    if (next < fitting->len &&
        lw_end_equal (g_array_index (all, LwEnd, i), g_array_index (fitting, LwEnd, next)))
      next++;
    else
      add_end (picker, lw_editor_get_sheet (editor), g_array_index (all, LwEnd, i));
}

static void
wire_start_picked_cb (const char *key, gpointer data)
{
  LwWorkbench *self = data;
  LwPicker *picker = lw_picker_new (_ ("Wire it to"), wire_end_picked_cb, self);

  self->wire_start = lw_signal_parse_key (key);
  add_targets (picker, get_editor (self), self->wire_start);
  if (!self->wires_row)
    lw_page_list_parts (self->page, picker, false);
  show (picker, self);
}

/* The first in stored order, or NULL. */
static const LwPart *
find_selected_part (LwWorkbench *self)
{
  const LwChip *chip = lw_workspace_get_chip (self->workspace);

  for (guint i = 0; i < chip->parts->len; i++)
    if (lw_selection_has (lw_editor_get_selection (get_editor (self)), lw_chip_get_part (chip, i)->id))
      return lw_chip_get_part (chip, i);
  return NULL;
}

static void
pick_wire_start (LwWorkbench *self, bool row)
{
  const LwPart *part = find_selected_part (self);
  const LwShape *shape =
      part ? lw_project_get_shape (lw_workspace_get_project (self->workspace), part) : NULL;

  lw_editor_cancel (get_editor (self));
  self->wires_row = row;
  if (shape && shape->n_pins == 1) {
    g_autofree char *key = lw_signal_make_key ((LwEnd){ part->id, shape->pins[0].id });
    wire_start_picked_cb (key, self);
  } else if (shape) {
    LwPicker *picker = lw_picker_new (_ ("Start a wire at"), wire_start_picked_cb, self);

    for (guint i = 0; i < shape->n_pins; i++)
      add_end (picker, lw_editor_get_sheet (get_editor (self)), (LwEnd){ part->id, shape->pins[i].id });
    show (picker, self);
  }
}

static void
connect_cb (LwWorkbench *self)
{
  pick_wire_start (self, false);
}

static void
connect_row_cb (LwWorkbench *self)
{
  pick_wire_start (self, true);
}

static void
plug_target_picked_cb (const char *key, gpointer data)
{
  LwWorkbench *self = data;

  lw_editor_replug (get_editor (self), self->plug_wire, self->plug_end, lw_signal_parse_key (key));
}

static void
plug_picked_cb (const char *key, gpointer data)
{
  LwWorkbench *self = data;
  guint64 number = g_ascii_strtoull (key, NULL, 10);
  const LwWire *wire = lw_chip_find_wire (lw_workspace_get_chip (self->workspace), number / 2);

  if (!wire)
    return;

  LwPicker *picker = lw_picker_new (_ ("Move it to"), plug_target_picked_cb, self);
  self->plug_wire = wire->id;
  self->plug_end = number % 2;

  g_autoptr (GArray) sockets = lw_editor_list_sockets (get_editor (self), wire, self->plug_end);
  for (guint i = 0; i < sockets->len; i++)
    add_end (picker, lw_editor_get_sheet (get_editor (self)), g_array_index (sockets, LwEnd, i));
  show (picker, self);
}

static bool
reaches (LwSelection *selection, const LwWire *wire)
{
  return lw_selection_has (selection, wire->id) || lw_selection_has (selection, wire->ends[0].part) ||
         lw_selection_has (selection, wire->ends[1].part);
}

static void
replug_cb (LwWorkbench *self)
{
  const LwProject *project = lw_workspace_get_project (self->workspace);
  const LwChip *chip = lw_workspace_get_chip (self->workspace);
  LwSelection *selection = lw_editor_get_selection (get_editor (self));
  LwPicker *picker = NULL;

  lw_editor_cancel (get_editor (self));
  for (guint i = 0; i < 2 * chip->wires->len; i++) {
    const LwWire *wire = lw_chip_get_wire (chip, i / 2);
    guint end = i % 2;
    if (!reaches (selection, wire))
      continue;

    g_autofree char *key = g_strdup_printf ("%" G_GUINT64_FORMAT, 2 * (guint64)wire->id + end);
    g_autofree char *here = lw_project_describe_end (project, chip, wire->ends[end]);
    g_autofree char *there = lw_project_describe_end (project, chip, wire->ends[!end]);
    g_autofree char *detail = g_strdup_printf (_ ("wired to %s"), there);
    picker = picker ? picker : lw_picker_new (_ ("Unplug the wire at"), plug_picked_cb, self);
    lw_picker_add (picker, key, here, detail);
  }
  if (picker)
    show (picker, self);
  else
    lw_workspace_say (self->workspace, _ ("The selection has no wires"));
}

static void
replacement_picked_cb (const char *key, gpointer data)
{
  LwWorkbench *self = data;
  LwEditor *editor = get_editor (self);
  const LwProject *project = lw_workspace_get_project (self->workspace);
  g_autoptr (LwProject) clip = lw_page_make_clip (self->page, key);
  const LwPart *sample = find_selected_part (self);
  g_autoptr (GError) error = NULL;
  guint n_lost;

  if (!clip || !sample)
    return;

  const LwPart *model = lw_chip_get_part (lw_project_get_main_chip (clip), 0);
  LwProject *result = self->replaces_all
                          ? lw_edit_replace_uses (project, sample, model, &n_lost, &error)
                          : lw_edit_replace_parts (project, lw_editor_get_chip (editor),
                                                   lw_editor_get_selection (editor), model, &n_lost, &error);
  if (lw_editor_commit (editor, result, _ ("Replace"), error) && n_lost > 0)
    lw_workspace_say (self->workspace,
                      ngettext ("%u wire had no pin to go to, and was removed",
                                "%u wires had no pin to go to, and were removed", n_lost),
                      n_lost);
}

static void
replace_cb (LwWorkbench *self, GVariant *everywhere)
{
  const LwPart *part = find_selected_part (self);

  self->replaces_all = g_variant_get_boolean (everywhere);
  if (!part || (self->replaces_all && !lw_part_is_replaceable (part))) {
    lw_workspace_say (self->workspace, _ ("Select a chip or a built-in part first"));
    return;
  }

  g_autofree char *prompt =
      self->replaces_all
          ? g_strdup_printf (_ ("Replace every “%s” with"),
                             lw_project_get_type_name (lw_workspace_get_project (self->workspace), part))
          : g_strdup (_ ("Replace with"));
  LwPicker *picker = lw_picker_new (prompt, replacement_picked_cb, self);
  lw_page_list_parts (self->page, picker, true);
  show (picker, self);
}

/* Of the selection, or else of a wire at a selected part. */
static void
fix_cb (LwWorkbench *self)
{
  LwEditor *editor = get_editor (self);
  const LwChip *chip = lw_workspace_get_chip (self->workspace);
  LwSelection *selection = lw_editor_get_selection (editor);
  const LwPart *part = lw_editor_get_selected_part (editor);

  if (part && lw_editor_offer_fixes (editor, part->id))
    return;
  for (guint i = 0; i < chip->wires->len; i++) {
    const LwWire *wire = lw_chip_get_wire (chip, i);

    if (reaches (selection, wire) && lw_editor_offer_fixes (editor, wire->id))
      return;
  }
  lw_workspace_say (self->workspace, _ ("There is no fix to offer for the selection"));
}

static void
tunnels_named_cb (const char *name, const char *old_name, gpointer data)
{
  LwWorkbench *self = data;
  LwEditor *editor = get_editor (self);

  lw_editor_commit (editor,
                    lw_edit_rename_tunnels (lw_workspace_get_project (self->workspace),
                                            lw_editor_get_chip (editor), old_name, name),
                    _ ("Rename Tunnels"), NULL);
}

static void
rename_tunnels_cb (LwWorkbench *self)
{
  const LwPart *part = lw_editor_get_selected_part (get_editor (self));

  if (part->kind == LW_PART_TUNNEL)
    lw_ask_name (self,
                 &(LwQuestion){ _ ("Rename Tunnels Together"), _ ("Rename"), part->label, part->label,
                                .accepted = tunnels_named_cb },
                 self);
  else
    lw_workspace_say (self->workspace, _ ("Select a tunnel first"));
}

const LwAction lw_wiring_actions[] = {
  { "connect", G_CALLBACK (connect_cb), NULL, NEEDS_PART },
  { "connect-row", G_CALLBACK (connect_row_cb), NULL, NEEDS_SELECTION },
  { "replug", G_CALLBACK (replug_cb), NULL, NEEDS_SELECTION },
  { "replace", G_CALLBACK (replace_cb), "b", NEEDS_SELECTION },
  { "fix", G_CALLBACK (fix_cb), NULL, NEEDS_SELECTION },
  { "rename-tunnels", G_CALLBACK (rename_tunnels_cb), NULL, NEEDS_PART },
  { 0 },
};
