/* Whether a plugin's file may be loaded. That is kept in marker files in the user's plugin folder, so all
 * programs see it, and a signal handler can set it. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* A crash counts only against the contents that the file had then, so a mended plugin is enabled. */
typedef enum {
  LW_STANDING_ENABLED,
  LW_STANDING_DISABLED,     /* By the user */
  LW_STANDING_CRASHED,      /* Disabled, and the user has been told why */
  LW_STANDING_JUST_CRASHED, /* Likewise, but they have yet to be told */
} LwStanding;

/* @checksum is that of the file's contents. Sets @id if a marker tells it, since the file may not be run. */
LwStanding lw_standing_get (const char *path, const char *checksum, char **id);
/* LW_STANDING_ENABLED needs no @checksum or @id. */
bool lw_standing_set (const char *path, const char *checksum, const char *id, LwStanding standing,
                      GError **error);
/* A marker's path, and its contents. */
char *lw_standing_get_marker (const char *path, LwStanding standing);
char *lw_standing_format (const char *checksum, const char *id);
