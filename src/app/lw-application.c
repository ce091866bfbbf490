#include "lw-application.h"

#include "lw-blame.h"
#include "lw-bundled.h"
#include "lw-commands.h"
#include "lw-dialogs.h"
#include "lw-help.h"
#include "lw-paths.h"
#include "lw-plugin-watch.h"
#include "lw-style.h"
#include "lw-window-mends.h"
#include "lw-window.h"

struct _LwApplication {
  AdwApplication parent_instance;
  LwRegistry *registry;
  LwPluginWatch *plugin_watch;
  GSettings *settings;
  bool offered_recovery;
};

G_DEFINE_FINAL_TYPE (LwApplication, lw_application, ADW_TYPE_APPLICATION)

LwApplication *
lw_application_new (void)
{
  return g_object_new (LW_TYPE_APPLICATION, "application-id", LW_APP_ID, "flags", G_APPLICATION_HANDLES_OPEN,
                       NULL);
}

static LwWindow *
find_free_window (LwApplication *self)
{
  return lw_window_find_free (GTK_APPLICATION (self), self->settings, self->registry);
}

/* Shows the window that has @file open, or opens it in one. */
static void
open_file (LwApplication *self, GFile *file)
{
  for (GList *window = gtk_application_get_windows (GTK_APPLICATION (self)); window; window = window->next)
    if (LW_IS_WINDOW (window->data) && lw_window_shows_file (window->data, file)) {
      gtk_window_present (window->data);
      return;
    }
  lw_window_open (find_free_window (self), file, NULL);
}

static void
open_cb (GSimpleAction *action, GVariant *uri, gpointer self)
{
  g_autoptr (GFile) file = g_file_new_for_uri (g_variant_get_string (uri, NULL));

  open_file (self, file);
}

static void
new_window_cb (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  LwApplication *self = data;

  gtk_window_present (GTK_WINDOW (lw_window_new (data, self->settings, self->registry)));
}

static void
preferences_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  lw_show_preferences (gtk_application_get_active_window (self), LW_APPLICATION (self)->settings,
                       LW_APPLICATION (self)->registry);
}

static void
shortcuts_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  lw_show_shortcuts (gtk_application_get_active_window (self));
}

static void
guide_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  lw_show_guide (self);
}

static void
course_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_autoptr (GFile) file = lw_bundled_get_file (LW_COURSE_PATH);

  open_file (self, file);
}

static void
examples_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  find_free_window (self);
}

static void
about_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  lw_show_about (gtk_application_get_active_window (self));
}

/* Each window asks about its own unsaved work. */
static void
quit_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_autoptr (GList) windows = g_list_copy (gtk_application_get_windows (self));

  for (GList *window = windows; window; window = window->next)
    gtk_window_close (window->data);
}

static void
apply_theme (LwApplication *self)
{
  static const AdwColorScheme schemes[] = { ADW_COLOR_SCHEME_DEFAULT, ADW_COLOR_SCHEME_FORCE_LIGHT,
                                            ADW_COLOR_SCHEME_FORCE_DARK };

  adw_style_manager_set_color_scheme (adw_style_manager_get_default (),
                                      schemes[g_settings_get_enum (self->settings, "theme")]);
}

static GSettings *
open_settings (void)
{
  g_autofree char *dir = lw_paths_get_schema_dir ();
  g_autoptr (GSettingsSchemaSource) source =
      g_settings_schema_source_new_from_directory (dir, NULL, FALSE, NULL);
  g_autoptr (GSettingsSchema) schema =
      source ? g_settings_schema_source_lookup (source, LW_APP_ID, FALSE) : NULL;

  return schema ? g_settings_new_full (schema, NULL, NULL) : g_settings_new (LW_APP_ID);
}

static void
lw_application_startup (GApplication *application)
{
  static const GActionEntry entries[] = { { "new-window", new_window_cb }, { "preferences", preferences_cb },
                                          { "shortcuts", shortcuts_cb },   { "guide", guide_cb },
                                          { "course", course_cb },         { "examples", examples_cb },
                                          { "about", about_cb },           { "quit", quit_cb },
                                          { "open", open_cb, "s" } };
  static const char *const toggles[] = { "show-library", "show-inspector", "show-grid", "snap",
                                         "radix",        "theme",          "muted" };
  LwApplication *self = LW_APPLICATION (application);

  G_APPLICATION_CLASS (lw_application_parent_class)->startup (application);
  gtk_window_set_default_icon_name (LW_APP_ID);
  lw_mend_windows ();
  lw_blame_start (LW_BLAME_RECORD);
  self->registry = lw_registry_new_default ();
  self->plugin_watch = lw_plugin_watch_new (GTK_APPLICATION (self), self->registry);
  self->settings = open_settings ();
  g_type_ensure (LW_TYPE_COMMAND_BUTTON);
  lw_style_use_settings (self->settings);
  lw_follow (self->settings, "changed::theme", apply_theme, self);
  apply_theme (self);

  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
  for (guint i = 0; i < G_N_ELEMENTS (toggles); i++) {
    g_autoptr (GAction) action = g_settings_create_action (self->settings, toggles[i]);
    g_action_map_add_action (G_ACTION_MAP (self), action);
  }
  lw_commands_set_accels (GTK_APPLICATION (self));
}

static void
offer_recovery (LwApplication *self)
{
  GtkWindow *window = gtk_application_get_active_window (GTK_APPLICATION (self));

  if (!self->offered_recovery && LW_IS_WINDOW (window))
    lw_window_offer_recovery (LW_WINDOW (window));
  self->offered_recovery = true;
}

/* First the cause, and then the work. */
static void
tell_of_crashes (LwApplication *self)
{
  GtkWidget *dialog = lw_plugin_watch_tell_of_crashes (self->plugin_watch);

  if (dialog)
    g_signal_connect_swapped (dialog, "response", G_CALLBACK (offer_recovery), self);
  else
    offer_recovery (self);
}

static void
lw_application_activate (GApplication *application)
{
  LwApplication *self = LW_APPLICATION (application);

  lw_registry_refresh (self->registry);
  find_free_window (self);
  tell_of_crashes (self);
}

static void
lw_application_open (GApplication *application, GFile **files, int n_files, const char *hint)
{
  LwApplication *self = LW_APPLICATION (application);

  lw_registry_refresh (self->registry);
  for (int i = 0; i < n_files; i++)
    open_file (self, files[i]);
  tell_of_crashes (self);
}

static int
lw_application_handle_local_options (GApplication *application, GVariantDict *options)
{
  if (g_variant_dict_contains (options, "version")) {
    g_print ("latchwork %s\n", LW_VERSION);
    return 0;
  }
  if (lw_plugin_path_needs_own_process ())
    g_application_set_flags (application, g_application_get_flags (application) | G_APPLICATION_NON_UNIQUE);
  return -1;
}

/* The registry is kept to the end, since threads that were cancelled may still be using its types. */
static void
lw_application_finalize (GObject *object)
{
  g_clear_pointer (&LW_APPLICATION (object)->plugin_watch, lw_plugin_watch_free);
  g_clear_object (&LW_APPLICATION (object)->settings);
  G_OBJECT_CLASS (lw_application_parent_class)->finalize (object);
}

static void
lw_application_class_init (LwApplicationClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = lw_application_finalize;
  G_APPLICATION_CLASS (klass)->startup = lw_application_startup;
  G_APPLICATION_CLASS (klass)->activate = lw_application_activate;
  G_APPLICATION_CLASS (klass)->open = lw_application_open;
  G_APPLICATION_CLASS (klass)->handle_local_options = lw_application_handle_local_options;
}

static void
lw_application_init (LwApplication *self)
{
  g_application_add_main_option (G_APPLICATION (self), "version", 0, G_OPTION_FLAG_NONE, G_OPTION_ARG_NONE,
                                 _ ("Print the version"), NULL);
  g_application_set_option_context_parameter_string (G_APPLICATION (self), _ ("[FILE…]"));
}
