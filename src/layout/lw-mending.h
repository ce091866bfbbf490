/* The wires of a large net share a long trunk. When it is upset in one place, only that place is routed. */
#pragma once

#include "lw-route.h"

/* A net of up to this many wires is routed afresh. */
#define LW_MAX_SMALL_NET 8

/* The wires that are to be routed. */
typedef struct {
  const bool *lifted; /* By position */
  bool *mended;       /* Those of them that keep their route outside `window` */
  LwBox window;
} LwLifting;

/* Outside @area the routes of the wires in @lifted are still good, unless @area is empty. */
LwLifting lw_lifting_begin (const LwSheet *sheet, const bool *lifted, LwBox area);
void lw_lifting_clear (LwLifting *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LwLifting, lw_lifting_clear)

/* Where the new route of a wire is to start, or with @end 1 to stop. Sets *@n_kept to how many points of the
 * old one lie beyond that. */
LwRouteEnd lw_lifting_find_end (const LwLifting *self, const LwSheet *sheet, guint wire, guint end,
                                guint *n_kept);
