/* Tries a plugin in a child process, where it can crash or hang without harm. */
#pragma once

#include <glib.h>

typedef enum {
  LW_TRIAL_LOAD,  /* It loads, and its descriptors are valid */
  LW_TRIAL_CHECK, /* And each of its types passes lw_type_check () */
} LwTrial;

/* The child answers with one of these, and then the plugin's id or the reason. */
#define LW_TRIAL_PASSED '+'
#define LW_TRIAL_FAILED '-'

/* Returns the plugin's id. The error gives the cause; the caller adds the file's name. */
char *lw_trial_run (const char *path, LwTrial trial, GError **error);
