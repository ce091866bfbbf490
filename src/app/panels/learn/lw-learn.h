#pragma once

#include "lw-workspace.h"

/* A card for each example, which opens it. */
GtkWidget *lw_gallery_new (LwApplication *application);
/* Shows a step's goal, and checks the answer after each edit. Hidden while the project is no lesson. */
GtkWidget *lw_lesson_strip_new (LwWorkspace *workspace);
