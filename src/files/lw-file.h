/* Reading and writing whole files. Errors give the cause; the caller adds the file's name. */
#pragma once

#include <gio/gio.h>
#include <stdbool.h>

/* Refuses a file past the size limit, without reading it where its size is known. */
GBytes *lw_file_read (GFile *file, GCancellable *cancellable, GError **error);
/* As safely as lw-replacement.h says. */
bool lw_file_write (GFile *file, GBytes *contents, GError **error);
/* Sets the error for input past the size limit, and is false. */
bool lw_file_fail_too_large (GError **error);
bool lw_file_check_chip_count (gsize n_chips, GError **error);
/* @extensions is such as ".bin .raw". Case is ignored. */
bool lw_file_has_extension (const char *name, const char *extensions);
/* Whether the regular expression matches at the start, after any byte order mark. */
bool lw_file_starts_with (GBytes *contents, const char *pattern);
/* The data of @contents after any byte order mark. It is never NULL, and has no zero at its end. */
const char *lw_file_peek_text (GBytes *contents, gsize *length);
/* Likewise as a string, in which zero bytes and whatever is not UTF-8 are replaced. */
char *lw_file_dup_text (GBytes *contents);
/* Puts the file's name before the message. */
void lw_file_prefix_error (GFile *file, GError **error);
