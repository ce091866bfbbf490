/* Brings a project into line with the plugins that are loaded now. */
#pragma once

#include "latch/lw-latch.h"

/* The project as if it were saved and opened again: placeholders whose type has come are live parts, and
 * parts whose type has gone are placeholders. Ids and the saved form stay the same. */
static inline LwProject *
lw_project_revive (const LwProject *project, LwRegistry *registry, GError **error)
{
  g_autoptr (GBytes) saved = lw_latch_write (project);
  g_autoptr (GPtrArray) problems = lw_problems_new ();

  return lw_latch_read (saved, registry, false, problems, error);
}
