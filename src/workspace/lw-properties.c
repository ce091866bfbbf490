/* A property's id is the offset of its field. */
#include "lw-properties.h"

#define IS_FIELD ((GParamFlags)(1 << G_PARAM_USER_SHIFT))

static void
get_field (GObject *object, guint offset, GValue *value, GParamSpec *spec)
{
  gpointer field = G_STRUCT_MEMBER_P (object, offset);

  if (G_VALUE_HOLDS_BOOLEAN (value))
    g_value_set_boolean (value, *(bool *)field);
  else if (G_VALUE_HOLDS_UINT (value))
    g_value_set_uint (value, *(guint *)field);
  else if (G_VALUE_HOLDS_STRING (value))
    g_value_set_string (value, *(char **)field);
  else if (G_VALUE_HOLDS_POINTER (value))
    g_value_set_pointer (value, *(gpointer *)field);
  else if (G_VALUE_HOLDS_VARIANT (value))
    g_value_set_variant (value, *(GVariant **)field);
  else if (G_VALUE_HOLDS_BOXED (value))
    g_value_set_boxed (value, *(gpointer *)field);
  else
    g_value_set_object (value, *(GObject **)field);
}

static void
release (GType type, gpointer held)
{
  if (held && type == G_TYPE_STRING)
    g_free (held);
  else if (held && type == G_TYPE_VARIANT)
    g_variant_unref (held);
  else if (held && G_TYPE_IS_BOXED (type))
    g_boxed_free (type, held);
  else if (held && G_TYPE_IS_OBJECT (type))
    g_object_unref (held);
}

static void
set_field (GObject *object, guint offset, const GValue *value, GParamSpec *spec)
{
  gpointer *field = G_STRUCT_MEMBER_P (object, offset);
  g_auto (GValue) old = G_VALUE_INIT;

  get_field (object, offset, g_value_init (&old, spec->value_type), spec);
  if (g_param_values_cmp (spec, &old, value) == 0)
    return;
  if (G_VALUE_HOLDS_BOOLEAN (value)) {
    *(bool *)field = g_value_get_boolean (value);
  } else if (G_VALUE_HOLDS_UINT (value)) {
    *(guint *)field = g_value_get_uint (value);
  } else {
    release (spec->value_type, *field);
    *field = G_VALUE_HOLDS_STRING (value)    ? g_value_dup_string (value)
             : G_VALUE_HOLDS_POINTER (value) ? g_value_get_pointer (value)
             : G_VALUE_HOLDS_VARIANT (value) ? g_value_dup_variant (value)
             : G_VALUE_HOLDS_BOXED (value)   ? g_value_dup_boxed (value)
                                             : g_value_dup_object (value);
  }
  g_object_notify_by_pspec (object, spec);
}

void
lw_class_add_field (GObjectClass *klass, const char *name, guint offset, GType type, GParamFlags flags)
{
  flags |= IS_FIELD | G_PARAM_EXPLICIT_NOTIFY;
  klass->get_property = get_field;
  klass->set_property = set_field;
  g_object_class_install_property (
      klass, offset,
      type == G_TYPE_BOOLEAN   ? g_param_spec_boolean (name, NULL, NULL, FALSE, flags)
      : type == G_TYPE_UINT    ? g_param_spec_uint (name, NULL, NULL, 0, G_MAXUINT, 0, flags)
      : type == G_TYPE_STRING  ? g_param_spec_string (name, NULL, NULL, NULL, flags)
      : type == G_TYPE_POINTER ? g_param_spec_pointer (name, NULL, NULL, flags)
      : type == G_TYPE_VARIANT ? g_param_spec_variant (name, NULL, NULL, G_VARIANT_TYPE_ANY, NULL, flags)
      : G_TYPE_IS_BOXED (type) ? g_param_spec_boxed (name, NULL, NULL, type, flags)
                               : g_param_spec_object (name, NULL, NULL, type, flags));
}

void
lw_object_finalize (GObject *object)
{
  guint n_specs;
  g_autofree GParamSpec **specs = g_object_class_list_properties (G_OBJECT_GET_CLASS (object), &n_specs);
  GType oldest = G_OBJECT_TYPE (object);

  for (GParamSpec **spec = specs; spec < specs + n_specs; spec++) {
    if (!((*spec)->flags & IS_FIELD))
      continue;
    if ((*spec)->value_type != G_TYPE_BOOLEAN && (*spec)->value_type != G_TYPE_UINT)
      release ((*spec)->value_type, G_STRUCT_MEMBER (gpointer, object, (*spec)->param_id));
    if (g_type_is_a (oldest, (*spec)->owner_type))
      oldest = (*spec)->owner_type;
  }
  G_OBJECT_CLASS (g_type_class_peek (g_type_parent (oldest)))->finalize (object);
}
