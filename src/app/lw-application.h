#pragma once

#include "lw-registry.h"

#include <adwaita.h>

#define LW_RESOURCE(path) "/io/github/latchwork/Latchwork/" path

#define LW_TYPE_APPLICATION (lw_application_get_type ())
G_DECLARE_FINAL_TYPE (LwApplication, lw_application, LW, APPLICATION, AdwApplication)

LwApplication *lw_application_new (void);
LwRegistry *lw_application_get_registry (LwApplication *self);
GSettings *lw_application_get_settings (LwApplication *self);

/* Shows the window that has @file open, or opens it in one. */
void lw_application_open_file (LwApplication *self, GFile *file);
/* The active window if it shows no project, or else a new one. */
GtkWindow *lw_application_find_free_window (LwApplication *self);
void lw_application_remember_file (LwApplication *self, GFile *file);

/* For a @key that lists the URIs of up to @limit files, the latest first. */
void lw_settings_put_file_first (GSettings *settings, const char *key, GFile *file, guint limit);
