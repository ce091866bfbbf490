/* Getting a project into a window: new, from a file, or left by a crash. */
#include "lw-window-private.h"

#include "lw-bundled.h"
#include "lw-dialogs.h"
#include "lw-needed-files.h"
#include "lw-prompts.h"

#define DLS_DESCRIPTION "ProjectDescription.json"

static void retry_cb (GFile *file, const char *const *libraries, gpointer self);

static bool
is_description_without_chips (GFile *file)
{
  g_autofree char *name = g_file_get_basename (file);
  g_autoptr (GFile) chips = g_file_resolve_relative_path (file, "../Chips");

  return g_strcmp0 (name, DLS_DESCRIPTION) == 0 && g_file_query_exists (file, NULL) &&
         !g_file_query_exists (chips, NULL);
}

/* As a new project, so that saving cannot write over the installed file. */
static void
show_copy (LwWindow *self, GFile *file, LwStore *bundled)
{
  const LwProject *original = lw_document_get_project (lw_store_get_document (bundled));
  g_autoptr (LwProject) project = lw_bundled_translate (original);
  g_autoptr (LwStore) store = lw_store_new (project, lw_bundled_get_title (file, original));

  lw_store_close (bundled);
  lw_window_show_store (self, store);
}

static void
opened_cb (GObject *unused, GAsyncResult *result, gpointer data)
{
  g_autoptr (LwWindow) self = data;
  g_autoptr (GError) error = NULL;
  g_autoptr (LwStore) store = lw_store_open_finish (result, &error);
  g_autoptr (GFile) file = g_steal_pointer (&self->opening);

  if (!file || !gtk_window_get_application (GTK_WINDOW (self)))
    return;

  gtk_spinner_stop (self->spinner);
  if (store && lw_bundled_has_file (file)) {
    show_copy (self, file, store);
    return;
  }
  if (store) {
    if (lw_store_get_source (store))
      lw_application_remember_file (lw_window_get_application (self), lw_store_get_source (store));
    lw_window_show_store (self, store);
    return;
  }
  gtk_stack_set_visible_child (self->stack, GTK_WIDGET (self->welcome));
  if (!lw_ask_for_needed_files (GTK_WINDOW (self), file, error, retry_cb, self) &&
      !g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    lw_show_error (GTK_WINDOW (self), _ ("The File Could Not Be Opened"), error->message);
}

static void
open_with_libraries (LwWindow *self, GFile *file, const char *const *libraries, LwRecovery *recovery)
{
  if (is_description_without_chips (file)) {
    g_autoptr (GError) error =
        g_error_new_literal (G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                             _ ("A Digital Logic Sim project keeps its chips in files of their own."));

    lw_ask_for_needed_files (GTK_WINDOW (self), file, error, retry_cb, self);
    return;
  }

  g_clear_object (&self->cancellable);
  self->cancellable = g_cancellable_new ();
  self->opening = g_object_ref (file);
  gtk_spinner_start (self->spinner);
  gtk_stack_set_visible_child_name (self->stack, "opening");
  lw_store_open_with_libraries_async (file, libraries, recovery,
                                      lw_application_get_registry (lw_window_get_application (self)),
                                      self->cancellable, opened_cb, g_object_ref (self));
}

void
lw_window_open (LwWindow *self, GFile *file, LwRecovery *recovery)
{
  open_with_libraries (self, file, NULL, recovery);
}

static void
cancel_opening_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_cancellable_cancel (LW_WINDOW (self)->cancellable);
}

static LwWindow *
find_free_window (LwWindow *self)
{
  return lw_window_is_free (self)
             ? self
             : LW_WINDOW (lw_application_find_free_window (lw_window_get_application (self)));
}

static void
retry_cb (GFile *file, const char *const *libraries, gpointer self)
{
  open_with_libraries (find_free_window (self), file, libraries, NULL);
}

static void
new_project_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_autoptr (LwProject) project =
      lw_project_new_starter (CLAMP (g_variant_get_int32 (parameter), LW_PRESET_STANDARD, LW_PRESET_TICKS));
  g_autoptr (LwStore) store = lw_store_new (project, NULL);

  lw_window_show_store (find_free_window (self), store);
}

static void
file_chosen_cb (GFile *file, const char *subject, gpointer self)
{
  lw_application_open_file (lw_window_get_application (self), file);
}

static void
open_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  lw_choose_file (self,
                  &(LwFileRequest){ GTK_FILE_CHOOSER_ACTION_OPEN, _ ("Open"), _ ("Circuits"),
                                    LW_PROJECT_PATTERNS, .chosen = file_chosen_cb },
                  self);
}

static void
open_folder_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  lw_choose_file (self,
                  &(LwFileRequest){ GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER,
                                    _ ("Open a Digital Logic Sim Project"), .chosen = file_chosen_cb },
                  self);
}

static void
open_uri_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_autoptr (GFile) file = g_file_new_for_uri (g_variant_get_string (parameter, NULL));

  file_chosen_cb (file, NULL, self);
}

static gboolean
drop_cb (LwWindow *self, const GValue *value)
{
  for (GSList *file = g_value_get_boxed (value); file; file = file->next)
    file_chosen_cb (file->data, NULL, self);
  return TRUE;
}

void
lw_window_add_open_actions (LwWindow *self)
{
  static const GActionEntry entries[] = {
    { "new-project", new_project_cb, "i" },  { "open", open_cb },
    { "open-folder", open_folder_cb },       { "open-uri", open_uri_cb, "s" },
    { "cancel-opening", cancel_opening_cb },
  };
  GtkDropTarget *drop = gtk_drop_target_new (GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);

  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
  g_signal_connect_swapped (drop, "drop", G_CALLBACK (drop_cb), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (drop));
}

static void
recovery_response_cb (GObject *dialog, const char *response, LwWindow *self)
{
  GPtrArray *abandoned = g_object_get_data (dialog, "lw-abandoned");

  while (abandoned->len > 0) {
    g_autoptr (LwRecovery) recovery = g_ptr_array_steal_index (abandoned, 0);
    g_autoptr (GFile) file = lw_recovery_get_file (recovery);

    if (g_str_equal (response, "discard"))
      lw_recovery_discard (recovery);
    else if (g_str_equal (response, "restore"))
      lw_window_open (find_free_window (self), file, g_steal_pointer (&recovery));
  }
}

void
lw_window_offer_recovery (LwWindow *self)
{
  g_autoptr (GPtrArray) abandoned = lw_recovery_claim_abandoned ();
  g_autoptr (GString) body =
      g_string_new (_ ("Latchwork did not close properly, but it kept your changes to:"));

  if (abandoned->len == 0)
    return;
  for (guint i = 0; i < abandoned->len; i++) {
    const LwRecovery *recovery = abandoned->pdata[i];
    g_autofree char *time = g_date_time_format (recovery->time, "%x %X");
    g_string_append_printf (body, "\n%s (%s)", recovery->name ? recovery->name : _ ("Untitled"), time);
  }

  AdwMessageDialog *dialog =
      ADW_MESSAGE_DIALOG (adw_message_dialog_new (GTK_WINDOW (self), _ ("Restore Unsaved Work?"), body->str));
  adw_message_dialog_add_responses (dialog, "close", _ ("_Later"), "discard", _ ("_Discard"), "restore",
                                    _ ("_Restore"), NULL);
  adw_message_dialog_set_response_appearance (dialog, "discard", ADW_RESPONSE_DESTRUCTIVE);
  adw_message_dialog_set_response_appearance (dialog, "restore", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response (dialog, "restore");
  g_object_set_data_full (G_OBJECT (dialog), "lw-abandoned", g_steal_pointer (&abandoned),
                          (GDestroyNotify)g_ptr_array_unref);
  g_signal_connect (dialog, "response", G_CALLBACK (recovery_response_cb), self);
  gtk_window_present (GTK_WINDOW (dialog));
}
