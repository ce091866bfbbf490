#pragma once

#include "lw-window.h"

struct _LwWindow {
  AdwApplicationWindow parent_instance;
  AdwWindowTitle *title;
  GtkWidget *start_controls;
  GtkWidget *end_controls;
  GtkMenuButton *menu_button;
  AdwToastOverlay *toasts;
  GtkStack *stack;
  AdwBin *welcome;
  AdwBin *content;
  GtkSpinner *spinner;
  GtkWidget *banner;
  GtkLabel *banner_label;
  GtkButton *banner_button;
  GtkWidget *undo_button;
  GtkWidget *redo_button;

  LwWorkspace *workspace; /* NULL until there is a project */
  AdwToast *toast;
  GFile *opening;
  GCancellable *cancellable;
  bool closes_after_saving;
  bool may_close;
};

static inline LwApplication *
lw_window_get_application (LwWindow *self)
{
  return LW_APPLICATION (gtk_window_get_application (GTK_WINDOW (self)));
}

void lw_window_add_open_actions (LwWindow *self);
void lw_window_add_save_actions (LwWindow *self);
/* Asks whether to save, and then closes the window or not. */
void lw_window_ask_to_save (LwWindow *self);

GtkWidget *lw_welcome_new (LwApplication *application);
GtkWidget *lw_run_bar_new (LwWorkspace *workspace);
