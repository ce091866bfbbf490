#include "lw-vectors.h"

#include "lw-failure.h"
#include "lw-structure.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define MAX_CYCLES_WIDTH 31
#define MAX_TABLE_BITS 20

typedef enum {
  COLUMN_OUTPUT,
  COLUMN_INPUT,
  COLUMN_REMARKS, /* Or a setting */
  COLUMN_CYCLES,
  COLUMN_TICKS,
  COLUMN_RESET
} ColumnKind;
typedef enum { CELL_EMPTY, CELL_VALUE, CELL_CLOCK } CellKind;

typedef struct {
  ColumnKind kind;
  LwProbe probe;
  bool is_guessed; /* Only the chip under test says that it is an input */
} Column;

typedef struct {
  CellKind kind;
  LwValue value;
  guint64 ignored; /* The bits that are not compared */
} Cell;

struct _LwVectors {
  LwNetlist *netlist;
  LwTable *table; /* Its cells are parsed when they are needed, since a table may be huge */
  guint n_columns;
  guint n_rows;
  Column *columns;
};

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
check_marks (const LwColumn *header, const LwProbe *probe, GError **error)
{
  if (header->width > 0 && header->width != probe->width)
    return lw_fail (error, LW_FAILURE_INVALID, _ ("“%s” has width %u, but the test needs width %u"),
                    header->name, probe->width, header->width);
  if (header->mark == LW_DIRECTION_IN && probe->input == LW_NONE)
    return lw_fail (error, LW_FAILURE_INVALID, _ ("“%s” is an output, but the test needs an input"),
                    header->name);
  if (header->mark == LW_DIRECTION_OUT && probe->input != LW_NONE && !probe->two_way)
    return lw_fail (error, LW_FAILURE_INVALID, _ ("“%s” is an input, but the test needs an output"),
                    header->name);
  return true;
}

static bool
bind_probe (LwVectors *self, const LwStandard *standard, const char *text, Column *column, GError **error)
{
  g_auto (LwColumn) header = lw_column_parse (text);
  LwProbe wanted;
  bool is_known = lw_probe_find (&wanted, standard ? standard->netlist : self->netlist, header.name, NULL);

  if (!is_known && names_remarks (text)) {
    column->kind = COLUMN_REMARKS;
    return true;
  }
  if (standard && is_known
          ? !lw_standard_find (standard, &wanted, self->netlist, header.name, &column->probe, error)
          : !lw_probe_find (&column->probe, self->netlist, header.name, error))
    return false;

  column->kind =
      column->probe.input != LW_NONE && header.mark != LW_DIRECTION_OUT ? COLUMN_INPUT : COLUMN_OUTPUT;
  column->is_guessed = !standard && !header.mark;
  if (!is_known && !header.mark && column->kind == COLUMN_INPUT)
    return lw_fail (error, LW_FAILURE_INVALID, _ ("“%s” is an input, but %s has no such input"), header.name,
                    standard ? standard->title : "");
  return check_marks (&header, &column->probe, error);
}

static bool
bind_column (LwVectors *self, const LwStandard *standard, guint index, GError **error)
{
  Column *column = &self->columns[index];
  const char *name = self->table->columns[index];
  LwSettings settings = self->netlist->project->settings;

  if (g_ascii_strcasecmp (name, LW_CYCLES_COLUMN) == 0)
    *column = (Column){ COLUMN_CYCLES, { .width = MAX_CYCLES_WIDTH, .input = LW_NONE } };
  else if (g_ascii_strcasecmp (name, LW_TICKS_COLUMN) == 0)
    *column = (Column){ COLUMN_TICKS, { .width = MAX_CYCLES_WIDTH, .input = LW_NONE } };
  else if (g_ascii_strcasecmp (name, LW_RESET_COLUMN) == 0)
    *column = (Column){ COLUMN_RESET, { .width = 1, .input = LW_NONE } };
  else if (lw_column_read_setting (name, &settings))
    column->kind = COLUMN_REMARKS;
  else if (!bind_probe (self, standard, name, column, error))
    return false;

  settings.seed = self->netlist->project->settings.seed;
  if (!lw_settings_same_rules (&settings, &self->netlist->project->settings))
    return lw_fail (error, LW_FAILURE_INVALID, _ ("The test needs “%s”, but the project has another setting"),
                    name);
  if (standard && column->kind == COLUMN_CYCLES && !lw_standard_check_clocks (standard, self->netlist, error))
    return false;

  for (guint i = 0; i < index && (column->kind == COLUMN_INPUT || column->kind >= COLUMN_CYCLES); i++) {
    if (self->columns[i].kind != column->kind || self->columns[i].probe.input != column->probe.input)
      continue;
    /* The first column of a two-way pin drives it, and the second compares it. */
    if (!column->probe.two_way || g_ascii_strncasecmp (name, "in:", 3) == 0)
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
parse_cell (const Column *column, const char *text, Cell *cell)
{
  *cell = (Cell){ CELL_EMPTY };
  if (!*text || (text[0] == '-' && !text[1]) || column->kind == COLUMN_REMARKS)
    return true;

  cell->kind =
      column->kind == COLUMN_INPUT && g_ascii_toupper (*text) == 'C' && !text[1] ? CELL_CLOCK : CELL_VALUE;
  if ((text[0] == '0' || text[0] == '1') && !text[1]) {
    cell->value.bits = text[0] == '1';
    return true;
  }
  return cell->kind == CELL_CLOCK ||
         (lw_vectors_parse_expected (text, column->probe.width, &cell->value, &cell->ignored) &&
          (column->kind == COLUMN_OUTPUT || !cell->ignored) &&
          !(column->kind >= COLUMN_CYCLES && (cell->value.undefined || *text == '-')));
}

static Cell
get_cell (const LwVectors *self, guint row, guint column)
{
  Cell cell;

  parse_cell (&self->columns[column], lw_table_get_cell (self->table, row, column), &cell);
  return cell;
}

static bool
check_cell (const LwVectors *self, guint row, guint index, GError **error)
{
  const Column *column = &self->columns[index];
  const char *text = lw_table_get_cell (self->table, row, index);
  Cell cell;

  if (parse_cell (column, text, &cell))
    return true;

  g_autofree char *place = lw_table_describe_row (self->table, row);
  if (column->kind == COLUMN_CYCLES)
    return lw_fail (error, LW_FAILURE_INVALID, _ ("In %s, “%s” is no number of cycles"), place, text);
  return lw_fail (error, LW_FAILURE_INVALID,
                  _ ("In %s, “%s” is no value for “%s”, of width %u. Use a decimal, 0x or 0b number that "
                     "fits, U, E or -"),
                  place, text, self->table->columns[index], column->probe.width);
}

LwVectors *
lw_vectors_new (const LwNetlist *netlist, const LwTable *table, GError **error)
{
  return lw_vectors_new_with_standard (netlist, NULL, table, error);
}

LwVectors *
lw_vectors_new_with_standard (const LwNetlist *netlist, const LwStandard *standard, const LwTable *table,
                              GError **error)
{
  g_autoptr (LwVectors) self = g_new0 (LwVectors, 1);

  *self = (LwVectors){ lw_netlist_ref (netlist), lw_table_ref (table), table->n_columns, table->rows->len,
                       g_new0 (Column, table->n_columns + 1) };
  for (guint column = 0; column < self->n_columns; column++)
    if (!bind_column (self, standard, column, error))
      return NULL;
  for (guint column = 0; column < self->n_columns; column++)
    if (self->columns[column].kind != COLUMN_REMARKS && !lw_table_check_base (table, column, true, error))
      return NULL;
  for (guint row = 0; row < self->n_rows; row++)
    for (guint column = 0; column < self->n_columns; column++)
      if (!check_cell (self, row, column, error))
        return NULL;
  return g_steal_pointer (&self);
}

bool
lw_vectors_drives (const LwVectors *self, guint column)
{
  return self->columns[column].kind == COLUMN_INPUT;
}

void
lw_vectors_free (LwVectors *self)
{
  lw_netlist_unref (self->netlist);
  lw_table_unref (self->table);
  g_free (self->columns);
  g_free (self);
}

/* Sets the row's inputs that have a cell of @kind, clock cells to @clock. Says whether there were any. */
static bool
apply_inputs (const LwVectors *self, LwEngine *engine, guint row, CellKind kind, LwLevel clock)
{
  bool any = false;

  for (guint i = 0; i < self->n_columns; i++) {
    Cell cell = lw_vectors_drives (self, i) ? get_cell (self, row, i) : (Cell){ CELL_EMPTY };
    if (cell.kind == kind) {
      lw_engine_set_input (engine, self->columns[i].probe.input,
                           kind == CELL_VALUE ? cell.value : lw_value_from_bits (clock));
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
      return get_cell (self, row, i).value.bits;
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

static void
wait_for_row (LwEngine *engine, guint row, LwTestResult *log, GCancellable *cancellable)
{
  if (log) {
    lw_test_result_wait (log, engine, row, cancellable);
    lw_test_result_inspect (log, engine);
  } else {
    lw_engine_wait (engine, cancellable);
  }
}

void
lw_vectors_play_logged (const LwVectors *self, LwEngine *engine, guint row, LwTestResult *log,
                        GCancellable *cancellable)
{
  apply_inputs (self, engine, row, CELL_VALUE, LW_LOW);
  wait_for_row (engine, row, log, cancellable);

  if (apply_inputs (self, engine, row, CELL_CLOCK, LW_HIGH)) {
    wait_for_row (engine, row, log, cancellable);
    apply_inputs (self, engine, row, CELL_CLOCK, LW_LOW);
    wait_for_row (engine, row, log, cancellable);
  }

  guint64 cycles = get_count (self, row, COLUMN_CYCLES);
  guint64 ticks =
      (cycles ? cycles * lw_engine_get_cycle_ticks (engine) : 0) + get_count (self, row, COLUMN_TICKS);
  if (ticks > 0 && lw_engine_run (engine, ticks, cancellable) && log)
    lw_test_result_inspect (log, engine);
}

bool
lw_vectors_play_row (const LwVectors *self, LwEngine *engine, guint row, GCancellable *cancellable,
                     GError **error)
{
  lw_vectors_play_logged (self, engine, row, NULL, cancellable);
  return !g_cancellable_set_error_if_cancelled (cancellable, error);
}

/* Whether an output could have such cells: some values, and no clock pulse. */
static bool
could_be_output (const LwVectors *self, guint column)
{
  bool has_value = false;

  for (guint row = 0; row < self->n_rows; row++) {
    CellKind kind = get_cell (self, row, column).kind;
    if (kind == CELL_CLOCK)
      return false;
    has_value |= kind == CELL_VALUE;
  }
  return has_value;
}

/* By column: whether it is guessed to be an input, though it cannot affect anything that is compared. */
static bool *
find_idle_columns (const LwVectors *self)
{
  bool *idle = g_new0 (bool, self->n_columns + 1);
  g_autoptr (LwTargets) targets = lw_targets_new (self->netlist);

  for (guint i = 0; i < self->n_columns; i++)
    if (self->columns[i].kind == COLUMN_OUTPUT)
      lw_targets_add (targets, &self->columns[i].probe);
  for (guint i = 0; i < self->n_columns; i++)
    idle[i] = lw_vectors_drives (self, i) && self->columns[i].is_guessed &&
              !lw_targets_are_reached (targets, &self->columns[i].probe) && could_be_output (self, i);
  return idle;
}

/* Whether the inputs before @column take every combination, and decide what it holds, as in a truth table. */
static bool
follows_from_inputs (const LwVectors *self, guint column)
{
  guint n_bits = 0;

  for (guint i = 0; i < column; i++)
    n_bits += lw_vectors_drives (self, i) ? self->columns[i].probe.width : 0;
  if (n_bits > MAX_TABLE_BITS || self->n_rows < 1U << n_bits)
    return false;

  g_autofree guint *rows = g_new0 (guint, 1U << n_bits); /* One more than the first row of each combination */
  guint n_seen = 0;
  bool varies = false;
  for (guint row = 0; row < self->n_rows; row++) {
    LwValue value = get_cell (self, row, column).value;
    guint key = 0;

    for (guint i = 0; i < column; i++)
      if (lw_vectors_drives (self, i))
        key = key << self->columns[i].probe.width | get_cell (self, row, i).value.bits;
    n_seen += rows[key] == 0;
    rows[key] = rows[key] ? rows[key] : row + 1;
    if (!lw_value_equal (value, get_cell (self, rows[key] - 1, column).value))
      return false;
    varies |= !lw_value_equal (value, get_cell (self, 0, column).value);
  }
  return varies && n_seen == 1U << n_bits;
}

/* The kind of the first column from @start on, in steps of @step, that is an output or an input in use. */
static ColumnKind
find_neighbor (const LwVectors *self, const bool *idle, guint start, int step)
{
  for (guint i = start; i < self->n_columns; i += step)
    if (self->columns[i].kind <= COLUMN_INPUT && !idle[i])
      return self->columns[i].kind;
  return COLUMN_REMARKS;
}

/* If an output is turned into an input, the test gives the answer that it should check. An idle column just
 * before the outputs may as well be an input that does not matter, so that is only noted. */
static bool
check_guesses (const LwVectors *self, LwTestResult *result, GError **error)
{
  g_autofree bool *idle = find_idle_columns (self);
  bool inputs_lead = find_neighbor (self, idle, 0, 1) == COLUMN_INPUT;
  bool inputs_trail = find_neighbor (self, idle, self->n_columns - 1, -1) == COLUMN_INPUT;
  bool after_output = false;

  for (guint i = 0; i < self->n_columns; i++) {
    after_output |= self->columns[i].kind == COLUMN_OUTPUT;
    if (!idle[i])
      continue;

    ColumnKind left = find_neighbor (self, idle, i, -1);
    bool before_output = find_neighbor (self, idle, i, 1) == COLUMN_OUTPUT;
    if (left == COLUMN_OUTPUT || (after_output && inputs_lead) ||
        (before_output && ((left != COLUMN_INPUT && inputs_trail) || follows_from_inputs (self, i))))
      return lw_fail (error, LW_FAILURE_INVALID,
                      _ ("“%1$s” stands among the outputs, but is an input that reaches none, so the test "
                         "would drive it and not check it. If it is meant as an input, head its column "
                         "“in:%1$s”"),
                      self->table->columns[i]);
    if (before_output)
      result->idle_column = i;
  }
  return true;
}

static void
compare_row (const LwVectors *self, const LwEngine *engine, guint row, LwTestResult *result)
{
  for (guint i = 0; i < self->n_columns; i++) {
    const Column *column = &self->columns[i];
    Cell cell = column->kind == COLUMN_OUTPUT ? get_cell (self, row, i) : (Cell){ CELL_EMPTY };

    if (cell.kind == CELL_VALUE)
      lw_test_result_compare (
          result,
          &(LwMismatch){ row, i, column->probe.width, cell.value, lw_probe_read (&column->probe, engine) },
          cell.ignored, engine);
  }
}

static bool
check_compares (const LwVectors *self, GError **error)
{
  for (guint i = 0; i < self->n_columns; i++)
    if (self->columns[i].kind == COLUMN_OUTPUT && could_be_output (self, i))
      return true;
  return lw_fail (error, LW_FAILURE_INVALID, "%s",
                  self->n_rows == 0 ? _ ("The test has no rows")
                                    : _ ("The test compares nothing: no output has an expected value"));
}

LwTestResult *
lw_vectors_test (const LwVectors *self, GCancellable *cancellable, GError **error)
{
  return lw_vectors_test_briefly (self, G_MAXUINT, cancellable, error);
}

LwTestResult *
lw_vectors_test_briefly (const LwVectors *self, guint max_mismatches, GCancellable *cancellable,
                         GError **error)
{
  g_autoptr (LwTestResult) result = lw_test_result_new (self->netlist);
  g_autoptr (LwEngine) engine = NULL;

  if (!check_compares (self, error) || !check_guesses (self, result, error))
    return NULL;

  result->n_rows = lw_table_count_rows (self->table);
  result->max_mismatches = max_mismatches;
  for (guint row = 0; row < self->n_rows; row++) {
    if (row == 0 || get_count (self, row, COLUMN_RESET)) {
      g_clear_pointer (&engine, lw_engine_free);
      engine = lw_vectors_power_on_at (self, row, cancellable);
    }
    if (!g_cancellable_is_cancelled (cancellable))
      lw_vectors_play_logged (self, engine, row, result, cancellable);
    if (g_cancellable_set_error_if_cancelled (cancellable, error))
      return NULL;
    compare_row (self, engine, row, result);
  }
  if (result->n_unsettled > 0)
    result->first_unsettled = lw_table_get_row_number (self->table, result->first_unsettled) - 1;
  return g_steal_pointer (&result);
}
