#include "lw-dialogs.h"

#include "lw-commands.h"

#define LW_TYPE_SHORTCUTS (lw_shortcuts_get_type ())
G_DECLARE_FINAL_TYPE (LwShortcuts, lw_shortcuts, LW, SHORTCUTS, AdwWindow)

struct _LwShortcuts {
  AdwWindow parent_instance;
  AdwPreferencesPage *page;
};

G_DEFINE_FINAL_TYPE (LwShortcuts, lw_shortcuts, ADW_TYPE_WINDOW)

static void
add_row (AdwPreferencesGroup *group, const LwCommand *command)
{
  g_autofree char *key = lw_command_dup_key (command);
  GtkWidget *row = lw_action_row_new (_ (command->title), NULL);
  GtkWidget *how =
      key ? gtk_shortcut_label_new (key) : lw_label_new (_ ("In the command search"), "dim-label");

  gtk_widget_set_valign (how, GTK_ALIGN_CENTER);
  adw_action_row_add_suffix (ADW_ACTION_ROW (row), how);
  adw_preferences_group_add (group, row);
}

static void
lw_shortcuts_class_init (LwShortcutsClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  gtk_widget_class_set_template_from_resource (widget_class, LW_RESOURCE ("lw-shortcuts.ui"));
  gtk_widget_class_bind_template_child (widget_class, LwShortcuts, page);
}

static void
lw_shortcuts_init (LwShortcuts *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
lw_show_shortcuts (GtkWindow *parent)
{
  LwShortcuts *self = g_object_new (LW_TYPE_SHORTCUTS, "transient-for", parent, NULL);
  AdwPreferencesGroup *group = NULL;

  for (const LwCommand *command = lw_commands; command->title; command++)
    if (command->action)
      add_row (group, command);
    else
      adw_preferences_page_add (
          self->page, group = g_object_new (ADW_TYPE_PREFERENCES_GROUP, "title", _ (command->title), NULL));
  gtk_window_present (GTK_WINDOW (self));
}
