/* The pointer and the keys in the waveform panel. */
#include "lw-wave-panel.h"

#include <math.h>

/* A seek replays from a checkpoint, so a drag must not queue one for every pixel. */
#define SEEK_MILLISECONDS 40
#define WHEEL_ZOOM 1.4

static guint
y_to_row (LwWavePanel *self, double y)
{
  double row = (y - lw_wave_panel_row_to_y (self, 0)) / self->row_height;

  return (guint)CLAMP (row, 0, MAX (self->names->len, 1) - 1);
}

static gboolean
seek_cb (gpointer data)
{
  LwWavePanel *self = data;

  self->seek_timer = 0;
  if (lw_workspace_get_tab (self->workspace))
    lw_simulator_seek (lw_workspace_pause (self->workspace), self->wanted_tick);
  return G_SOURCE_REMOVE;
}

static void
drag_to (LwWavePanel *self, double x, double y)
{
  if (self->drag == LW_WAVE_DRAG_ROW) {
    self->drop_row = (int)y_to_row (self, y);
    gtk_widget_queue_draw (self->area);
  } else if (self->drag == LW_WAVE_DRAG_CURSOR) {
    self->range.cursors[self->dragged_cursor] = lw_wave_panel_x_to_tick (self, x);
    lw_wave_panel_ask_for_plot (self);
  } else {
    self->wanted_tick = lw_wave_panel_x_to_tick (self, x);
    lw_workspace_pause (self->workspace);
    if (!self->seek_timer)
      self->seek_timer = g_timeout_add (SEEK_MILLISECONDS, seek_cb, self);
  }
}

/* One that is under the pointer, or else one that is not placed yet, or else the nearer. */
static guint
choose_cursor (LwWavePanel *self, double x)
{
  double distances[LW_N_CURSORS];

  for (guint i = 0; i < LW_N_CURSORS; i++)
    distances[i] = self->range.cursors[i] == LW_NO_CURSOR
                       ? self->row_height / 2.0
                       : fabs (lw_wave_panel_tick_to_x (self, self->range.cursors[i]) - x);
  return distances[1] < distances[0];
}

static void
drag_begin_cb (LwWavePanel *self, double x, double y)
{
  gtk_widget_grab_focus (self->area);
  self->drag = x < lw_wave_panel_get_left (self) ? LW_WAVE_DRAG_ROW
               : y < self->row_height            ? LW_WAVE_DRAG_CURSOR
                                                 : LW_WAVE_DRAG_SEEK;
  self->dragged_cursor = choose_cursor (self, x);
  if (y >= self->row_height)
    lw_wave_panel_select (self, y_to_row (self, y));
  if (self->drag != LW_WAVE_DRAG_ROW)
    drag_to (self, x, y);
}

static void
drag_update_cb (LwWavePanel *self, double dx, double dy, GtkGestureDrag *gesture)
{
  double x;
  double y;

  if (gtk_gesture_drag_get_start_point (gesture, &x, &y) && hypot (dx, dy) > 2)
    drag_to (self, x + dx, y + dy);
}

static void
drag_end_cb (LwWavePanel *self)
{
  if (self->drop_row >= 0)
    lw_wave_panel_move_row (self, self->drop_row);
  self->drop_row = -1;
  gtk_widget_queue_draw (self->area);
}

static void
show_menu (LwWavePanel *self, double x, double y)
{
  g_autoptr (GMenu) menu = lw_wave_panel_make_menu ();

  lw_menu_show_at (menu, self->area, x, y);
}

static void
secondary_pressed_cb (LwWavePanel *self, int n_press, double x, double y)
{
  lw_wave_panel_select (self, y_to_row (self, y));
  show_menu (self, x, y);
}

static void
motion_cb (LwWavePanel *self, double x, double y)
{
  self->pointer_x = x;
}

static void
nudge (GtkAdjustment *adjustment, double steps)
{
  double distance = steps * MAX (gtk_adjustment_get_step_increment (adjustment), 1);

  gtk_adjustment_set_value (adjustment, gtk_adjustment_get_value (adjustment) + distance);
}

static gboolean
scroll_cb (LwWavePanel *self, double dx, double dy, GtkEventController *controller)
{
  GdkModifierType state = gtk_event_controller_get_current_event_state (controller);
  bool smooth = gtk_event_controller_scroll_get_unit (GTK_EVENT_CONTROLLER_SCROLL (controller)) ==
                GDK_SCROLL_UNIT_SURFACE;
  double scale = smooth ? 1.0 / self->row_height : 1;

  if (state & GDK_CONTROL_MASK) {
    self->range.follow &= lw_workspace_is_running (self->workspace);
    lw_wave_panel_zoom (self, pow (WHEEL_ZOOM, dy * scale), lw_wave_panel_x_to_tick (self, self->pointer_x));
  } else {
    nudge (self->across, (state & GDK_SHIFT_MASK ? dx + dy : dx) * scale);
    nudge (self->down, state & GDK_SHIFT_MASK ? 0 : dy * scale);
  }
  return TRUE;
}

static const struct {
  guint key;
  GdkModifierType modifiers;
  const char *action;
} keys[] = {
  { GDK_KEY_Left, 0, "win.step-back('tick')" },
  { GDK_KEY_Right, 0, "win.tick" },
  { GDK_KEY_Left, GDK_CONTROL_MASK, "win.find-change(-1)" },
  { GDK_KEY_Right, GDK_CONTROL_MASK, "win.find-change(1)" },
  { GDK_KEY_Up, GDK_CONTROL_MASK, "win.move-waveform(-1)" },
  { GDK_KEY_Down, GDK_CONTROL_MASK, "win.move-waveform(1)" },
  { GDK_KEY_End, 0, "win.go-to-latest" },
  { GDK_KEY_Delete, 0, "win.remove-waveform" },
  { GDK_KEY_Insert, 0, "win.add-waveform('')" },
  { GDK_KEY_Return, 0, "win.reveal-waveform" },
  { GDK_KEY_plus, 0, "win.zoom-waveforms(1)" },
  { GDK_KEY_equal, 0, "win.zoom-waveforms(1)" },
  { GDK_KEY_minus, 0, "win.zoom-waveforms(-1)" },
  { GDK_KEY_0, 0, "win.zoom-waveforms(0)" },
  { GDK_KEY_a, 0, "win.set-cursor(0)" },
  { GDK_KEY_b, 0, "win.set-cursor(1)" },
  { GDK_KEY_Escape, 0, "win.clear-cursors" },
};

static gboolean
key_pressed_cb (LwWavePanel *self, guint key, guint code, GdkModifierType state)
{
  if (!gtk_widget_is_focus (self->area))
    return FALSE;
  for (guint i = 0; i < G_N_ELEMENTS (keys); i++)
    if (keys[i].key == gdk_keyval_to_lower (key) && keys[i].modifiers == (state & GDK_CONTROL_MASK)) {
      lw_commands_activate (self->area, keys[i].action);
      return TRUE;
    }

  if (key == GDK_KEY_Up || key == GDK_KEY_Down)
    lw_wave_panel_select (self, key == GDK_KEY_Down ? self->selected + 1 : MAX (self->selected, 1) - 1);
  else if (key == GDK_KEY_Home)
    lw_simulator_seek (lw_workspace_pause (self->workspace), 0);
  else if (key == GDK_KEY_Menu || (key == GDK_KEY_F10 && state & GDK_SHIFT_MASK))
    show_menu (self, lw_wave_panel_get_left (self), lw_wave_panel_row_to_y (self, self->selected + 1));
  else
    return FALSE;
  return TRUE;
}

/* Long names are cut short in their column. */
static gboolean
query_tooltip_cb (LwWavePanel *self, int x, int y, gboolean keyboard, GtkTooltip *tooltip)
{
  if (x >= lw_wave_panel_get_left (self) || y < self->row_height ||
      y >= lw_wave_panel_row_to_y (self, self->names->len))
    return FALSE;
  gtk_tooltip_set_text (tooltip, self->names->pdata[y_to_row (self, y)]);
  return TRUE;
}

void
lw_wave_panel_add_controllers (LwWavePanel *self)
{
  GtkGesture *drag = gtk_gesture_drag_new ();

  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (drag_update_cb), self);
  g_signal_connect_swapped (drag, "drag-end", G_CALLBACK (drag_end_cb), self);
  lw_widget_listen (self->area, drag, "drag-begin", G_CALLBACK (drag_begin_cb), self);
  lw_widget_listen (self->area, g_object_new (GTK_TYPE_GESTURE_CLICK, "button", GDK_BUTTON_SECONDARY, NULL),
                    "pressed", G_CALLBACK (secondary_pressed_cb), self);
  lw_widget_listen (self->area, gtk_event_controller_motion_new (), "motion", G_CALLBACK (motion_cb), self);
  lw_widget_listen (self->area, gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES),
                    "scroll", G_CALLBACK (scroll_cb), self);
  lw_widget_listen (self->area, gtk_event_controller_key_new (), "key-pressed", G_CALLBACK (key_pressed_cb),
                    self);
  gtk_widget_set_has_tooltip (self->area, TRUE);
  g_signal_connect_swapped (self->area, "query-tooltip", G_CALLBACK (query_tooltip_cb), self);
}
