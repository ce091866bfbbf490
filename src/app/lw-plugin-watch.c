#include "lw-plugin-watch.h"

#include "lw-paths.h"
#include "lw-plugins.h"

#include <glib/gi18n.h>

/* Long enough for a linker to finish its file. */
#define QUIET_MILLISECONDS 500
/* Its state tells other processes this one's LATCHWORK_PLUGIN_PATH. */
#define PATH_ACTION "plugin-path"

struct _LwPluginWatch {
  GtkApplication *application;
  LwRegistry *registry;
  GPtrArray *monitors;
  guint timer;
};

static GVariant *
get_plugin_path (void)
{
  g_auto (GStrv) dirs = lw_paths_list_extra_plugin_dirs ();

  return g_variant_ref_sink (g_variant_new_bytestring_array ((const char *const *)dirs, -1));
}

bool
lw_plugin_path_needs_own_process (void)
{
  g_autoptr (GVariant) ours = get_plugin_path ();
  g_autoptr (GDBusConnection) bus =
      g_variant_n_children (ours) > 0 ? g_bus_get_sync (G_BUS_TYPE_SESSION, NULL, NULL) : NULL;

  if (!bus)
    return false;

  g_autofree char *object = g_strdelimit (g_strdup ("." LW_APP_ID), ".", '/');
  g_autoptr (GError) error = NULL;
  g_autoptr (GVariant) reply = g_dbus_connection_call_sync (
      bus, LW_APP_ID, object, "org.gtk.Actions", "Describe", g_variant_new ("(s)", PATH_ACTION),
      G_VARIANT_TYPE ("((bgav))"), G_DBUS_CALL_FLAGS_NO_AUTO_START, -1, NULL, &error);
  g_autoptr (GVariantIter) state = NULL;
  g_autoptr (GVariant) theirs = NULL;

  if (!reply)
    return !g_error_matches (error, G_DBUS_ERROR, G_DBUS_ERROR_NAME_HAS_NO_OWNER) &&
           !g_error_matches (error, G_DBUS_ERROR, G_DBUS_ERROR_SERVICE_UNKNOWN);
  g_variant_get (reply, "((bgav))", NULL, NULL, &state);
  return !g_variant_iter_next (state, "v", &theirs) || !g_variant_equal (ours, theirs);
}

static const LwModule *
find_untold_crash (LwRegistry *registry)
{
  const GPtrArray *modules = lw_registry_get_modules (registry);

  for (guint i = 0; i < modules->len; i++) {
    const LwModule *module = modules->pdata[i];

    if (module->crashed_in_trial || module->standing == LW_STANDING_JUST_CRASHED)
      return module;
  }
  return NULL;
}

GtkWidget *
lw_plugin_watch_tell_of_crashes (LwPluginWatch *self)
{
  LwRegistry *registry = self->registry;
  g_autoptr (GString) body = g_string_new (NULL);

  for (const LwModule *module; (module = find_untold_crash (registry));) {
    if (module->crashed_in_trial)
      g_string_append_printf (body, _ ("The plugin “%s” failed when it was tried out. %s."), module->id,
                              module->refusal);
    else
      g_string_append_printf (body, _ ("Latchwork closed because the plugin “%s” crashed."), module->id);
    g_string_append (body, "\n\n");
    if (!lw_plugins_set_standing (registry, module, LW_STANDING_CRASHED, NULL) ||
        find_untold_crash (registry) == module)
      break;
  }
  if (body->len == 0)
    return NULL;
  g_string_append (body, _ ("Its parts stay in your projects, as placeholders. You can enable it again in "
                            "Preferences, under Plugins."));

  GtkWidget *dialog = adw_message_dialog_new (gtk_application_get_active_window (self->application),
                                              _ ("Plugin Disabled"), body->str);
  adw_message_dialog_add_response (ADW_MESSAGE_DIALOG (dialog), "close", _ ("_Continue"));
  adw_message_dialog_set_default_response (ADW_MESSAGE_DIALOG (dialog), "close");
  gtk_window_present (GTK_WINDOW (dialog));
  return dialog;
}

static gboolean
settled_cb (gpointer data)
{
  LwPluginWatch *self = data;

  self->timer = 0;
  lw_registry_refresh (self->registry);
  lw_plugin_watch_tell_of_crashes (self);
  return G_SOURCE_REMOVE;
}

static void
folder_changed_cb (LwPluginWatch *self)
{
  g_clear_handle_id (&self->timer, g_source_remove);
  self->timer = g_timeout_add (QUIET_MILLISECONDS, settled_cb, self);
}

LwPluginWatch *
lw_plugin_watch_new (GtkApplication *application, LwRegistry *registry)
{
  LwPluginWatch *self = g_new0 (LwPluginWatch, 1);
  g_auto (GStrv) dirs = lw_paths_list_plugin_dirs ();
  g_autofree char *user_dir = lw_paths_get_user_plugin_dir ();
  g_autoptr (GVariant) path = get_plugin_path ();
  g_autoptr (GSimpleAction) action = g_simple_action_new_stateful (PATH_ACTION, NULL, path);

  g_simple_action_set_enabled (action, FALSE);
  g_action_map_add_action (G_ACTION_MAP (application), G_ACTION (action));

  self->application = application;
  self->registry = registry;
  self->monitors = g_ptr_array_new_with_free_func (g_object_unref);
  /* A folder that is missing is looked for only every few seconds. */
  g_mkdir_with_parents (user_dir, 0700);
  for (guint i = 0; dirs[i]; i++) {
    g_autoptr (GFile) dir = g_file_new_for_path (dirs[i]);
    GFileMonitor *monitor = g_file_monitor_directory (dir, G_FILE_MONITOR_NONE, NULL, NULL);

    if (monitor) {
      g_signal_connect_swapped (monitor, "changed", G_CALLBACK (folder_changed_cb), self);
      g_ptr_array_add (self->monitors, monitor);
    }
  }
  return self;
}

void
lw_plugin_watch_free (LwPluginWatch *self)
{
  for (guint i = 0; i < self->monitors->len; i++)
    g_signal_handlers_disconnect_by_data (self->monitors->pdata[i], self);
  g_ptr_array_unref (self->monitors);
  g_clear_handle_id (&self->timer, g_source_remove);
  g_free (self);
}
