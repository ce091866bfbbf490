/* Names that must differ from each other. */
#pragma once

#include <glib.h>

/* A table that owns its keys, which are strings. */
GHashTable *lw_unique_names_new (void);
/* @base, or else that with the first of _2, _3, … that is not in @taken, which then has it. */
char *lw_unique_claim (GHashTable *taken, const char *base);
