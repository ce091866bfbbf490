#pragma once

#include <adwaita.h>

/* libadwaita 1.2 gives the close buttons of a tab bar no accessible name. */
void lw_tab_view_name_close_buttons (AdwTabView *tabs);
