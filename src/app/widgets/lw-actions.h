/* The actions that a widget gives its window, as "win.NAME", so that menus and keys reach them from anywhere.
 */
#pragma once

#include "lw-widgets.h"

/* An owner numbers its other conditions from the next bit. */
#define LW_NEEDS_TAB 1

typedef struct {
  const char *name;   /* NULL ends a table */
  GCallback activate; /* Gets the owner and the parameter */
  const char *parameter_type;
  guint needs;       /* The conditions under which it is enabled, a bit each */
  const char *state; /* To start with, as text */
} LwAction;

/* @owner is in its window by now. */
void lw_actions_install (gpointer owner, const LwAction *actions);
/* Enables those whose needs are all @met. */
void lw_actions_enable (gpointer owner, const LwAction *actions, guint met);
void lw_actions_set_state (gpointer owner, const char *name, GVariant *state);
