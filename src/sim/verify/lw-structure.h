/* What the wiring of a netlist shows without running it. */
#pragma once

#include "lw-probe.h"

typedef struct _LwTargets LwTargets;

/* For asking what can affect some probes. */
LwTargets *lw_targets_new (const LwNetlist *netlist);
void lw_targets_free (LwTargets *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwTargets, lw_targets_free)
void lw_targets_add (LwTargets *self, const LwProbe *probe);
/* Whether any way leads from @probe to a target. Add all of those first. */
bool lw_targets_are_reached (LwTargets *self, const LwProbe *probe);

/* By node: whether it can let go of its wire, as a tri-state buffer does. */
bool *lw_netlist_find_floating (const LwNetlist *self);
/* A flat cell of a storage part, a timer or else a loop; LW_NONE if there is no memory. @is_loop may be
 * NULL. */
guint32 lw_netlist_find_memory (const LwNetlist *self, bool *is_loop);
/* The nodes that hold that memory, as guint32s. */
GArray *lw_netlist_list_state (const LwNetlist *self);
/* Such as “CPU / ALU #12 / carry”. */
char *lw_netlist_describe_cell (const LwNetlist *self, guint32 flat_cell);
