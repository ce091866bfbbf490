/* A project's main chip in a debugger, for tests to poke at. */
#pragma once

#include "lw-debugger.h"
#include "lw-rig.h"

typedef struct {
  LwProject *project;
  LwNetlist *netlist;
  LwDebugger *debugger;
  GPtrArray *texts; /* Keeps what the getters return */
} LwDesk;

/* Takes @project, and powers it on. */
LwDesk *lw_desk_new (LwProject *project);
void lw_desk_free (LwDesk *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwDesk, lw_desk_free)

void lw_desk_set (LwDesk *self, const char *name, guint64 bits, bool as_waves);
/* What it shows on probes such as "q carry", in decimal and with spaces between. */
const char *lw_desk_get (LwDesk *self, const char *names);
guint64 lw_desk_get_tick (LwDesk *self);
/* Records these pins of the main chip. */
void lw_desk_record (LwDesk *self, const char *names);

#define lw_assert_shown(desk, names, expected) g_assert_cmpstr (lw_desk_get ((desk), (names)), ==, (expected))

const LwPart *lw_find_labelled (const LwChip *chip, const char *label);
/* The pin part of the main chip that is called @name. */
LwEnd lw_find_pin_end (const LwProject *project, const char *name);
/* A ripple counter of four flip-flops on a clock of period 2, with outputs q0 to q3. */
#define LW_COUNTER_SKETCH                                                                                    \
  "out q0 q1 q2 q3; clock high=1 low=1 c;"                                                                   \
  "d-flip-flop d@n0 clock@c q@q0 not_q@n0; d-flip-flop d@n1 clock@n0 q@q1 not_q@n1;"                         \
  "d-flip-flop d@n2 clock@n1 q@q2 not_q@n2; d-flip-flop d@n3 clock@n2 q@q3 not_q@n3;"
