#pragma once

#include "lw-workspace.h"

#define LW_PROJECT_PATTERNS lw_formats_get_patterns ()

void lw_show_preferences (LwApplication *application);
GtkWidget *lw_plugins_page_new (LwRegistry *registry);
void lw_show_shortcuts (GtkWindow *parent);
void lw_show_project_settings (LwWorkspace *workspace);
void lw_show_face_editor (LwWorkspace *workspace, LwId chip);
void lw_show_versions (LwWorkspace *workspace);
/* Offers the chips of @file. If it @is_version of this project, it also offers to go back to all of it. */
void lw_show_import_dialog (LwWorkspace *workspace, GFile *file, bool is_version);

/* Rows of a preferences page. Each returns the control for lw_form_connect (). */
GtkWidget *lw_group_add_choice (GtkWidget *group, const char *title, const char *subtitle,
                                const char *const *choices, guint selected);
GtkWidget *lw_group_add_control (GtkWidget *group, const char *title, const char *subtitle,
                                 GtkWidget *control);
/* @title may be NULL. */
GtkWidget *lw_page_add_group (GtkWidget *page, const char *title);
