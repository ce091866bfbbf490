/* --load PART=FILE: fills memories before the chip is compiled. */
#pragma once

#include "lw-cli.h"

typedef struct {
  GStrv files; /* PART=FILE */
} LwLoads;

#define LW_LOAD_OPTIONS(loads)                                                                               \
  {                                                                                                          \
    "load", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &(loads)->files,                                              \
        N_ ("Fill a ROM or RAM from a file; may be repeated"), N_ ("PART=FILE")                              \
  }

void lw_loads_clear (LwLoads *self);
/* Like lw_cli_find_chip (), and gives @opened a project in which the memories are filled. */
const LwChip *lw_loads_apply (const LwLoads *self, LwOpened *opened, const char *path, const char *name,
                              GError **error);
