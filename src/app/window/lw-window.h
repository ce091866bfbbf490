/* A window shows the welcome page until it has a project, and then that project for good. */
#pragma once

#include "lw-workspace.h"

#include <adwaita.h>

#define LW_TYPE_WINDOW (lw_window_get_type ())
G_DECLARE_FINAL_TYPE (LwWindow, lw_window, LW, WINDOW, AdwApplicationWindow)

LwWindow *lw_window_new (GtkApplication *application, GSettings *settings, LwRegistry *registry);
/* Presents the active window if it shows no project, or else a new one. */
LwWindow *lw_window_find_free (GtkApplication *application, GSettings *settings, LwRegistry *registry);
bool lw_window_shows_file (LwWindow *self, GFile *file);
/* For a free window. Takes @recovery, which may be NULL: see lw_store_open_async (). */
void lw_window_open (LwWindow *self, GFile *file, LwRecovery *recovery);
/* Asks about any work that a crash left unsaved. */
void lw_window_offer_recovery (LwWindow *self);
