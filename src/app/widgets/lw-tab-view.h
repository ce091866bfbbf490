#pragma once

#include <adwaita.h>

/* Names the close buttons of its bar, and brings back a page that is dropped elsewhere, since a tab belongs
 * to the project of its window. libadwaita has a setting for neither. */
void lw_tab_view_setup (AdwTabView *tabs);
