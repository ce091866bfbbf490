#include "lw-form.h"

#include <math.h>

typedef struct {
  GtkWidget *control;
  LwFormFunc changed;
  gpointer data;
  guint tag;
} Handler;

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
  GtkWidget *button = gtk_color_button_new ();

  lw_form_set_value (button, color);
  return lw_form_add_row (form, name, button);
}

GtkWidget *
lw_form_add_button (GtkWidget *form, const char *title, const char *action, GVariant *target)
{
  GtkWidget *button =
      g_object_new (GTK_TYPE_BUTTON, "label", title, "action-target", target, "action-name", action, NULL);

  g_object_set (gtk_button_get_child (GTK_BUTTON (button)), "wrap", TRUE, "justify", GTK_JUSTIFY_CENTER,
                "max-width-chars", 1, NULL);
  gtk_box_append (GTK_BOX (form), button);
  return button;
}

static void
changed_cb (const Handler *handler)
{
  if (gtk_widget_get_root (handler->control))
    handler->changed (handler->data, handler->control, handler->tag);
}

void
lw_form_connect (GtkWidget *control, LwFormFunc changed, gpointer data, guint tag)
{
  Handler *handler = g_memdup2 (&(Handler){ control, changed, data, tag }, sizeof (Handler));
  const char *signal = GTK_IS_SPIN_BUTTON (control)    ? "notify::value"
                       : GTK_IS_SWITCH (control)       ? "notify::active"
                       : GTK_IS_DROP_DOWN (control)    ? "notify::selected"
                       : GTK_IS_COLOR_BUTTON (control) ? "notify::rgba"
                       : GTK_IS_BUTTON (control)       ? "clicked"
                                                       : "notify::text";
  AdwPreferencesRow *row = (AdwPreferencesRow *)gtk_widget_get_ancestor (control, ADW_TYPE_PREFERENCES_ROW);
  GtkWidget *label = gtk_widget_get_prev_sibling (control);

  if (row || GTK_IS_LABEL (label))
    lw_widget_set_name (control,
                        row ? adw_preferences_row_get_title (row) : gtk_label_get_text (GTK_LABEL (label)));
  g_signal_connect_swapped (control, signal, G_CALLBACK (changed_cb), handler);
  lw_free_with (control, handler, g_free);
}

void
lw_form_set_value (GtkWidget *control, gint64 value)
{
  GdkRGBA rgba = { (float)(value >> 16 & 255) / 255, (float)(value >> 8 & 255) / 255,
                   (float)(value & 255) / 255, 1 };

  if (GTK_IS_SPIN_BUTTON (control))
    gtk_spin_button_set_value (GTK_SPIN_BUTTON (control), (double)value);
  else if (GTK_IS_SWITCH (control))
    gtk_switch_set_active (GTK_SWITCH (control), value != 0);
  else if (GTK_IS_DROP_DOWN (control))
    gtk_drop_down_set_selected (GTK_DROP_DOWN (control), value);
  else
    gtk_color_chooser_set_rgba (GTK_COLOR_CHOOSER (control), &rgba);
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
  GtkWidget *caption = gtk_widget_get_next_sibling (control);

  if (!caption || !gtk_widget_has_css_class (caption, "objection")) {
    caption = lw_caption_new ("");
    gtk_widget_set_css_classes (caption, (const char *[]){ "objection", "caption", "error", NULL });
    gtk_box_insert_child_after (GTK_BOX (gtk_widget_get_parent (control)), caption, control);
  }
  gtk_label_set_text (GTK_LABEL (caption), reason);
  gtk_widget_set_visible (caption, reason != NULL);
  lw_widget_set_css_class (control, "error", reason != NULL);
}
