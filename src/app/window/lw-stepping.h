/* The actions that move through time: running, by hand, or in slow motion. */
#pragma once

#include "lw-panel.h"

void lw_stepping_install (LwPanel *self);
/* Returns @menu. */
GMenu *lw_stepping_fill_menu (GMenu *menu);
