/* Wiring a row of pins at once. */
#pragma once

#include "lw-edit.h"
#include "lw-registry.h"
#include "lw-sheet.h"

typedef struct {
  LwEnd end;
  LwPoint point;
  gint64 number; /* That its name ends in, or -1 */
} LwRowPin;

/* The LwRowPins of the row that @pin is in, from the top or the left. That is the same pin of each like part
 * in
 * @selection, which may be NULL; or else the like pins on that side of its part, such as D0 to D7; or else
 * the same pin of the like parts in line with it. Other inputs that have a wire are left out. */
GArray *lw_sheet_find_row (const LwSheet *sheet, LwEnd pin, LwSelection *selection);
/* Wires @row, which is held by @pin, to the row at @to, pin by pin; or to the bits of the bus there, through
 * a splitter; or else all to that one net. Sets @effect to which, for people. */
LwProject *lw_edit_connect_row (const LwSheet *sheet, const GArray *row, LwEnd pin, const LwAttachment *to,
                                LwRegistry *registry, char **effect, GError **error);
