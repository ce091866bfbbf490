/* A chip's sheet as a picture file. */
#pragma once

#include "lw-project.h"

typedef enum { LW_PICTURE_SVG, LW_PICTURE_PNG, LW_PICTURE_PDF } LwPictureFormat;

/* The format that the extension of @name stands for, in any case, or -1. */
int lw_picture_find_format (const char *name);
GBytes *lw_picture_draw (const LwProject *project, const LwChip *chip, LwPictureFormat format, bool dark,
                         GError **error);
