#include "lw-prompts.h"

#include "lw-file.h"
#include "lw-form.h"

#include <glib/gi18n.h>

/* What a prompt's handlers need. It lives as long as the prompt. */
typedef struct {
  GtkWidget *dialog;
  LwQuestion question;
  LwConfirmedFunc confirmed;
  LwChosenFunc chosen;
  char *subject;
  GStrv patterns;
  GtkWidget *entry;
  gpointer data;
} Prompt;

static void
free_prompt (gpointer data)
{
  Prompt *prompt = data;

  g_free (prompt->subject);
  g_strfreev (prompt->patterns);
  g_free (prompt);
}

static Prompt *
attach_prompt (gpointer owner, const char *subject, gpointer data)
{
  Prompt *prompt = g_new0 (Prompt, 1);

  prompt->subject = g_strdup (subject);
  prompt->data = data;
  g_object_set_data_full (owner, "lw-prompt", prompt, free_prompt);
  return prompt;
}

void
lw_show_error (GtkWindow *parent, const char *heading, const char *body)
{
  GtkWidget *dialog = adw_message_dialog_new (parent, heading, body);

  adw_message_dialog_add_response (ADW_MESSAGE_DIALOG (dialog), "close", _ ("_Close"));
  adw_message_dialog_set_default_response (ADW_MESSAGE_DIALOG (dialog), "close");
  gtk_window_present (GTK_WINDOW (dialog));
}

static AdwMessageDialog *
new_question (GtkWindow *parent, const char *heading, const char *body, const char *verb,
              AdwResponseAppearance appearance)
{
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (adw_message_dialog_new (parent, heading, body));

  adw_message_dialog_add_responses (dialog, "close", _ ("_Cancel"), "yes", verb, NULL);
  adw_message_dialog_set_response_appearance (dialog, "yes", appearance);
  adw_message_dialog_set_default_response (dialog, appearance == ADW_RESPONSE_DESTRUCTIVE ? "close" : "yes");
  return dialog;
}

static void
confirmed_cb (Prompt *prompt)
{
  prompt->confirmed (prompt->subject, prompt->data);
}

void
lw_confirm (GtkWindow *parent, const char *heading, const char *body, const char *verb, const char *subject,
            LwConfirmedFunc confirmed, gpointer data)
{
  AdwMessageDialog *dialog = new_question (parent, heading, body, verb, ADW_RESPONSE_DESTRUCTIVE);
  Prompt *prompt = attach_prompt (dialog, subject, data);

  prompt->confirmed = confirmed;
  g_signal_connect_swapped (dialog, "response::yes", G_CALLBACK (confirmed_cb), prompt);
  gtk_window_present (GTK_WINDOW (dialog));
}

static void
name_changed_cb (GtkWidget *entry, gpointer data)
{
  Prompt *prompt = data;
  g_autofree char *text = g_strstrip (g_strdup (gtk_editable_get_text (GTK_EDITABLE (entry))));
  g_autoptr (GError) error = NULL;
  bool valid = *text && (!prompt->question.check ||
                         prompt->question.check (text, prompt->subject, prompt->data, &error));

  lw_form_set_objection (entry, error ? error->message : NULL);
  adw_message_dialog_set_response_enabled (ADW_MESSAGE_DIALOG (prompt->dialog), "yes", valid);
}

static void
name_accepted_cb (Prompt *prompt)
{
  g_autofree char *text = g_strstrip (g_strdup (gtk_editable_get_text (GTK_EDITABLE (prompt->entry))));

  prompt->question.accepted (text, prompt->subject, prompt->data);
}

void
lw_ask_name (GtkWindow *parent, const LwQuestion *question, gpointer data)
{
  AdwMessageDialog *dialog =
      new_question (parent, question->heading, NULL, question->verb, ADW_RESPONSE_SUGGESTED);
  Prompt *prompt = attach_prompt (dialog, question->subject, data);
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 6);

  prompt->dialog = GTK_WIDGET (dialog);
  prompt->question = *question;
  prompt->entry = g_object_new (GTK_TYPE_ENTRY, "text", question->text, "activates-default", TRUE, NULL);
  lw_widget_set_name (prompt->entry, _ ("Name"));
  gtk_box_append (GTK_BOX (box), prompt->entry);
  adw_message_dialog_set_extra_child (dialog, box);
  lw_form_connect (prompt->entry, name_changed_cb, prompt);
  name_changed_cb (prompt->entry, prompt);
  g_signal_connect_swapped (dialog, "response::yes", G_CALLBACK (name_accepted_cb), prompt);
  gtk_window_present (GTK_WINDOW (dialog));
  gtk_widget_grab_focus (prompt->entry);
}

/* Not where that would replace a file that the chooser never asked about, nor in a sandbox, which grants
 * only the name that was chosen. */
static GFile *
add_extension (GFile *file, GStrv patterns)
{
  g_autofree char *name = g_file_get_basename (file);
  g_autofree char *folded = g_ascii_strdown (name, -1);
  g_autoptr (GFile) folder = g_file_get_parent (file);

  for (guint i = 0; patterns[i]; i++)
    if (g_pattern_match_simple (patterns[i], folded))
      return g_object_ref (file);

  g_autofree char *longer = g_strconcat (name, patterns[0] + 1, NULL);
  g_autoptr (GFile) extended = g_file_get_child (folder, longer);
  return g_object_ref (g_getenv ("FLATPAK_ID") || g_file_query_exists (extended, NULL) ? file : extended);
}

static void
file_response_cb (GtkFileChooser *chooser, int response, GtkWindow *parent)
{
  const Prompt *prompt = g_object_get_data (G_OBJECT (chooser), "lw-prompt");
  g_autoptr (GFile) file = response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_file (chooser) : NULL;

  if (file) {
    bool saves = gtk_file_chooser_get_action (chooser) == GTK_FILE_CHOOSER_ACTION_SAVE && prompt->patterns;
    g_autoptr (GFile) complete = saves ? add_extension (file, prompt->patterns) : g_object_ref (file);
    prompt->chosen (complete, prompt->subject, prompt->data);
  }
  g_object_unref (chooser);
}

static void
add_filters (GtkFileChooser *chooser, const char *name, GStrv patterns)
{
  g_autoptr (GtkFileFilter) filter = gtk_file_filter_new ();
  g_autoptr (GtkFileFilter) everything = gtk_file_filter_new ();

  gtk_file_filter_set_name (filter, name);
  for (guint i = 0; patterns[i]; i++)
    gtk_file_filter_add_pattern (filter, patterns[i]);
  gtk_file_filter_set_name (everything, _ ("All files"));
  gtk_file_filter_add_pattern (everything, "*");
  gtk_file_chooser_add_filter (chooser, filter);
  gtk_file_chooser_add_filter (chooser, everything);
}

void
lw_choose_file (GtkWindow *parent, const LwFileRequest *request, gpointer data)
{
  GtkFileChooser *chooser =
      GTK_FILE_CHOOSER (gtk_file_chooser_native_new (request->title, parent, request->action, NULL, NULL));
  Prompt *prompt = attach_prompt (chooser, request->subject, data);
  g_autoptr (GFile) folder = request->near ? g_file_get_parent (request->near) : NULL;
  g_autofree char *name = request->name ? g_strdelimit (g_strdup (request->name), "/", '-') : NULL;

  prompt->chosen = request->chosen;
  if (request->filter_name) {
    prompt->patterns = g_strsplit (request->patterns, " ", -1);
    add_filters (chooser, request->filter_name, prompt->patterns);
  }
  if (folder)
    gtk_file_chooser_set_current_folder (chooser, folder, NULL);
  if (name)
    gtk_file_chooser_set_current_name (chooser, name);
  g_signal_connect_object (chooser, "response", G_CALLBACK (file_response_cb), parent, 0);
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (chooser), TRUE);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (chooser));
}

bool
lw_write_for_user (GtkWindow *parent, GFile *file, GBytes *contents)
{
  g_autoptr (GError) error = NULL;

  if (lw_file_write (file, contents, &error))
    return true;
  lw_file_prefix_error (file, &error);
  lw_show_error (parent, _ ("The File Could Not Be Written"), error->message);
  return false;
}
