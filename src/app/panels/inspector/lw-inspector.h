/* The panel that shows and edits the selection or, if there is none, the chip. */
#pragma once

#include "lw-workspace.h"

#define LW_TYPE_INSPECTOR (lw_inspector_get_type ())
G_DECLARE_FINAL_TYPE (LwInspector, lw_inspector, LW, INSPECTOR, AdwBin)

GtkWidget *lw_inspector_new (LwWorkspace *workspace);
/* Puts the keyboard in the label of the selection, or the name of the chip. */
void lw_inspector_focus_label (LwInspector *self);
