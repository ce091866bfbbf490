/* Notices that something else has changed, made or deleted a file. Unlike a GFileMonitor alone, it also works
 * through a sandbox's document portal, a symbolic link and a network file system.
 *
 * Signal: "changed", once the file has been left alone for a moment, since programs write in several steps.
 */
#pragma once

#include <gio/gio.h>

#define LW_TYPE_FILE_WATCH (lw_file_watch_get_type ())
G_DECLARE_FINAL_TYPE (LwFileWatch, lw_file_watch, LW, FILE_WATCH, GObject)

/* Watches from now until the last reference goes. @file need not exist. */
LwFileWatch *lw_file_watch_new (GFile *file);
GFile *lw_file_watch_get_file (LwFileWatch *self);
