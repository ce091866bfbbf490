/* One tab: a chip that runs, and a view of it or of an instance somewhere inside it. Editing that view edits
 * the instance's definition. */
#pragma once

#include "lw-sheet-view.h"

#define LW_TYPE_PAGE (lw_page_get_type ())
G_DECLARE_FINAL_TYPE (LwPage, lw_page, LW, PAGE, AdwBin)

LwPage *lw_page_new (LwWorkspace *workspace, LwId root);

LwId lw_page_get_root (LwPage *self);
/* From the root to the instance on screen. */
const GArray *lw_page_get_path (LwPage *self);
LwEditor *lw_page_get_editor (LwPage *self);
LwSimulator *lw_page_get_simulator (LwPage *self);
LwSheetView *lw_page_get_view (LwPage *self);

/* Only the page on screen runs. */
void lw_page_set_active (LwPage *self, bool active);
/* Catches up with the document. */
void lw_page_update (LwPage *self);
/* Goes as far along @path as exists. */
void lw_page_set_path (LwPage *self, const LwId *path, guint depth);
void lw_page_enter (LwPage *self, LwId part);
void lw_page_reveal (LwPage *self, LwId item);
void lw_page_focus (LwPage *self);

/* What Enter does: flips or presses a part, asks for its value, or looks inside it. */
void lw_page_operate (LwPage *self, LwId part);
/* Lets the user pick a part by name, to go at the pointer. */
void lw_page_add_by_name (LwPage *self, const char *typed);
