/* The debugging tools, and what they have in common. */
#pragma once

#include "lw-commands.h"
#include "lw-page.h"
#include "lw-widgets.h"

void lw_stepping_attach (LwWorkspace *workspace);
void lw_truth_attach (LwWorkspace *workspace);
GtkWidget *lw_breakpoint_panel_new (LwWorkspace *workspace);
GtkWidget *lw_test_panel_new (LwWorkspace *workspace);
GtkWidget *lw_wave_panel_new (LwWorkspace *workspace);
GtkWidget *lw_why_panel_new (LwWorkspace *workspace);

/* The chip that runs in the current tab, and its latest frame. Either may be NULL. */
const LwChip *lw_debug_get_root (LwWorkspace *workspace);
const LwFrame *lw_debug_get_frame (LwWorkspace *workspace);
/* Pauses, and returns the current tab's simulator. */
LwSimulator *lw_debug_pause (LwWorkspace *workspace);
/* Shows the instance at @path in the current tab, and selects @item there. The focus stays where it is. */
void lw_debug_reveal (LwWorkspace *workspace, const GArray *path, LwId item);
/* Calls @draw (@object, cr) over the sheet of the current tab, for as long as @object lives. */
void lw_debug_draw_on_sheet (LwWorkspace *workspace, GCallback draw, gpointer object);
void lw_debug_redraw_sheet (LwWorkspace *workspace);

/* @entries is static and ends with an empty one. */
void lw_debug_add_actions (LwWorkspace *workspace, const GActionEntry *entries, gpointer data);
void lw_debug_enable_actions (LwWorkspace *workspace, const GActionEntry *entries, bool enabled);
void lw_debug_set_action_state (LwWorkspace *workspace, const char *name, GVariant *state);
/* Adds actions that are enabled whenever a tab is open. */
void lw_debug_add_page_actions (LwWorkspace *workspace, const GActionEntry *entries, gpointer data);

/* A question to a simulator, whose answer may stop being wanted. */
typedef struct {
  LwSimulator *simulator; /* Weak */
  guint id;
} LwPending;

/* These two drop the question before. */
void lw_pending_set (LwPending *self, LwSimulator *simulator, guint id);
void lw_pending_clear (LwPending *self);

/* ---- Widgets ---- */

/* A tab must be open. A sheet that was wholly in view stays so. */
void lw_panel_show (LwWorkspace *workspace, const char *id);
/* Makes @panel a column, and returns a new bar at its top. */
GtkBox *lw_panel_add_bar (gpointer panel);
/* What an empty panel says. */
GtkWidget *lw_panel_hint_new (const char *text);
GtkWidget *lw_panel_button_new (const char *title, const char *action);
GtkWidget *lw_panel_menu_button_new (const char *icon, const char *name, GMenu *menu);
void lw_label_update (GtkWidget *label, const char *text);

/* A focusable drawing area, in a grid with a scrollbar for each adjustment. */
GtkWidget *lw_drawn_area_new (GtkDrawingAreaDrawFunc draw, gpointer data);
GtkWidget *lw_scrollbars_new (GtkWidget *child, GtkAdjustment *across, GtkAdjustment *down);
/* One line, centred on @y and cut short to @width. */
void lw_draw_text (cairo_t *cr, PangoLayout *layout, const char *text, double x, double y, double width,
                   PangoAlignment alignment, guint32 color);
int lw_measure_text (PangoLayout *layout, const char *text);
void lw_fill_rectangle (cairo_t *cr, double x, double y, double width, double height, guint32 color,
                        double alpha);
