#include "lw-trial.h"

#include "lw-failure.h"
#include "lw-paths.h"

#include <glib/gi18n-lib.h>
#include <signal.h>
#include <sys/wait.h>

static void
explain_death (int status, LwTrial trial, GError **error)
{
  const char *cause = !WIFSIGNALED (status)          ? _ ("it ended the program")
                      : WTERMSIG (status) == SIGALRM ? _ ("it took too long")
                                                     : g_strsignal (WTERMSIG (status));

  g_set_error (error, LW_FAILURE, LW_FAILURE_INVALID,
               trial == LW_TRIAL_LOAD ? _ ("It crashed while loading (%s)")
                                      : _ ("It crashed while being checked (%s)"),
               cause);
}

char *
lw_trial_run (const char *path, LwTrial trial, GError **error)
{
  g_autofree char *program = lw_paths_get_trial_program ();
  const char *argv[] = { program, trial == LW_TRIAL_CHECK ? "check" : "load", path, NULL };
  /* An author wants to see what the plugin prints. */
  GSpawnFlags flags = trial == LW_TRIAL_CHECK ? G_SPAWN_DEFAULT : G_SPAWN_STDERR_TO_DEV_NULL;
  g_autofree char *answer = NULL;
  int status;

  if (!g_spawn_sync (NULL, (char **)argv, NULL, flags, NULL, NULL, &answer, NULL, &status, error))
    return NULL;
  if (*answer == LW_TRIAL_PASSED)
    return g_utf8_make_valid (answer + 1, -1);

  if (*answer == LW_TRIAL_FAILED) {
    g_autofree char *reason = g_utf8_make_valid (answer + 1, -1);
    g_set_error_literal (error, LW_FAILURE, LW_FAILURE_INVALID, reason);
  } else {
    explain_death (status, trial, error);
  }
  return NULL;
}
