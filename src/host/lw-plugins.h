/* Installing, removing and disabling the user's plugins. For the thread that loads.
 *
 * Each change takes effect at once, lasts for later starts, and makes the registry emit "changed". */
#pragma once

#include "lw-registry.h"

#include <gio/gio.h>

/* Tries every callback of a file, copies it to the user's plugin folder in place of any earlier version, and
 * loads it. If it is refused, nothing changes, and the error names the file and the reason. */
const LwModule *lw_plugins_install (LwRegistry *registry, const char *path, GError **error);
/* Likewise, but the trial, which may take seconds, is waited for in another thread. */
void lw_plugins_install_async (LwRegistry *registry, const char *path, GAsyncReadyCallback callback,
                               gpointer data);
const LwModule *lw_plugins_install_finish (LwRegistry *registry, GAsyncResult *result, GError **error);
/* Only what is in the user's plugin folder can be removed. */
bool lw_plugins_can_remove (const LwModule *module);
bool lw_plugins_remove (LwRegistry *registry, const LwModule *module, GError **error);
/* Other modules take the places of those in the registry's list. Built-in ones cannot be disabled. */
bool lw_plugins_set_standing (LwRegistry *registry, const LwModule *module, LwStanding standing,
                              GError **error);

/* Whether it is not loaded because it crashed, in a window or in its trial. */
bool lw_plugins_has_crashed (const LwModule *module);
/* Prefers one that can be removed. NULL if there is none. */
const LwModule *lw_plugins_find (LwRegistry *registry, const char *id);
