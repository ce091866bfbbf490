/* A set of the parts and wires of one chip, by id. */
#pragma once

#include "lw-id.h"

typedef GHashTable LwSelection;
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwSelection, g_hash_table_unref)

static inline LwSelection *
lw_selection_new (void)
{
  return g_hash_table_new (NULL, NULL);
}

static inline void
lw_selection_add (LwSelection *self, LwId id)
{
  g_hash_table_add (self, GUINT_TO_POINTER (id));
}

static inline void
lw_selection_remove (LwSelection *self, LwId id)
{
  g_hash_table_remove (self, GUINT_TO_POINTER (id));
}

static inline bool
lw_selection_has (LwSelection *self, LwId id)
{
  return g_hash_table_contains (self, GUINT_TO_POINTER (id));
}

static inline LwSelection *
lw_selection_new_one (LwId id)
{
  LwSelection *self = lw_selection_new ();

  lw_selection_add (self, id);
  return self;
}
