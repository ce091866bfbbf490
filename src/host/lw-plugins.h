/* Installing, removing and disabling the user's plugins. For the thread that loads.
 *
 * Each change takes effect at once, lasts for later starts, and makes the registry emit "changed". */
#pragma once

#include "lw-registry.h"

/* Copies a file to the user's plugin folder, in place of any earlier version, and loads it. If it is
 * refused, nothing changes, and the error names the file and the reason. */
const LwModule *lw_plugins_install (LwRegistry *registry, const char *path, GError **error);
/* Only what is in the user's plugin folder can be removed. */
bool lw_plugins_can_remove (const LwModule *module);
bool lw_plugins_remove (LwRegistry *registry, const LwModule *module, GError **error);
/* Another module takes the place of @module in the registry's list. Built-in ones cannot be disabled. */
bool lw_plugins_set_enabled (LwRegistry *registry, const LwModule *module, bool enabled, GError **error);
bool lw_plugins_is_disabled (const char *path);

/* The plugin's id or, if it is not loaded, what its file's name says of that. */
char *lw_plugins_get_id (const LwModule *module);
/* Prefers one that can be removed. NULL if there is none. */
const LwModule *lw_plugins_find (LwRegistry *registry, const char *id);
