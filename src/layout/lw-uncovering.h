/* No wire could reach a junction that lies under a part without crossing that, so the junction makes way. */
#pragma once

#include "lw-sheet.h"

/* The project with such junctions in @area moved, if only automatic wires meet there. NULL if there are none.
 */
LwProject *lw_sheet_uncover_junctions (const LwSheet *sheet, LwBox area, gint64 *budget);
