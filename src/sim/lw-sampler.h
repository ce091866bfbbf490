/* Follows the values of some nets from tick to tick, many times faster than lw_probe_read () could. */
#pragma once

#include "lw-probe.h"

typedef struct _LwSampler LwSampler;

/* The probes must show whole nets, not what one part drives there. */
LwSampler *lw_sampler_new (const LwProbe *probes, guint n_probes);
void lw_sampler_free (LwSampler *self);

/* Lists in @changed, which has room for all, the probes whose values differ from those of the last call.
 * Returns their number. Any engine of the probes' netlist will do; it is fastest if no other sampler looks at
 * the same one. */
guint lw_sampler_update (LwSampler *self, const LwEngine *engine, guint *changed);
/* By probe. They start at 0. */
const LwValue *lw_sampler_get_values (const LwSampler *self);
