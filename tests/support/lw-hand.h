/* A user's hand on an editor. Parts are named by their labels; "gate.2" is pin 2 of the part "gate". */
#pragma once

#include "lw-editor.h"
#include "lw-rig.h"

typedef struct {
  LwDocument *document;
  LwEditor *editor;
  char *refusal; /* The last one */
} LwHand;

/* Takes @project, and opens its main chip. */
LwHand *lw_hand_new (LwProject *project);
void lw_hand_free (LwHand *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwHand, lw_hand_free)

const LwProject *lw_hand_project (LwHand *self);
const LwChip *lw_hand_chip (LwHand *self);
LwId lw_hand_find_chip (LwHand *self, const char *name);
const LwPart *lw_hand_part (LwHand *self, const char *label);
LwEnd lw_hand_end (LwHand *self, const char *pin);
LwPoint lw_hand_pin (LwHand *self, const char *pin);
LwPoint lw_hand_body (LwHand *self, const char *label);
bool lw_hand_joined (LwHand *self, const char *pin, const char *other);
guint lw_hand_count (LwHand *self, LwPartKind kind);
guint lw_hand_count_problems (LwHand *self, LwProblemKind kind);

void lw_hand_open (LwHand *self, const char *chip);
/* Takes @project. */
void lw_hand_commit (LwHand *self, LwProject *project);
/* Selects parts, given as "a b c", and returns the editor's selection. */
LwSelection *lw_hand_select (LwHand *self, const char *labels);
void lw_hand_label (LwHand *self, const char *label);
void lw_hand_delete (LwHand *self, const char *labels);
/* Places a library item with its origin at a point, and labels it. */
void lw_hand_place (LwHand *self, const char *item, const char *label, double x, double y);
void lw_hand_click (LwHand *self, LwPoint point, LwModifiers modifiers);
void lw_hand_double_click (LwHand *self, LwPoint point);
void lw_hand_drag (LwHand *self, LwPoint from, LwPoint to, LwModifiers modifiers);
void lw_hand_wire (LwHand *self, const char *from, const char *to);

/* LwPartChange functions, for a text and for a width in a pointer. */
bool lw_change_label (LwPart *part, gconstpointer label);
bool lw_change_width (LwPart *part, gconstpointer width);
