#include "lw-variant.h"

static LwBindings *
merge_values (const LwChip *self, const LwBindings *arguments)
{
  LwBindings *values = lw_bindings_ref (self->parameters);

  for (guint i = 0; i < lw_bindings_count (arguments); i++) {
    const LwBinding *argument = lw_bindings_get (arguments, i);
    const LwBinding *parameter = lw_bindings_find (self->parameters, argument->key);

    if (parameter && parameter->value != argument->value)
      lw_bindings_put (&values, argument->key, NULL, argument->value);
  }
  return values;
}

const LwChip *
lw_chip_get_variant (const LwChip *self, const LwBindings *arguments)
{
  static GMutex lock;

  if (!self->parameters || !arguments)
    return self;

  g_autoptr (GArray) values = merge_values (self, arguments);
  if (values == self->parameters)
    return self;

  g_autofree char *key = lw_bindings_format (values);
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);
  if (!self->variants)
    ((LwChip *)self)->variants =
        g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify)lw_chip_unref);

  LwChip *variant = g_hash_table_lookup (self->variants, key);
  if (!variant) {
    variant = lw_chip_copy (self);
    lw_bindings_clear (&variant->parameters);
    variant->parameters = g_steal_pointer (&values);
    g_hash_table_insert (self->variants, g_steal_pointer (&key), lw_chip_seal (variant));
  }
  return variant;
}

char *
lw_chip_describe (const LwChip *self)
{
  g_autofree char *values = lw_bindings_format (self->parameters);

  return *values ? g_strdup_printf ("%s (%s)", self->name, values) : g_strdup (self->name);
}
