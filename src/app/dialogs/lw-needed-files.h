/* Asks the user for the files that an import needs and cannot read. */
#pragma once

#include <adwaita.h>
#include <stdbool.h>

typedef void (*LwRetryFunc) (GFile *file, const char *const *libraries, gpointer data);

/* If @error, from opening @file, is that another file is out of reach or missing, asks about that and returns
 * true. @retry gets every folder that has been allowed for the file so far, and never runs after @parent has
 * gone. */
bool lw_ask_for_needed_files (GtkWindow *parent, GFile *file, const GError *error, LwRetryFunc retry,
                              gpointer data);
