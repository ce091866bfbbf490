/* The pieces that the debugging panels are made of. */
#include "lw-debug-private.h"

#include "lw-workbench.h"

/* About what a panel takes when it first opens. */
#define PANEL_HEIGHT 200

static bool
would_be_covered (LwPage *page)
{
  const LwViewport *view = lw_sheet_view_get_viewport (lw_page_get_view (page));
  LwBox bounds = lw_editor_get_sheet (lw_page_get_editor (page))->bounds;
  LwPoint reach = { view->width / 2 / view->zoom, view->height / 2 / view->zoom };
  bool all_in_view = bounds.left >= view->center.x - reach.x && bounds.right <= view->center.x + reach.x &&
                     bounds.top >= view->center.y - reach.y && bounds.bottom <= view->center.y + reach.y;

  return all_in_view && bounds.bottom > view->center.y + reach.y - PANEL_HEIGHT / view->zoom;
}

void
lw_panel_show (LwWorkspace *workspace, const char *id)
{
  LwPage *page = lw_workspace_get_page (workspace);
  g_autoptr (GVariant) shown =
      g_action_group_get_action_state (G_ACTION_GROUP (lw_workspace_get_window (workspace)), "panel");

  if (!*g_variant_get_string (shown, NULL) && would_be_covered (page))
    lw_sheet_view_fit (lw_page_get_view (page));
  lw_workbench_show_panel (LW_WORKBENCH (gtk_widget_get_ancestor (GTK_WIDGET (page), LW_TYPE_WORKBENCH)), id);
}

GtkBox *
lw_panel_add_bar (gpointer panel)
{
  GtkWidget *bar = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 2);

  gtk_orientable_set_orientation (panel, GTK_ORIENTATION_VERTICAL);
  gtk_widget_add_css_class (bar, "panel-bar");
  gtk_box_append (panel, bar);
  return GTK_BOX (bar);
}

GtkWidget *
lw_panel_hint_new (const char *text)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", text, "wrap", TRUE, "justify", GTK_JUSTIFY_CENTER,
                                   "vexpand", TRUE, NULL);

  gtk_widget_add_css_class (label, "dim-label");
  lw_widget_set_margins (label, 12);
  return label;
}

GtkWidget *
lw_panel_button_new (const char *title, const char *action)
{
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "label", title, NULL);

  gtk_label_set_ellipsize (GTK_LABEL (gtk_button_get_child (GTK_BUTTON (button))), PANGO_ELLIPSIZE_END);
  gtk_actionable_set_detailed_action_name (GTK_ACTIONABLE (button), action);
  return button;
}

GtkWidget *
lw_panel_menu_button_new (const char *icon, const char *name, GMenu *menu)
{
  GtkWidget *button = g_object_new (GTK_TYPE_MENU_BUTTON, "icon-name", icon, "tooltip-text", name,
                                    "menu-model", menu, "has-frame", FALSE, NULL);

  lw_widget_set_name (button, name);
  lw_menu_button_return_focus (GTK_MENU_BUTTON (button));
  return button;
}

void
lw_label_update (GtkWidget *label, const char *text)
{
  if (!g_str_equal (gtk_label_get_text (GTK_LABEL (label)), text))
    gtk_label_set_text (GTK_LABEL (label), text);
}

GtkWidget *
lw_drawn_area_new (GtkDrawingAreaDrawFunc draw, gpointer data)
{
  GtkWidget *area = g_object_new (GTK_TYPE_DRAWING_AREA, "accessible-role", GTK_ACCESSIBLE_ROLE_GROUP,
                                  "focusable", TRUE, "hexpand", TRUE, "vexpand", TRUE, NULL);

  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (area), draw, data, NULL);
  g_signal_connect (area, "notify::has-focus", G_CALLBACK (gtk_widget_queue_draw), NULL);
  return area;
}

/* It keeps its room, so that the area beside it never changes size. */
static void
fade_if_needless_cb (GtkWidget *scrollbar, GtkAdjustment *adjustment)
{
  double extent = gtk_adjustment_get_upper (adjustment) - gtk_adjustment_get_lower (adjustment);

  gtk_widget_set_opacity (scrollbar, extent > gtk_adjustment_get_page_size (adjustment) ? 1 : 0);
}

static GtkWidget *
make_scrollbar (GtkOrientation orientation, GtkAdjustment *adjustment, const char *name)
{
  GtkWidget *scrollbar = gtk_scrollbar_new (orientation, adjustment);

  lw_widget_set_name (scrollbar, name);
  g_signal_connect_object (adjustment, "changed", G_CALLBACK (fade_if_needless_cb), scrollbar,
                           G_CONNECT_SWAPPED);
  fade_if_needless_cb (scrollbar, adjustment);
  return scrollbar;
}

GtkWidget *
lw_scrollbars_new (GtkWidget *child, GtkAdjustment *across, GtkAdjustment *down)
{
  GtkGrid *grid = GTK_GRID (gtk_grid_new ());

  /* Time and columns run from the left in every language. */
  GtkWidget *bottom = make_scrollbar (GTK_ORIENTATION_HORIZONTAL, across, _ ("Scroll sideways"));
  gtk_widget_set_direction (gtk_widget_get_first_child (bottom), GTK_TEXT_DIR_LTR);
  gtk_widget_add_css_class (GTK_WIDGET (grid), "drawn-area");
  gtk_grid_attach (grid, child, 0, 0, 1, 1);
  gtk_grid_attach (grid, make_scrollbar (GTK_ORIENTATION_VERTICAL, down, _ ("Scroll up and down")), 1, 0, 1,
                   1);
  gtk_grid_attach (grid, bottom, 0, 1, 1, 1);
  return GTK_WIDGET (grid);
}

int
lw_measure_text (PangoLayout *layout, const char *text)
{
  int width;

  pango_layout_set_width (layout, -1);
  pango_layout_set_text (layout, text, -1);
  pango_layout_get_pixel_size (layout, &width, NULL);
  return width;
}

void
lw_draw_text (cairo_t *cr, PangoLayout *layout, const char *text, double x, double y, double width,
              PangoAlignment alignment, guint32 color)
{
  int height;

  pango_layout_set_single_paragraph_mode (layout, TRUE);
  pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_MIDDLE);
  pango_layout_set_alignment (layout, alignment);
  pango_layout_set_width (layout, (int)(MAX (width, 1) * PANGO_SCALE));
  pango_layout_set_text (layout, text, -1);
  pango_layout_get_pixel_size (layout, NULL, &height);
  lw_cairo_set_color (cr, color, 1);
  cairo_move_to (cr, (int)x, (int)(y - height / 2.0));
  pango_cairo_show_layout (cr, layout);
  cairo_new_path (cr);
}

void
lw_fill_rectangle (cairo_t *cr, double x, double y, double width, double height, guint32 color, double alpha)
{
  lw_cairo_set_color (cr, color, alpha);
  cairo_rectangle (cr, x, y, width, height);
  cairo_fill (cr);
}
