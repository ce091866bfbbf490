#include "lw-snapshot.h"

#include <string.h>

struct _LwSnapshot {
  GHashTable *parts; /* LwId to LwPartValues */
};

static void
free_part_values (gpointer data)
{
  LwPartValues *part = data;

  lw_shape_unref (part->shape);
  g_clear_pointer (&part->params, lw_params_unref);
  g_clear_pointer (&part->inside, lw_snapshot_unref);
  g_free (part->state);
  g_free (part->words);
  g_free (part->changed);
  g_free (part);
}

LwSnapshot *
lw_snapshot_new (void)
{
  LwSnapshot *self = g_atomic_rc_box_new0 (LwSnapshot);

  self->parts = g_hash_table_new_full (NULL, NULL, NULL, free_part_values);
  return self;
}

LwSnapshot *
lw_snapshot_ref (const LwSnapshot *self)
{
  return g_atomic_rc_box_acquire ((LwSnapshot *)self);
}

static void
clear_snapshot (gpointer data)
{
  g_hash_table_unref (((LwSnapshot *)data)->parts);
}

void
lw_snapshot_unref (LwSnapshot *self)
{
  g_atomic_rc_box_release_full (self, clear_snapshot);
}

LwPartValues *
lw_snapshot_add_part (LwSnapshot *self, const LwPart *part, const LwShape *shape)
{
  LwPartValues *values = g_malloc0 (sizeof (LwPartValues) + shape->n_pins * sizeof (LwValue));

  values->shape = lw_shape_ref (shape);
  values->params = part->params ? lw_params_ref (part->params) : NULL;
  g_hash_table_insert (self->parts, GUINT_TO_POINTER (part->id), values);
  return values;
}

const LwPartValues *
lw_snapshot_find_part (const LwSnapshot *self, LwId part)
{
  return self ? g_hash_table_lookup (self->parts, GUINT_TO_POINTER (part)) : NULL;
}

const LwValue *
lw_snapshot_find_value (const LwSnapshot *self, LwEnd end)
{
  const LwPartValues *part = lw_snapshot_find_part (self, end.part);
  int pin = part ? lw_shape_find_pin (part->shape, end.pin) : -1;

  return pin >= 0 ? &part->values[pin] : NULL;
}

bool
lw_snapshot_has_changed (const LwSnapshot *self, LwEnd end)
{
  const LwPartValues *part = lw_snapshot_find_part (self, end.part);
  int pin = part && part->changed ? lw_shape_find_pin (part->shape, end.pin) : -1;

  return pin >= 0 && part->changed[pin];
}

static bool
part_values_equal (const LwPartValues *a, const LwPartValues *b)
{
  return b && a->shape == b->shape && a->oscillating == b->oscillating && !a->state == !b->state &&
         a->next == b->next && !a->changed == !b->changed &&
         (!a->changed || memcmp (a->changed, b->changed, a->shape->n_pins * sizeof (bool)) == 0) &&
         memcmp (a->values, b->values, a->shape->n_pins * sizeof (LwValue)) == 0 &&
         (!a->state || memcmp (a->state, b->state, a->state_size) == 0) && !a->words == !b->words &&
         (!a->words || memcmp (a->words, b->words, sizeof *a->words) == 0) &&
         lw_snapshot_equal (a->inside, b->inside);
}

bool
lw_snapshot_equal (const LwSnapshot *a, const LwSnapshot *b)
{
  GHashTableIter iter;
  gpointer id;
  gpointer part;

  if (!a || !b || g_hash_table_size (a->parts) != g_hash_table_size (b->parts))
    return a == b;

  g_hash_table_iter_init (&iter, a->parts);
  while (g_hash_table_iter_next (&iter, &id, &part))
    if (!part_values_equal (part, g_hash_table_lookup (b->parts, id)))
      return false;
  return true;
}
