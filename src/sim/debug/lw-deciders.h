/* Which inputs of a built-in part decide one bit of its output, as things stand. */
#pragma once

#include "lw-engine.h"
#include "lw-instance.h"

typedef struct {
  GArray *inputs; /* guint32: outer nets of the part */
  bool stores;    /* The output rests on something remembered */
} LwDeciders;

/* @net is a net of the part's template. Unref the `inputs`. */
LwDeciders lw_deciders_find (const LwEngine *engine, const LwInstance *part, guint32 net);
/* What the part alone puts on @net. @pulled tells whether that is by a pull resistor. */
LwLevel lw_deciders_read_output (const LwEngine *engine, const LwInstance *part, guint32 net, bool *pulled);
