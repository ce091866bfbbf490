#include "lw-dialogs.h"

#include "lw-commands.h"
#include "lw-widgets.h"

static void
add_row (GtkWidget *group, const char *title, GtkWidget *how)
{
  GtkWidget *row = lw_action_row_new (title, NULL);

  gtk_widget_set_valign (how, GTK_ALIGN_CENTER);
  adw_action_row_add_suffix (ADW_ACTION_ROW (row), how);
  adw_preferences_group_add (ADW_PREFERENCES_GROUP (group), row);
}

static void
add_gestures (GtkWidget *page)
{
  static const char *const gestures[][2] = {
    { N_ ("Add a part"), N_ ("Type its name") },
    { N_ ("Draw a wire"), N_ ("Drag from a pin or a wire") },
    { N_ ("Move the selection"), N_ ("Drag, or the arrow keys") },
    { N_ ("Pan"), N_ ("Two fingers, middle drag or Alt+drag") },
    { N_ ("Zoom"), N_ ("Wheel, or pinch") },
    { N_ ("Look inside a chip"), N_ ("Double-click it") },
  };
  GtkWidget *group = lw_page_add_group (page, _ ("On the Sheet"));

  for (guint i = 0; i < G_N_ELEMENTS (gestures); i++)
    add_row (group, _ (gestures[i][0]), lw_label_new (_ (gestures[i][1]), "dim-label"));
}

void
lw_show_shortcuts (GtkWindow *parent)
{
  GtkWidget *page = adw_preferences_page_new ();
  GtkWidget *group = NULL;

  add_gestures (page);
  for (const LwCommand *command = lw_commands; command->title; command++) {
    g_autofree char *key = lw_command_dup_key (command);

    if (!command->action)
      group = lw_page_add_group (page, _ (command->title));
    else
      add_row (group, _ (command->title),
               key ? gtk_shortcut_label_new (key) : lw_label_new (_ ("In the command search"), "dim-label"));
  }
  gtk_window_present (GTK_WINDOW (lw_dialog_new (parent, _ ("Keyboard Shortcuts"), page, 560, 560)));
}
