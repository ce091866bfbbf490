/* Choosing chips from another project, or from an earlier version of this one. */
#include "lw-dialogs.h"

#include "lw-form.h"
#include "lw-needed-files.h"
#include "lw-prompts.h"

#define IMPORT_KEY "lw-import"

typedef struct {
  LwWorkspace *workspace;
  GFile *file;
  bool is_version;
  LwProject *source;
  LwSelection *chosen;
  GtkWidget *dialog;
  GtkWidget *button;
} Import;

static void
free_import (gpointer data)
{
  Import *self = data;

  g_object_unref (self->workspace);
  g_object_unref (self->file);
  g_clear_pointer (&self->source, lw_project_unref);
  g_hash_table_unref (self->chosen);
  g_free (self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Import, free_import)

static void
toggled_cb (GtkWidget *check, Import *self)
{
  (gtk_check_button_get_active (GTK_CHECK_BUTTON (check)) ? lw_selection_add : lw_selection_remove) (
      self->chosen, lw_form_get_tag (check));
  gtk_widget_set_sensitive (self->button, g_hash_table_size (self->chosen) > 0);
}

static void
import_cb (Import *self)
{
  const LwProject *project = lw_workspace_get_project (self->workspace);
  guint n_before = project->chips->len;
  g_autoptr (GError) error = NULL;
  LwProject *result = lw_edit_import_chips (project, self->source, self->chosen, &error);

  if (lw_workspace_commit (self->workspace, result, _ ("Import Chips"), LW_NO_ID, error)) {
    guint n_added = lw_workspace_get_project (self->workspace)->chips->len - n_before;
    lw_workspace_say (self->workspace,
                      n_added > 0 ? ngettext ("Added %u chip", "Added %u chips", n_added)
                                  : _ ("The project has those chips already"),
                      n_added);
  }
  gtk_window_close (GTK_WINDOW (self->dialog));
}

static void
restore_cb (Import *self)
{
  lw_workspace_commit (self->workspace, lw_project_ref (self->source), _ ("Restore Version"), LW_NO_ID, NULL);
  lw_workspace_say (self->workspace, _ ("Went back to that version. Undo returns to where you were"));
  gtk_window_close (GTK_WINDOW (self->dialog));
}

static void
add_chip_rows (Import *self, GtkWidget *group)
{
  const LwProject *project = lw_workspace_get_project (self->workspace);

  for (guint i = self->source->chips->len; i-- > 0;) {
    const LwChip *chip = lw_project_get_chip (self->source, i);
    bool is_gone = self->is_version && !lw_project_find_chip (project, chip->id);
    GtkWidget *check = lw_form_set_tag (gtk_check_button_new (), chip->id);

    lw_group_add_control (group, chip->name, is_gone ? _ ("Deleted since") : NULL, check);
    g_signal_connect (check, "toggled", G_CALLBACK (toggled_cb), self);
    gtk_check_button_set_active (GTK_CHECK_BUTTON (check),
                                 is_gone || (!self->is_version && chip->id == self->source->main_chip));
  }
}

/* The dialog takes @self. */
static void
show (Import *self, const char *name)
{
  GtkWidget *page = adw_preferences_page_new ();

  if (self->is_version) {
    GtkWidget *restore = gtk_button_new_with_label (_ ("Restore"));
    lw_group_add_control (lw_page_add_group (page, NULL), _ ("The whole project"), _ ("This can be undone"),
                          restore);
    g_signal_connect_swapped (restore, "clicked", G_CALLBACK (restore_cb), self);
  }

  GtkWidget *group = lw_page_add_group (page, _ ("Chips"));
  adw_preferences_group_set_description (ADW_PREFERENCES_GROUP (group),
                                         _ ("Each comes with all the chips that it needs."));
  self->button = g_object_new (GTK_TYPE_BUTTON, "label", self->is_version ? _ ("_Bring Back") : _ ("_Import"),
                               "use-underline", TRUE, "sensitive", FALSE, NULL);
  gtk_widget_add_css_class (self->button, "suggested-action");
  g_signal_connect_swapped (self->button, "clicked", G_CALLBACK (import_cb), self);
  add_chip_rows (self, group);

  self->dialog = lw_dialog_new (lw_workspace_get_window (self->workspace),
                                self->is_version ? _ ("Earlier Version") : name, page, 460, 520);
  lw_dialog_add_button (self->dialog, self->button);
  g_object_set_data_full (G_OBJECT (self->dialog), IMPORT_KEY, self, free_import);
  gtk_window_present (GTK_WINDOW (self->dialog));
}

static void retry_cb (GFile *file, const char *const *libraries, gpointer workspace);

static void
opened_cb (GObject *unused, GAsyncResult *result, gpointer data)
{
  g_autoptr (Import) self = data;
  g_autoptr (GError) error = NULL;
  g_autoptr (LwStore) store = lw_store_open_finish (result, &error);

  if (!lw_workspace_get_window (self->workspace))
    return;
  if (!store) {
    if (!lw_ask_for_needed_files (lw_workspace_get_window (self->workspace), self->file, error, retry_cb,
                                  self->workspace))
      lw_show_error (lw_workspace_get_window (self->workspace), _ ("The File Could Not Be Opened"),
                     error->message);
    return;
  }
  self->source = lw_project_ref (lw_document_get_project (lw_store_get_document (store)));
  show (g_steal_pointer (&self), lw_store_get_name (store));
}

static void
open_source (LwWorkspace *workspace, GFile *file, const char *const *libraries, bool is_version)
{
  Import self = { g_object_ref (workspace), g_object_ref (file), is_version, .chosen = lw_selection_new () };

  lw_store_open_with_libraries_async (file, libraries, NULL, lw_workspace_get_registry (workspace), NULL,
                                      opened_cb, g_memdup2 (&self, sizeof self));
}

static void
retry_cb (GFile *file, const char *const *libraries, gpointer workspace)
{
  open_source (workspace, file, libraries, false);
}

void
lw_show_import_dialog (LwWorkspace *workspace, GFile *file, bool is_version)
{
  open_source (workspace, file, NULL, is_version);
}
