/* The words in the RAMs and ROMs of a running circuit. */
#pragma once

#include "lw-engine.h"

typedef struct {
  guint32 unit;
  guint address_width;
  guint width;
  bool writable;
} LwMemory;

/* The memory inside @part, in the instance at @path. Fails if there is none. */
bool lw_memory_find (LwMemory *self, const LwNetlist *netlist, const LwId *path, guint depth, LwId part);
/* What is on its address pins. */
LwValue lw_memory_get_address (const LwMemory *self, const LwEngine *engine);
/* Words past the end read as unknown. */
void lw_memory_read (const LwMemory *self, const LwEngine *engine, guint32 address, LwValue *words,
                     guint32 n_words);
/* Shows at the next settle or tick. Words past the end, and writes to a ROM, are dropped. */
void lw_memory_write (const LwMemory *self, LwEngine *engine, guint32 address, const LwValue *words,
                      guint32 n_words);
/* What a running memory holds. Bits that are U or E become 0, and @n_undefined counts their words. */
LwMemoryImage *lw_memory_capture (const LwMemory *memory, const LwEngine *engine, guint32 *n_undefined);
