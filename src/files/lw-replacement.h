/* New contents for a local file, which take its place only when they are whole and on the disk. The file
 * keeps its owner, group, permissions, access list, extended attributes and links. Errors give only the
 * cause. */
#pragma once

#include <gio/gio.h>
#include <stdbool.h>

typedef struct _LwReplacement LwReplacement;

/* @path need not exist. */
LwReplacement *lw_replacement_new (const char *path, GError **error);
bool lw_replacement_write (LwReplacement *self, const void *data, gsize size, GError **error);
/* After a failure the file is as it was, unless the error is G_IO_ERROR_PARTIAL_INPUT. */
bool lw_replacement_finish (LwReplacement *self, GError **error);
/* If it was not finished, nothing has changed. */
void lw_replacement_free (LwReplacement *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwReplacement, lw_replacement_free)
