#include "lw-window-mends.h"

#include "lw-widgets.h"

/* After a layout, GTK makes up a motion event from the pointer as it is by then, ahead of the events that
 * still wait. Between a press and its release, that drops a quick click or turns it into a drag. */
static gboolean
hold_back_motion_cb (GtkEventControllerLegacy *controller, GdkEvent *event, bool *button_down)
{
  GdkEventType type = gdk_event_get_event_type (event);

  if (type == GDK_BUTTON_PRESS || type == GDK_BUTTON_RELEASE)
    *button_down = type == GDK_BUTTON_PRESS;
  return *button_down && type == GDK_MOTION_NOTIFY && gdk_event_get_time (event) == GDK_CURRENT_TIME;
}

/* A window's own target for torn-off tabs fails an assertion when text is dragged out of a modal dialog. */
static void
refuse_tabs (GtkWidget *window)
{
  g_autoptr (GListModel) controllers = gtk_widget_observe_controllers (window);

  for (guint i = 0; i < g_list_model_get_n_items (controllers); i++) {
    g_autoptr (GtkEventController) controller = g_list_model_get_item (controllers, i);

    if (GTK_IS_DROP_TARGET_ASYNC (controller))
      gtk_event_controller_set_propagation_phase (controller, GTK_PHASE_NONE);
  }
}

static void
windows_changed_cb (GListModel *windows, guint position, guint n_removed, guint n_added)
{
  for (guint i = position; i < position + n_added; i++) {
    g_autoptr (GtkWidget) window = g_list_model_get_item (windows, i);
    GtkEventController *controller = gtk_event_controller_legacy_new ();
    bool *button_down = g_new0 (bool, 1);

    lw_free_with (controller, button_down, g_free);
    g_signal_connect (controller, "event", G_CALLBACK (hold_back_motion_cb), button_down);
    gtk_event_controller_set_propagation_phase (controller, GTK_PHASE_CAPTURE);
    gtk_widget_add_controller (window, controller);
    refuse_tabs (window);
  }
}

void
lw_mend_windows (void)
{
  g_signal_connect (gtk_window_get_toplevels (), "items-changed", G_CALLBACK (windows_changed_cb), NULL);
}
