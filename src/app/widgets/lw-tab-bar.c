#include "lw-tab-bar.h"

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

/* libadwaita would tear the tab off at twice this distance. */
static void
drag_update_cb (GtkWidget *bar, double dx, double dy, GtkGestureDrag *drag)
{
  graphene_rect_t near = GRAPHENE_RECT_INIT (0, 0, gtk_widget_get_width (bar), gtk_widget_get_height (bar));
  int threshold;
  double x, y;

  g_object_get (gtk_widget_get_settings (bar), "gtk-dnd-drag-threshold", &threshold, NULL);
  graphene_rect_inset (&near, -2.0F * (float)threshold, -2.0F * (float)threshold);
  gtk_gesture_drag_get_start_point (drag, &x, &y);
  if (!graphene_rect_contains_point (&near, &GRAPHENE_POINT_INIT (x + dx, y + dy)))
    gtk_gesture_set_state (GTK_GESTURE (drag), GTK_EVENT_SEQUENCE_CLAIMED);
}

void
lw_tab_bar_setup (AdwTabBar *bar)
{
  GtkGesture *drag = g_object_new (GTK_TYPE_GESTURE_DRAG, "propagation-phase", GTK_PHASE_CAPTURE, NULL);

  lw_widget_listen (GTK_WIDGET (bar), drag, "drag-update", G_CALLBACK (drag_update_cb), bar);
  g_signal_connect_object (adw_tab_bar_get_view (bar), "page-attached", G_CALLBACK (name_close_buttons), bar,
                           G_CONNECT_AFTER | G_CONNECT_SWAPPED);
}
