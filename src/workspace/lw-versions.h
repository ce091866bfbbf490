/* The last saved versions of each file, kept in the user's data folder. */
#pragma once

#include <gio/gio.h>

#define LW_MAX_VERSIONS 20

typedef struct {
  GFile *file;
  GDateTime *time;
} LwVersion;

/* Does nothing if @contents are the newest version already. */
void lw_versions_add (GFile *file, GBytes *contents, gint64 microseconds);
/* LwVersion, newest first. */
GPtrArray *lw_versions_list (GFile *file);
