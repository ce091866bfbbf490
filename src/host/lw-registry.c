#include "lw-registry.h"

#include "lw-failure.h"
#include "lw-paths.h"

#include <glib/gi18n-lib.h>
#include <gmodule.h>
#include <string.h>

struct _LwRegistry {
  GObject parent_instance;
  GPtrArray *modules;
  GMutex lock;       /* Guards `types` */
  GHashTable *types; /* id to LwType */
};

G_DEFINE_FINAL_TYPE (LwRegistry, lw_registry, G_TYPE_OBJECT)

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
  g_mutex_clear (&self->lock);
  G_OBJECT_CLASS (lw_registry_parent_class)->finalize (object);
}

static void
lw_registry_class_init (LwRegistryClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = lw_registry_finalize;
}

static void
lw_registry_init (LwRegistry *self)
{
  self->modules = g_ptr_array_new_with_free_func (free_module);
  self->types = g_hash_table_new (g_str_hash, g_str_equal);
  g_mutex_init (&self->lock);
}

LwRegistry *
lw_registry_new (void)
{
  return g_object_new (LW_TYPE_REGISTRY, NULL);
}

LwRegistry *
lw_registry_new_default (void)
{
  LwRegistry *self = lw_registry_new ();
  g_auto (GStrv) dirs = lw_paths_list_plugin_dirs ();

  for (guint i = 0; dirs[i]; i++)
    lw_registry_load_dir (self, dirs[i]);
  return self;
}

static bool
check_plugin (LwRegistry *self, const LwPlugin *plugin, GError **error)
{
  if (plugin->abi_major != LW_ABI_MAJOR)
    return lw_fail (error, LW_FAILURE_INVALID, _ ("It is for plugin interface %u, and this Latchwork has %u"),
                    plugin->abi_major, LW_ABI_MAJOR);
  if (plugin->struct_size < sizeof (LwPlugin) || !plugin->id || !plugin->name || !plugin->version ||
      !plugin->author || !plugin->types)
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
static const LwModule *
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

const LwModule *
lw_registry_add_plugin (LwRegistry *self, const LwPlugin *plugin)
{
  return add_module (self, "", plugin, NULL);
}

const LwModule *
lw_registry_load_file (LwRegistry *self, const char *path)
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
  }
  return add_module (self, absolute, plugin, error);
}

static int
compare_paths (gconstpointer a, gconstpointer b)
{
  return strcmp (*(char *const *)a, *(char *const *)b);
}

void
lw_registry_load_dir (LwRegistry *self, const char *dir)
{
  g_autoptr (GDir) listing = g_dir_open (dir, 0, NULL);
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);

  for (const char *name; listing && (name = g_dir_read_name (listing));)
    if (g_str_has_suffix (name, ".so"))
      g_ptr_array_add (paths, g_build_filename (dir, name, NULL));
  g_ptr_array_sort (paths, compare_paths);
  for (guint i = 0; i < paths->len; i++)
    lw_registry_load_file (self, paths->pdata[i]);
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
