/* Everything that is reached by typing its name: parts, chips and uses. */
#include "lw-workbench-private.h"

#include "lw-hierarchy.h"
#include "lw-items.h"
#include "lw-picker.h"

/* A key is an id, a space and the rest. */
static LwId
split_key (const char *key, const char **rest)
{
  char *end;
  LwId id = g_ascii_strtoull (key, &end, 10);

  *rest = *end ? end + 1 : end;
  return id;
}

static void
show (LwPicker *picker, LwWorkbench *self)
{
  lw_picker_show_centered (picker, self->sheet ? GTK_WIDGET (self->sheet)
                                               : gtk_window_get_child (lw_widget_get_window (self)));
}

static void
add_place (LwPicker *picker, const LwChip *chip, LwId item, const char *title, const char *detail)
{
  g_autofree char *key = g_strdup_printf ("%u %u", chip->id, item);

  lw_picker_add (picker, key, title, detail);
}

static void
place_picked_cb (const char *key, gpointer workspace)
{
  const char *rest;
  LwId chip = split_key (key, &rest);
  LwId item = split_key (rest, &rest);
  const LwChip *root = lw_workspace_get_root (workspace);
  /* A part is shown where it runs, if it does. */
  g_autoptr (GArray) path = item != LW_NO_ID && root && lw_workspace_get_chip (workspace)->id != chip
                                ? lw_project_find_instance (lw_workspace_get_project (workspace), root, chip)
                                : NULL;

  lw_workspace_reveal (workspace, path ? root->id : chip, path, item);
}

char *
lw_workbench_name_pin (const LwProject *project, const LwPart *part, const LwPin *pin)
{
  g_autofree char *owner = lw_project_describe_part (project, part);

  return *pin->name ? g_strdup_printf ("%s/%s", owner,
                                       part->type ? lw_type_translate (part->type, pin->name) : pin->name)
                    : g_steal_pointer (&owner);
}

static void
find_cb (LwWorkbench *self)
{
  const LwProject *project = lw_workspace_get_project (self->workspace);
  const LwChip *shown = lw_workspace_get_chip (self->workspace);
  LwPicker *picker = lw_picker_new (_ ("Find a part, pin or label"), place_picked_cb, self->workspace);

  for (guint i = 0; i < shown->parts->len; i++) {
    const LwPart *part = lw_chip_get_part (shown, i);
    const char *type = lw_project_get_type_name (project, part);

    if (part->kind != LW_PART_JUNCTION || *part->label)
      add_place (picker, shown, part->id, *part->label ? part->label : type, *part->label ? type : NULL);
  }
  for (guint i = 0; i < shown->parts->len; i++) {
    const LwPart *part = lw_chip_get_part (shown, i);
    const LwShape *shape = lw_project_get_shape (project, part);

    for (guint pin = 0; part->kind == LW_PART_CHIP && pin < shape->n_pins; pin++) {
      g_autofree char *name = lw_workbench_name_pin (project, part, &shape->pins[pin]);
      add_place (picker, shown, part->id, name, _ ("Pin"));
    }
  }
  for (guint i = 0; i < project->chips->len; i++) {
    const LwChip *chip = lw_project_get_chip (project, i);

    for (guint j = 0; chip != shown && j < chip->parts->len; j++)
      if (*lw_chip_get_part (chip, j)->label)
        add_place (picker, chip, lw_chip_get_part (chip, j)->id, lw_chip_get_part (chip, j)->label,
                   chip->name);
  }
  show (picker, self);
}

static void
go_to_chip_cb (LwWorkbench *self)
{
  const LwProject *project = lw_workspace_get_project (self->workspace);
  LwPicker *picker = lw_picker_new (_ ("Go to a chip"), place_picked_cb, self->workspace);

  for (guint i = 0; i < project->chips->len; i++)
    add_place (picker, lw_project_get_chip (project, i), LW_NO_ID, lw_project_get_chip (project, i)->name,
               NULL);
  show (picker, self);
}

static void
find_uses_cb (LwWorkbench *self, GVariant *parameter)
{
  const LwProject *project = lw_workspace_get_project (self->workspace);
  const LwChip *shown = lw_workspace_get_chip (self->workspace);
  const char *given = g_variant_get_string (parameter, NULL);
  g_autofree char *item = *given || !shown ? g_strdup (given) : lw_item_for_chip (shown->id);
  LwPicker *picker = NULL;
  LwItemInfo info;

  if (!lw_item_describe (item, project, lw_workspace_get_registry (self->workspace), &info))
    return;

  g_autofree char *prompt = g_strdup_printf (_ ("Where “%s” is used"), info.name);
  for (guint i = 0; i < project->chips->len; i++) {
    const LwChip *chip = lw_project_get_chip (project, i);

    for (guint j = 0; j < chip->parts->len; j++) {
      const LwPart *part = lw_chip_get_part (chip, j);
      g_autofree char *used = lw_item_for_part (part);
      if (g_strcmp0 (used, item) != 0)
        continue;

      g_autofree char *name = lw_project_describe_part (project, part);
      picker = picker ? picker : lw_picker_new (prompt, place_picked_cb, self->workspace);
      add_place (picker, chip, part->id, chip->name, name);
    }
  }
  if (picker)
    show (picker, self);
  else
    lw_workspace_say (self->workspace, _ ("No chip uses “%s”"), info.name);
}

const LwAction lw_find_actions[] = {
  { "find", G_CALLBACK (find_cb), NULL, LW_NEEDS_TAB },
  { "go-to-chip", G_CALLBACK (go_to_chip_cb) },
  { "find-uses", G_CALLBACK (find_uses_cb), "s" },
  { 0 },
};
