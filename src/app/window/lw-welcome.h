/* What a window shows until it has a project. */
#pragma once

#include "lw-registry.h"

#include <adwaita.h>

#define LW_TYPE_WELCOME (lw_welcome_get_type ())
G_DECLARE_FINAL_TYPE (LwWelcome, lw_welcome, LW, WELCOME, AdwBin)

GtkWidget *lw_welcome_new (GSettings *settings, LwRegistry *registry);
