#pragma once

#include "lw-form.h"
#include "lw-inspector.h"

struct _LwInspector {
  AdwBin parent_instance;
  LwWorkspace *workspace;
  guint rebuild_idle;
  bool committing; /* Its own edits must not rebuild the field being typed in */

  /* What the form was made for. A field may commit as it loses the focus, when the selection is another. */
  LwId chip;
  LwSelection *selection;
  LwId sample; /* A selected part that stands for the rest */

  GtkWidget *form;
  GtkWidget *label_field; /* These two may be NULL */
  GtkWidget *timing;
};

const LwChip *lw_inspector_get_chip (LwInspector *self);
/* NULL if it is gone. */
const LwPart *lw_inspector_get_sample (LwInspector *self);
/* Takes @project. Successive changes by one @control are one step. */
void lw_inspector_commit (LwInspector *self, LwProject *project, const char *label, GtkWidget *control);
void lw_inspector_change_parts (LwInspector *self, LwPartChange change, gconstpointer data, const char *label,
                                GtkWidget *control);
/* Makes Enter in @entry go back to the sheet. Returns it. */
GtkWidget *lw_inspector_return_on_enter (LwInspector *self, GtkWidget *entry);

void lw_inspector_fill_project (LwInspector *self);
void lw_inspector_fill_chip (LwInspector *self);
void lw_inspector_fill_selection (LwInspector *self);
void lw_inspector_fill_params (LwInspector *self, const LwPart *part);
