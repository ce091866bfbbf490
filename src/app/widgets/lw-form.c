#include "lw-form.h"

#include <math.h>

#define OBJECTION_KEY "lw-objection"
#define TAG_KEY "lw-tag"

typedef struct {
  LwFormFunc changed;
  gpointer data;
} Handler;

GtkWidget *
lw_form_new (void)
{
  GtkWidget *form = gtk_box_new (GTK_ORIENTATION_VERTICAL, 8);

  lw_widget_set_margins (form, 12);
  return form;
}

void
lw_form_add_heading (GtkWidget *form, const char *text)
{
  GtkWidget *label = lw_label_new (text, "heading");

  gtk_widget_set_margin_top (label, gtk_widget_get_first_child (form) ? 10 : 0);
  gtk_label_set_max_width_chars (GTK_LABEL (label), 1);
  gtk_box_append (GTK_BOX (form), label);
}

GtkWidget *
lw_form_add_caption (GtkWidget *form, const char *text)
{
  GtkWidget *caption = lw_caption_new (text);

  gtk_box_append (GTK_BOX (form), caption);
  return caption;
}

static GtkWidget *
add_pair (GtkWidget *form, const char *name, GtkWidget *control, GtkOrientation orientation)
{
  GtkWidget *row = gtk_box_new (orientation, orientation == GTK_ORIENTATION_VERTICAL ? 3 : 8);

  gtk_box_append (GTK_BOX (row), g_object_new (GTK_TYPE_LABEL, "label", name, "xalign", 0.0, "hexpand", TRUE,
                                               "wrap", TRUE, "max-width-chars", 1, NULL));
  gtk_box_append (GTK_BOX (row), control);
  gtk_widget_set_valign (control, GTK_ALIGN_CENTER);
  lw_widget_set_name (control, name);
  gtk_box_append (GTK_BOX (form), row);
  return control;
}

GtkWidget *
lw_form_add_row (GtkWidget *form, const char *name, GtkWidget *control)
{
  return add_pair (form, name, control, GTK_ORIENTATION_HORIZONTAL);
}

GtkWidget *
lw_form_add_wide (GtkWidget *form, const char *name, GtkWidget *control)
{
  return add_pair (form, name, control, GTK_ORIENTATION_VERTICAL);
}

GtkWidget *
lw_form_add_entry (GtkWidget *form, const char *name, const char *text)
{
  return lw_form_add_wide (form, name, g_object_new (GTK_TYPE_ENTRY, "text", text, "width-chars", 8, NULL));
}

GtkWidget *
lw_form_add_number (GtkWidget *form, const char *name, double value, double minimum, double maximum,
                    double step)
{
  GtkWidget *spin = gtk_spin_button_new_with_range (minimum, maximum, step);

  gtk_spin_button_set_value (GTK_SPIN_BUTTON (spin), value);
  gtk_editable_set_width_chars (GTK_EDITABLE (spin), maximum > 9999 ? 6 : 3);
  gtk_editable_set_max_width_chars (GTK_EDITABLE (spin), maximum > 9999 ? 6 : 3);
  return lw_form_add_row (form, name, spin);
}

GtkWidget *
lw_form_add_switch (GtkWidget *form, const char *name, bool active)
{
  return lw_form_add_row (form, name, g_object_new (GTK_TYPE_SWITCH, "active", active, NULL));
}

GtkWidget *
lw_form_add_choice (GtkWidget *form, const char *name, const char *const *choices, guint selected)
{
  GtkWidget *drop_down = gtk_drop_down_new_from_strings (choices);
  glong longest = 0;

  for (guint i = 0; choices[i]; i++)
    longest = MAX (longest, g_utf8_strlen (choices[i], -1));
  gtk_drop_down_set_selected (GTK_DROP_DOWN (drop_down), selected);
  return add_pair (form, name, drop_down,
                   longest + g_utf8_strlen (name, -1) > 24 ? GTK_ORIENTATION_VERTICAL
                                                           : GTK_ORIENTATION_HORIZONTAL);
}

GtkWidget *
lw_form_add_color (GtkWidget *form, const char *name, guint32 color)
{
  GdkRGBA rgba = { (float)(color >> 16 & 255) / 255, (float)(color >> 8 & 255) / 255,
                   (float)(color & 255) / 255, 1 };

  return lw_form_add_row (form, name, gtk_color_button_new_with_rgba (&rgba));
}

GtkWidget *
lw_form_add_button (GtkWidget *form, const char *title, const char *action)
{
  GtkWidget *button = gtk_button_new_with_label (title);

  g_object_set (gtk_button_get_child (GTK_BUTTON (button)), "wrap", TRUE, "justify", GTK_JUSTIFY_CENTER,
                "max-width-chars", 1, NULL);
  if (action)
    gtk_actionable_set_detailed_action_name (GTK_ACTIONABLE (button), action);
  gtk_box_append (GTK_BOX (form), button);
  return button;
}

static void
notify_cb (GtkWidget *control, GParamSpec *pspec, gpointer data)
{
  const Handler *handler = data;

  if (gtk_widget_get_root (control))
    handler->changed (control, handler->data);
}

static void
free_handler (gpointer handler, GClosure *closure)
{
  g_free (handler);
}

void
lw_form_connect (GtkWidget *control, LwFormFunc changed, gpointer data)
{
  const char *signal = GTK_IS_SPIN_BUTTON (control)    ? "notify::value"
                       : GTK_IS_SWITCH (control)       ? "notify::active"
                       : GTK_IS_DROP_DOWN (control)    ? "notify::selected"
                       : GTK_IS_COLOR_BUTTON (control) ? "notify::rgba"
                                                       : "notify::text";

  g_signal_connect_data (control, signal, G_CALLBACK (notify_cb),
                         g_memdup2 (&(Handler){ changed, data }, sizeof (Handler)), free_handler, 0);
}

gint64
lw_form_get_value (GtkWidget *control)
{
  GdkRGBA rgba;

  if (GTK_IS_SPIN_BUTTON (control))
    return llround (gtk_spin_button_get_value (GTK_SPIN_BUTTON (control)));
  if (GTK_IS_SWITCH (control))
    return gtk_switch_get_active (GTK_SWITCH (control));
  if (GTK_IS_DROP_DOWN (control))
    return gtk_drop_down_get_selected (GTK_DROP_DOWN (control));

  gtk_color_chooser_get_rgba (GTK_COLOR_CHOOSER (control), &rgba);
  return lroundf (rgba.red * 255) << 16 | lroundf (rgba.green * 255) << 8 | lroundf (rgba.blue * 255);
}

void
lw_form_set_objection (GtkWidget *control, const char *reason)
{
  GtkWidget *caption = g_object_get_data (G_OBJECT (control), OBJECTION_KEY);

  if (!caption) {
    caption = lw_caption_new ("");
    gtk_widget_remove_css_class (caption, "dim-label");
    gtk_widget_add_css_class (caption, "error");
    gtk_box_insert_child_after (GTK_BOX (gtk_widget_get_parent (control)), caption, control);
    g_object_set_data (G_OBJECT (control), OBJECTION_KEY, caption);
  }
  gtk_label_set_text (GTK_LABEL (caption), reason);
  gtk_widget_set_visible (caption, reason != NULL);
  lw_widget_set_css_class (control, "error", reason != NULL);
}

GtkWidget *
lw_form_set_tag (GtkWidget *control, guint tag)
{
  g_object_set_data (G_OBJECT (control), TAG_KEY, GUINT_TO_POINTER (tag));
  return control;
}

guint
lw_form_get_tag (GtkWidget *control)
{
  return GPOINTER_TO_UINT (g_object_get_data (G_OBJECT (control), TAG_KEY));
}
