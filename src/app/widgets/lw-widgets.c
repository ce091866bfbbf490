#include "lw-widgets.h"

gboolean
lw_has_text (GObject *object, const char *text)
{
  return text && *text;
}

GtkWindow *
lw_widget_get_window (gpointer widget)
{
  return GTK_WINDOW (gtk_widget_get_root (widget));
}

void
lw_widget_listen (GtkWidget *widget, gpointer controller, const char *signal, GCallback handler,
                  gpointer data)
{
  g_signal_connect_swapped (controller, signal, handler, data);
  gtk_widget_add_controller (widget, controller);
}

void
lw_widget_set_name (GtkWidget *widget, const char *accessible_name)
{
  gtk_accessible_update_property (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_PROPERTY_LABEL, accessible_name,
                                  -1);
  /* These keep what takes the focus in a child. */
  if (GTK_IS_DROP_DOWN (widget) || GTK_IS_COLOR_BUTTON (widget))
    gtk_accessible_update_property (GTK_ACCESSIBLE (gtk_widget_get_first_child (widget)),
                                    GTK_ACCESSIBLE_PROPERTY_LABEL, accessible_name, -1);
}

void
lw_widget_set_css_class (GtkWidget *widget, const char *css_class, bool present)
{
  if (present)
    gtk_widget_add_css_class (widget, css_class);
  else
    gtk_widget_remove_css_class (widget, css_class);
}

GtkWidget *
lw_icon_button_new (const char *icon, const char *name)
{
  GtkWidget *button = gtk_button_new_from_icon_name (icon);

  gtk_widget_add_css_class (button, "flat");
  gtk_widget_set_valign (button, GTK_ALIGN_CENTER);
  gtk_widget_set_tooltip_text (button, name);
  lw_widget_set_name (button, name);
  return button;
}

GtkWidget *
lw_label_new (const char *text, const char *css_class)
{
  GtkWidget *label =
      g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END, NULL);

  if (css_class)
    gtk_widget_add_css_class (label, css_class);
  return label;
}

GtkWidget *
lw_caption_new (const char *text)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "wrap", TRUE, "wrap-mode",
                                   PANGO_WRAP_WORD_CHAR, "max-width-chars", 1, "hexpand", TRUE, NULL);

  gtk_widget_add_css_class (label, "caption");
  gtk_widget_add_css_class (label, "dim-label");
  return label;
}

GtkWidget *
lw_action_row_new (const char *title, const char *subtitle)
{
  GtkWidget *row = g_object_new (ADW_TYPE_ACTION_ROW, "use-markup", FALSE, NULL);

  adw_preferences_row_set_title (ADW_PREFERENCES_ROW (row), title);
  adw_action_row_set_subtitle (ADW_ACTION_ROW (row), subtitle ? subtitle : "");
  return row;
}

void
lw_box_remove_all (GtkWidget *box)
{
  for (GtkWidget *child; (child = gtk_widget_get_first_child (box));)
    gtk_box_remove (GTK_BOX (box), child);
}

void
lw_widget_set_margins (GtkWidget *widget, int margin)
{
  g_object_set (widget, "margin-start", margin, "margin-end", margin, "margin-top", margin, "margin-bottom",
                margin, NULL);
}

GtkWidget *
lw_scroller_new (GtkWidget *child)
{
  GtkWidget *scroller = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", child, "hscrollbar-policy",
                                      GTK_POLICY_NEVER, "vexpand", TRUE, NULL);
  GtkWidget *viewport = gtk_scrolled_window_get_child (GTK_SCROLLED_WINDOW (scroller));

  if (GTK_IS_VIEWPORT (viewport))
    gtk_viewport_set_scroll_to_focus (GTK_VIEWPORT (viewport), TRUE);
  return scroller;
}

static void
note_focus (GtkWidget *popover, GWeakRef *focus)
{
  g_weak_ref_set (focus, gtk_root_get_focus (gtk_widget_get_root (popover)));
}

static void
return_focus (GtkWidget *popover, GWeakRef *noted)
{
  g_autoptr (GtkWidget) focus = g_weak_ref_get (noted);

  g_weak_ref_set (noted, NULL);
  if (focus && gtk_widget_get_mapped (focus))
    gtk_widget_grab_focus (focus);
}

static void
forget_focus (GWeakRef *focus)
{
  g_weak_ref_clear (focus);
  g_free (focus);
}

/* A menu loses the focus with its item, and GTK 4.8 cannot take Return then. */
static gboolean
regain_focus_cb (GtkWidget *popover, guint key)
{
  if (gtk_root_get_focus (gtk_widget_get_root (popover)) || key == GDK_KEY_Escape)
    return GDK_EVENT_PROPAGATE;
  gtk_widget_child_focus (popover, GTK_DIR_TAB_FORWARD);
  return GDK_EVENT_STOP;
}

/* Left to GTK, it goes to the first control of the popover's parent. */
static void
return_focus_on_close (GtkWidget *popover)
{
  GWeakRef *focus = g_new0 (GWeakRef, 1);

  g_signal_connect (popover, "map", G_CALLBACK (note_focus), focus);
  g_signal_connect (popover, "closed", G_CALLBACK (return_focus), focus);
  lw_free_with (popover, focus, forget_focus);
  lw_widget_listen (
      popover, g_object_new (GTK_TYPE_EVENT_CONTROLLER_KEY, "propagation-phase", GTK_PHASE_CAPTURE, NULL),
      "key-pressed", G_CALLBACK (regain_focus_cb), popover);
}

static gboolean
allow_focus_cb (gpointer button)
{
  gtk_widget_set_can_focus (button, TRUE);
  return G_SOURCE_REMOVE;
}

/* GTK 4.22 offers the focus to the button just after "closed", and before the chosen item acts. */
static void
refuse_focus_briefly (GtkWidget *button)
{
  gtk_widget_set_can_focus (button, FALSE);
  g_idle_add_full (G_PRIORITY_HIGH, allow_focus_cb, g_object_ref (button), g_object_unref);
}

void
lw_menu_button_return_focus (GtkMenuButton *button)
{
  GtkWidget *popover = GTK_WIDGET (gtk_menu_button_get_popover (button));

  gtk_widget_set_focus_on_click (GTK_WIDGET (button), FALSE);
  return_focus_on_close (popover);
  g_signal_connect_object (popover, "closed", G_CALLBACK (refuse_focus_briefly), button, G_CONNECT_SWAPPED);
}

void
lw_menu_button_take_menu (GtkMenuButton *button, GMenu *menu)
{
  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (menu));
  lw_menu_button_return_focus (button);
  g_object_unref (menu);
}

static gboolean
unparent_cb (gpointer popover)
{
  if (gtk_widget_get_parent (popover))
    gtk_widget_unparent (popover);
  return G_SOURCE_REMOVE;
}

/* Not at once, since a menu runs its action after closing and needs its parent for that. */
static void
popover_closed_cb (GtkWidget *popover)
{
  g_idle_add_full (G_PRIORITY_DEFAULT, unparent_cb, g_object_ref (popover), g_object_unref);
}

/* A row may be half out of view, and GDK finds no monitor for a point below the screen. */
static GdkRectangle
find_anchor (GtkWidget *parent, double x, double y)
{
  GtkWidget *window = GTK_WIDGET (gtk_widget_get_root (parent));
  graphene_rect_t bounds;

  if (window && gtk_widget_compute_bounds (window, parent, &bounds)) {
    x = CLAMP (x, bounds.origin.x + 1, bounds.origin.x + bounds.size.width - 2);
    y = CLAMP (y, bounds.origin.y + 1, bounds.origin.y + bounds.size.height - 2);
  }
  return (GdkRectangle){ (int)x, (int)y, 1, 1 };
}

void
lw_popover_show_at (GtkWidget *popover, GtkWidget *parent, double x, double y)
{
  gtk_widget_set_parent (popover, parent);
  return_focus_on_close (popover);
  g_signal_connect (popover, "closed", G_CALLBACK (popover_closed_cb), NULL);
  g_signal_connect_object (parent, "unrealize", G_CALLBACK (unparent_cb), popover, G_CONNECT_SWAPPED);
  /* A popover grows only when its parent presents it again, as a layout manager would. Even a menu must
   * grow, since it gets its separators after it has opened. */
  if (GTK_IS_DRAWING_AREA (parent))
    g_signal_connect_object (parent, "resize", G_CALLBACK (gtk_popover_present), popover, G_CONNECT_SWAPPED);

  GdkRectangle anchor = find_anchor (parent, x, y);
  gtk_popover_set_pointing_to (GTK_POPOVER (popover), &anchor);
  gtk_popover_popup (GTK_POPOVER (popover));
}

static void
show_menu (GMenu *menu, GtkWidget *parent, double x, double y, GtkPositionType side)
{
  GtkWidget *popover = gtk_popover_menu_new_from_model_full (G_MENU_MODEL (menu), GTK_POPOVER_MENU_NESTED);

  g_object_set (popover, "has-arrow", FALSE, "position", side, "halign", GTK_ALIGN_START, "valign",
                GTK_ALIGN_START, NULL);
  lw_popover_show_at (popover, parent, x, y);
}

/* Beside the point it slides up to fit the screen, where below the point it would be cut short. */
void
lw_menu_show_at (GMenu *menu, GtkWidget *parent, double x, double y)
{
  show_menu (menu, parent, x, y, GTK_POS_RIGHT);
}

void
lw_menu_show_above (GMenu *menu, GtkWidget *parent, double x, double y)
{
  show_menu (menu, parent, x, y, GTK_POS_TOP);
}

char *
lw_format_quantity (double number, const char *unit)
{
  static const char *const prefixes[] = { "", "k", "M", "G" };
  guint prefix = 0;

  for (; number >= 999.5 && prefix + 1 < G_N_ELEMENTS (prefixes); prefix++)
    number /= 1000;
  return g_strdup_printf ("%.3g%s%s%s", number, *unit ? " " : "", prefixes[prefix], unit);
}

void
lw_window_finish_typing (GtkWindow *window)
{
  if (gtk_window_get_focus (window))
    gtk_widget_activate_action (gtk_window_get_focus (window), LW_FINISH_TYPING, NULL);
}
