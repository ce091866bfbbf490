/* Lists of LwVoice, which hold a reference to each recording. */
#pragma once

#include "lw-engine.h"

/* One for each part that can sound, in an order that lasts as long as the netlist. @engine may be NULL. */
GArray *lw_voices_collect (const LwEngine *engine);
bool lw_voices_equal (const GArray *a, const GArray *b);
