#pragma once

/* Works around faults of GTK in every window from now on. */
void lw_mend_windows (void);
