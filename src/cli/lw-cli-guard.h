/* Keeps a command from replacing a project, or one of its own inputs. Start with a zeroed one, name every
 * input, and then check each output before doing any work. */
#pragma once

#include "lw-cli-load.h"

typedef struct {
  gboolean force;
  GPtrArray *inputs;  /* Paths */
  GPtrArray *outputs; /* Resolved paths */
} LwGuard;

#define LW_FORCE_OPTION(guard)                                                                               \
  {                                                                                                          \
    "force", 0, 0, G_OPTION_ARG_NONE, &(guard)->force, N_ ("Write even over a project or an input")          \
  }

void lw_guard_clear (LwGuard *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LwGuard, lw_guard_clear)

/* @path and @paths may be NULL. */
void lw_guard_add_input (LwGuard *self, const char *path);
void lw_guard_add_inputs (LwGuard *self, char *const *paths);
void lw_guard_add_loads (LwGuard *self, const LwLoads *loads);
/* Passes if @path is NULL. The error names the file. */
bool lw_guard_check_output (LwGuard *self, const char *path, GError **error);
