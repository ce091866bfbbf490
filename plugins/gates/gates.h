#pragma once

#include "builtin.h"

#define BUBBLE_SIZE 7.0

extern const LwChipType and_type, or_type, xor_type, nand_type, nor_type, xnor_type;
extern const LwChipType not_type, buffer_type, tri_state_type, one_way_type;

/* A circle of inversion that starts at @x. */
void paint_bubble (LwCanvas *canvas, double x, double y);
/* The triangle of a buffer, with leads from its pins. */
void paint_triangle (LwCanvas *canvas, unsigned in, unsigned out, bool inverted);
