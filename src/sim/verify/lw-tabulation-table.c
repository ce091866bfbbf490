/* Truth tables as text. */
#include "lw-tabulation.h"

#include "lw-failure.h"
#include "lw-vectors.h"

#include <glib/gi18n-lib.h>
#include <string.h>

static const LwTerminal *
get_column (const LwTabulation *self, guint column)
{
  return column < self->inputs->len ? &g_array_index (self->inputs, LwTerminal, column)
                                    : &g_array_index (self->outputs, LwTerminal, column - self->inputs->len);
}

LwTable *
lw_tabulation_to_table (const LwTabulation *self, const char *name)
{
  guint n_inputs = self->inputs->len;
  guint n_columns = n_inputs + self->outputs->len;
  g_auto (GStrv) names = g_new0 (char *, n_columns + 1);

  for (guint i = 0; i < n_columns; i++) {
    const LwTerminal *terminal = get_column (self, i);
    g_auto (LwColumn) bare = lw_column_parse (terminal->name);

    names[i] = bare.mark || terminal->two_way
                   ? lw_column_format (terminal->name, i < n_inputs ? LW_DIRECTION_IN : LW_DIRECTION_OUT,
                                       terminal->width)
                   : g_strdup (terminal->name);
  }

  LwTable *table = lw_table_new (name, (const char *const *)names);
  for (guint row = 0; row < self->n_rows; row++) {
    g_auto (GStrv) cells = g_new0 (char *, n_columns + 1);

    for (guint i = 0; i < n_columns; i++)
      cells[i] = lw_value_format (i < n_inputs ? lw_value_from_bits (lw_tabulation_get_input (self, row, i))
                                               : *lw_tabulation_get_output (self, row, i - n_inputs),
                                  get_column (self, i)->width,
                                  get_column (self, i)->width > 8 ? LW_RADIX_HEX : LW_RADIX_BINARY);
    lw_table_add_row (table, (const char *const *)cells);
  }
  return table;
}

/* Bits that may be anything come back as unknown. */
static bool
parse_cell (const char *text, LwValue *value)
{
  *value = lw_value_filled (LW_UNKNOWN, LW_MAX_WIDTH);
  return !*text || g_str_equal (text, "-") || g_ascii_strcasecmp (text, "X") == 0 ||
         (*text != '-' && lw_value_parse (text, LW_MAX_WIDTH, value) && !lw_value_has_error (*value));
}

static bool
measure_column (const LwTable *table, guint column, guint *width, GError **error)
{
  *width = 1;
  for (guint row = 0; row < table->rows->len; row++) {
    const char *text = lw_table_get_cell (table, row, column);
    LwValue value;

    if (!parse_cell (text, &value)) {
      g_autofree char *place = lw_table_describe_row (table, row);
      return lw_fail (error, LW_FAILURE_INVALID,
                      _ ("In %s, “%s” is no value for “%s”. Use a decimal, 0x or 0b number, or -"), place,
                      text, table->columns[column]);
    }

    guint needed = g_ascii_strncasecmp (text, "0b", 2) == 0 ? MIN (strlen (text) - 2, LW_MAX_WIDTH)
                                                            : g_bit_storage (value.bits);
    *width = MAX (*width, needed);
  }
  return true;
}

static bool
add_column (const LwTable *table, guint column, bool is_input, GArray *terminals, GError **error)
{
  g_auto (LwColumn) header = lw_column_parse (table->columns[column]);
  LwSettings ignored;
  guint width;

  if (lw_column_read_setting (header.name, &ignored))
    return lw_fail (error, LW_FAILURE_INVALID, _ ("“%s” is a setting, and no column of a truth table"),
                    header.name);
  if (!lw_table_check_base (table, column, false, error) || !measure_column (table, column, &width, error))
    return false;
  if (header.mark == (is_input ? LW_DIRECTION_OUT : LW_DIRECTION_IN))
    return lw_fail (error, LW_FAILURE_INVALID,
                    is_input ? _ ("“%s” stands among the inputs") : _ ("“%s” stands among the outputs"),
                    table->columns[column]);
  if (header.width > 0 && width > header.width)
    return lw_fail (error, LW_FAILURE_INVALID, _ ("“%s” has a number of %u bits"), table->columns[column],
                    width);
  lw_terminals_add (terminals, header.name, MAX (width, header.width));
  return true;
}

static LwValue
read_cell (const LwTabulation *self, const LwTable *table, guint row, guint column)
{
  LwValue value;

  parse_cell (lw_table_get_cell (table, row, column), &value);
  return lw_value_truncate (value, get_column (self, column)->width);
}

/* Fails if an earlier line wants something else. */
static bool
merge (LwValue *known, LwValue wanted)
{
  if ((known->bits ^ wanted.bits) & ~known->undefined & ~wanted.undefined)
    return false;
  *known = (LwValue){ known->bits | wanted.bits, known->undefined & wanted.undefined };
  return true;
}

static bool
apply_line (LwTabulation *self, const LwTable *table, guint line, bool *given, GError **error)
{
  guint fixed = 0;
  guint open = 0;

  for (guint i = 0; i < self->inputs->len; i++) {
    fixed |= read_cell (self, table, line, i).bits << lw_tabulation_get_shift (self, i);
    open |= read_cell (self, table, line, i).undefined << lw_tabulation_get_shift (self, i);
  }

  /* Counts down through every setting of the open bits. */
  for (guint bits = open;; bits = (bits - 1) & open) {
    for (guint i = 0; i < self->outputs->len; i++) {
      LwValue *known = lw_tabulation_get_output (self, fixed | bits, i);
      LwValue wanted = read_cell (self, table, line, self->inputs->len + i);

      if (!given[fixed | bits]) {
        *known = wanted;
      } else if (!merge (known, wanted)) {
        g_autofree char *place = lw_table_describe_row (table, line);
        return lw_fail (error, LW_FAILURE_INVALID,
                        _ ("In %s, “%s” contradicts an earlier row with the same inputs"), place,
                        table->columns[self->inputs->len + i]);
      }
    }
    given[fixed | bits] = true;
    if (bits == 0)
      return true;
  }
}

static bool
fill (LwTabulation *self, const LwTable *table, GError **error)
{
  g_autofree bool *given = g_new0 (bool, self->n_rows);

  for (gsize i = 0; i < (gsize)self->n_rows * self->outputs->len; i++)
    self->values[i] = lw_value_filled (LW_UNKNOWN, LW_MAX_WIDTH);
  for (guint line = 0; line < table->rows->len; line++)
    if (!apply_line (self, table, line, given, error))
      return false;
  if (!lw_tabulation_check_defined (self, error))
    return false;

  for (guint row = 0; row < self->n_rows; row++)
    if (!given[row]) {
      memset (lw_tabulation_get_output (self, row, 0), 0, self->outputs->len * sizeof (LwValue));
      self->n_missing++;
    }
  return true;
}

LwTabulation *
lw_tabulation_from_table (const LwTable *table, guint n_inputs, GError **error)
{
  g_autoptr (GArray) inputs = lw_terminals_new ();
  g_autoptr (GArray) outputs = lw_terminals_new ();

  if (table->rows->len == 0)
    return lw_fail_null (error, LW_FAILURE_INVALID, _ ("The table has no rows"));
  for (guint i = 0; i < table->n_columns; i++)
    if (!add_column (table, i, i < n_inputs, i < n_inputs ? inputs : outputs, error))
      return NULL;

  g_autoptr (LwTabulation) self = lw_tabulation_new (inputs, outputs, error);
  return self && fill (self, table, error) ? g_steal_pointer (&self) : NULL;
}
