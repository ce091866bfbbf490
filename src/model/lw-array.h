/* How the pins of an array's copies reach the outside. It is immutable, and shared between parts. */
#pragma once

#include "lw-type.h"

typedef enum {
  LW_SPREAD_SHARED,   /* All copies are on one wire */
  LW_SPREAD_SLICED,   /* Each has its slice of a bus, with copy 0 lowest */
  LW_SPREAD_SEPARATE, /* Each has a pin of its own */
  LW_SPREAD_CHAINED,  /* An input comes from an output of the copy before */
} LwSpread;

/* What files call them. NULL ends the list. */
extern const char *const lw_spread_words[];

typedef struct {
  const char *pin;    /* These two are interned ids */
  const char *source; /* The output that a chained input comes from */
  LwSpread spread;
} LwArrayPin;

typedef struct {
  GArray *pins;      /* LwArrayPin, for those that are not shared */
  GHashTable *plain; /* What lw-array-chip.c has made of it, or NULL */
} LwArray;

LwArray *lw_array_new (void);
/* What the pins of @shape most likely should do in @count copies. */
LwArray *lw_array_guess (const LwShape *shape, guint count);
/* A copy, in which the pin of @setting has that. */
LwArray *lw_array_with_pin (const LwArray *self, LwArrayPin setting);
LwArray *lw_array_ref (const LwArray *self);
void lw_array_unref (LwArray *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwArray, lw_array_unref)

/* For an output that feeds a chain, it is chained too, and its source is that input. */
LwArrayPin lw_array_get_pin (const LwArray *self, const char *pin);
/* Either may be NULL. */
bool lw_array_equal (const LwArray *a, const LwArray *b);
/* Fails if pin @index of @shape cannot do what it should in @count copies. */
bool lw_array_check_pin (const LwArray *self, const LwShape *shape, guint index, guint count, GError **error);
