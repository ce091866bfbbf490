#include "lw-bindings.h"

#include "lw-expression.h"
#include "lw-failure.h"

#include <glib/gi18n-lib.h>

LwBindings *
lw_bindings_ref (LwBindings *self)
{
  return self ? g_array_ref (self) : NULL;
}

void
lw_bindings_clear (LwBindings **self)
{
  g_clear_pointer (self, g_array_unref);
}

const LwBinding *
lw_bindings_find (const LwBindings *self, const char *key)
{
  for (guint i = 0; i < lw_bindings_count (self); i++)
    if (g_str_equal (lw_bindings_get (self, i)->key, key))
      return lw_bindings_get (self, i);
  return NULL;
}

static void
clear_binding (gpointer binding)
{
  g_free (((LwBinding *)binding)->key);
  g_free (((LwBinding *)binding)->expression);
}

/* @binding takes the place of @old, or goes last if that is NULL. With no key, it is left out. */
static void
replace (LwBindings **self, const LwBinding *old, LwBinding binding)
{
  LwBindings *result = NULL;

  for (guint i = 0; i < lw_bindings_count (*self) + !old; i++) {
    const LwBinding *kept = i < lw_bindings_count (*self) ? lw_bindings_get (*self, i) : NULL;
    LwBinding next = kept && kept != old ? *kept : binding;

    if (!next.key)
      continue;
    if (!result) {
      result = g_array_new (FALSE, FALSE, sizeof (LwBinding));
      g_array_set_clear_func (result, clear_binding);
    }
    g_array_append_vals (result, &(LwBinding){ g_strdup (next.key), g_strdup (next.expression), next.value },
                         1);
  }
  lw_bindings_clear (self);
  *self = result;
}

void
lw_bindings_put (LwBindings **self, const char *key, const char *expression, gint64 value)
{
  replace (self, lw_bindings_find (*self, key), (LwBinding){ (char *)key, (char *)expression, value });
}

void
lw_bindings_rename (LwBindings **self, const char *key, const char *new_key)
{
  const LwBinding *old = lw_bindings_find (*self, key);

  if (old)
    replace (self, old, (LwBinding){ (char *)new_key, old->expression, old->value });
}

bool
lw_bindings_equal (const LwBindings *a, const LwBindings *b)
{
  for (guint i = 0; a != b && i < lw_bindings_count (a); i++) {
    const LwBinding *first = lw_bindings_get (a, i);
    const LwBinding *second = lw_bindings_find (b, first->key);

    if (!second || first->value != second->value || g_strcmp0 (first->expression, second->expression) != 0)
      return false;
  }
  return lw_bindings_count (a) == lw_bindings_count (b);
}

char *
lw_bindings_format (const LwBindings *self)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < lw_bindings_count (self); i++)
    g_string_append_printf (text, "%s%s = %" G_GINT64_FORMAT, i > 0 ? ", " : "",
                            lw_bindings_get (self, i)->key, lw_bindings_get (self, i)->value);
  return g_string_free (text, FALSE);
}

static bool
look_up (const char *name, gint64 *value, gconstpointer self, GError **error)
{
  const LwBinding *binding = lw_bindings_find (self, name);

  if (!binding)
    return lw_fail (error, LW_FAILURE_INVALID, _ ("This chip has no parameter “%s”"), name);
  *value = binding->value;
  return true;
}

bool
lw_bindings_evaluate (const LwBindings *self, const char *expression, gint64 *value, GError **error)
{
  g_autoptr (LwExpression) parsed = lw_expression_parse (expression, error);

  return parsed && lw_expression_evaluate (parsed, look_up, self, value, error);
}
