#pragma once

#include "lw-rig.h"

/* Runs vectors on a sketch. */
#define check(sketch, vectors) check_at (G_STRLOC, (sketch), (vectors))

static inline void
check_at (const char *place, const char *sketch, const char *vectors)
{
  g_autoptr (LwRig) rig = lw_rig_new (lw_sketch ("%s", sketch));

  lw_assert_vectors_at (place, rig, vectors);
}
