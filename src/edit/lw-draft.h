/* One chip in the middle of an edit. Look things up in `base`; changes go to `chip`. */
#pragma once

#include "lw-edit.h"
#include "lw-hierarchy.h"

typedef struct {
  const LwProject *project;
  const LwChip *base;
  LwChip *chip;
  LwSelection *removed;
} LwDraft;

LwDraft lw_draft_begin (const LwProject *project, LwId chip);
void lw_draft_clear (LwDraft *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LwDraft, lw_draft_clear)

/* These take the part or wire, in place of the one in `base` with its id. */
void lw_draft_put_part (LwDraft *self, LwPart *part);
void lw_draft_put_wire (LwDraft *self, LwWire *wire);
/* The wires of a part go with it. */
void lw_draft_remove (LwDraft *self, LwId id);
/* Ends the edit, and routes: wires follow pins, here and wherever the chip is used, and new ones get routes.
 */
LwProject *lw_draft_finish (LwDraft *self);
/* Tunnels go along with the pins that they touch. Otherwise this is the same with no routing, for an edit
 * that has further steps and ends with lw_edit_follow_pins (). */
LwProject *lw_draft_apply (LwDraft *self);

/* Takes @after, and does the routing that its differences from @before call for. */
LwProject *lw_edit_follow_pins (const LwProject *before, LwProject *after);
/* Takes @after, and clears away the junctions of @chip that have lost their purpose since @before. */
LwProject *lw_edit_prune_junctions (const LwProject *before, LwProject *after, LwId chip);
