/* Moving about a grid, and typing in it. */
#include "lw-table-view-private.h"

#define WHEEL_STEPS 3

static bool
is_editable (LwTableView *self)
{
  return self->table && (self->mode == LW_TABLE_VIEW_FREE ||
                         (self->mode == LW_TABLE_VIEW_OUTPUTS && self->column >= self->first_output));
}

static void
set_cell (LwTableView *self, const char *text)
{
  if (is_editable (self) && !g_str_equal (text, lw_table_view_get_cell (self, self->row, self->column)))
    g_signal_emit_by_name (self, "edited", self->row, self->column, text);
}

static void
cycle_cell (LwTableView *self)
{
  const char *cell = lw_table_view_get_cell (self, self->row, self->column);

  set_cell (self, g_str_equal (cell, "0") ? "1" : g_str_equal (cell, "1") ? "-" : "0");
}

static void
begin_typing (LwTableView *self, const char *text)
{
  if (!is_editable (self))
    return;
  lw_table_view_select (self, self->row, self->column);
  gtk_editable_set_text (GTK_EDITABLE (self->entry), text);
  gtk_widget_set_visible (self->entry, TRUE);
  gtk_entry_grab_focus_without_selecting (GTK_ENTRY (self->entry));
  gtk_editable_set_position (GTK_EDITABLE (self->entry), -1);
}

static void
end_typing (LwTableView *self, bool keep)
{
  if (!gtk_widget_get_visible (self->entry))
    return;

  g_autofree char *text = g_strstrip (g_strdup (gtk_editable_get_text (GTK_EDITABLE (self->entry))));
  gtk_widget_set_visible (self->entry, FALSE);
  if (keep)
    set_cell (self, text);
}

static void
finish_cell (LwTableView *self, bool keep)
{
  end_typing (self, keep);
  lw_table_view_focus (self);
}

/* Past the end of a row, it goes on to the first cell of the next that can change. */
static void
select_next_cell (LwTableView *self)
{
  if (self->table && self->column + 1 < self->table->n_columns)
    lw_table_view_select (self, self->row, self->column + 1);
  else
    lw_table_view_select (self, self->row + 1, self->mode == LW_TABLE_VIEW_OUTPUTS ? self->first_output : 0);
}

static gboolean
entry_key_cb (LwTableView *self, guint key)
{
  bool enter = key == GDK_KEY_Return || key == GDK_KEY_KP_Enter;

  if (!enter && key != GDK_KEY_Tab && key != GDK_KEY_comma && key != GDK_KEY_Up && key != GDK_KEY_Down &&
      key != GDK_KEY_Escape)
    return FALSE;
  finish_cell (self, key != GDK_KEY_Escape);
  if (key == GDK_KEY_Up)
    lw_table_view_select (self, MAX (self->row, 1) - 1, self->column);
  else if (key == GDK_KEY_Down || (enter && self->table && self->column + 1 < self->table->n_columns))
    lw_table_view_select (self, self->row + 1, self->column);
  else if (key != GDK_KEY_Escape)
    select_next_cell (self);
  return TRUE;
}

/* Not while the window is being taken apart. */
static void
entry_left_cb (LwTableView *self)
{
  end_typing (self, gtk_widget_get_mapped (self->area) && lw_workspace_get_window (self->workspace));
}

static gboolean
place_entry_cb (LwTableView *self, GtkWidget *entry, GdkRectangle *box)
{
  GtkRequisition least;

  if (!self->table)
    return FALSE;
  gtk_widget_get_preferred_size (entry, &least, NULL);
  *box = lw_table_view_get_cell_box (self, self->row, self->column);
  box->width = MAX (MAX (box->width, least.width), 3 * self->row_height);
  box->height = MAX (box->height, least.height);
  return TRUE;
}

static bool
move_by_key (LwTableView *self, guint key, bool control)
{
  guint page = MAX ((guint)gtk_adjustment_get_page_size (self->down) / self->row_height, 1);

  if (key == GDK_KEY_Up || key == GDK_KEY_Page_Up)
    lw_table_view_select (self, self->row - MIN (self->row, key == GDK_KEY_Up ? 1 : page), self->column);
  else if (key == GDK_KEY_Down || key == GDK_KEY_Page_Down)
    lw_table_view_select (self, self->row + (key == GDK_KEY_Down ? 1 : page), self->column);
  else if (key == GDK_KEY_Left || key == GDK_KEY_Right)
    lw_table_view_select (self, self->row,
                          key == GDK_KEY_Left ? MAX (self->column, 1) - 1 : self->column + 1);
  else if (key == GDK_KEY_Home)
    lw_table_view_select (self, control ? 0 : self->row, 0);
  else if (key == GDK_KEY_End)
    lw_table_view_select (self, control ? G_MAXUINT : self->row, G_MAXUINT);
  else
    return false;
  return true;
}

static gboolean
area_key_cb (LwTableView *self, guint key, guint code, GdkModifierType state)
{
  gunichar letter = gdk_keyval_to_unicode (key);
  char typed[7] = { 0 };

  if (lw_table_view_count_rows (self) == 0)
    return FALSE;
  if (move_by_key (self, key, state & GDK_CONTROL_MASK))
    return TRUE;
  if (state & (GDK_CONTROL_MASK | GDK_ALT_MASK))
    return FALSE;

  GdkRectangle box = lw_table_view_get_cell_box (self, self->row, self->column);
  g_unichar_to_utf8 (letter, typed);
  if (key == GDK_KEY_Menu || (key == GDK_KEY_F10 && state & GDK_SHIFT_MASK))
    g_signal_emit_by_name (self, "menu", (double)box.x, (double)box.y + box.height);
  else if (key == GDK_KEY_space && self->mode == LW_TABLE_VIEW_OUTPUTS)
    cycle_cell (self);
  else if (key == GDK_KEY_space)
    g_signal_emit_by_name (self, "row-activated", self->row);
  else if (key == GDK_KEY_Delete || key == GDK_KEY_BackSpace)
    set_cell (self, "");
  else if (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter)
    begin_typing (self, lw_table_view_get_cell (self, self->row, self->column));
  else if (key == GDK_KEY_comma)
    select_next_cell (self);
  else if (g_unichar_isgraph (letter))
    begin_typing (self, typed);
  else
    return FALSE;
  return TRUE;
}

static void
pressed_cb (LwTableView *self, int n_press, double x, double y, GtkGestureSingle *gesture)
{
  guint row = (guint)MAX ((y + gtk_adjustment_get_value (self->down)) / self->row_height - 1, 0);
  double along = x + gtk_adjustment_get_value (self->across);
  guint column = 0;

  finish_cell (self, true);
  if (!self->table)
    return;
  while (column < self->table->n_columns && along >= self->edges[column + 1])
    column++;

  bool in_row = y >= self->row_height && row < lw_table_view_count_rows (self);
  bool in_cell = in_row && x >= self->edges[0] && column < self->table->n_columns;
  lw_table_view_select (self, y < self->row_height ? self->row : row, column);
  if (gtk_gesture_single_get_current_button (gesture) == GDK_BUTTON_SECONDARY)
    g_signal_emit_by_name (self, "menu", x, y);
  else if (in_cell && self->mode == LW_TABLE_VIEW_OUTPUTS)
    cycle_cell (self);
  else if (in_cell && n_press == 2)
    begin_typing (self, lw_table_view_get_cell (self, self->row, self->column));
  else if (in_row && (x < self->edges[0] || lw_table_view_row_fails (self, row)))
    g_signal_emit_by_name (self, "row-activated", row);
}

static void
nudge (GtkAdjustment *adjustment, double amount, bool smooth)
{
  double step = smooth ? 1 : WHEEL_STEPS * gtk_adjustment_get_step_increment (adjustment);

  gtk_adjustment_set_value (adjustment, gtk_adjustment_get_value (adjustment) + amount * step);
}

static gboolean
scroll_cb (LwTableView *self, double dx, double dy, GtkEventControllerScroll *controller)
{
  bool smooth = gtk_event_controller_scroll_get_unit (controller) == GDK_SCROLL_UNIT_SURFACE;
  bool sideways =
      gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (controller)) & GDK_SHIFT_MASK;

  nudge (self->across, sideways ? dx + dy : dx, smooth);
  nudge (self->down, sideways ? 0 : dy, smooth);
  return TRUE;
}

static void
scrolled_cb (LwTableView *self)
{
  gtk_widget_queue_draw (self->area);
  if (gtk_widget_get_visible (self->entry))
    gtk_widget_queue_allocate (gtk_widget_get_parent (self->entry));
}

static void
add_controller (LwTableView *self, GtkWidget *widget, gpointer controller, const char *signal,
                GCallback handler)
{
  g_signal_connect_swapped (controller, signal, handler, self);
  gtk_widget_add_controller (widget, controller);
}

void
lw_table_view_setup_input (LwTableView *self)
{
  add_controller (self, self->area, g_object_new (GTK_TYPE_GESTURE_CLICK, "button", 0, NULL), "pressed",
                  G_CALLBACK (pressed_cb));
  add_controller (self, self->area, gtk_event_controller_key_new (), "key-pressed", G_CALLBACK (area_key_cb));
  add_controller (self, self->area, gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES),
                  "scroll", G_CALLBACK (scroll_cb));
  add_controller (self, self->entry,
                  g_object_new (GTK_TYPE_EVENT_CONTROLLER_KEY, "propagation-phase", GTK_PHASE_CAPTURE, NULL),
                  "key-pressed", G_CALLBACK (entry_key_cb));
  add_controller (self, self->entry, gtk_event_controller_focus_new (), "leave", G_CALLBACK (entry_left_cb));
  g_signal_connect_swapped (gtk_widget_get_parent (self->entry), "get-child-position",
                            G_CALLBACK (place_entry_cb), self);
  g_signal_connect_swapped (self->across, "value-changed", G_CALLBACK (scrolled_cb), self);
  g_signal_connect_swapped (self->down, "value-changed", G_CALLBACK (scrolled_cb), self);
}
