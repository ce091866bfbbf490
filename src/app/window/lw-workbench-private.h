#pragma once

#include "lw-page.h"
#include "lw-panel.h"
#include "lw-workbench.h"

struct _LwWorkbench {
  GtkBox parent_instance;
  GtkBox *start, *end, *middle, *bottom_bar;
  AdwTabView *tabs;
  AdwTabBar *tab_bar;
  AdwToastOverlay *toasts;
  GtkStack *panels;
  GtkPaned *beside, *column;
  GtkWidget *guide;
  int side_width; /* As that panel last had it, or 0 */

  LwWorkspace *workspace;
  LwPage *page; /* These two are NULL while no tab is open */
  LwSheetView *sheet;
  bool empty;
  LwEnd wire_start; /* While the other end is being picked */
  bool wires_row;
  LwId plug_wire; /* Likewise, while an end is being moved */
  guint plug_end;
  bool replaces_all;
};

enum {
  NEEDS_SELECTION = LW_NEEDS_TAB << 1,
  NEEDS_SEVERAL = LW_NEEDS_TAB << 2,
  NEEDS_PART = LW_NEEDS_TAB << 3,
  NEEDS_INSTANCE = LW_NEEDS_TAB << 4,
  NEEDS_UNDO = LW_NEEDS_TAB << 5,
  NEEDS_REDO = LW_NEEDS_TAB << 6,
};

/* Each is in a file of its own. */
extern const LwAction lw_chip_actions[], lw_clipboard_actions[], lw_edit_actions[], lw_export_actions[],
    lw_find_actions[], lw_print_actions[], lw_view_actions[], lw_wiring_actions[];

char *lw_workbench_name_pin (const LwProject *project, const LwPart *part, const LwPin *pin);
