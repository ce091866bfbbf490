/* The page of Preferences that lists, installs, disables and removes plugins. */
#pragma once

#include "lw-registry.h"

#include <adwaita.h>

#define LW_TYPE_PLUGINS_PAGE (lw_plugins_page_get_type ())
G_DECLARE_FINAL_TYPE (LwPluginsPage, lw_plugins_page, LW, PLUGINS_PAGE, AdwPreferencesPage)

AdwPreferencesPage *lw_plugins_page_new (LwRegistry *registry);
