/* Asks how a memory's file is to be read or written, and shows what would come of that. */
#pragma once

#include "lw-contents.h"

#define LW_TYPE_IMAGE_DIALOG (lw_image_dialog_get_type ())
G_DECLARE_FINAL_TYPE (LwImageDialog, lw_image_dialog, LW, IMAGE_DIALOG, AdwWindow)

/* @bytes are those of @file. */
void lw_show_load_dialog (GtkWindow *parent, const LwContents *contents, GFile *file, GBytes *bytes);
/* @image may be NULL. */
void lw_show_save_dialog (GtkWindow *parent, const LwContents *contents, GFile *file,
                          const LwMemoryImage *image);
