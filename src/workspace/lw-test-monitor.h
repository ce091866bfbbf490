/* Runs the stored tests of a document's chips again after edits, one chip at a time and in the background.
 * It emits "changed" when there is a new result. */
#pragma once

#include "lw-test-run.h"

#define LW_TYPE_TEST_MONITOR (lw_test_monitor_get_type ())
G_DECLARE_FINAL_TYPE (LwTestMonitor, lw_test_monitor, LW, TEST_MONITOR, GObject)

LwTestMonitor *lw_test_monitor_new (void);
/* Brings the results up to date with @project, starting with the chip @first. */
void lw_test_monitor_follow (LwTestMonitor *self, const LwProject *project, LwId first);
void lw_test_monitor_stop (LwTestMonitor *self);
/* The latest for @chip, which may be from before an edit; or NULL. */
const LwTestRun *lw_test_monitor_get_run (LwTestMonitor *self, LwId chip);
