/* Reading and writing whole files. Errors give the cause; the caller adds the file's name. */
#pragma once

#include <gio/gio.h>
#include <stdbool.h>

/* Refuses a file past the size limit, without reading it where its size is known. */
GBytes *lw_file_read (GFile *file, GCancellable *cancellable, GError **error);
/* Atomic and durable: after a failure or a crash, the file is whole, old or new. */
bool lw_file_write (GFile *file, GBytes *contents, GError **error);
/* Sets the error for input past the size limit, and is false. */
bool lw_file_fail_too_large (GError **error);
/* More than a saved project has room for within the size limit. */
#define LW_MAX_CHIPS 300000
bool lw_file_check_chip_count (gsize n_chips, GError **error);
/* Puts the file's name before the message. */
void lw_file_prefix_error (GFile *file, GError **error);
