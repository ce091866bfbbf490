/* Which pins of one sheet are joined, by wires, junctions and tunnels. A net here is as wide as its pins. */
#pragma once

#include "lw-project.h"

#define LW_NO_NET G_MAXUINT32
/* Stand in `wire_nets` for a wire that joins nothing. */
#define LW_WIRE_LOST G_MAXUINT32             /* A pin of it is gone */
#define LW_WIRE_MISMATCHED (G_MAXUINT32 - 1) /* Its ends differ in width */

/* Pins are numbered through the sheet: part by part, then as in each shape. */
typedef struct {
  const LwChip *chip;     /* Borrowed, with its project */
  const LwShape **shapes; /* By part position */
  guint32 *first_pins;    /* By part position, and one past the last */
  guint32 *pin_nets;
  bool *pin_wired;
  guint32 *wire_nets; /* By wire position */
  guint32 n_nets;
  guint8 *widths; /* By net; 0 if it has only junctions and tunnels */
} LwNets;

LwNets *lw_nets_new (const LwProject *project, const LwChip *chip);
void lw_nets_free (LwNets *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwNets, lw_nets_free)

/* The number of the pin that @end names, or -1. */
int lw_nets_find_pin (const LwNets *self, LwEnd end);
/* The net of @pin if the sheet has that, or else of @wire; LW_NO_NET if neither is on one. */
guint32 lw_nets_find_net (const LwNets *self, LwEnd pin, LwId wire);
/* The width of the net at @end; 0 if that is not settled yet, or the pin is gone. */
guint lw_nets_get_width (const LwNets *self, LwEnd end);
/* By net: the bits of LwDirection of its pins, other than tunnels and junctions. */
guint8 *lw_nets_list_directions (const LwNets *nets);
