#include "lw-dialogs.h"

#include "lw-form.h"
#include "lw-plugins-page.h"

#define LW_TYPE_PREFERENCES (lw_preferences_get_type ())
G_DECLARE_FINAL_TYPE (LwPreferences, lw_preferences, LW, PREFERENCES, AdwPreferencesWindow)

struct _LwPreferences {
  AdwPreferencesWindow parent_instance;
  GSettings *settings;
};

G_DEFINE_FINAL_TYPE (LwPreferences, lw_preferences, ADW_TYPE_PREFERENCES_WINDOW)

/* Each is also the id of its control. */
static const char *const keys[] = { "theme",     "palette", "symbols",   "wire-colors",
                                    "show-grid", "snap",    "pin-names", "radix" };

static void
changed_cb (gpointer settings, GtkWidget *control, guint index)
{
  if (GTK_IS_DROP_DOWN (control))
    g_settings_set_enum (settings, keys[index], (int)lw_form_get_value (control));
}

static void
lw_preferences_class_init (LwPreferencesClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = lw_object_finalize;
  lw_class_add_property (klass, LwPreferences, settings, G_TYPE_SETTINGS);
  gtk_widget_class_set_template_from_resource (widget_class, LW_RESOURCE ("lw-preferences.ui"));
  for (guint i = 0; i < G_N_ELEMENTS (keys); i++)
    gtk_widget_class_bind_template_child_full (widget_class, keys[i], FALSE, 0);
}

static void
lw_preferences_init (LwPreferences *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
lw_show_preferences (GtkWindow *parent, GSettings *settings, LwRegistry *registry)
{
  GtkWidget *self = g_object_new (LW_TYPE_PREFERENCES, "transient-for", parent, "settings", settings, NULL);

  for (guint i = 0; i < G_N_ELEMENTS (keys); i++) {
    GtkWidget *control = GTK_WIDGET (gtk_widget_get_template_child (self, LW_TYPE_PREFERENCES, keys[i]));

    if (GTK_IS_SWITCH (control))
      g_settings_bind (settings, keys[i], control, "active", G_SETTINGS_BIND_DEFAULT);
    else
      lw_form_set_value (control, g_settings_get_enum (settings, keys[i]));
    lw_form_connect (control, changed_cb, settings, i);
  }
  adw_preferences_window_add (ADW_PREFERENCES_WINDOW (self), lw_plugins_page_new (registry));
  gtk_window_present (GTK_WINDOW (self));
}
