/* Waveforms as a value change dump (IEEE 1364). Unknown is written as z, and error as x. */
#pragma once

#include "lw-recorder.h"

typedef struct _LwVcd LwVcd;

/* Writes to the end of @text, which the caller may empty at any time. */
LwVcd *lw_vcd_new (GString *text, const char *scope);
void lw_vcd_free (LwVcd *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwVcd, lw_vcd_free)

/* Before any value. The name is changed as far as the format needs. Signals count from 0. */
void lw_vcd_add_signal (LwVcd *self, const char *name, guint width);
/* Time never goes back. Says whether the value is new. */
bool lw_vcd_set (LwVcd *self, guint64 time, guint signal, LwValue value);
/* Makes the last values last until @time. */
void lw_vcd_end (LwVcd *self, guint64 time);

/* With the value at the end of each tick. @chip is the one that ran. */
GBytes *lw_vcd_write_recording (const LwRecording *recording, const LwProject *project, const LwChip *chip);
