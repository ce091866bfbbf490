#include "lw-open.h"

#include "dls/lw-dls.h"
#include "latch/lw-latch.h"
#include "logisim/lw-logisim.h"
#include "lw-file.h"
#include "lw-hierarchy.h"
#include "wiredpanda/lw-panda.h"

#include <string.h>

char *
lw_file_get_title (GFile *file)
{
  g_autofree char *base = g_file_get_basename (file);
  char *title = g_filename_display_name (base ? base : "");
  char *dot = strrchr (title, '.');

  if (dot && dot != title)
    *dot = '\0';
  return title;
}

static bool
is_zip (GBytes *contents)
{
  return g_bytes_get_size (contents) >= 2 && memcmp (g_bytes_get_data (contents, NULL), "PK", 2) == 0;
}

/* The contents tell the format. If they tell none, the extension says whose error message will help. */
static LwProject *
read_contents (LwOpened *self, GBytes *contents, GFile *file, const LwReach *reach, LwRegistry *registry,
               LwOpenFlags flags, GCancellable *cancellable, GError **error)
{
  g_autofree char *base = g_file_get_basename (file);
  const char *name = base ? base : "";

  self->imported = true;
  if (is_zip (contents))
    return lw_dls_import_zip (contents, registry, self->problems, error);
  if (lw_panda_is_file (contents) || lw_file_has_extension (name, ".panda"))
    return lw_panda_import (contents, file, reach, self->name, registry, self->problems, cancellable, error);
  if (lw_file_has_extension (name, ".circ") ||
      (lw_logisim_is_file (contents) && !lw_file_has_extension (name, LW_LATCH_EXTENSION)))
    return lw_logisim_import (contents, file, reach, registry, self->problems, cancellable, error);

  self->imported = false;
  return lw_latch_read (contents, registry, flags & LW_OPEN_TRUNCATED, self->problems, error);
}

static LwReach *
reach_beside (GFile *file, const char *const *libraries)
{
  g_autoptr (GFile) parent = g_file_get_parent (file);

  return lw_reach_new (parent ? parent : file, libraries);
}

static LwProject *
read_any (LwOpened *self, GFile *file, const char *const *libraries, LwRegistry *registry, LwOpenFlags flags,
          GCancellable *cancellable, GError **error)
{
  g_autoptr (GFile) folder = lw_dls_find_folder (file);
  g_autoptr (LwReach) reach = reach_beside (folder ? folder : file, libraries);

  if (flags & LW_OPEN_SUBMISSION && !lw_reach_check (reach, folder ? folder : file, error))
    return NULL;
  if (folder) {
    g_autoptr (LwReach) inside = lw_reach_new (folder, libraries);
    g_autofree char *base = g_file_get_basename (folder);
    self->name = g_filename_display_name (base);
    self->imported = true;
    return lw_dls_import_folder (folder, inside, registry, self->problems, cancellable, error);
  }

  g_autoptr (GBytes) contents = lw_file_read (file, cancellable, error);
  if (!contents)
    return NULL;

  self->name = lw_file_get_title (file);
  return read_contents (self, contents, file, reach, registry, flags, cancellable, error);
}

LwOpened *
lw_open (GFile *file, LwRegistry *registry, LwOpenFlags flags, GCancellable *cancellable, GError **error)
{
  return lw_open_with_libraries (file, NULL, registry, flags, cancellable, error);
}

LwOpened *
lw_open_with_libraries (GFile *file, const char *const *libraries, LwRegistry *registry, LwOpenFlags flags,
                        GCancellable *cancellable, GError **error)
{
  g_autoptr (LwOpened) self = g_new0 (LwOpened, 1);

  self->problems = lw_problems_new ();
  self->project = read_any (self, file, libraries, registry, flags, cancellable, error);
  if (self->project)
    return g_steal_pointer (&self);
  lw_file_prefix_error (file, error);
  return NULL;
}

void
lw_opened_free (LwOpened *self)
{
  g_clear_pointer (&self->project, lw_project_unref);
  g_ptr_array_unref (self->problems);
  g_free (self->name);
  g_free (self);
}

bool
lw_opened_is_damaged (const LwOpened *self)
{
  for (guint i = 0; i < self->problems->len; i++)
    if (((const LwProblem *)self->problems->pdata[i])->kind == LW_PROBLEM_DAMAGE)
      return true;
  return false;
}
