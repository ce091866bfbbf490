/* What the panels of one window share: its document, the open tabs, and whether the circuit runs.
 *
 * Signals: "project-changed"; "page-changed" (another tab, or another instance in it); "selection-changed";
 * "frame" (from the current page's simulator); "run-changed"; "style-changed"; "message" (text for a toast);
 * "fill-menu" (the canvas's context menu, for panels to add to); "types-changed" (a plugin came or went). */
#pragma once

#include "lw-application.h"
#include "lw-editor.h"
#include "lw-painter.h"
#include "lw-simulator.h"
#include "lw-store.h"

#include <glib/gi18n.h>

typedef struct _LwPage LwPage;

#define LW_TYPE_WORKSPACE (lw_workspace_get_type ())
G_DECLARE_FINAL_TYPE (LwWorkspace, lw_workspace, LW, WORKSPACE, GObject)

LwWorkspace *lw_workspace_new (GtkApplicationWindow *window, LwStore *store);
/* Starts keeping pages in @tabs, and opens the main chip. */
void lw_workspace_attach (LwWorkspace *self, AdwTabView *tabs);

/* NULL once the window has closed. */
GtkWindow *lw_workspace_get_window (LwWorkspace *self);
LwRegistry *lw_workspace_get_registry (LwWorkspace *self);
GSettings *lw_workspace_get_settings (LwWorkspace *self);
LwStore *lw_workspace_get_store (LwWorkspace *self);
LwDocument *lw_workspace_get_document (LwWorkspace *self);
const LwProject *lw_workspace_get_project (LwWorkspace *self);
/* Set up from the theme and the preferences. */
LwPainter *lw_workspace_get_painter (LwWorkspace *self);

/* These four are NULL while no tab is open. The chip is the one on screen. */
LwPage *lw_workspace_get_page (LwWorkspace *self);
LwEditor *lw_workspace_get_editor (LwWorkspace *self);
LwSimulator *lw_workspace_get_simulator (LwWorkspace *self);
const LwChip *lw_workspace_get_chip (LwWorkspace *self);

/* Shows the tab that runs @chip, making one if need be. */
LwPage *lw_workspace_open_chip (LwWorkspace *self, LwId chip);
/* Shows and selects a part or wire. With an empty or NULL @path, any view of @chip will do. */
void lw_workspace_reveal (LwWorkspace *self, LwId chip, const GArray *path, LwId item);
void lw_workspace_close_page (LwWorkspace *self);

bool lw_workspace_is_running (LwWorkspace *self);
void lw_workspace_set_running (LwWorkspace *self, bool running);
/* The speed of the moment, which starts as the project's and is not saved. */
guint32 lw_workspace_get_rate (LwWorkspace *self);
void lw_workspace_set_rate (LwWorkspace *self, guint32 rate);

/* Takes the result of an edit; if that is NULL, says why from @error. */
bool lw_workspace_commit (LwWorkspace *self, LwProject *project, const char *label, LwId chip,
                          const GError *error);
void lw_workspace_say (LwWorkspace *self, const char *format, ...) G_GNUC_PRINTF (2, 3);
/* Adds actions to the window, each with the workspace as its data. */
void lw_workspace_add_actions (LwWorkspace *self, const GActionEntry *entries, guint n_entries);
void lw_workspace_enable_action (LwWorkspace *self, const char *name, bool enabled);

/* Calls @handler (@object) on a signal, for as long as @object lives. */
#define lw_workspace_follow(self, signal, handler, object)                                                   \
  g_signal_connect_object ((self), (signal), G_CALLBACK (handler), (object), G_CONNECT_SWAPPED)
