#pragma once

#include "lw-sheet-view.h"

struct _LwSheetView {
  GtkDrawingArea parent_instance;
  LwWorkspace *workspace;
  LwTab *tab;
  LwEditor *editor; /* The tab's */
  LwRaster *raster; /* While the view is crowded */
  LwViewport viewport;
  bool fitting;
  LwBox to_reveal; /* Once it has a size; or empty */

  LwPoint pointer;
  bool has_pointer;
  bool panning;
  LwPoint pan_point;
  double pinch_zoom;
  guint hold_timer;
  bool dragged_over; /* By an item of the library */
  bool holding;
};

/* For after the user has changed `viewport`. */
void lw_sheet_view_moved (LwSheetView *self);
