#pragma once

#include "lw-page.h"

struct _LwPage {
  AdwBin parent_instance;
  GtkWidget *crumb_bar;
  GtkWidget *crumbs;
  GtkOverlay *overlay;
  GtkLabel *hint;
  GtkWidget *empty_hint;
  GtkWidget *status;
  GtkLabel *status_label;
  GtkSpinner *spinner;
  GtkProgressBar *progress;
  GtkWidget *zoom_bar;

  LwWorkspace *workspace;
  LwEditor *editor;
  LwSimulator *simulator;
  LwSheetView *view;
  LwId root;
  GArray *path;
  GArray *viewports; /* LwViewport: how each level above was left */
  bool active;
  char *trail; /* The text of the crumbs */
  char *spoken;
  guint status_timer;

  bool takes_keys;       /* Some part of the circuit listens to the keyboard */
  GHashTable *held_keys; /* A key code to its LwEvent */
  LwId pressed_part;
  guint release_timer;
  guint click_query;
  LwPoint add_point;
};

void lw_page_setup_keys (LwPage *self);
void lw_page_setup_operating (LwPage *self);
void lw_page_release_part (LwPage *self);
void lw_page_show_menu (LwPage *self, double x, double y);
/* Whether the user may type a value for it. @part may be NULL. */
bool lw_part_takes_number (const LwPart *part);
