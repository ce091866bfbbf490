/* Holds a submission to the pins of the teacher's chip, so that it cannot choose what a test drives. */
#pragma once

#include "lw-probe.h"

typedef struct {
  const LwNetlist *netlist;
  const char *title; /* For messages, such as “the model answer” */
} LwStandard;

/* As lw_probe_find (), but it also fails unless that is as wide as @wanted, and is set or read as it is. */
bool lw_standard_find (const LwStandard *self, const LwProbe *wanted, const LwNetlist *netlist,
                       const char *name, LwProbe *found, GError **error);
/* Does that for each of the teacher's pins. */
bool lw_standard_check_pins (const LwStandard *self, const LwNetlist *netlist, GError **error);
/* A cycle is a period of the slowest clock, so a slow spare one would give the others more time. */
bool lw_standard_check_clocks (const LwStandard *self, const LwNetlist *netlist, GError **error);
/* How many periods of the fastest clock begin in one of the slowest. It is 0 if there are none. */
guint64 lw_netlist_get_clock_ratio (const LwNetlist *self);
