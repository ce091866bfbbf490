/* The saved form of parameters, expressions and arrays. */
#include "lw-latch-private.h"

#include "lw-expression.h"
#include "lw-limits.h"

#define MAX_EXACT_INTEGER ((gint64)1 << 53)

void
lw_latch_write_parameters (JsonBuilder *json, const LwChip *chip)
{
  if (!chip->parameters)
    return;
  lw_json_begin_object (json, "parameters");
  for (guint i = 0; i < chip->parameters->len; i++) {
    const LwBinding *parameter = lw_bindings_get (chip->parameters, i);
    g_autofree char *text = g_strdup_printf ("%" G_GINT64_FORMAT, parameter->value);

    if (parameter->value > -MAX_EXACT_INTEGER && parameter->value < MAX_EXACT_INTEGER)
      lw_json_add_integer (json, parameter->key, parameter->value);
    else
      lw_json_add_text (json, parameter->key, text);
  }
  json_builder_end_object (json);
}

bool
lw_latch_read_parameters (LwChip *chip, const LwJson *node)
{
  const LwJson *saved = lw_json_get (node, "parameters");
  bool is_whole = !saved || (lw_json_is_object (saved) && !lw_json_get_key (saved, LW_MAX_PARAMETERS));

  for (guint i = 0; i < LW_MAX_PARAMETERS && lw_json_get_key (saved, i); i++) {
    const char *name = lw_json_get_key (saved, i);
    gint64 value = lw_json_get_integer (saved, name, 0);

    if (lw_expression_is_name (name) && (value == lw_json_get_integer (saved, name, 1) ||
                                         g_ascii_string_to_signed (lw_json_get_text (saved, name, ""), 10,
                                                                   G_MININT64, G_MAXINT64, &value, NULL)))
      lw_bindings_put (&chip->parameters, name, NULL, value);
    else
      is_whole = false;
  }
  return is_whole;
}

static void
write_array (JsonBuilder *json, const LwPart *part)
{
  lw_json_begin_object (json, "array");
  lw_json_add_integer (json, "copies", part->n_copies);
  lw_json_begin_array (json, "pins");
  for (guint i = 0; i < part->array->pins->len; i++) {
    const LwArrayPin *pin = &g_array_index (part->array->pins, LwArrayPin, i);

    json_builder_begin_array (json);
    json_builder_add_string_value (json, pin->pin);
    json_builder_add_string_value (json, lw_spread_words[pin->spread]);
    if (pin->source)
      json_builder_add_string_value (json, pin->source);
    json_builder_end_array (json);
  }
  json_builder_end_array (json);
  json_builder_end_object (json);
}

void
lw_latch_write_expressions (JsonBuilder *json, const LwPart *part)
{
  if (part->array)
    write_array (json, part);
  if (!part->bindings)
    return;
  lw_json_begin_object (json, "expressions");
  for (guint i = 0; i < part->bindings->len; i++)
    lw_json_add_text (json, lw_bindings_get (part->bindings, i)->key,
                      lw_bindings_get (part->bindings, i)->expression);
  json_builder_end_object (json);
}

static bool
read_array (LwPart *part, const LwJson *node)
{
  const LwJson *pins = lw_json_get (node, "pins");
  gint64 n_copies = lw_json_get_integer (node, "copies", 0);

  if (part->kind > LW_PART_CHIP || n_copies < 1 || n_copies > LW_MAX_COPIES || !lw_json_is_array (pins) ||
      lw_json_get_length (pins) > LW_MAX_PINS)
    return false;
  lw_part_set_array (part, lw_array_new (), n_copies);
  for (guint i = 0; i < lw_json_get_length (pins); i++) {
    const LwJson *saved = lw_json_get_element (pins, i);
    int spread = lw_latch_find_word (lw_spread_words, lw_json_get_element (saved, 1), -1);
    LwArrayPin pin = { g_intern_string (lw_json_as_text (lw_json_get_element (saved, 0), NULL)),
                       g_intern_string (lw_json_as_text (lw_json_get_element (saved, 2), NULL)),
                       MAX (spread, 0) };

    if (!pin.pin || spread < 0 || (spread == LW_SPREAD_CHAINED) != (pin.source != NULL))
      return false;
    g_array_append_val (part->array->pins, pin);
  }
  return true;
}

bool
lw_latch_read_expressions (LwPart *part, const LwJson *node)
{
  const LwJson *array = lw_json_get (node, "array");
  const LwJson *saved = lw_json_get (node, "expressions");

  if ((array && !read_array (part, array)) || (saved && !lw_json_is_object (saved)))
    return false;
  for (guint i = 0; lw_json_get_key (saved, i); i++) {
    const char *key = lw_json_get_key (saved, i);
    const char *expression = lw_json_get_text (saved, key, NULL);

    if (!expression || i > LW_MAX_PARAMETERS || (!array && g_str_equal (key, LW_KEY_COPIES)))
      return false;
    lw_bindings_put (&part->bindings, key, expression, 0);
  }
  return true;
}
