/* A project's main chip, running, for tests to poke at. */
#pragma once

#include "lw-sketch.h"
#include "lw-test.h"
#include "lw-vectors.h"

typedef struct {
  LwProject *project;
  LwNetlist *netlist;
  LwEngine *engine;
  GPtrArray *texts; /* Keeps what the getters return */
} LwRig;

/* Takes @project, and powers it on. */
LwRig *lw_rig_new (LwProject *project);
void lw_rig_free (LwRig *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwRig, lw_rig_free)

/* Takes @project, and carries the state over to it. */
void lw_rig_edit (LwRig *self, LwProject *project);
/* Sets inputs together, as in "a=1 b=0x2F c=U", and settles within the tick. */
void lw_rig_set (LwRig *self, const char *format, ...) G_GNUC_PRINTF (2, 3);
/* Sets an input to 1 and back to 0. */
void lw_rig_pulse (LwRig *self, const char *name);
void lw_rig_tick (LwRig *self, guint64 ticks);
LwValue lw_rig_read (LwRig *self, const char *name);
/* As lw_test_read_probes (). */
const char *lw_rig_get (LwRig *self, const char *names);
/* The messages of its conflicts and oscillations, a line each. */
const char *lw_rig_list_problems (LwRig *self);

#define lw_assert_values(rig, names, expected) g_assert_cmpstr (lw_rig_get ((rig), (names)), ==, (expected))

/* Runs a vector file, whose rows may also be ended by spaces, on a fresh engine. */
LwTestResult *lw_rig_test (LwRig *self, const char *csv, GError **error);
#define lw_assert_vectors(rig, csv) lw_assert_vectors_at (G_STRLOC, (rig), (csv))
void lw_assert_vectors_at (const char *place, LwRig *rig, const char *csv);

/* Asserts that there is one. */
LwProbe lw_test_find_probe (const LwNetlist *netlist, const char *name);
/* The values of probes such as "q carry", in decimal and with spaces between. */
char *lw_test_read_probes (const LwEngine *engine, const char *names);
LwVectors *lw_test_load_vectors (const LwNetlist *netlist, const char *path, guint *n_rows);
/* A new engine that has played the vector file at @path, and so is left running its program. */
LwEngine *lw_test_start_program (const LwNetlist *netlist, const char *path);
