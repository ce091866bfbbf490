/* An installed file is named ID@CHECKSUM.so. Code is never unloaded and the loader knows it by name, so a
 * new version needs a new name to work without a restart. */
#include "lw-plugins.h"

#include "lw-failure.h"
#include "lw-paths.h"
#include "lw-trial.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <string.h>

/* A plugin is disabled while this file exists. */
static char *
get_marker_path (const char *path)
{
  g_autofree char *dir = lw_paths_get_user_plugin_dir ();
  g_autofree char *checksum = g_compute_checksum_for_string (G_CHECKSUM_SHA256, path, -1);

  return g_strdup_printf ("%s/%.16s.disabled", dir, checksum);
}

bool
lw_plugins_is_disabled (const char *path)
{
  g_autofree char *marker = get_marker_path (path);

  return g_file_test (marker, G_FILE_TEST_EXISTS);
}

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
mark_disabled (const char *path, bool disabled, GError **error)
{
  g_autofree char *marker = get_marker_path (path);

  return disabled ? write_user_file (marker, path, strlen (path), error) : delete_file (marker, error);
}

char *
lw_plugins_get_id (const LwModule *module)
{
  if (module->plugin)
    return g_strdup (module->plugin->id);

  g_autofree char *name = g_filename_display_basename (module->path);
  const char *end = strchr (name, '@') ? strchr (name, '@') : strrchr (name, '.');
  char *id = g_uri_unescape_segment (name, end, NULL);
  return id ? id : g_steal_pointer (&name);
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
    g_autofree char *other = lw_plugins_get_id (modules->pdata[i]);

    if (g_str_equal (other, id) && (!found || !lw_plugins_can_remove (found)))
      found = modules->pdata[i];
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

/* Lists a retired module's file again. */
static void
relist (LwRegistry *registry, const char *path)
{
  if (lw_plugins_is_disabled (path))
    lw_registry_add_disabled (registry, path);
  else
    lw_registry_load_file (registry, path);
}

/* @previous may be NULL. */
static const LwModule *
replace (LwRegistry *registry, const LwModule *previous, const char *copy, GError **error)
{
  bool is_same_file = previous && g_str_equal (previous->path, copy);

  if (previous)
    lw_registry_retire (registry, previous);

  const LwModule *module = lw_registry_load_file (registry, copy);
  if (module->plugin) {
    if (previous)
      mark_disabled (previous->path, false, NULL);
    if (previous && !is_same_file)
      delete_file (previous->path, NULL);
    return module;
  }

  g_set_error_literal (error, LW_FAILURE, LW_FAILURE_INVALID, module->refusal);
  lw_registry_retire (registry, module);
  if (!is_same_file)
    delete_file (copy, NULL);
  if (previous)
    relist (registry, previous->path);
  return NULL;
}

const LwModule *
lw_plugins_install (LwRegistry *registry, const char *path, GError **error)
{
  g_autofree char *name = g_filename_display_name (path);
  g_autofree char *id = lw_trial_run (path, LW_TRIAL_LOAD, error);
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

bool
lw_plugins_remove (LwRegistry *registry, const LwModule *module, GError **error)
{
  g_autofree char *id = lw_plugins_get_id (module);

  if (!lw_plugins_can_remove (module))
    return lw_fail (error, LW_FAILURE_INVALID,
                    _ ("The plugin “%s” is not in your own plugin folder, so it cannot be removed"), id);
  if (!mark_disabled (module->path, false, error) || !delete_file (module->path, error))
    return false;
  lw_registry_retire (registry, module);
  g_signal_emit_by_name (registry, "changed");
  return true;
}

bool
lw_plugins_set_enabled (LwRegistry *registry, const LwModule *module, bool enabled, GError **error)
{
  if (module->disabled != enabled)
    return true;
  if (module->builtin)
    return lw_fail (error, LW_FAILURE_INVALID, _ ("A built-in plugin cannot be disabled"));
  if (!mark_disabled (module->path, !enabled, error))
    return false;
  lw_registry_retire (registry, module);
  relist (registry, module->path);
  g_signal_emit_by_name (registry, "changed");
  return true;
}
