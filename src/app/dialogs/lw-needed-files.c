#include "lw-needed-files.h"

#include "import/lw-reach.h"
#include "lw-prompts.h"
#include "lw-widgets.h"

typedef struct {
  GtkWindow *parent;
  GFile *file;
  GStrvBuilder *libraries;
  char *refused; /* The folder that is being asked about */
  LwRetryFunc retry;
  gpointer data;
} Request;

static void
clear_request (gpointer data)
{
  Request *self = data;

  g_clear_object (&self->file);
  g_strv_builder_unref (self->libraries);
  g_free (self->refused);
}

/* The question and then the chooser each hold a reference. */
static void
release_request (gpointer self)
{
  g_rc_box_release_full (self, clear_request);
}

static void
retry_with (Request *self, const char *library)
{
  if (library)
    g_strv_builder_add (self->libraries, library);

  g_auto (GStrv) libraries = g_strv_builder_end (self->libraries);

  self->retry (self->parent, self->file, (const char *const *)libraries, self->data);
}

/* In a sandbox, the file sees its neighbours only by way of the folder that was chosen. */
static void
folder_chosen_cb (GFile *folder, const char *unused, gpointer data)
{
  Request *self = data;
  g_autofree char *name = g_file_get_basename (self->file);
  g_autoptr (GFile) again = g_file_get_child (folder, name);

  if (g_file_query_exists (again, NULL))
    g_set_object (&self->file, again);
  retry_with (self, g_file_peek_path (folder));
}

static void
choose_cb (Request *self)
{
  lw_choose_file (self->parent,
                  &(LwFileRequest){ GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, _ ("Choose Its Folder"),
                                    .chosen = folder_chosen_cb, release_request },
                  g_rc_box_acquire (self));
}

static void
allow_cb (Request *self)
{
  retry_with (self, self->refused);
}

static AdwMessageDialog *
ask_to_allow (Request *self)
{
  g_autofree char *base = g_file_get_basename (self->file);
  g_autofree char *name = g_filename_display_name (base);
  g_autofree char *folder = g_filename_display_name (self->refused);
  g_autofree char *body = g_strdup_printf (
      _ ("“%s” needs a file from this folder:\n\n%s\n\nWhat it reads there becomes part of the project."),
      name, folder);

  return lw_question_new (self->parent, _ ("Read From Another Folder?"), body, _ ("_Allow"),
                          ADW_RESPONSE_DEFAULT);
}

/* A sandbox shows only the file that the user chose, until they choose its folder. */
static AdwMessageDialog *
ask_for_folder (Request *self, const char *cause)
{
  g_autofree char *body = g_strconcat (
      cause, "\n\n", _ ("Latchwork may be unable to see the other files. Choose the folder that holds them."),
      NULL);

  return lw_question_new (self->parent, _ ("More Files Are Needed"), body, _ ("Choose _Folder…"),
                          ADW_RESPONSE_SUGGESTED);
}

bool
lw_ask_for_needed_files (GtkWindow *parent, GFile *file, const char *const *libraries, const GError *error,
                         LwRetryFunc retry, gpointer data)
{
  const char *refused = lw_reach_get_refused_folder (error);

  if (!refused && !(g_error_matches (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND) &&
                    g_file_query_file_type (file, G_FILE_QUERY_INFO_NONE, NULL) == G_FILE_TYPE_REGULAR))
    return false;

  Request request = { parent, g_object_ref (file), g_strv_builder_new (), g_strdup (refused), retry, data };
  Request *self = g_rc_box_dup (sizeof request, &request);
  AdwMessageDialog *dialog = refused ? ask_to_allow (self) : ask_for_folder (self, error->message);

  if (libraries)
    g_strv_builder_addv (self->libraries, (const char **)libraries);
  g_signal_connect_swapped (dialog, "response::yes", refused ? G_CALLBACK (allow_cb) : G_CALLBACK (choose_cb),
                            self);
  lw_free_with (dialog, self, release_request);
  gtk_window_present (GTK_WINDOW (dialog));
  return true;
}
