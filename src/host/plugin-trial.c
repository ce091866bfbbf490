/* The child process of lw_trial_run (). Usage: plugin-trial load|check FILE */
#include "lw-paths.h"
#include "lw-registry.h"
#include "lw-trial.h"
#include "lw-type-check.h"

#include <stdio.h>
#include <sys/resource.h>
#include <unistd.h>

#define LOAD_SECONDS 5
#define CHECK_SECONDS 120

/* Ends at once, so that nothing more of the plugin runs. */
G_NORETURN static void
answer (int output, char verdict, const char *text)
{
  _exit (dprintf (output, "%c%s", verdict, text) < 0);
}

int
main (int argc, char **argv)
{
  /* Whatever the plugin prints must not pass for the answer. */
  int output = dup (STDOUT_FILENO);

  if (argc != 3 || output < 0 || dup2 (STDERR_FILENO, STDOUT_FILENO) < 0)
    return 2;

  bool checks = g_str_equal (argv[1], "check");
  setrlimit (RLIMIT_CORE, &(struct rlimit){ 0 });
  alarm (checks ? CHECK_SECONDS : LOAD_SECONDS);
  lw_paths_init_locale ();

  const LwModule *module = lw_registry_load_trusted (lw_registry_new (), argv[2]);
  if (!module->plugin)
    answer (output, LW_TRIAL_FAILED, module->refusal);

  for (guint i = 0; i < module->types->len; i++) {
    const LwType *type = module->types->pdata[i];
    GError *error = NULL;
    g_autoptr (LwBuilder) builder = lw_type_build (type, type->initial_params, &error);

    if (!builder || (checks && !lw_type_check (type, &error)))
      answer (output, LW_TRIAL_FAILED, error->message);
  }
  answer (output, LW_TRIAL_PASSED, module->plugin->id);
}
