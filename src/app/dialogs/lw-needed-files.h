/* Asks the user for the files that an import needs and cannot read. */
#pragma once

#include <adwaita.h>
#include <stdbool.h>

typedef void (*LwRetryFunc) (GtkWindow *parent, GFile *file, const char *const *libraries, gpointer data);

/* If @error, from opening @file, is that another file is out of reach or missing, asks about that and returns
 * true. @retry gets @libraries, the folders allowed so far, with one more, and never runs after @parent has
 * gone. */
bool lw_ask_for_needed_files (GtkWindow *parent, GFile *file, const char *const *libraries,
                              const GError *error, LwRetryFunc retry, gpointer data);
