#include "lw-tab-names.h"

#include "lw-widgets.h"

static void
name_close_buttons (GtkWidget *widget) // NOLINT(misc-no-recursion): as deep as the window
{
  if (gtk_widget_has_css_class (widget, "tab-close-button"))
    lw_widget_set_name (widget, _ ("Close Tab"));
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child;
       child = gtk_widget_get_next_sibling (child))
    name_close_buttons (child);
}

static void
page_attached_cb (GtkWidget *tabs)
{
  GtkWidget *top = tabs;

  while (gtk_widget_get_parent (top))
    top = gtk_widget_get_parent (top);
  name_close_buttons (top);
}

void
lw_tab_view_name_close_buttons (AdwTabView *tabs)
{
  g_signal_connect_after (tabs, "page-attached", G_CALLBACK (page_attached_cb), NULL);
}
