#include "lw-widgets.h"

#define FOCUS_KEY "lw-focus"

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

GtkWidget *
lw_boxed_list_new (const char *accessible_name)
{
  GtkWidget *list = g_object_new (GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, NULL);

  gtk_widget_add_css_class (list, "boxed-list");
  lw_widget_set_name (list, accessible_name);
  return list;
}

void
lw_box_remove_all (GtkWidget *box)
{
  for (GtkWidget *child; (child = gtk_widget_get_first_child (box));)
    if (GTK_IS_LIST_BOX (box))
      gtk_list_box_remove (GTK_LIST_BOX (box), child);
    else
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
note_focus (GtkWidget *popover)
{
  GtkWidget *focus = gtk_root_get_focus (gtk_widget_get_root (popover));

  g_object_set_data_full (G_OBJECT (popover), FOCUS_KEY, focus ? g_object_ref (focus) : NULL, g_object_unref);
}

static void
return_focus (GtkWidget *popover)
{
  g_autoptr (GtkWidget) focus = g_object_steal_data (G_OBJECT (popover), FOCUS_KEY);

  if (focus && gtk_widget_get_mapped (focus))
    gtk_widget_grab_focus (focus);
}

/* Left to GTK, it goes to the first control of the popover's parent. */
static void
return_focus_on_close (GtkWidget *popover)
{
  g_signal_connect (popover, "map", G_CALLBACK (note_focus), NULL);
  g_signal_connect (popover, "closed", G_CALLBACK (return_focus), NULL);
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
  gtk_popover_set_pointing_to (GTK_POPOVER (popover), &(GdkRectangle){ (int)x, (int)y, 1, 1 });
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

GtkWidget *
lw_dialog_new (GtkWindow *parent, const char *title, GtkWidget *content, int width, int height)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  GtkEventController *shortcuts = gtk_shortcut_controller_new ();
  GtkWidget *dialog = g_object_new (ADW_TYPE_WINDOW, "title", title, "transient-for", parent, "modal", TRUE,
                                    "destroy-with-parent", TRUE, "default-width", width, "default-height",
                                    height, "content", box, NULL);

  gtk_box_append (GTK_BOX (box), adw_header_bar_new ());
  gtk_widget_set_vexpand (content, TRUE);
  gtk_box_append (GTK_BOX (box), content);
  gtk_shortcut_controller_add_shortcut (
      GTK_SHORTCUT_CONTROLLER (shortcuts),
      gtk_shortcut_new (gtk_keyval_trigger_new (GDK_KEY_Escape, 0), gtk_named_action_new ("window.close")));
  gtk_widget_add_controller (dialog, shortcuts);
  return dialog;
}

void
lw_dialog_add_button (GtkWidget *dialog, GtkWidget *button)
{
  adw_header_bar_pack_end (
      ADW_HEADER_BAR (gtk_widget_get_first_child (adw_window_get_content (ADW_WINDOW (dialog)))), button);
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
