#include "lw-tab-view.h"

#include "lw-widgets.h"

typedef struct {
  AdwTabView *home, *visited;
  AdwTabPage *page;
  int position;
} Journey;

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
end_journey (gpointer data)
{
  Journey *self = data;

  g_clear_weak_pointer (&self->home);
  g_clear_weak_pointer (&self->visited);
  g_idle_remove_by_data (self);
  g_free (self);
}

static gboolean
return_cb (gpointer data)
{
  const Journey *self = data;

  if (self->home && self->visited)
    adw_tab_view_transfer_page (self->visited, self->page, self->home,
                                MIN (self->position, adw_tab_view_get_n_pages (self->home)));
  return G_SOURCE_REMOVE;
}

static void
page_detached_cb (AdwTabView *tabs, AdwTabPage *page, int position)
{
  if (g_object_get_data (G_OBJECT (page), "journey"))
    return;

  Journey *journey = g_memdup2 (&(Journey){ .page = page, .position = position }, sizeof (Journey));
  g_set_weak_pointer (&journey->home, tabs);
  g_object_set_data_full (G_OBJECT (page), "journey", journey, end_journey);
}

static void
page_attached_cb (AdwTabView *tabs, AdwTabPage *page)
{
  Journey *journey = g_object_get_data (G_OBJECT (page), "journey");
  GtkWidget *top = GTK_WIDGET (tabs);

  /* It cannot leave while it is still being attached. */
  if (journey && journey->home != tabs) {
    g_set_weak_pointer (&journey->visited, tabs);
    g_idle_add_full (G_PRIORITY_HIGH, return_cb, journey, NULL);
    return;
  }
  g_object_set_data (G_OBJECT (page), "journey", NULL);
  while (gtk_widget_get_parent (top))
    top = gtk_widget_get_parent (top);
  name_close_buttons (top);
}

static AdwTabView *
create_window_cb (AdwTabView *tabs, AdwTabView *nowhere)
{
  return nowhere;
}

void
lw_tab_view_setup (AdwTabView *tabs)
{
  AdwTabView *nowhere = g_object_ref_sink (adw_tab_view_new ());

  lw_free_with (tabs, nowhere, g_object_unref);
  g_signal_connect (tabs, "create-window", G_CALLBACK (create_window_cb), nowhere);
  g_signal_connect (tabs, "page-detached", G_CALLBACK (page_detached_cb), NULL);
  g_signal_connect_after (tabs, "page-attached", G_CALLBACK (page_attached_cb), NULL);
  g_signal_connect_after (nowhere, "page-attached", G_CALLBACK (page_attached_cb), NULL);
}
