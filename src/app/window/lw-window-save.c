/* Saving, reloading, and asking before unsaved work is dropped. */
#include "lw-window-private.h"

#include "latch/lw-latch.h"
#include "lw-dialogs.h"
#include "lw-prompts.h"

static void save_to (LwWindow *self, GFile *file, bool overwrite);

static LwStore *
get_store (LwWindow *self)
{
  return lw_workspace_get_store (self->workspace);
}

static void
overwrite_cb (const char *unused, gpointer self)
{
  save_to (self, lw_store_get_file (get_store (self)), true);
}

static void
saved_cb (GObject *store, GAsyncResult *result, gpointer data)
{
  g_autoptr (LwWindow) self = data;
  g_autoptr (GError) error = NULL;
  bool closes = self->closes_after_saving;

  self->closes_after_saving = false;
  if (!gtk_window_get_application (GTK_WINDOW (self)))
    return;

  if (lw_store_save_finish (LW_STORE (store), result, &error)) {
    lw_application_remember_file (lw_window_get_application (self), lw_store_get_file (LW_STORE (store)));
    if (closes)
      gtk_window_close (GTK_WINDOW (self));
  } else if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG)) {
    lw_confirm (GTK_WINDOW (self), _ ("Replace the Changed File?"),
                _ ("Something else has changed this file since you opened it. What it holds now will be kept "
                   "under Earlier Versions."),
                _ ("_Replace"), NULL, overwrite_cb, self);
  } else {
    g_autofree char *body = g_strdup_printf (
        g_error_matches (error, G_IO_ERROR, G_IO_ERROR_PARTIAL_INPUT)
            ? _ ("%s\n\nYour work is still here. Try saving somewhere else.")
            : _ ("%s\n\nYour work is still here, and the file is as it was. Try saving somewhere else."),
        error->message);
    lw_show_error (GTK_WINDOW (self), _ ("The Project Could Not Be Saved"), body);
  }
}

static void
save_to (LwWindow *self, GFile *file, bool overwrite)
{
  lw_store_save_async (get_store (self), file, overwrite, saved_cb, g_object_ref (self));
}

/* @closing is not NULL if the window is to close afterwards. */
static void
file_chosen_cb (GFile *file, const char *closing, gpointer data)
{
  LwWindow *self = data;

  self->closes_after_saving = closing != NULL;
  save_to (self, file, true);
}

static void
save (LwWindow *self, bool asks_where, bool closing)
{
  LwStore *store = get_store (self);
  g_autofree char *name = g_strconcat (lw_store_get_name (store), LW_LATCH_EXTENSION, NULL);
  g_autofree char *source_name =
      lw_store_get_source (store) ? g_file_get_basename (lw_store_get_source (store)) : NULL;

  if (lw_store_get_file (store) && !asks_where) {
    self->closes_after_saving = closing;
    save_to (self, lw_store_get_file (store), false);
    return;
  }

  /* A damaged file's own name is not even suggested. */
  if (!lw_store_get_file (store) && g_strcmp0 (name, source_name) == 0) {
    g_free (name);
    name = g_strdup_printf (_ ("%s (repaired).latch"), lw_store_get_name (store));
  }
  lw_choose_file (GTK_WINDOW (self),
                  &(LwFileRequest){ GTK_FILE_CHOOSER_ACTION_SAVE, _ ("Save As"), _ ("Latchwork projects"),
                                    "*" LW_LATCH_EXTENSION, name, lw_store_get_source (store),
                                    closing ? "" : NULL, file_chosen_cb },
                  self);
}

static void
save_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  save (self, false, false);
}

static void
save_as_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  save (self, true, false);
}

static void
versions_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  lw_show_versions (LW_WINDOW (self)->workspace);
}

static void
reloaded_cb (GObject *unused, GAsyncResult *result, gpointer data)
{
  g_autoptr (LwWorkspace) workspace = data;
  g_autoptr (GError) error = NULL;
  g_autoptr (LwStore) fresh = lw_store_open_finish (result, &error);

  if (fresh)
    lw_store_reload (lw_workspace_get_store (workspace), fresh);
  else if (lw_workspace_get_window (workspace))
    lw_show_error (lw_workspace_get_window (workspace), _ ("The File Could Not Be Opened"), error->message);
}

static void
reload_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  LwWorkspace *workspace = LW_WINDOW (self)->workspace;

  if (lw_store_get_file (get_store (self)))
    lw_store_open_async (lw_store_get_file (get_store (self)), NULL, lw_workspace_get_registry (workspace),
                         NULL, reloaded_cb, g_object_ref (workspace));
}

void
lw_window_add_save_actions (LwWindow *self)
{
  static const GActionEntry entries[] = {
    { "save", save_cb }, { "save-as", save_as_cb }, { "versions", versions_cb }, { "reload", reload_cb }
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
}

static gboolean
close_cb (gpointer self)
{
  gtk_window_close (self);
  return G_SOURCE_REMOVE;
}

static void
close_response_cb (LwWindow *self, const char *response)
{
  if (g_str_equal (response, "save")) {
    save (self, false, true);
  } else if (g_str_equal (response, "discard")) {
    self->may_close = true;
    /* The dialog needs its parent until it has closed. */
    g_idle_add_full (G_PRIORITY_DEFAULT_IDLE, close_cb, g_object_ref (self), g_object_unref);
  }
}

void
lw_window_ask_to_save (LwWindow *self)
{
  AdwMessageDialog *dialog =
      ADW_MESSAGE_DIALOG (adw_message_dialog_new (GTK_WINDOW (self), _ ("Save Changes?"), NULL));

  adw_message_dialog_format_body (dialog, _ ("“%s” has changes that are not saved."),
                                  lw_store_get_name (get_store (self)));
  adw_message_dialog_add_responses (dialog, "close", _ ("_Cancel"), "discard", _ ("_Discard"), "save",
                                    _ ("_Save"), NULL);
  adw_message_dialog_set_response_appearance (dialog, "discard", ADW_RESPONSE_DESTRUCTIVE);
  adw_message_dialog_set_response_appearance (dialog, "save", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response (dialog, "save");
  g_signal_connect_swapped (dialog, "response", G_CALLBACK (close_response_cb), self);
  gtk_window_present (GTK_WINDOW (dialog));
}
