/* Lists of named numbers: a chip's parameters, and the settings of a part that expressions give.
 *
 * A list is NULL while it is empty. It is shared between copies, so it is replaced and never changed. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* The keys of a pin's width, and of the number of copies in an array. Others are the ids of a type's
 * parameters, or the names of a chip's. */
#define LW_KEY_WIDTH "width"
#define LW_KEY_COPIES "@copies"

typedef struct {
  char *key;
  char *expression; /* NULL in a chip's parameter */
  gint64 value;     /* What that gave last */
} LwBinding;

typedef GArray LwBindings;

static inline guint
lw_bindings_count (const LwBindings *self)
{
  return self ? self->len : 0;
}

static inline const LwBinding *
lw_bindings_get (const LwBindings *self, guint index)
{
  return &g_array_index (self, LwBinding, index);
}

LwBindings *lw_bindings_ref (LwBindings *self);
void lw_bindings_clear (LwBindings **self);
const LwBinding *lw_bindings_find (const LwBindings *self, const char *key);
/* A new key goes last. */
void lw_bindings_put (LwBindings **self, const char *key, const char *expression, gint64 value);
/* With NULL for @new_key, removes it. */
void lw_bindings_rename (LwBindings **self, const char *key, const char *new_key);
bool lw_bindings_equal (const LwBindings *a, const LwBindings *b);
/* Such as “N = 8, W = 4”. */
char *lw_bindings_format (const LwBindings *self);
/* The value of @expression, whose names are the keys of @self. */
bool lw_bindings_evaluate (const LwBindings *self, const char *expression, gint64 *value, GError **error);
