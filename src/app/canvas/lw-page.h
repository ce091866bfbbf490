/* Shows a tab: its canvas, and what floats over that. */
#pragma once

#include "lw-picker.h"
#include "lw-sheet-view.h"

#define LW_TYPE_PAGE (lw_page_get_type ())
G_DECLARE_FINAL_TYPE (LwPage, lw_page, LW, PAGE, AdwBin)

LwPage *lw_page_new (LwWorkspace *workspace, LwTab *tab);
LwTab *lw_page_get_tab (LwPage *self);
LwSheetView *lw_page_get_view (LwPage *self);

void lw_page_focus (LwPage *self);

/* What Enter does: flips or presses a part, asks for its value, or looks inside it. */
void lw_page_operate (LwPage *self, LwId part);
/* Lets the user pick a part by name, to go at the pointer and on the end of any wire that is being drawn. */
void lw_page_add_by_name (LwPage *self, const char *typed);
/* Offers all that can be added, or only what is fit for @replacing another part. No key starts with a digit.
 */
void lw_page_list_parts (LwPage *self, LwPicker *picker, bool replacing);
/* The clip for one of those keys, or NULL. */
LwProject *lw_page_make_clip (LwPage *self, const char *key);
/* Moves the view only if the selection is outside it. */
void lw_page_reveal_selection (LwPage *self);
