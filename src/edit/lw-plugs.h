/* What the edits that make connections share. They leave the routes to the router. */
#pragma once

#include "lw-draft.h"

void lw_draft_join (LwDraft *self, LwEnd from, LwEnd to);
/* Gives @wire new ends, and forgets its route. */
void lw_draft_replug (LwDraft *self, const LwWire *wire, LwEnd from, LwEnd to);
/* Cuts @wire, and joins its end @upstream to @in and the other to @out. */
void lw_draft_splice (LwDraft *self, const LwWire *wire, guint upstream, LwEnd in, LwEnd out);
/* Which end of @wire the signal comes from. Where that is not known, it flows to the right or down. */
guint lw_wire_find_upstream (const LwProject *project, const LwChip *chip, const LwWire *wire);
/* The pin of @attachment, or the nearer end of its wire. */
LwEnd lw_attachment_get_end (const LwProject *project, const LwChip *chip, const LwAttachment *attachment);
/* Bits of LwDirection: what the real pins on @net do. Two-way pins, which suit anything, add none. */
guint lw_nets_find_roles (const LwNets *nets, guint32 net);
/* Turns @part so that a pin on its own side @side faces @wanted. */
void lw_part_face (LwPart *part, LwSide side, LwSide wanted);
/* The side towards which @to lies from @from. */
LwSide lw_point_find_heading (LwPoint from, LwPoint to);
