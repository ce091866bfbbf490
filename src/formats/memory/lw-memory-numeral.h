/* Numbers as people and programs spell them, before their base is known. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <string.h>

/* A piece of a longer text. */
typedef struct {
  const char *start, *end;
} LwSpan;

/* The arguments of a "%.*s" that shows as much of @span as suits a message. */
#define LW_SPAN_SHOWN(span) (int)MIN ((span).end - (span).start, 70), (span).start

static inline LwSpan
lw_span (const char *text)
{
  return (LwSpan){ text, text + strlen (text) };
}

static inline bool
lw_span_has (LwSpan self, char character)
{
  return memchr (self.start, character, self.end - self.start) != NULL;
}

/* Takes the next of the pieces between spaces off @self. */
bool lw_span_take_token (LwSpan *self, LwSpan *token);
/* Takes what comes before the next @separator, or else all of @self. Fails once nothing is left. */
bool lw_span_take_until (LwSpan *self, char separator, LwSpan *piece);

typedef struct {
  LwSpan text;
  LwSpan digits;  /* May have underscores */
  guint base;     /* That a prefix or suffix gives, or 0 */
  guint n_digits; /* Without them */
  guint highest;  /* Digit */
  bool negative;
  /* 0b101 and 101b are hex digits as well as marked binary. They have no base. */
  bool has_b_before, has_b_after;
} LwNumeral;

bool lw_numeral_scan (LwNumeral *self, LwSpan text);
/* Without its sign. @base counts only if it has none of its own. Fails past 64 bits. */
bool lw_numeral_evaluate (const LwNumeral *self, guint base, guint64 *number);
/* Whether it is the same number in every base that it can have. */
bool lw_numeral_is_one_digit (const LwNumeral *self);
