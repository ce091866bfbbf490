/* Picture files and printed pages. */
#pragma once

#include "lw-sheet.h"

typedef enum { LW_PICTURE_SVG, LW_PICTURE_PNG, LW_PICTURE_PDF } LwPictureFormat;

/* The format that the extension of @name stands for, in any case, or -1. */
int lw_picture_find_format (const char *name);
GBytes *lw_picture_draw (const LwProject *project, const LwChip *chip, LwPictureFormat format, bool dark,
                         GError **error);

typedef void (*LwPictureFunc) (cairo_t *cr, gpointer data);
/* A picture of what @draw puts in @box. @name is for the error. */
GBytes *lw_picture_make (const char *name, LwPictureFormat format, LwBox box, LwPictureFunc draw,
                         gpointer data, GError **error);
/* The sheet under its name, shrunk to fit a page of this size. */
void lw_picture_draw_page (cairo_t *cr, const LwSheet *sheet, LwSymbols symbols, double width, double height);
