/* An installed file is named ID@CHECKSUM.so, so an earlier version stays until the new one has loaded. */
#include "lw-plugins.h"

#include "lw-failure.h"
#include "lw-paths.h"
#include "lw-trial.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <string.h>

static bool
write_user_file (const char *path, const char *contents, gsize size, GError **error)
{
  g_autofree char *dir = g_path_get_dirname (path);

  /* If this fails, so does the writing, which says why. */
  g_mkdir_with_parents (dir, 0700);
  return g_file_set_contents (path, contents, (gssize)size, error);
}

static bool
delete_file (const char *path, GError **error)
{
  g_autofree char *name = g_filename_display_name (path);

  return g_unlink (path) == 0 || errno == ENOENT ||
         lw_fail (error, LW_FAILURE_INVALID, _ ("“%s” cannot be removed: %s"), name, g_strerror (errno));
}

static bool
drop_markers (const char *path, GError **error)
{
  return lw_standing_set (path, NULL, NULL, LW_STANDING_ENABLED, error);
}

bool
lw_plugins_has_crashed (const LwModule *module)
{
  return module->crashed_in_trial || module->standing >= LW_STANDING_CRASHED;
}

bool
lw_plugins_can_remove (const LwModule *module)
{
  g_autofree char *user_dir = lw_paths_get_user_plugin_dir ();
  g_autofree char *absolute = g_canonicalize_filename (user_dir, NULL);
  g_autofree char *dir = g_path_get_dirname (module->path);

  return !module->builtin && g_str_equal (dir, absolute);
}

const LwModule *
lw_plugins_find (LwRegistry *registry, const char *id)
{
  const GPtrArray *modules = lw_registry_get_modules (registry);
  const LwModule *found = NULL;

  for (guint i = 0; i < modules->len; i++) {
    const LwModule *module = modules->pdata[i];

    if (g_str_equal (module->id, id) && (!found || !lw_plugins_can_remove (found)))
      found = module;
  }
  return found;
}

static char *
copy_to_user_dir (const char *path, const char *id, GError **error)
{
  g_autofree char *contents = NULL;
  gsize size;

  if (!g_file_get_contents (path, &contents, &size, error))
    return NULL;

  g_autofree char *dir = lw_paths_get_user_plugin_dir ();
  g_autofree char *name = g_uri_escape_string (id, NULL, FALSE);
  g_autofree char *checksum = g_compute_checksum_for_data (G_CHECKSUM_SHA256, (guchar *)contents, size);
  g_autofree char *file = g_strdup_printf ("%s@%.12s.so", name, checksum);
  g_autofree char *absolute = g_canonicalize_filename (dir, NULL);
  g_autofree char *copy = g_build_filename (absolute, file, NULL);
  return write_user_file (copy, contents, size, error) ? g_steal_pointer (&copy) : NULL;
}

/* @previous may be NULL. */
static const LwModule *
replace (LwRegistry *registry, const LwModule *previous, const char *copy, GError **error)
{
  bool is_same_file = previous && g_str_equal (previous->path, copy);

  if (previous)
    lw_registry_retire (registry, previous);
  drop_markers (copy, NULL);

  const LwModule *module = lw_registry_load_file (registry, copy);
  if (module->plugin) {
    if (previous && !is_same_file && delete_file (previous->path, NULL))
      drop_markers (previous->path, NULL);
    return module;
  }

  g_set_error_literal (error, LW_FAILURE, LW_FAILURE_INVALID, module->refusal);
  lw_registry_retire (registry, module);
  if (is_same_file)
    lw_standing_set (copy, previous->checksum, previous->id, previous->standing, NULL);
  else
    delete_file (copy, NULL);
  if (previous)
    lw_registry_load_file (registry, previous->path);
  return NULL;
}

/* @id is NULL if the trial failed, and has set @error. */
static const LwModule *
install_tried (LwRegistry *registry, const char *path, const char *id, GError **error)
{
  g_autofree char *name = g_filename_display_name (path);
  g_autofree char *copy = id ? copy_to_user_dir (path, id, error) : NULL;
  const LwModule *module = NULL;

  if (copy) {
    const LwModule *previous = lw_plugins_find (registry, id);

    module = replace (registry, previous && lw_plugins_can_remove (previous) ? previous : NULL, copy, error);
    g_signal_emit_by_name (registry, "changed");
  }
  if (!module)
    g_prefix_error (error, "%s: ", name);
  return module;
}

const LwModule *
lw_plugins_install (LwRegistry *registry, const char *path, GError **error)
{
  g_autofree char *id = lw_trial_run (path, LW_TRIAL_INSTALL, error);

  return install_tried (registry, path, id, error);
}

static void
try_in_thread (GTask *task, gpointer registry, gpointer path, GCancellable *cancellable)
{
  GError *error = NULL;
  char *id = lw_trial_run (path, LW_TRIAL_INSTALL, &error);

  if (id)
    g_task_return_pointer (task, id, g_free);
  else
    g_task_return_error (task, error);
}

void
lw_plugins_install_async (LwRegistry *registry, const char *path, GAsyncReadyCallback callback, gpointer data)
{
  g_autoptr (GTask) task = g_task_new (registry, NULL, callback, data);

  g_task_set_task_data (task, g_strdup (path), g_free);
  g_task_run_in_thread (task, try_in_thread);
}

const LwModule *
lw_plugins_install_finish (LwRegistry *registry, GAsyncResult *result, GError **error)
{
  g_autofree char *id = g_task_propagate_pointer (G_TASK (result), error);

  return install_tried (registry, g_task_get_task_data (G_TASK (result)), id, error);
}

bool
lw_plugins_remove (LwRegistry *registry, const LwModule *module, GError **error)
{
  if (!lw_plugins_can_remove (module))
    return lw_fail (error, LW_FAILURE_INVALID,
                    _ ("The plugin “%s” is not in your own plugin folder, so it cannot be removed"),
                    module->id);
  if (!delete_file (module->path, error))
    return false;
  drop_markers (module->path, NULL);
  lw_registry_refresh (registry);
  return true;
}

bool
lw_plugins_set_standing (LwRegistry *registry, const LwModule *module, LwStanding standing, GError **error)
{
  if (module->builtin)
    return standing == LW_STANDING_ENABLED ||
           lw_fail (error, LW_FAILURE_INVALID, _ ("A built-in plugin cannot be disabled"));
  if (!lw_standing_set (module->path, module->checksum, module->id, standing, error))
    return false;
  lw_registry_refresh (registry);
  return true;
}
