/* What the parts that make sound share. */
#pragma once

#include "builtin.h"

#define VOLUME_PARAM NUMBER_PARAM ("volume", N_ ("Volume in percent"), 50, 0, 100)

/* The state of a part that sounds while its one input is 1. */
typedef struct {
  uint32_t n_starts;
  bool is_on;
} Gated;

void shape_gated (const LwParams *params, LwShape *shape);
void update_gated (void *state, LwIo *io);
/* A loudspeaker around the origin. */
void draw_speaker (LwCanvas *canvas, bool sounding);
