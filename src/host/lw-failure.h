/* The error domain for everything that a user can get wrong. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define LW_FAILURE (lw_failure_quark ())

typedef enum {
  LW_FAILURE_INVALID, /* The input is not what it should be */
  LW_FAILURE_LIMIT,   /* It is past a stated limit */
  LW_FAILURE_CYCLE,   /* A chip would contain itself */
  LW_FAILURE_CRASH,   /* A plugin crashed or hung in its trial */
} LwFailure;

GQuark lw_failure_quark (void);

/* Sets @error, and is false so that callers can return it. */
#define lw_fail(error, code, ...) (g_set_error ((error), LW_FAILURE, (code), __VA_ARGS__), false)

/* Likewise NULL. */
#define lw_fail_null(error, code, ...) (g_set_error ((error), LW_FAILURE, (code), __VA_ARGS__), NULL)
