/* Logisim-evolution's test vectors, turned into a table of ours. It runs a row in steps: it powers on with
 * the inputs at 0, or else ticks the clocks; then it sets the inputs; then it compares. Where that order can
 * matter, each step becomes a row. */
#include "lw-logisim-vectors.h"

#include "csv/lw-csv.h"
#include "lw-failure.h"
#include "lw-file.h"
#include "lw-logisim-arrival.h"
#include "lw-vectors.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define SPACES " \t\r"

typedef enum { COLUMN_INPUT, COLUMN_OUTPUT, COLUMN_SET, COLUMN_STEP } ColumnKind;

typedef struct {
  ColumnKind kind;
  guint width;
  bool early; /* An input that arrives before the others */
} Column;

typedef struct {
  guint line, number;
  guint64 set, step;
  char *text; /* Its values are converted only as they go into the table */
} Row;

typedef struct {
  char *text;
  char *rest;
  guint line;
} Lines;

typedef struct {
  const LwNetlist *netlist;
  GHashTable *early_inputs;
  GArray *columns;   /* Column, as in the file */
  GPtrArray *header; /* The names of those that are pins */
  bool has_clocks, has_state;
  LwTable *table;
} Reader;

static void
clear_lines (Lines *self)
{
  g_free (self->text);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Lines, clear_lines)

static Lines
open_lines (GBytes *contents)
{
  char *text = lw_file_dup_text (contents);

  if (!strchr (text, '\n'))
    g_strdelimit (text, "\r", '\n');
  return (Lines){ text, text };
}

/* The next line that has more than a comment, without that; or NULL. */
static char *
next_line (Lines *self)
{
  for (char *line; (line = strsep (&self->rest, "\n"));) {
    self->line++;
    line[strcspn (line, "#")] = '\0';
    if (line[strspn (line, SPACES)])
      return line;
  }
  return NULL;
}

bool
lw_logisim_is_vectors (GBytes *contents, const char *file_name)
{
  if (lw_file_has_extension (file_name, ".csv") || lw_file_has_extension (file_name, ".tsv"))
    return false;

  g_auto (Lines) lines = open_lines (contents);
  const char *header = next_line (&lines);
  return header && !strpbrk (header, ",;|@\"");
}

/* One that starts high is imported as a small chip. */
static bool
is_clock (const LwProject *project, const LwPart *part)
{
  const LwChip *chip = part->kind == LW_PART_CHIP ? lw_project_find_chip (project, part->chip) : NULL;

  return chip ? g_str_has_prefix (chip->name, "Clock") && chip->shape->n_pins == 1 &&
                    chip->shape->pins->direction == LW_DIRECTION_OUT
              : g_strcmp0 (part->type_id, "clock") == 0;
}

/* A clock's column compares it and leaves it running, as one that names its pin does. NULL if @word is no
 * clock. */
static char *
name_clock_pin (const LwNetlist *netlist, const char *word)
{
  const char *label = g_ascii_strcasecmp (word, "<clk>") == 0 ? "" : word;

  for (guint i = 0; i < netlist->chip->parts->len; i++) {
    const LwPart *part = lw_chip_get_part (netlist->chip, i);
    if (!lw_names_match (part->label, label) || !is_clock (netlist->project, part))
      continue;

    const char *pin = lw_project_get_shape (netlist->project, part)->pins->name;
    return *label ? g_strdup_printf ("%s/%s", part->label, pin) : g_strdup_printf ("%u/%s", part->id, pin);
  }
  return NULL;
}

static bool
names_pin (const LwChip *chip, const char *word)
{
  for (guint i = 0; i < chip->shape->n_pins; i++)
    if (lw_names_match (chip->shape->pins[i].name, word))
      return true;
  return false;
}

static bool
read_column (Reader *self, char *word, Column *column, GError **error)
{
  char *bracket = g_str_has_suffix (word, "]") ? strrchr (word, '[') : NULL;
  guint64 width = bracket ? g_ascii_strtoull (bracket + 1, NULL, 10) : 1;
  LwProbe probe;

  if (g_ascii_strcasecmp (word, "<set>") == 0 || g_ascii_strcasecmp (word, "<seq>") == 0) {
    column->kind = g_ascii_strcasecmp (word, "<set>") == 0 ? COLUMN_SET : COLUMN_STEP;
    return true;
  }
  if (bracket)
    *bracket = '\0';

  char *name = names_pin (self->netlist->chip, word) ? NULL : name_clock_pin (self->netlist, word);
  if (!name && g_ascii_strcasecmp (word, "<clk>") == 0)
    return lw_fail (error, LW_FAILURE_INVALID, _ ("“%s” stands for a clock with no label, and “%s” has none"),
                    word, self->netlist->chip->name);

  name = name ? name : g_strdup (word);
  g_ptr_array_add (self->header, name);
  if (!lw_probe_find (&probe, self->netlist, name, error))
    return false;
  if (probe.width != width)
    return lw_fail (error, LW_FAILURE_INVALID, _ ("“%s” has %u bits, so its column must be headed “%s[%u]”"),
                    word, probe.width, word, probe.width);
  *column = (Column){ probe.input != LW_NONE ? COLUMN_INPUT : COLUMN_OUTPUT, probe.width,
                      g_hash_table_contains (self->early_inputs, GUINT_TO_POINTER (probe.input)) };
  return true;
}

/* As a binary number of ours, in which @blank stands for the bits of an x. NULL if it is no such number. */
static char *
spell_bits (const char *digits, guint digit_width, guint width, char blank)
{
  g_autoptr (GString) bits = g_string_new (NULL);

  for (const char *c = digits; *c; c++) {
    int digit = g_ascii_xdigit_value (*c);

    if (*c != 'x' && (digit < 0 || digit >> digit_width))
      return NULL;
    for (guint bit = digit_width; bit-- > 0;)
      g_string_append_c (bits, *c == 'x' ? blank : (char)('0' + (digit >> bit & 1)));
  }

  gsize excess = bits->len > width ? bits->len - width : 0;
  return bits->len > 0 && !memchr (bits->str, '1', excess) ? g_strconcat ("0b", bits->str + excess, NULL)
                                                           : NULL;
}

static char *
convert_cell (const char *word, const Column *column)
{
  g_autoptr (GString) text = g_string_ascii_down (g_string_new (word));
  char blank = column->kind == COLUMN_INPUT ? 'U' : '-';

  g_string_replace (text, "_", "", 0);
  if (g_str_equal (text->str, "<dc>"))
    return g_strdup (column->kind == COLUMN_INPUT ? "U" : "-");
  if (g_str_equal (text->str, "<float>"))
    return g_strdup ("U");

  int radix = text->len > 2 && text->str[0] == '0' ? text->str[1] : 0;
  if (radix == 'b' || radix == 'o' || radix == 'x')
    return spell_bits (text->str + 2, radix == 'b' ? 1 : radix == 'o' ? 3 : 4, column->width, blank);
  if (text->len == column->width && strspn (text->str, "01x") == text->len)
    return spell_bits (text->str, 1, column->width, blank);

  const char *digits = text->str + (text->str[0] == '-');
  if (!*digits || strspn (digits, "0123456789") != strlen (digits))
    return NULL;
  while (digits[0] == '0' && digits[1])
    digits++;
  return g_strconcat (text->str[0] == '-' ? "-" : "", digits, NULL);
}

/* Reads the set and the step of @row and, unless @cells is NULL, its values. */
static bool
read_row (const Reader *self, Row *row, GPtrArray *cells, GError **error)
{
  g_autofree char *line = g_strdup (row->text);
  char *rest;
  char *word = strtok_r (line, SPACES, &rest);
  guint i = 0;

  for (; word && i < self->columns->len; i++, word = strtok_r (NULL, SPACES, &rest)) {
    const Column *column = &g_array_index (self->columns, Column, i);
    char *cell = column->kind < COLUMN_SET && cells ? convert_cell (word, column) : NULL;

    if (cell)
      g_ptr_array_add (cells, cell);
    else if (column->kind < COLUMN_SET
                 ? cells != NULL
                 : !g_ascii_string_to_unsigned (word, 10, 0, G_MAXUINT32,
                                                column->kind == COLUMN_SET ? &row->set : &row->step, NULL))
      return lw_fail (error, LW_FAILURE_INVALID, _ ("In line %u, “%s” is no value that fits its column"),
                      row->line, word);
  }
  if (word || i < self->columns->len)
    return lw_fail (error, LW_FAILURE_INVALID,
                    _ ("Line %u does not have one value for each of the %u columns"), row->line,
                    self->columns->len);
  return (row->set == 0) == (row->step == 0) ||
         lw_fail (error, LW_FAILURE_INVALID,
                  _ ("In line %u, <set> and <seq> must both be 0, or both be above 0"), row->line);
}

static int
compare_rows (gconstpointer a, gconstpointer b)
{
  const Row *first = a;
  const Row *second = b;

  if (first->set != second->set)
    return first->set < second->set ? -1 : 1;
  return (first->step > second->step) - (first->step < second->step);
}

static bool
check_size (const Reader *self, guint64 n_rows, GError **error)
{
  return (n_rows <= LW_MAX_TABLE_ROWS && n_rows * self->columns->len <= LW_MAX_TABLE_CELLS) ||
         lw_csv_fail_too_large (error);
}

/* A NULL for @cells, or among them, neither sets nor compares. */
static void
add_step (Reader *self, const Row *row, const char *const *cells, bool resets, bool ticks)
{
  guint n_pins = self->table->n_columns - 2;
  g_autofree const char **all = g_new0 (const char *, n_pins + 3);

  for (guint i = 0; i < n_pins; i++)
    all[i] = cells && cells[i] ? cells[i] : "-";
  all[n_pins] = resets ? "1" : "0";
  all[n_pins + 1] = ticks ? "1" : "0";
  lw_table_add_row (self->table, all);
  g_array_append_val (self->table->lines, row->line);
  g_array_append_val (self->table->numbers, row->number);
}

/* @before is the row before it in its set, or NULL. */
static void
add_steps (Reader *self, const Row *row, const GPtrArray *cells, const GPtrArray *before)
{
  g_autofree const char **early = g_new0 (const char *, cells->len + 1);
  bool changes[2] = { false }; /* Of the other inputs, and of the early ones */

  for (guint i = 0, pin = 0; i < self->columns->len; i++) {
    const Column *column = &g_array_index (self->columns, Column, i);

    if (column->kind == COLUMN_INPUT && (!before || !g_str_equal (cells->pdata[pin], before->pdata[pin]))) {
      changes[column->early] = true;
      early[pin] = column->early ? cells->pdata[pin] : NULL;
    }
    pin += column->kind < COLUMN_SET;
  }

  if (before ? self->has_clocks : self->has_state)
    add_step (self, row, NULL, !before, before != NULL);
  if (changes[false] && changes[true])
    add_step (self, row, early, false, false);
  add_step (self, row, (const char *const *)cells->pdata, !before && !self->has_state, false);
}

static bool
fill_table (Reader *self, GArray *rows, GError **error)
{
  g_autoptr (GPtrArray) before = NULL;

  g_array_sort (rows, compare_rows);
  for (guint i = 0; i < rows->len; i++) {
    Row *row = &g_array_index (rows, Row, i);
    bool goes_on = i > 0 && row->set != 0 && row[-1].set == row->set;
    g_autoptr (GPtrArray) cells = g_ptr_array_new_with_free_func (g_free);

    if (goes_on && row[-1].step == row->step)
      return lw_fail (error, LW_FAILURE_INVALID, _ ("Lines %u and %u are the same step of the same set"),
                      row[-1].line, row->line);
    if (!read_row (self, row, cells, error))
      return false;
    add_steps (self, row, cells, goes_on ? before : NULL);
    if (!check_size (self, self->table->rows->len, error))
      return false;
    g_clear_pointer (&before, g_ptr_array_unref);
    before = g_steal_pointer (&cells);
  }
  return true;
}

static bool
read_header (Reader *self, char *line, GError **error)
{
  char *rest;

  if (!line)
    return lw_fail (error, LW_FAILURE_INVALID, _ ("It has no line of pin names"));
  for (char *word = strtok_r (line, SPACES, &rest); word; word = strtok_r (NULL, SPACES, &rest)) {
    Column column = { 0 };

    if (self->columns->len == LW_MAX_TABLE_COLUMNS)
      return lw_csv_fail_too_large (error);
    if (!read_column (self, word, &column, error))
      return false;
    g_array_append_val (self->columns, column);
  }
  g_ptr_array_add (self->header, g_strdup (LW_RESET_COLUMN));
  g_ptr_array_add (self->header, g_strdup (LW_TICKS_COLUMN));
  g_ptr_array_add (self->header, NULL);
  return true;
}

static void
survey_netlist (Reader *self)
{
  /* Any loop of gates may be a latch. */
  for (guint32 i = 0; i < self->netlist->n_cells; i++)
    self->has_state |= (self->netlist->cells[i].flags & LW_CELL_IN_LOOP) != 0;
  for (guint32 i = 0; i < self->netlist->n_units; i++) {
    const LwUnitSpec *spec = self->netlist->units[i].spec;

    self->has_state |= spec->callbacks.update != NULL;
    self->has_clocks |= lw_unit_is (spec, LW_PRIMITIVE_CLOCK);
  }
}

LwTable *
lw_logisim_read_vectors (GBytes *contents, const char *name, const LwNetlist *netlist, GError **error)
{
  g_auto (Lines) lines = open_lines (contents);
  g_autoptr (GHashTable) early_inputs = lw_logisim_find_early_inputs (netlist);
  g_autoptr (GArray) columns = g_array_new (FALSE, FALSE, sizeof (Column));
  g_autoptr (GArray) rows = g_array_new (FALSE, FALSE, sizeof (Row));
  g_autoptr (GPtrArray) header = g_ptr_array_new_with_free_func (g_free);
  Reader self = { netlist, early_inputs, columns, header };

  if (!read_header (&self, next_line (&lines), error))
    return NULL;
  for (char *line; (line = next_line (&lines));) {
    Row row = { lines.line, rows->len + 1, .text = line };

    if (!check_size (&self, row.number, error) || !read_row (&self, &row, NULL, error))
      return NULL;
    g_array_append_val (rows, row);
  }

  g_autoptr (LwTable) table = self.table = lw_table_new (name, (const char *const *)header->pdata);
  survey_netlist (&self);
  return fill_table (&self, rows, error) ? g_steal_pointer (&table) : NULL;
}
