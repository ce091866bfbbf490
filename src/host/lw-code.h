/* Opens the code in a plugin's file. For the thread that loads. */
#pragma once

#include <gmodule.h>

/* The error gives the cause; the caller adds the file's name. */
GModule *lw_code_open (const char *path, GError **error);
/* Likewise, but it is the code that the file holds now, whatever it held before or holds later. */
GModule *lw_code_open_snapshot (const char *path, GError **error);
