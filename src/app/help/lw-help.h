#pragma once

#include <adwaita.h>

void lw_show_about (GtkWindow *parent);
/* Shows the installed documentation itself, so it needs no browser, network or portal. */
void lw_show_guide (GtkApplication *application);
