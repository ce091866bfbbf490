/* Calls a chip type as the engine, the painter and the mixer would, on seeded inputs. */
#pragma once

#include "lw-type.h"

#define LW_BENCH_MAX_STATE_SIZE (1U << 30)

/* Draws a part of a circuit that is not running. @params must have a valid shape. */
bool lw_bench_draw_idle (const LwType *type, const LwParams *params, GError **error);
/* Runs every callback but `shape` and `build`, which made @built. A slow type gets fewer than @n_steps. */
bool lw_bench_run (const LwType *type, const LwParams *params, const LwBuilder *built, guint n_steps,
                   guint64 seed, GError **error);
