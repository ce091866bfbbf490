#include "lw-vectors.h"

#include "lw-failure.h"
#include "lw-inspect.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define MAX_CYCLES_WIDTH 31
#define MAX_TEST_PROBLEMS 20

typedef enum {
  COLUMN_OUTPUT,
  COLUMN_INPUT,
  COLUMN_REMARKS,
  COLUMN_CYCLES,
  COLUMN_TICKS,
  COLUMN_RESET
} ColumnKind;
typedef enum { CELL_EMPTY, CELL_VALUE, CELL_CLOCK } CellKind;

typedef struct {
  ColumnKind kind;
  LwProbe probe;
} Column;

typedef struct {
  CellKind kind;
  LwValue value;
  guint64 ignored; /* The bits that are not compared */
} Cell;

struct _LwVectors {
  LwNetlist *netlist;
  guint n_columns;
  guint n_rows;
  Column *columns;
  Cell *cells; /* Row by row */
};

static Cell *
get_cell (const LwVectors *self, guint row, guint column)
{
  return &self->cells[(gsize)row * self->n_columns + column];
}

char *
lw_table_describe_row (const LwTable *table, guint row)
{
  if (row < table->lines->len)
    return g_strdup_printf (_ ("row %u (line %u)"), row + 1, g_array_index (table->lines, guint, row));
  return g_strdup_printf (_ ("row %u"), row + 1);
}

/* Any other name that is no pin is an error, or a misspelt output would pass untested. */
static bool
names_remarks (const char *name)
{
  static const char *const names[] = { "comment", "comments",    "remark", "remarks",
                                       "notes",   "description", NULL };
  g_autofree char *lower = g_ascii_strdown (name, -1);

  return g_strv_contains (names, lower);
}

static bool
bind_column (LwVectors *self, const LwTable *table, guint index, GError **error)
{
  Column *column = &self->columns[index];
  const char *name = table->columns[index];

  if (g_ascii_strcasecmp (name, LW_CYCLES_COLUMN) == 0)
    *column = (Column){ COLUMN_CYCLES, { .width = MAX_CYCLES_WIDTH, .input = LW_NONE } };
  else if (g_ascii_strcasecmp (name, LW_TICKS_COLUMN) == 0)
    *column = (Column){ COLUMN_TICKS, { .width = MAX_CYCLES_WIDTH, .input = LW_NONE } };
  else if (g_ascii_strcasecmp (name, LW_RESET_COLUMN) == 0)
    *column = (Column){ COLUMN_RESET, { .width = 1, .input = LW_NONE } };
  else if (names_remarks (name) && !lw_probe_find (&column->probe, self->netlist, name, NULL))
    column->kind = COLUMN_REMARKS;
  else if (lw_probe_find (&column->probe, self->netlist, name, error))
    column->kind = column->probe.input != LW_NONE ? COLUMN_INPUT : COLUMN_OUTPUT;
  else
    return false;

  for (guint i = 0; i < index && (column->kind == COLUMN_INPUT || column->kind >= COLUMN_CYCLES); i++) {
    if (self->columns[i].kind != column->kind || self->columns[i].probe.input != column->probe.input)
      continue;
    /* The first column of a two-way pin drives it, and the second compares it. */
    if (!column->probe.two_way)
      return lw_fail (error, LW_FAILURE_INVALID, _ ("Two columns set “%s”"), name);
    column->kind = COLUMN_OUTPUT;
  }
  return true;
}

bool
lw_vectors_parse_expected (const char *text, guint width, LwValue *value, guint64 *ignored)
{
  *ignored = 0;
  if (g_ascii_strncasecmp (text, "0b", 2) != 0 || !strchr (text, '-'))
    return lw_value_parse (text, width, value);

  g_autofree char *zeros = g_strdelimit (g_strdup (text), "-", '0');
  g_autofree char *ones = g_strdelimit (g_strdup (text), "-", '1');
  LwValue most;
  if (!lw_value_parse (zeros, width, value) || !lw_value_parse (ones, width, &most))
    return false;
  *ignored = most.bits ^ value->bits;
  return true;
}

static bool
parse_cell (LwVectors *self, const LwTable *table, guint row, guint index, GError **error)
{
  const Column *column = &self->columns[index];
  const char *text = lw_table_get_cell (table, row, index);
  Cell *cell = get_cell (self, row, index);

  if (!*text || g_str_equal (text, "-") || column->kind == COLUMN_REMARKS)
    return true;

  cell->kind = column->kind == COLUMN_INPUT && g_ascii_strcasecmp (text, "C") == 0 ? CELL_CLOCK : CELL_VALUE;
  if (cell->kind == CELL_CLOCK ||
      (lw_vectors_parse_expected (text, column->probe.width, &cell->value, &cell->ignored) &&
       (column->kind == COLUMN_OUTPUT || !cell->ignored) &&
       !(column->kind >= COLUMN_CYCLES && (cell->value.undefined || *text == '-'))))
    return true;

  g_autofree char *place = lw_table_describe_row (table, row);
  if (column->kind == COLUMN_CYCLES)
    return lw_fail (error, LW_FAILURE_INVALID, _ ("In %s, “%s” is no number of cycles"), place, text);
  return lw_fail (error, LW_FAILURE_INVALID,
                  _ ("In %s, “%s” is no value for “%s”, of width %u. Use a decimal, 0x or 0b number that "
                     "fits, U, E or -"),
                  place, text, table->columns[index], column->probe.width);
}

LwVectors *
lw_vectors_new (const LwNetlist *netlist, const LwTable *table, GError **error)
{
  g_autoptr (LwVectors) self = g_new0 (LwVectors, 1);

  self->netlist = lw_netlist_ref (netlist);
  self->n_columns = table->n_columns;
  self->n_rows = table->rows->len;
  self->columns = g_new0 (Column, self->n_columns + 1);
  self->cells = g_new0 (Cell, (gsize)self->n_rows * self->n_columns + 1);

  for (guint column = 0; column < self->n_columns; column++)
    if (!bind_column (self, table, column, error))
      return NULL;
  for (guint row = 0; row < self->n_rows; row++)
    for (guint column = 0; column < self->n_columns; column++)
      if (!parse_cell (self, table, row, column, error))
        return NULL;
  return g_steal_pointer (&self);
}

void
lw_vectors_free (LwVectors *self)
{
  lw_netlist_unref (self->netlist);
  g_free (self->columns);
  g_free (self->cells);
  g_free (self);
}

/* Sets the row's inputs that have a cell of @kind, clock cells to @clock. Says whether there were any. */
static bool
apply_inputs (const LwVectors *self, LwEngine *engine, guint row, CellKind kind, LwLevel clock)
{
  bool any = false;

  for (guint i = 0; i < self->n_columns; i++) {
    const Cell *cell = get_cell (self, row, i);
    if (self->columns[i].kind == COLUMN_INPUT && cell->kind == kind) {
      lw_engine_set_input (engine, self->columns[i].probe.input,
                           kind == CELL_VALUE ? cell->value : lw_value_from_bits (clock));
      any = true;
    }
  }
  return any;
}

/* The row's number in the column of @kind, or 0. */
static guint64
get_count (const LwVectors *self, guint row, ColumnKind kind)
{
  for (guint i = 0; i < self->n_columns; i++)
    if (self->columns[i].kind == kind)
      return get_cell (self, row, i)->value.bits;
  return 0;
}

guint
lw_vectors_find_start (const LwVectors *self, guint row)
{
  row = MIN (row, MAX (self->n_rows, 1) - 1);
  while (row > 0 && !get_count (self, row, COLUMN_RESET))
    row--;
  return row;
}

LwEngine *
lw_vectors_power_on (const LwVectors *self, GCancellable *cancellable)
{
  return lw_vectors_power_on_at (self, 0, cancellable);
}

LwEngine *
lw_vectors_power_on_at (const LwVectors *self, guint row, GCancellable *cancellable)
{
  LwEngine *engine = lw_engine_new (self->netlist);

  /* This also takes over any clock that has a column. */
  for (guint i = 0; i < self->n_columns; i++)
    if (self->columns[i].kind == COLUMN_INPUT && !self->columns[i].probe.two_way)
      lw_engine_set_input (engine, self->columns[i].probe.input, lw_value_from_bits (0));
  if (row < self->n_rows)
    apply_inputs (self, engine, row, CELL_VALUE, LW_LOW);
  lw_engine_power_on (engine, cancellable);
  return engine;
}

bool
lw_vectors_play_row (const LwVectors *self, LwEngine *engine, guint row, GCancellable *cancellable,
                     GError **error)
{
  apply_inputs (self, engine, row, CELL_VALUE, LW_LOW);
  lw_engine_wait (engine, cancellable);

  if (apply_inputs (self, engine, row, CELL_CLOCK, LW_HIGH)) {
    lw_engine_wait (engine, cancellable);
    apply_inputs (self, engine, row, CELL_CLOCK, LW_LOW);
    lw_engine_wait (engine, cancellable);
  }
  guint64 cycles = get_count (self, row, COLUMN_CYCLES);
  lw_engine_run (engine,
                 (cycles ? cycles * lw_engine_get_cycle_ticks (engine) : 0) +
                     get_count (self, row, COLUMN_TICKS),
                 cancellable);
  return !g_cancellable_set_error_if_cancelled (cancellable, error);
}

static void
compare_row (const LwVectors *self, const LwEngine *engine, guint row, LwTestResult *result)
{
  for (guint i = 0; i < self->n_columns; i++) {
    const Column *column = &self->columns[i];
    const Cell *cell = get_cell (self, row, i);
    if (column->kind != COLUMN_OUTPUT || cell->kind != CELL_VALUE)
      continue;

    LwMismatch mismatch = { row, i, column->probe.width, cell->value,
                            lw_probe_read (&column->probe, engine) };
    mismatch.expected.bits |= mismatch.actual.bits & cell->ignored;
    mismatch.expected.undefined |= mismatch.actual.undefined & cell->ignored;
    result->n_compared++;
    if (!lw_value_equal (mismatch.expected, mismatch.actual))
      g_array_append_val (result->mismatches, mismatch);
  }
}

LwTestResult *
lw_vectors_test (const LwVectors *self, GCancellable *cancellable, GError **error)
{
  g_autoptr (LwTestResult) result = lw_test_result_new ();
  g_autoptr (LwEngine) engine = lw_vectors_power_on (self, cancellable);

  result->n_rows = self->n_rows;

  for (guint row = 0; row < self->n_rows; row++) {
    if (row > 0 && get_count (self, row, COLUMN_RESET)) {
      lw_engine_free (engine);
      engine = lw_vectors_power_on_at (self, row, cancellable);
    }
    if (!lw_vectors_play_row (self, engine, row, cancellable, error))
      return NULL;
    compare_row (self, engine, row, result);
    if (result->problems->len < MAX_TEST_PROBLEMS)
      lw_engine_list_problems (engine, self->netlist->project, result->problems);
  }

  if (result->n_compared == 0) {
    g_set_error_literal (error, LW_FAILURE, LW_FAILURE_INVALID,
                         self->n_rows == 0
                             ? _ ("The test has no rows")
                             : _ ("The test compares nothing: no output has an expected value"));
    return NULL;
  }
  return g_steal_pointer (&result);
}

LwTestResult *
lw_test_result_new (void)
{
  LwTestResult *self = g_new0 (LwTestResult, 1);

  self->mismatches = g_array_new (FALSE, FALSE, sizeof (LwMismatch));
  self->problems = lw_problems_new ();
  return self;
}

void
lw_test_result_free (LwTestResult *self)
{
  g_array_unref (self->mismatches);
  g_ptr_array_unref (self->problems);
  g_free (self);
}
