/* Reads the enable of a register as a test of an address, so that a bank of them can be stored as an array.
 */
#pragma once

#include "lw-fused.h"

#define LW_MAX_DECODED_WIDTH 20

/* It is all zeros unless two decoders or more lead to the enable. */
typedef struct {
  guint32 width;
  guint32 bits[LW_MAX_DECODED_WIDTH]; /* Nodes */
  guint32 gate;                       /* The one other node that must be 1 */
  guint32 decoder;                    /* The head of one, in case any of these turns out to be undefined */
} LwDecoding;

typedef struct {
  LwDecoding decoding;
  guint32 number;
} LwAddress;

LwAddress lw_address_find (const LwFusion *fusion, guint32 enable);
