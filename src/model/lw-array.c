#include "lw-array.h"

#include "lw-failure.h"

#include <glib/gi18n-lib.h>
#include <string.h>

const char *const lw_spread_words[] = { "shared", "sliced", "separate", "chained", NULL };

LwArray *
lw_array_new (void)
{
  LwArray *self = g_atomic_rc_box_new0 (LwArray);

  self->pins = g_array_new (FALSE, FALSE, sizeof (LwArrayPin));
  return self;
}

LwArray *
lw_array_ref (const LwArray *self)
{
  return g_atomic_rc_box_acquire ((LwArray *)self);
}

static void
clear_array (gpointer self)
{
  g_array_unref (((LwArray *)self)->pins);
  g_clear_pointer (&((LwArray *)self)->plain, g_hash_table_unref);
}

void
lw_array_unref (LwArray *self)
{
  g_atomic_rc_box_release_full (self, clear_array);
}

LwArray *
lw_array_with_pin (const LwArray *self, LwArrayPin setting)
{
  LwArray *copy = lw_array_new ();

  for (guint i = 0; i < self->pins->len; i++)
    if (g_array_index (self->pins, LwArrayPin, i).pin != setting.pin)
      g_array_append_val (copy->pins, g_array_index (self->pins, LwArrayPin, i));
  if (setting.spread != LW_SPREAD_SHARED)
    g_array_append_val (copy->pins, setting);
  return copy;
}

LwArrayPin
lw_array_get_pin (const LwArray *self, const char *pin)
{
  LwArrayPin found = { pin };

  for (guint i = 0; i < self->pins->len; i++) {
    LwArrayPin setting = g_array_index (self->pins, LwArrayPin, i);

    if (setting.pin == pin)
      return setting;
    if (setting.source == pin)
      found = (LwArrayPin){ pin, setting.pin, LW_SPREAD_CHAINED };
  }
  return found;
}

bool
lw_array_equal (const LwArray *a, const LwArray *b)
{
  if (!a || !b || a == b)
    return a == b;
  for (guint i = 0; i < a->pins->len; i++) {
    LwArrayPin first = g_array_index (a->pins, LwArrayPin, i);
    LwArrayPin second = lw_array_get_pin (b, first.pin);

    if (first.spread != second.spread || first.source != second.source)
      return false;
  }
  return a->pins->len == b->pins->len;
}

bool
lw_array_check_pin (const LwArray *self, const LwShape *shape, guint index, guint count, GError **error)
{
  const LwPin *pin = &shape->pins[index];
  LwArrayPin setting = lw_array_get_pin (self, pin->id);

  if (setting.spread == LW_SPREAD_SLICED && pin->width * count > LW_MAX_WIDTH)
    return lw_fail (error, LW_FAILURE_LIMIT,
                    _ ("“%s” would be a bus of %u bits, and the limit is %d. Make its pins separate"),
                    pin->name, pin->width * count, LW_MAX_WIDTH);
  if (setting.spread != LW_SPREAD_CHAINED || pin->direction == LW_DIRECTION_OUT)
    return true;

  int source = lw_shape_find_pin (shape, setting.source);
  return (source >= 0 && shape->pins[source].direction == LW_DIRECTION_OUT &&
          shape->pins[source].width == pin->width) ||
         lw_fail (error, LW_FAILURE_INVALID, _ ("“%s” must be chained to an output of its own width"),
                  pin->name);
}

/* Whether the name or the id of @pin, whatever its case and gaps, is @pattern. */
static bool
is_called (const LwPin *pin, const char *pattern)
{
  g_autoptr (GString) names = g_string_new (NULL);
  g_autofree char *both = g_strconcat (pin->name, "\n", pin->id, NULL);
  g_autofree char *whole = g_strdup_printf ("^(%s)$", pattern);

  for (const char *c = both; *c; c++)
    if (!strchr (" _-", *c))
      g_string_append_c (names, *c);
  return g_regex_match_simple (whole, names->str, G_REGEX_CASELESS | G_REGEX_MULTILINE, 0);
}

static const char *
guess_source (const LwShape *shape, const LwPin *input)
{
  static const char *const pairs[][2] = {
    { "c|c0|ci|cin|carry|carryin", "c|co|cout|carry|carryout" },
    { "bi|bin|borrow|borrowin", "bo|bout|borrow|borrowout" },
    { "si|sin|serialin|shiftin", "so|sout|serialout|shiftout" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (pairs); i++)
    for (guint j = 0, n = is_called (input, pairs[i][0]) ? shape->n_pins : 0; j < n; j++) {
      const LwPin *output = &shape->pins[j];
      if (output->direction == LW_DIRECTION_OUT && output->width == input->width &&
          is_called (output, pairs[i][1]))
        return output->id;
    }
  return NULL;
}

static bool
is_clock (const LwPin *pin)
{
  return pin->flags & LW_PIN_CLOCK || is_called (pin, "clk|clock|ck");
}

/* Copies that store whole words are a bank: they share their data, and are enabled and read one by one.
 * Any others are the slices of something wider, and share what controls them. */
static LwSpread
guess_spread (const LwPin *pin, bool is_bank, guint count)
{
  LwSpread apart = is_bank || pin->width * count > LW_MAX_WIDTH ? LW_SPREAD_SEPARATE : LW_SPREAD_SLICED;

  if (pin->direction == LW_DIRECTION_OUT)
    return apart;
  if (is_clock (pin) ||
      is_called (pin, "n?(reset|rst|clear|clr|preset|pre|set)n?|sel(ect)?[0-9]*|op|mode|sub"))
    return LW_SPREAD_SHARED;
  if (is_called (pin, "en|enable|we|write|load|ld|store|oe|read"))
    return is_bank ? apart : LW_SPREAD_SHARED;
  return is_bank ? LW_SPREAD_SHARED : apart;
}

LwArray *
lw_array_guess (const LwShape *shape, guint count)
{
  LwArray *self = lw_array_new ();
  bool has_clock = false;
  bool has_word = false;

  for (const LwPin *pin = shape->pins; pin < shape->pins + shape->n_pins; pin++) {
    LwArrayPin link = { pin->id, pin->direction == LW_DIRECTION_IN ? guess_source (shape, pin) : NULL,
                        LW_SPREAD_CHAINED };

    has_clock |= is_clock (pin);
    has_word |= pin->width > 1;
    if (link.source)
      g_array_append_val (self->pins, link);
  }
  for (const LwPin *pin = shape->pins; pin < shape->pins + shape->n_pins; pin++) {
    LwArrayPin setting = { pin->id, NULL, guess_spread (pin, has_clock && has_word, count) };

    if (setting.spread != LW_SPREAD_SHARED && lw_array_get_pin (self, pin->id).spread != LW_SPREAD_CHAINED)
      g_array_append_val (self->pins, setting);
  }
  return self;
}
