/* The child process of lw_trial_run (). Usage: plugin-trial load|install|check FILE
 *
 * It runs the plugin in a child of its own, which it watches through shared memory. So it can answer
 * however that ends. */
#include "lw-paths.h"
#include "lw-progress.h"
#include "lw-registry.h"
#include "lw-trial.h"
#include "lw-type-check.h"

#include <glib/gi18n-lib.h>
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define SECONDS_PER_CALL 5

typedef struct {
  LwProgress progress;
  char verdict; /* 0 until there is one */
  char text[4096];
} Report;

static Report *report;

/* Ends at once, so that nothing more of the plugin runs. */
G_NORETURN static void
conclude (char verdict, const char *text)
{
  g_strlcpy (report->text, text, sizeof report->text);
  report->verdict = verdict;
  _exit (0);
}

/* Such as a pin that does not exist. Outside a trial, the call does nothing. */
static void
misuse_cb (const char *domain, GLogLevelFlags level, const char *message, gpointer data)
{
  conclude (LW_TRIAL_FAILED, g_strdup_printf (_ ("Chip type “%s” makes a wrong call in %s (): %s"),
                                              lw_progress->type, lw_progress->callback, message));
}

G_NORETURN static void
try_plugin (const char *path, LwTrial trial)
{
  prctl (PR_SET_PDEATHSIG, SIGKILL);
  setrlimit (RLIMIT_CORE, &(struct rlimit){ 0 });
  /* A sanitizer would turn these into an exit status. */
  (void)signal (SIGSEGV, SIG_DFL);
  (void)signal (SIGBUS, SIG_DFL);
  (void)signal (SIGFPE, SIG_DFL);
  /* Whatever the plugin prints must not pass for the answer. */
  dup2 (STDERR_FILENO, STDOUT_FILENO);
  (void)setvbuf (stdout, NULL, _IONBF, 0);

  /* Stays reachable, so that a sanitizer finds no leak if the plugin exits. */
  static LwRegistry *volatile registry;
  registry = lw_registry_new ();

  const LwModule *module = lw_registry_load_trusted (registry, path);
  if (!module->plugin)
    conclude (LW_TRIAL_FAILED, module->refusal);
  if (trial == LW_TRIAL_CHECK)
    g_log_set_handler (G_LOG_DOMAIN, G_LOG_LEVEL_CRITICAL, misuse_cb, NULL);

  for (guint i = 0; i < module->types->len; i++) {
    const LwType *type = module->types->pdata[i];
    GError *error = NULL;

    if (trial == LW_TRIAL_LOAD ? !lw_type_check_briefly (type, &error)
                               : !lw_type_check (type, trial == LW_TRIAL_CHECK, &error))
      conclude (LW_TRIAL_FAILED, error->message);
  }
  conclude (LW_TRIAL_PASSED, module->plugin->id);
}

/* Says whether @child ended by itself. @ending holds SIGCHLD, which is blocked. */
static bool
wait_for (pid_t child, const sigset_t *ending, int *status)
{
  guint n_calls = 0;

  for (guint seconds = 0; seconds < SECONDS_PER_CALL;) {
    guint n_before = n_calls;

    sigtimedwait (ending, NULL, &(struct timespec){ .tv_sec = 1 });
    if (waitpid (child, status, WNOHANG) == child)
      return true;
    n_calls = g_atomic_int_get (&lw_progress->n_calls);
    seconds = n_calls == n_before ? seconds + 1 : 0;
  }
  kill (child, SIGKILL);
  waitpid (child, status, 0);
  return false;
}

static char *
explain_death (bool ended, int status)
{
  const char *cause = !ended                 ? _ ("it took too long")
                      : WIFSIGNALED (status) ? g_strsignal (WTERMSIG (status))
                                             : _ ("it ended the program");

  if (!lw_progress->callback)
    return g_strdup_printf (_ ("It crashed while loading (%s)"), cause);
  if (!ended)
    return g_strdup_printf (_ ("Chip type “%s” hung in %s (), which did not return within %d seconds"),
                            lw_progress->type, lw_progress->callback, SECONDS_PER_CALL);
  return g_strdup_printf (_ ("Chip type “%s” crashed in %s () (%s)"), lw_progress->type,
                          lw_progress->callback, cause);
}

int
main (int argc, char **argv)
{
  LwTrial trial = LW_TRIAL_LOAD;
  sigset_t ending;
  int status = 0;

  report = mmap (NULL, sizeof (Report), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (argc != 3 || report == MAP_FAILED)
    return 2;
  while (trial < LW_TRIAL_CHECK && !g_str_equal (argv[1], lw_trial_names[trial]))
    trial++;
  lw_progress = &report->progress;
  lw_paths_init_locale ();
  (void)signal (SIGCHLD, SIG_DFL);
  sigemptyset (&ending);
  sigaddset (&ending, SIGCHLD);
  sigprocmask (SIG_BLOCK, &ending, NULL);

  pid_t child = fork ();
  if (child == 0)
    try_plugin (argv[2], trial);
  if (child < 0)
    return 2;

  bool ended = wait_for (child, &ending, &status);
  g_autofree char *death = report->verdict ? NULL : explain_death (ended, status);
  const char *params = report->verdict == LW_TRIAL_PASSED ? "" : lw_progress->params;
  return printf ("%c%s%s%s", death ? LW_TRIAL_CRASHED : report->verdict, params, *params ? ": " : "",
                 death ? death : report->text) < 0;
}
