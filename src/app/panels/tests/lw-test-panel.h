/* The editor for the stored tests of the chip that runs, as its own files see it. */
#pragma once

#include "lw-debug-private.h"
#include "lw-table-edits.h"
#include "lw-table-view.h"

#define LW_TYPE_TEST_PANEL (lw_test_panel_get_type ())
G_DECLARE_FINAL_TYPE (LwTestPanel, lw_test_panel, LW, TEST_PANEL, GtkBox)

struct _LwTestPanel {
  GtkBox parent_instance;
  LwWorkspace *workspace;
  GtkWidget *bar, *chooser, *name, *verdict, *objection, *empty, *hint;
  GMenu *choices;
  LwTableView *grid;
  LwId chip;
  guint index; /* Of the test that is shown */

  struct {
    bool active;
    LwPending query, tick_query;
    bool waiting;
    guint64 answer_tick;  /* The moment of the row that is on its way */
    LwSnapshot *snapshot; /* With `tick`, the moment that was last asked about */
    guint64 tick;
    GStrv cells;      /* The last row; NULL until the circuit is ready */
    guint64 row_tick; /* Its moment */
  } recording;
};

/* These are NULL if there is no test, or it has not run as it is now. */
const LwTable *lw_test_panel_get_table (LwTestPanel *self);
const LwTestResult *lw_test_panel_get_result (LwTestPanel *self);
/* Takes @table, and puts it in place of the test that is shown. NULL deletes that. */
void lw_test_panel_replace_table (LwTestPanel *self, LwTable *table, const char *label);
/* Takes @table. */
void lw_test_panel_add_table (LwTestPanel *self, LwTable *table);
void lw_test_panel_play_row (LwTestPanel *self, guint row);
void lw_test_panel_update (LwTestPanel *self);

void lw_test_panel_add_actions (LwTestPanel *self);
void lw_test_panel_update_actions (LwTestPanel *self);
GMenu *lw_test_panel_make_menu (void);

void lw_test_panel_setup_recording (LwTestPanel *self);
void lw_test_panel_set_recording (LwTestPanel *self, bool active);
