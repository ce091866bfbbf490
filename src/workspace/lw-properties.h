/* Properties that are plain fields of an object, so that a class needs no get_property () or set_property ().
 *
 * A field is a bool, a guint, a gpointer, or an owned string, variant, boxed value or object. */
#pragma once

#include <glib-object.h>
#include <stdbool.h>

/* Setting it notifies only if the value differs. */
#define lw_class_add_property(klass, Type, field, value_type)                                                \
  lw_class_add_field (G_OBJECT_CLASS (klass), #field, G_STRUCT_OFFSET (Type, field), (value_type),           \
                      G_PARAM_READWRITE)
/* One that only the object itself changes, and then notifies. */
#define lw_class_add_state(klass, Type, field, value_type)                                                   \
  lw_class_add_field (G_OBJECT_CLASS (klass), #field, G_STRUCT_OFFSET (Type, field), (value_type),           \
                      G_PARAM_READABLE)
void lw_class_add_field (GObjectClass *klass, const char *name, guint offset, GType type, GParamFlags flags);
/* Frees those fields, and chains up. It is the finalize () of their class, or the last call of that. */
void lw_object_finalize (GObject *object);

/* For a type that has subclasses but no virtual functions. */
#define LW_DECLARE_BASE_TYPE G_DECLARE_FINAL_TYPE
/* The rest are the types of the signal's arguments, after their number. */
#define lw_class_add_signal(klass, name, ...)                                                                \
  g_signal_new ((name), G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,      \
                __VA_ARGS__)
/* Calls @handler (@object) on a signal of @source, for as long as @object lives. */
#define lw_follow(source, signal, handler, object)                                                           \
  g_signal_connect_object ((source), (signal), G_CALLBACK (handler), (object), G_CONNECT_SWAPPED)
/* Calls @free (@data) when @owner goes, which is when its signal handlers do. */
#define lw_free_with(owner, data, free)                                                                      \
  g_object_weak_ref (G_OBJECT (owner), (GWeakNotify)G_CALLBACK (free), (data))
