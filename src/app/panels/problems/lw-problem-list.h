/* The problems of the file, of every sheet and of the running circuit. Activating one goes to it. */
#pragma once

#include "lw-workspace.h"

#define LW_TYPE_PROBLEM_LIST (lw_problem_list_get_type ())
G_DECLARE_FINAL_TYPE (LwProblemList, lw_problem_list, LW, PROBLEM_LIST, AdwBin)

/* It keeps the icon and the count in @summary up to date. */
GtkWidget *lw_problem_list_new (LwWorkspace *workspace, AdwButtonContent *summary);
