/* A range of the recorded waveforms, reduced to what a panel can draw. */
#pragma once

#include "lw-recorder.h"

#define LW_N_CURSORS 2

typedef struct {
  guint64 start;
  guint64 n_ticks;
  guint n_columns; /* Such as the width in pixels; 0 asks for no plot */
  bool follow;     /* Moves `start` as far as it takes to keep the current tick in view */
  guint64 cursors[LW_N_CURSORS];
} LwPlotRange;

typedef struct {
  guint width;   /* 0 if its pin is gone */
  GArray *spans; /* LwSpan. They leave out what was not recorded. */
  LwValue now;
  LwValue at_cursors[LW_N_CURSORS];
  bool has_cursors[LW_N_CURSORS]; /* Whether anything is recorded there */
} LwPlotRow;

typedef struct {
  LwPlotRange range; /* With the `start` that was used */
  GArray *waveforms; /* The chip's LwWaveforms as they were recorded, which may lag behind an edit */
  LwPlotRow rows[];  /* One for each */
} LwPlot;

/* The recording reaches to @last_tick. */
LwPlot *lw_plot_new (const LwRecorder *recorder, LwPlotRange range, guint64 now, guint64 last_tick);
void lw_plot_free (LwPlot *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwPlot, lw_plot_free)
