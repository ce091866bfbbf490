/* A window shows the welcome page until it has a project, and then that project for good. */
#pragma once

#include "lw-workspace.h"

#define LW_TYPE_WINDOW (lw_window_get_type ())
G_DECLARE_FINAL_TYPE (LwWindow, lw_window, LW, WINDOW, AdwApplicationWindow)

LwWindow *lw_window_new (LwApplication *application);

bool lw_window_is_free (LwWindow *self);
bool lw_window_shows_file (LwWindow *self, GFile *file);
/* These two need a free window. Takes @recovery, which may be NULL: see lw_store_open_async (). */
void lw_window_open (LwWindow *self, GFile *file, LwRecovery *recovery);
void lw_window_show_store (LwWindow *self, LwStore *store);
/* Asks about any work that a crash left unsaved. */
void lw_window_offer_recovery (LwWindow *self);
