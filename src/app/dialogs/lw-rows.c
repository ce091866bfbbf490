#include "lw-dialogs.h"

#include "lw-widgets.h"

GtkWidget *
lw_page_add_group (GtkWidget *page, const char *title)
{
  GtkWidget *group = g_object_new (ADW_TYPE_PREFERENCES_GROUP, "title", title ? title : "", NULL);

  adw_preferences_page_add (ADW_PREFERENCES_PAGE (page), ADW_PREFERENCES_GROUP (group));
  return group;
}

GtkWidget *
lw_group_add_control (GtkWidget *group, const char *title, const char *subtitle, GtkWidget *control)
{
  GtkWidget *row = lw_action_row_new (title, subtitle);

  gtk_widget_set_valign (control, GTK_ALIGN_CENTER);
  lw_widget_set_name (control, title);
  adw_action_row_add_suffix (ADW_ACTION_ROW (row), control);
  adw_action_row_set_activatable_widget (ADW_ACTION_ROW (row), control);
  adw_preferences_group_add (ADW_PREFERENCES_GROUP (group), row);
  return control;
}

GtkWidget *
lw_group_add_choice (GtkWidget *group, const char *title, const char *subtitle, const char *const *choices,
                     guint selected)
{
  GtkWidget *drop_down = gtk_drop_down_new_from_strings (choices);

  gtk_drop_down_set_selected (GTK_DROP_DOWN (drop_down), selected);
  return lw_group_add_control (group, title, subtitle, drop_down);
}
