/* Editing one chip of a document: the selection, and the gesture under way. It takes pointer events in the
 * sheet's coordinates, and leaves drawing to others.
 *
 * Signals: "changed" (anything to draw), "selection-changed", "refused" (message), and with a part's id:
 * "clicked", and for double clicks "activated" and "label-activated". */
#pragma once

#include "lw-document.h"
#include "lw-hit.h"

typedef enum {
  LW_MODIFIER_NONE = 0,
  LW_MODIFIER_SHIFT = 1 << 0,   /* Adds to a selection, frees a wire's angle, or keeps placing */
  LW_MODIFIER_CONTROL = 1 << 1, /* Adds to a selection, or inverts snapping */
} LwModifiers;

typedef enum { LW_TOOL_SELECT, LW_TOOL_WIRE, LW_TOOL_PLACE } LwToolKind;

/* What there is to draw over the sheet. */
typedef struct {
  LwToolKind tool;
  bool busy; /* A gesture is under way */
  LwPoint pointer;
  LwHit hover;
  LwBox band;      /* Empty if there is no rubber band */
  GArray *route;   /* LwPoint: the wire being drawn */
  GArray *targets; /* LwPoint: the pins that it fits */
  char *objection; /* Why it cannot end at the pointer, or NULL */
  LwSheet *ghost;  /* What is being placed, or NULL */
  LwPoint ghost_offset;
} LwFeedback;

#define LW_TYPE_EDITOR (lw_editor_get_type ())
G_DECLARE_FINAL_TYPE (LwEditor, lw_editor, LW, EDITOR, GObject)

LwEditor *lw_editor_new (LwDocument *document, LwId chip);
void lw_editor_set_chip (LwEditor *self, LwId chip);
LwId lw_editor_get_chip (LwEditor *self);
/* As it looks now, which in a drag is ahead of the document. NULL if the chip is gone. */
const LwSheet *lw_editor_get_sheet (LwEditor *self);
const LwFeedback *lw_editor_get_feedback (LwEditor *self);
/* The size of a screen pixel on the sheet, and whether to snap to the grid. */
void lw_editor_configure (LwEditor *self, double pixel, bool snaps);

LwSelection *lw_editor_get_selection (LwEditor *self);
/* Takes @selection; NULL selects nothing. */
void lw_editor_select (LwEditor *self, LwSelection *selection);
/* The selected part, if there is just one. */
const LwPart *lw_editor_get_selected_part (LwEditor *self);

/* Takes the result of an edit to this chip; if that is NULL, says why from @error. */
bool lw_editor_commit (LwEditor *self, LwProject *project, const char *label, const GError *error);

void lw_editor_press (LwEditor *self, LwPoint point, LwModifiers modifiers, guint n_press);
void lw_editor_move (LwEditor *self, LwPoint point, LwModifiers modifiers);
void lw_editor_release (LwEditor *self, LwPoint point, LwModifiers modifiers);
void lw_editor_leave (LwEditor *self);
/* Abandons the gesture under way, and says whether there was one. */
bool lw_editor_cancel (LwEditor *self);
/* Takes back the last bend of the wire being drawn. */
void lw_editor_retreat (LwEditor *self);
/* Turns what is being placed, or else the selection. */
void lw_editor_turn (LwEditor *self, LwTurn turn);

/* The clip follows the pointer until a click places it. */
void lw_editor_begin_placing (LwEditor *self, const LwProject *clip, bool from_here);
/* Places it at once, centred on @point, and selects it. */
bool lw_editor_place (LwEditor *self, const LwProject *clip, bool from_here, LwPoint point);
/* The spot nearest to @point where the clip would cover nothing. */
LwPoint lw_editor_find_room (LwEditor *self, const LwProject *clip, LwPoint point);
/* Joins two pins by a right-angle route. */
bool lw_editor_connect (LwEditor *self, LwEnd from, LwEnd to);
/* The LwEnds that a wire from @from would sensibly go to. */
GArray *lw_editor_list_targets (LwEditor *self, const LwAttachment *from);
