/* With nothing selected: the chip itself, and the project. */
#include "lw-inspector-private.h"

#include "lw-hierarchy.h"

static void
name_changed_cb (GtkWidget *entry, gpointer data)
{
  LwInspector *self = data;
  const LwProject *project = lw_workspace_get_project (self->workspace);
  const char *name = gtk_editable_get_text (GTK_EDITABLE (entry));
  g_autoptr (GError) error = NULL;

  if (lw_inspector_get_chip (self) && lw_project_check_chip_name (project, name, self->chip, &error)) {
    LwChip *chip = lw_chip_copy (lw_inspector_get_chip (self));
    lw_chip_set_name (chip, name);
    lw_inspector_commit (self, lw_edit_replace_chip (project, chip), _ ("Rename Chip"), entry);
  }
  lw_form_set_objection (entry, error ? error->message : NULL);
}

static void
color_changed_cb (GtkWidget *button, gpointer data)
{
  LwInspector *self = data;
  LwChip *chip = lw_chip_copy (lw_inspector_get_chip (self));

  chip->face.color = lw_form_get_value (button);
  lw_inspector_commit (self, lw_edit_replace_chip (lw_workspace_get_project (self->workspace), chip),
                       _ ("Edit Face"), button);
}

void
lw_inspector_fill_chip (LwInspector *self)
{
  const LwProject *project = lw_workspace_get_project (self->workspace);
  const LwChip *chip = lw_inspector_get_chip (self);
  g_autoptr (GPtrArray) users = lw_project_list_users (project, chip->id);
  g_autofree char *uses =
      g_strdup_printf (ngettext ("Used in %u other chip, which changes with it.",
                                 "Used in %u other chips, which change with it.", users->len),
                       users->len);

  lw_form_add_heading (self->form, _ ("This Chip"));
  self->label_field =
      lw_inspector_return_on_enter (self, lw_form_add_entry (self->form, _ ("Name"), chip->name));
  lw_form_connect (self->label_field, name_changed_cb, self);
  lw_form_connect (lw_form_add_color (self->form, _ ("Colour"), chip->face.color), color_changed_cb, self);
  lw_form_add_button (self->form, _ ("Edit Face…"), "win.edit-face(uint32 0)");
  if (users->len > 0) {
    lw_form_add_caption (self->form, uses);
    lw_form_add_button (self->form, _ ("Where Is This Used?"), "win.find-uses('')");
  }
  lw_inspector_fill_project (self);
}

void
lw_inspector_fill_project (LwInspector *self)
{
  const LwChip *chip = lw_inspector_get_chip (self);

  lw_form_add_heading (self->form, _ ("Project"));
  if (chip && lw_project_get_main_chip (lw_workspace_get_project (self->workspace)) != chip)
    lw_form_add_button (self->form, _ ("Make It the Main Chip"), "win.set-main-chip(uint32 0)");
  lw_form_add_button (self->form, _ ("Project Settings"), "win.project-settings");
  lw_form_add_caption (self->form, chip ? _ ("Select a part or a wire to change it here.")
                                        : _ ("Open a chip to change it here."));
}
