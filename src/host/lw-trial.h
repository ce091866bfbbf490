/* Tries a plugin in a child process, where it can crash or hang without harm. For any thread. */
#pragma once

#include <glib.h>

typedef enum {
  LW_TRIAL_LOAD,    /* It loads, its descriptors are valid, and the library can show its types */
  LW_TRIAL_INSTALL, /* And they pass lw_type_check () */
  LW_TRIAL_CHECK,   /* Strictly */
} LwTrial;

/* The first argument of the child, by LwTrial. */
extern const char *const lw_trial_names[];

/* The child answers with one of these, and then the plugin's id or the reason. */
#define LW_TRIAL_PASSED '+'
#define LW_TRIAL_FAILED '-'
#define LW_TRIAL_CRASHED '!'

/* Returns the plugin's id. The error gives the cause; the caller adds the file's name. A crash or a hang is
 * LW_FAILURE_CRASH. */
char *lw_trial_run (const char *path, LwTrial trial, GError **error);
