#pragma once

#include "lw-drop.h"
#include "lw-editor.h"
#include "lw-router.h"

#include <glib/gi18n-lib.h>

/* In screen pixels. */
#define LW_REACH 8.0
#define LW_DRAG_THRESHOLD 5.0

typedef struct {
  void (*press) (LwEditor *self, guint n_press);
  void (*move) (LwEditor *self);
  void (*release) (LwEditor *self);
} LwTool;

extern const LwTool lw_select_tool;
extern const LwTool lw_wire_tool;
extern const LwTool lw_place_tool;

struct _LwEditor {
  GObject parent_instance;
  LwDocument *document;
  LwProject *source;  /* The document's, which the sheet was made from */
  LwBindings *values; /* For the chip's parameters */
  LwId chip;
  LwSheet *sheet;   /* Of the document */
  LwSheet *preview; /* Of the drag under way, or NULL */
  LwSelection *selection;
  LwFeedback feedback;
  double pixel;
  bool snaps;
  LwBox view;
  LwRegistry *registry;
  GPtrArray *fixes;

  LwModifiers modifiers;
  bool pressed;
  bool dragged; /* Since the last press */
  LwPoint press_point;
  LwHit press_hit;
  bool was_selected; /* What was pressed, before the press */
  LwSelection *band_base;

  LwAttachment wire_start;
  GArray *wire_points;   /* LwPoint: the fixed part of the wire being drawn */
  GPtrArray *wire_stops; /* What that was before each click */
  GArray *row;           /* LwRowPin, if a whole row is being wired */
  LwSheet *shelved;      /* The document's, while `sheet` lacks the wire whose end is being moved */
  LwWireColor wire_color;

  bool clip_from_here;
  LwId replaced; /* By the drop that is shown */

  LwSheet *nudge_start;
  LwProject *nudged;
  LwPoint nudge_offset;
};

void lw_editor_emit_changed (LwEditor *self);
void lw_editor_end_gesture (LwEditor *self);
LwPoint lw_editor_snap (const LwEditor *self, LwPoint point);
/* Takes @project, and shows it without committing it. */
void lw_editor_show_preview (LwEditor *self, LwProject *project);
void lw_editor_clear_effect (LwEditor *self);
/* Takes @project, in which @carried have just come to rest, and notes in the feedback what dropping them
 * does. */
LwProject *lw_editor_drop (LwEditor *self, LwProject *project, LwSelection *carried);
/* Takes @fixes, and says whether there are any. */
bool lw_editor_offer (LwEditor *self, GPtrArray *fixes);
void lw_editor_begin_wire (LwEditor *self, LwHit hit);
/* Fails if the wire's other end has lost its pin. */
bool lw_editor_begin_replug (LwEditor *self, const LwWire *wire, guint end);
void lw_editor_set_ghost (LwEditor *self, const LwProject *clip);
/* Whether the press was on a bus's value, or on the label of a part that is selected alone. */
bool lw_editor_drags_label (const LwEditor *self);
LwProject *lw_editor_drag_label (const LwEditor *self);
