/* One chip in the middle of an edit. Look things up in `base`; changes go to `chip`. */
#pragma once

#include "lw-edit.h"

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
LwProject *lw_draft_finish (LwDraft *self);

/* Takes @after, and makes the wires of @chip follow the pins that have moved since @before. */
LwProject *lw_edit_follow_pins (const LwProject *before, LwProject *after, LwId chip);
/* Takes @after, and clears away the junctions of @chip that have lost their purpose since @before. */
LwProject *lw_edit_prune_junctions (const LwProject *before, LwProject *after, LwId chip);
/* An edit copies the list of chips, so one that changes many edits each in an excerpt: a project of just
 * @chip and those on its sheet. */
LwProject *lw_project_excerpt (const LwProject *project, const LwChip *chip);
/* Takes the sealed @chip, in place of the one with its id in @project, which is sealed but not yet shared. */
void lw_project_put_chip (LwProject *project, LwChip *chip);
/* A pleasant face colour that differs from the last few chips'. */
guint32 lw_project_choose_face_color (const LwProject *project);
