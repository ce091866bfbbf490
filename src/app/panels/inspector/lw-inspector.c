#include "lw-inspector-private.h"

#include "lw-page.h"

G_DEFINE_FINAL_TYPE (LwInspector, lw_inspector, ADW_TYPE_BIN)

const LwChip *
lw_inspector_get_chip (LwInspector *self)
{
  return lw_project_find_chip (lw_workspace_get_project (self->workspace), self->chip);
}

const LwPart *
lw_inspector_get_sample (LwInspector *self)
{
  return lw_inspector_get_chip (self) ? lw_chip_find_part (lw_inspector_get_chip (self), self->sample) : NULL;
}

void
lw_inspector_commit (LwInspector *self, LwProject *project, const char *label, GtkWidget *control)
{
  g_autofree char *gesture = GTK_IS_EDITABLE (control) || GTK_IS_TEXT_VIEW (control)
                                 ? g_strdup_printf ("%p", (void *)control)
                                 : NULL;

  self->committing = true;
  lw_document_amend (lw_workspace_get_document (self->workspace), project, label, self->chip, gesture);
  self->committing = false;
}

void
lw_inspector_change_parts (LwInspector *self, LwPartChange change, gconstpointer data, const char *label,
                           GtkWidget *control)
{
  if (lw_inspector_get_chip (self))
    lw_inspector_commit (self,
                         lw_edit_change_parts (lw_workspace_get_project (self->workspace), self->chip,
                                               self->selection, change, data),
                         label, control);
}

static void
return_to_sheet (LwInspector *self)
{
  if (lw_workspace_get_page (self->workspace))
    lw_page_focus (lw_workspace_get_page (self->workspace));
}

GtkWidget *
lw_inspector_return_on_enter (LwInspector *self, GtkWidget *entry)
{
  g_signal_connect_swapped (entry, "activate", G_CALLBACK (return_to_sheet), self);
  return entry;
}

static void
return_from_numbers (LwInspector *self, GtkWidget *widget)
{
  if (GTK_IS_SPIN_BUTTON (widget))
    lw_inspector_return_on_enter (self, GTK_WIDGET (gtk_editable_get_delegate (GTK_EDITABLE (widget))));
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child;
       child = gtk_widget_get_next_sibling (child))
    return_from_numbers (self, child);
}

static gboolean
escape_cb (GtkWidget *self, GVariant *arguments, gpointer unused)
{
  return_to_sheet (LW_INSPECTOR (self));
  return TRUE;
}

static void
copy_id (gpointer id, gpointer value, gpointer selection)
{
  g_hash_table_add (selection, id);
}

static void
rebuild (LwInspector *self)
{
  const LwChip *chip = lw_workspace_get_chip (self->workspace);
  GtkWidget *focus = gtk_window_get_focus (lw_workspace_get_window (self->workspace));

  if (focus && gtk_widget_is_ancestor (focus, GTK_WIDGET (self)))
    return_to_sheet (self);
  g_clear_handle_id (&self->rebuild_idle, g_source_remove);
  self->label_field = self->timing = NULL;
  self->form = lw_form_new ();
  adw_bin_set_child (ADW_BIN (self), lw_scroller_new (self->form));

  g_hash_table_remove_all (self->selection);
  self->chip = chip ? chip->id : LW_NO_ID;
  if (!chip) {
    lw_inspector_fill_project (self);
    return;
  }
  g_hash_table_foreach (lw_editor_get_selection (lw_workspace_get_editor (self->workspace)), copy_id,
                        self->selection);
  if (g_hash_table_size (self->selection) > 0)
    lw_inspector_fill_selection (self);
  else
    lw_inspector_fill_chip (self);
  return_from_numbers (self, self->form);
}

static gboolean
rebuild_cb (gpointer self)
{
  rebuild (self);
  return G_SOURCE_REMOVE;
}

/* After the canvas has been drawn, so that an edit shows first. */
static void
queue_rebuild (LwInspector *self)
{
  if (!self->committing && !self->rebuild_idle)
    self->rebuild_idle = g_idle_add (rebuild_cb, self);
}

void
lw_inspector_focus_label (LwInspector *self)
{
  if (self->rebuild_idle)
    rebuild (self);
  if (!self->label_field)
    return;
  gtk_widget_grab_focus (self->label_field);
  if (GTK_IS_TEXT_VIEW (self->label_field))
    g_signal_emit_by_name (self->label_field, "select-all", TRUE);
}

static void
lw_inspector_dispose (GObject *object)
{
  g_clear_handle_id (&LW_INSPECTOR (object)->rebuild_idle, g_source_remove);
  G_OBJECT_CLASS (lw_inspector_parent_class)->dispose (object);
}

static void
lw_inspector_finalize (GObject *object)
{
  g_hash_table_unref (LW_INSPECTOR (object)->selection);
  g_object_unref (LW_INSPECTOR (object)->workspace);
  G_OBJECT_CLASS (lw_inspector_parent_class)->finalize (object);
}

static void
lw_inspector_class_init (LwInspectorClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = lw_inspector_dispose;
  G_OBJECT_CLASS (klass)->finalize = lw_inspector_finalize;
  gtk_widget_class_add_binding (GTK_WIDGET_CLASS (klass), GDK_KEY_Escape, 0, escape_cb, NULL);
}

static void
lw_inspector_init (LwInspector *self)
{
  self->selection = lw_selection_new ();
}

GtkWidget *
lw_inspector_new (LwWorkspace *workspace)
{
  LwInspector *self = g_object_new (LW_TYPE_INSPECTOR, NULL);

  self->workspace = g_object_ref (workspace);
  lw_workspace_follow (workspace, "selection-changed", queue_rebuild, self);
  lw_workspace_follow (workspace, "project-changed", queue_rebuild, self);
  return GTK_WIDGET (self);
}
