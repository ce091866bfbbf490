/* Shows a tab: its canvas, and what floats over that. */
#pragma once

#include "lw-sheet-view.h"

#define LW_TYPE_PAGE (lw_page_get_type ())
G_DECLARE_FINAL_TYPE (LwPage, lw_page, LW, PAGE, AdwBin)

LwPage *lw_page_new (LwWorkspace *workspace, LwTab *tab);
LwTab *lw_page_get_tab (LwPage *self);
LwSheetView *lw_page_get_view (LwPage *self);

void lw_page_focus (LwPage *self);

/* What Enter does: flips or presses a part, asks for its value, or looks inside it. */
void lw_page_operate (LwPage *self, LwId part);
/* Lets the user pick a part by name, to go at the pointer. */
void lw_page_add_by_name (LwPage *self, const char *typed);
