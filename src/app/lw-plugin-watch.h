/* Keeps an application's plugins in step with their folders, and tells the user of those that crashed. */
#pragma once

#include "lw-registry.h"

#include <adwaita.h>

typedef struct _LwPluginWatch LwPluginWatch;

/* @application owns it. */
LwPluginWatch *lw_plugin_watch_new (GtkApplication *application, LwRegistry *registry);
void lw_plugin_watch_free (LwPluginWatch *self);
/* Returns the dialog that it has shown, or NULL if there is nothing new to tell. */
GtkWidget *lw_plugin_watch_tell_of_crashes (LwPluginWatch *self);

/* Whether Latchwork is running already, without the folders that LATCHWORK_PLUGIN_PATH names here. */
bool lw_plugin_path_needs_own_process (void);
