/* Conditions on which a running circuit pauses. Each is met when it becomes true, not while it stays so. */
#pragma once

#include "lw-probe.h"

typedef enum {
  LW_BREAK_ON_CHANGE,   /* path, end */
  LW_BREAK_ON_VALUE,    /* path, end, value */
  LW_BREAK_ON_CONFLICT, /* Anywhere */
  LW_BREAK_AT_TICK,     /* tick */
} LwBreakKind;

typedef struct {
  LwBreakKind kind;
  GArray *path; /* May be NULL for the top chip */
  LwEnd end;
  LwValue value;
  guint64 tick;
} LwBreakpoint;

/* A GArray of copies, which owns their paths. */
GArray *lw_breakpoint_list_new (const LwBreakpoint *breakpoints, guint n_breakpoints);

typedef struct _LwBreakpoints LwBreakpoints;

/* @list comes from lw_breakpoint_list_new (). One whose pin is gone is never met. */
LwBreakpoints *lw_breakpoints_new (const GArray *list, const LwEngine *engine);
void lw_breakpoints_free (LwBreakpoints *self);
/* The index of the first that has been met since the last call, or -1. */
int lw_breakpoints_check (LwBreakpoints *self, const LwEngine *engine);
/* The first tick after @now that has one, or LW_NEVER. */
guint64 lw_breakpoints_get_next_tick (const LwBreakpoints *self, guint64 now);
/* Appends an LwProbe for each. Fails if they must see every tick, whether or not those move. */
bool lw_breakpoints_list_probes (const LwBreakpoints *self, GArray *probes);
/* Takes note that the probe of one has @value. Says whether a check would now find it met. */
bool lw_breakpoints_note (LwBreakpoints *self, guint index, LwValue value);
