#pragma once

#include "lw-page.h"

struct _LwPage {
  AdwBin parent_instance;
  LwSheetView *view;
  GtkWidget *crumb_box;
  GtkProgressBar *progress;

  LwWorkspace *workspace;
  LwTab *tab;
  LwEditor *editor; /* These two are the tab's */
  LwSimulator *simulator;
  GArray *path;      /* As it was last shown */
  GArray *viewports; /* LwViewport: how each level above was left */
  GListStore *crumbs;
  char *hint, *status, *spoken;
  bool inside, empty, busy;
  guint status_timer;

  GHashTable *held_keys; /* A key code to its LwEvent */
  LwId pressed_part;
  guint release_timer;
  guint click_query;
  LwPoint add_point;
  LwAttachment add_from;
};

void lw_page_setup_keys (LwPage *self);
void lw_page_setup_operating (LwPage *self);
void lw_page_release_part (LwPage *self);
void lw_page_show_fixes (LwPage *self);
void lw_page_show_menu (LwPage *self, double x, double y);
/* Whether the user may type a value for it. @part may be NULL. */
bool lw_part_takes_number (const LwPart *part);
