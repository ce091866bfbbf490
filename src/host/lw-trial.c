#include "lw-trial.h"

#include "lw-failure.h"
#include "lw-paths.h"

#include <glib/gi18n-lib.h>

const char *const lw_trial_names[] = { "load", "install", "check" };

char *
lw_trial_run (const char *path, LwTrial trial, GError **error)
{
  g_autofree char *program = lw_paths_get_trial_program ();
  const char *argv[] = { program, lw_trial_names[trial], path, NULL };
  /* An author wants to see what the plugin prints. */
  GSpawnFlags flags = trial == LW_TRIAL_CHECK ? G_SPAWN_DEFAULT : G_SPAWN_STDERR_TO_DEV_NULL;
  g_autofree char *answer = NULL;

  if (!g_spawn_sync (NULL, (char **)argv, NULL, flags, NULL, NULL, &answer, NULL, NULL, error))
    return NULL;

  g_autofree char *text = g_utf8_make_valid (*answer ? answer + 1 : _ ("It could not be tried out"), -1);
  if (*answer == LW_TRIAL_PASSED)
    return g_steal_pointer (&text);
  g_set_error_literal (error, LW_FAILURE, *answer == LW_TRIAL_CRASHED ? LW_FAILURE_CRASH : LW_FAILURE_INVALID,
                       text);
  return NULL;
}
