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
  g_autofree const char **names = g_new0 (const char *, n_columns + 1);

  for (guint i = 0; i < n_columns; i++)
    names[i] = get_column (self, i)->name;

  LwTable *table = lw_table_new (name, names);
  for (guint row = 0; row < self->n_rows; row++) {
    GStrv cells = g_new0 (char *, n_columns + 1);

    for (guint i = 0; i < n_columns; i++)
      cells[i] = lw_value_format (i < n_inputs ? lw_value_from_bits (lw_tabulation_get_input (self, row, i))
                                               : *lw_tabulation_get_output (self, row, i - n_inputs),
                                  get_column (self, i)->width,
                                  get_column (self, i)->width > 8 ? LW_RADIX_HEX : LW_RADIX_BINARY);
    g_ptr_array_add (table->rows, cells);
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

LwTabulation *
lw_tabulation_from_table (const LwTable *table, guint n_inputs, GError **error)
{
  g_autoptr (GArray) inputs = lw_terminals_new ();
  g_autoptr (GArray) outputs = lw_terminals_new ();

  for (guint i = 0, width; i < table->n_columns; i++) {
    if (!measure_column (table, i, &width, error))
      return NULL;
    lw_terminals_add (i < n_inputs ? inputs : outputs, table->columns[i], width);
  }

  g_autoptr (LwTabulation) self = lw_tabulation_new (inputs, outputs, error);
  g_autofree bool *given = self ? g_new0 (bool, self->n_rows) : NULL;
  for (guint line = 0; self && line < table->rows->len; line++)
    if (!apply_line (self, table, line, given, error))
      return NULL;
  return g_steal_pointer (&self);
}
