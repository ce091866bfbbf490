/* Writes the waveforms of `run --vcd` as it goes, so a long run takes no memory. */
#pragma once

#include "lw-cli.h"

typedef struct _LwDump LwDump;

LwDump *lw_dump_new (const char *path, const LwNetlist *netlist, GError **error);
/* Unless it is finished, the file is left as it was. */
void lw_dump_free (LwDump *self);

/* It has the pins of the top chip from the start. */
void lw_dump_add (LwDump *self, const char *name, const LwProbe *probe);
void lw_dump_sample (LwDump *self, const LwEngine *engine);
bool lw_dump_finish (LwDump *self, const LwEngine *engine, GError **error);
