/* The contents of a ROM or RAM, from the files that assemblers and other simulators write. */
#pragma once

#include "lw-memory-image-private.h"

/* Reads raw binary, hex or binary text, Intel HEX or a Logisim image, told apart by @contents and the
 * extension of @file_name. Words that are made of bytes are little-endian. The error names the file and,
 * in text, the line. */
LwMemoryImage *lw_memory_image_read (GBytes *contents, const char *file_name, guint address_width,
                                     guint width, GError **error);
