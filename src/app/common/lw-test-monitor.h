/* Runs the stored tests of a window's chips again after edits, one chip at a time and in the background.
 * It emits "changed" when there is a new result. */
#pragma once

#include "lw-test-run.h"
#include "lw-workspace.h"

#define LW_TYPE_TEST_MONITOR (lw_test_monitor_get_type ())
G_DECLARE_FINAL_TYPE (LwTestMonitor, lw_test_monitor, LW, TEST_MONITOR, GObject)

/* The workspace's one, which it owns. */
LwTestMonitor *lw_test_monitor_get (LwWorkspace *workspace);
/* The latest for @chip, which may be from before an edit; or NULL. */
const LwTestRun *lw_test_monitor_get_run (LwTestMonitor *self, LwId chip);

/* An icon that says whether a chip passes, and is hidden if it has no tests. */
GtkWidget *lw_test_mark_new (LwWorkspace *workspace);
/* @chip may be LW_NO_ID. */
void lw_test_mark_set_chip (GtkWidget *mark, LwId chip);
