#include "lw-registry.h"

#include "lw-failure.h"
#include "lw-paths.h"
#include "lw-plugins.h"
#include "lw-trial.h"

#include <glib/gi18n-lib.h>
#include <gmodule.h>
#include <string.h>

struct _LwRegistry {
  GObject parent_instance;
  GPtrArray *modules;
  GPtrArray *retired;
  GMutex lock;       /* Guards `types` */
  GHashTable *types; /* id to LwType */
};

G_DEFINE_FINAL_TYPE (LwRegistry, lw_registry, G_TYPE_OBJECT)

/* These come first, in the order in which people want their parts, and need no trial. */
static const char *const builtin_files[] = { "gates.so",      "wiring.so",   "io.so",   "memory.so",
                                             "arithmetic.so", "displays.so", "audio.so" };

static void
free_module (gpointer data)
{
  LwModule *module = data;

  g_free (module->path);
  g_free (module->refusal);
  g_ptr_array_unref (module->types);
  g_free (module);
}

static void
lw_registry_finalize (GObject *object)
{
  LwRegistry *self = LW_REGISTRY (object);

  g_hash_table_unref (self->types);
  g_ptr_array_unref (self->modules);
  g_ptr_array_unref (self->retired);
  g_mutex_clear (&self->lock);
  G_OBJECT_CLASS (lw_registry_parent_class)->finalize (object);
}

static void
lw_registry_class_init (LwRegistryClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = lw_registry_finalize;
  g_signal_new ("changed", LW_TYPE_REGISTRY, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
lw_registry_init (LwRegistry *self)
{
  self->modules = g_ptr_array_new_with_free_func (free_module);
  self->retired = g_ptr_array_new_with_free_func (free_module);
  self->types = g_hash_table_new (g_str_hash, g_str_equal);
  g_mutex_init (&self->lock);
}

LwRegistry *
lw_registry_new (void)
{
  return g_object_new (LW_TYPE_REGISTRY, NULL);
}

static gboolean
has_path (gconstpointer module, gconstpointer path)
{
  return g_str_equal (((const LwModule *)module)->path, path);
}

static int
compare_paths (gconstpointer a, gconstpointer b)
{
  return strcmp (*(char *const *)a, *(char *const *)b);
}

static void
load_dir (LwRegistry *self, const char *dir)
{
  g_autofree char *absolute = g_canonicalize_filename (dir, NULL);
  g_autoptr (GDir) listing = g_dir_open (absolute, 0, NULL);
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);

  for (const char *name; listing && (name = g_dir_read_name (listing));)
    if (g_str_has_suffix (name, ".so"))
      g_ptr_array_add (paths, g_build_filename (absolute, name, NULL));
  g_ptr_array_sort (paths, compare_paths);
  for (guint i = 0; i < paths->len; i++) {
    if (g_ptr_array_find_with_equal_func (self->modules, paths->pdata[i], has_path, NULL))
      continue;
    if (lw_plugins_is_disabled (paths->pdata[i]))
      lw_registry_add_disabled (self, paths->pdata[i]);
    else
      lw_registry_load_file (self, paths->pdata[i]);
  }
}

LwRegistry *
lw_registry_new_default (void)
{
  LwRegistry *self = lw_registry_new ();
  g_auto (GStrv) dirs = lw_paths_list_plugin_dirs ();

  for (guint i = 0; i < G_N_ELEMENTS (builtin_files); i++) {
    g_autofree char *path = g_build_filename (dirs[0], builtin_files[i], NULL);

    if (g_file_test (path, G_FILE_TEST_EXISTS))
      ((LwModule *)lw_registry_load_trusted (self, path))->builtin = true;
  }
  for (guint i = 0; dirs[i]; i++)
    load_dir (self, dirs[i]);
  return self;
}

static bool
is_text (const char *text)
{
  return text && g_utf8_validate (text, -1, NULL);
}

static bool
check_plugin (LwRegistry *self, const LwPlugin *plugin, GError **error)
{
  if (plugin->abi_major != LW_ABI_MAJOR)
    return lw_fail (error, LW_FAILURE_INVALID, _ ("It is for plugin interface %u, and this Latchwork has %u"),
                    plugin->abi_major, LW_ABI_MAJOR);
  if (plugin->struct_size < sizeof (LwPlugin) || !is_text (plugin->id) || !*plugin->id ||
      !is_text (plugin->name) || !is_text (plugin->version) || !is_text (plugin->author) || !plugin->types)
    return lw_fail (error, LW_FAILURE_INVALID, _ ("Its descriptor is incomplete"));

  for (guint i = 0; i < self->modules->len; i++) {
    const LwModule *other = self->modules->pdata[i];
    if (other->plugin && g_str_equal (other->plugin->id, plugin->id))
      return lw_fail (error, LW_FAILURE_INVALID, _ ("A plugin with the id “%s” is already loaded"),
                      plugin->id);
  }
  return true;
}

static bool
read_types (LwRegistry *self, const LwPlugin *plugin, GPtrArray *types, GError **error)
{
  g_autoptr (GHashTable) ids = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; plugin->types[i]; i++) {
    LwType *type = lw_type_new (plugin, plugin->types[i], error);
    if (!type)
      return false;
    g_ptr_array_add (types, type);
    if (lw_registry_find_type (self, type->descriptor.id) ||
        !g_hash_table_add (ids, (char *)type->descriptor.id))
      return lw_fail (error, LW_FAILURE_INVALID, _ ("A chip type with the id “%s” already exists"),
                      type->descriptor.id);
  }
  return true;
}

/* Takes @error, which says why @plugin is NULL. */
static LwModule *
add_module (LwRegistry *self, const char *path, const LwPlugin *plugin, GError *error)
{
  LwModule *module = g_new0 (LwModule, 1);

  module->path = g_strdup (path);
  module->types = g_ptr_array_new_with_free_func ((GDestroyNotify)lw_type_free);
  if (plugin && check_plugin (self, plugin, &error) && read_types (self, plugin, module->types, &error)) {
    g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

    module->plugin = plugin;
    for (guint i = 0; i < module->types->len; i++) {
      LwType *type = module->types->pdata[i];
      g_hash_table_insert (self->types, (char *)type->descriptor.id, type);
    }
  } else if (error) {
    module->refusal = g_utf8_make_valid (error->message, -1);
    g_ptr_array_set_size (module->types, 0);
    g_error_free (error);
  }
  g_ptr_array_add (self->modules, module);
  return module;
}

/* The loader's message starts with the path, maybe twice, which whoever shows it gives anyway. */
static void
explain_open_error (const char *path, GError **error)
{
  g_autoptr (GError) cause = g_steal_pointer (error);
  g_autofree char *prefix = g_strconcat (path, ": ", NULL);
  const char *message = cause->message;

  while (g_str_has_prefix (message, prefix))
    message += strlen (prefix);
  g_set_error (error, LW_FAILURE, LW_FAILURE_INVALID, _ ("It cannot be loaded as a plugin (%s)"), message);
}

const LwModule *
lw_registry_add_disabled (LwRegistry *self, const char *path)
{
  LwModule *module = add_module (self, path, NULL, NULL);

  module->disabled = true;
  return module;
}

const LwModule *
lw_registry_load_file (LwRegistry *self, const char *path)
{
  g_autofree char *absolute = g_canonicalize_filename (path, NULL);
  GError *error = NULL;
  g_autofree char *id = lw_trial_run (absolute, LW_TRIAL_LOAD, &error);

  return id ? lw_registry_load_trusted (self, absolute) : add_module (self, absolute, NULL, error);
}

const LwModule *
lw_registry_load_trusted (LwRegistry *self, const char *path)
{
  g_autofree char *absolute = g_canonicalize_filename (path, NULL);
  GError *error = NULL;
  GModule *module = g_module_open_full (absolute, G_MODULE_BIND_LOCAL, &error);
  gpointer plugin = NULL;

  if (module && g_module_symbol (module, "latchwork_plugin", &plugin)) {
    g_module_make_resident (module);
  } else if (module) {
    g_set_error (&error, LW_FAILURE, LW_FAILURE_INVALID, _ ("It is not a Latchwork plugin"));
    g_module_close (module);
  } else {
    explain_open_error (absolute, &error);
  }
  return add_module (self, absolute, plugin, error);
}

void
lw_registry_retire (LwRegistry *self, const LwModule *module)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  guint index;

  if (!g_ptr_array_find (self->modules, module, &index))
    g_return_if_reached ();
  for (guint i = 0; i < module->types->len; i++)
    g_hash_table_remove (self->types, ((const LwType *)module->types->pdata[i])->descriptor.id);
  g_ptr_array_add (self->retired, g_ptr_array_steal_index (self->modules, index));
}

const LwType *
lw_registry_find_type (LwRegistry *self, const char *id)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  return g_hash_table_lookup (self->types, id);
}

const GPtrArray *
lw_registry_get_modules (LwRegistry *self)
{
  return self->modules;
}
