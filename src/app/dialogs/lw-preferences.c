#include "lw-dialogs.h"

#include "lw-form.h"

#define KEY_KEY "lw-key"

static void
choice_changed_cb (GtkWidget *control, gpointer settings)
{
  g_settings_set_enum (settings, g_object_get_data (G_OBJECT (control), KEY_KEY),
                       (int)lw_form_get_value (control));
}

static void
add_choice (GtkWidget *group, GSettings *settings, const char *key, const char *title, const char *subtitle,
            const char *const *choices)
{
  GtkWidget *control =
      lw_group_add_choice (group, title, subtitle, choices, g_settings_get_enum (settings, key));

  g_object_set_data (G_OBJECT (control), KEY_KEY, (char *)key);
  lw_form_connect (control, choice_changed_cb, settings);
}

static void
add_switch (GtkWidget *group, GSettings *settings, const char *key, const char *title, const char *subtitle)
{
  g_settings_bind (settings, key, lw_group_add_control (group, title, subtitle, gtk_switch_new ()), "active",
                   G_SETTINGS_BIND_DEFAULT);
}

static GtkWidget *
make_general_page (GSettings *settings)
{
  GtkWidget *page = g_object_new (ADW_TYPE_PREFERENCES_PAGE, "title", _ ("General"), "icon-name",
                                  "preferences-system-symbolic", NULL);
  GtkWidget *look = lw_page_add_group (page, _ ("Appearance"));
  GtkWidget *sheet = lw_page_add_group (page, _ ("Sheet"));

  add_choice (look, settings, "theme", _ ("Theme"), NULL,
              (const char *[]){ _ ("Follow the system"), _ ("Light"), _ ("Dark"), NULL });
  add_choice (look, settings, "palette", _ ("Signal colours"), NULL,
              (const char *[]){ _ ("Standard"), _ ("High contrast"), _ ("For colour blindness"), NULL });
  add_choice (look, settings, "symbols", _ ("Gate symbols"), NULL,
              (const char *[]){ _ ("Shaped (ANSI)"), _ ("Rectangular (IEC)"), NULL });
  add_switch (look, settings, "wire-colors", _ ("Wire colours"),
              _ ("When off, a wire’s colour shows only its value"));
  add_switch (sheet, settings, "show-grid", _ ("Show grid"), NULL);
  add_switch (sheet, settings, "snap", _ ("Snap to grid"), _ ("Hold Ctrl while dragging to do the opposite"));
  add_choice (sheet, settings, "pin-names", _ ("Pin names"), _ ("For chips whose faces do not show them"),
              (const char *[]){ _ ("On hover"), _ ("Always"), NULL });
  add_choice (sheet, settings, "radix", _ ("Bus values"), NULL,
              (const char *[]){ _ ("Hexadecimal"), _ ("Unsigned"), _ ("Signed"), _ ("Binary"), NULL });
  return page;
}

void
lw_show_preferences (LwApplication *application)
{
  GtkWindow *parent = gtk_application_get_active_window (GTK_APPLICATION (application));
  AdwPreferencesWindow *window =
      g_object_new (ADW_TYPE_PREFERENCES_WINDOW, "transient-for", parent, "modal", TRUE,
                    "destroy-with-parent", TRUE, "search-enabled", FALSE, NULL);

  adw_preferences_window_add (
      window, ADW_PREFERENCES_PAGE (make_general_page (lw_application_get_settings (application))));
  adw_preferences_window_add (
      window, ADW_PREFERENCES_PAGE (lw_plugins_page_new (lw_application_get_registry (application))));
  gtk_window_present (GTK_WINDOW (window));
}
