#pragma once

#include <adwaita.h>

/* Names its close buttons, and keeps its tabs from being torn off, since they belong to the project of the
 * window. libadwaita has a setting for neither. It must have its view. */
void lw_tab_bar_setup (AdwTabBar *bar);
