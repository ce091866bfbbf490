#include "lw-needed-files.h"

#include "import/lw-reach.h"
#include "lw-prompts.h"

#include <glib/gi18n.h>

#define REQUEST_KEY "lw-needed-files"

typedef struct {
  GtkWindow *parent; /* Owns it */
  GFile *file;
  GPtrArray *libraries;
  char *refused; /* The folder that is being asked about */
  LwRetryFunc retry;
  gpointer data;
} Request;

static void
free_request (gpointer data)
{
  Request *self = data;

  g_clear_object (&self->file);
  g_ptr_array_unref (self->libraries);
  g_free (self->refused);
  g_free (self);
}

static Request *
get_request (GtkWindow *parent)
{
  Request *self = g_object_get_data (G_OBJECT (parent), REQUEST_KEY);

  if (!self) {
    self = g_new0 (Request, 1);
    self->parent = parent;
    self->libraries = g_ptr_array_new_null_terminated (1, g_free, TRUE);
    g_object_set_data_full (G_OBJECT (parent), REQUEST_KEY, self, free_request);
  }
  return self;
}

static void
retry_with (Request *self, const char *library)
{
  if (library)
    g_ptr_array_add (self->libraries, g_strdup (library));
  self->retry (self->file, (const char *const *)self->libraries->pdata, self->data);
}

/* In a sandbox, the file sees its neighbours only by way of the folder that was chosen. */
static void
folder_chosen_cb (GFile *folder, const char *unused, gpointer parent)
{
  Request *self = get_request (parent);
  g_autofree char *name = g_file_get_basename (self->file);
  g_autoptr (GFile) again = g_file_get_child (folder, name);

  if (g_file_query_exists (again, NULL))
    g_set_object (&self->file, again);
  retry_with (self, g_file_peek_path (folder));
}

static void
choose_cb (GtkWindow *parent)
{
  lw_choose_file (parent,
                  &(LwFileRequest){ GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, _ ("Choose Its Folder"),
                                    .chosen = folder_chosen_cb },
                  parent);
}

static void
allow_cb (GtkWindow *parent)
{
  retry_with (get_request (parent), get_request (parent)->refused);
}

static void
ask_to_allow (Request *self)
{
  AdwMessageDialog *dialog =
      ADW_MESSAGE_DIALOG (adw_message_dialog_new (self->parent, _ ("Read From Another Folder?"), NULL));
  g_autofree char *base = g_file_get_basename (self->file);
  g_autofree char *name = g_filename_display_name (base);
  g_autofree char *folder = g_filename_display_name (self->refused);

  adw_message_dialog_format_body (
      dialog,
      _ ("“%s” needs a file from this folder:\n\n%s\n\nWhat it reads there becomes part of the project."),
      name, folder);
  adw_message_dialog_add_responses (dialog, "close", _ ("_Cancel"), "allow", _ ("_Allow"), NULL);
  adw_message_dialog_set_default_response (dialog, "close");
  g_signal_connect_object (dialog, "response::allow", G_CALLBACK (allow_cb), self->parent, G_CONNECT_SWAPPED);
  gtk_window_present (GTK_WINDOW (dialog));
}

/* A sandbox shows only the file that the user chose, until they choose its folder. */
static void
ask_for_folder (Request *self, const char *cause)
{
  AdwMessageDialog *dialog =
      ADW_MESSAGE_DIALOG (adw_message_dialog_new (self->parent, _ ("More Files Are Needed"), NULL));

  adw_message_dialog_format_body (
      dialog, "%s\n\n%s", cause,
      _ ("Latchwork may be unable to see the other files. Choose the folder that holds them."));
  adw_message_dialog_add_responses (dialog, "close", _ ("_Cancel"), "choose", _ ("Choose _Folder…"), NULL);
  adw_message_dialog_set_response_appearance (dialog, "choose", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response (dialog, "choose");
  g_signal_connect_object (dialog, "response::choose", G_CALLBACK (choose_cb), self->parent,
                           G_CONNECT_SWAPPED);
  gtk_window_present (GTK_WINDOW (dialog));
}

bool
lw_ask_for_needed_files (GtkWindow *parent, GFile *file, const GError *error, LwRetryFunc retry,
                         gpointer data)
{
  const char *refused = lw_reach_get_refused_folder (error);

  if (!refused && !(g_error_matches (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND) &&
                    g_file_query_file_type (file, G_FILE_QUERY_INFO_NONE, NULL) == G_FILE_TYPE_REGULAR))
    return false;

  Request *self = get_request (parent);
  if (!self->file || !g_file_equal (self->file, file))
    g_ptr_array_set_size (self->libraries, 0);
  g_set_object (&self->file, file);
  g_free (self->refused);
  self->refused = g_strdup (refused);
  self->retry = retry;
  self->data = data;
  if (refused)
    ask_to_allow (self);
  else
    ask_for_folder (self, error->message);
  return true;
}
