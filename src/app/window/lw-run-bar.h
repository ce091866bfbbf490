/* Run, pause, step and speed, and the sound that goes with running. */
#pragma once

#include "lw-panel.h"

#define LW_TYPE_RUN_BAR (lw_run_bar_get_type ())
G_DECLARE_FINAL_TYPE (LwRunBar, lw_run_bar, LW, RUN_BAR, LwPanel)
