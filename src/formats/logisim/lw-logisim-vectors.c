/* Logisim-evolution's test vectors, turned into a table of ours. */
#include "lw-logisim.h"

#include "csv/lw-csv.h"
#include "lw-failure.h"
#include "lw-file.h"
#include "lw-vectors.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define SPACES " \t\r"

typedef enum { COLUMN_INPUT, COLUMN_OUTPUT, COLUMN_SET, COLUMN_STEP } ColumnKind;

typedef struct {
  ColumnKind kind;
  guint width;
} Column;

typedef struct {
  guint line;
  guint64 set, step;
  GPtrArray *cells;
} Row;

typedef struct {
  char *text;
  char *rest;
  guint line;
} Lines;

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

static bool
read_column (char *word, const LwNetlist *netlist, Column *column, GError **error)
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
  if (!lw_probe_find (&probe, netlist, word, error))
    return false;
  if (probe.width != width)
    return lw_fail (error, LW_FAILURE_INVALID, _ ("“%s” has %u bits, so its column must be headed “%s[%u]”"),
                    word, probe.width, word, probe.width);
  *column = (Column){ probe.input != LW_NONE ? COLUMN_INPUT : COLUMN_OUTPUT, probe.width };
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
    return g_strdup ("-");
  if (g_str_equal (text->str, "<float>"))
    return g_strdup ("U");

  int radix = text->len > 2 && text->str[0] == '0' ? text->str[1] : 0;
  if (radix == 'b' || radix == 'o' || radix == 'x')
    return spell_bits (text->str + 2, radix == 'b' ? 1 : radix == 'o' ? 3 : 4, column->width, blank);
  if (text->len == column->width && strspn (text->str, "01x") == text->len)
    return spell_bits (text->str, 1, column->width, blank);

  const char *digits = text->str + (text->str[0] == '-');
  return *digits && strspn (digits, "0123456789") == strlen (digits) ? g_strdup (text->str) : NULL;
}

static bool
read_row (char *line, const GArray *columns, Row *row, GError **error)
{
  char *rest;
  char *word = strtok_r (line, SPACES, &rest);
  guint i = 0;

  for (; word && i < columns->len; i++, word = strtok_r (NULL, SPACES, &rest)) {
    const Column *column = &g_array_index (columns, Column, i);
    char *cell = column->kind < COLUMN_SET ? convert_cell (word, column) : NULL;

    if (cell)
      g_ptr_array_add (row->cells, cell);
    else if (column->kind < COLUMN_SET ||
             !g_ascii_string_to_unsigned (word, 10, 0, G_MAXUINT32,
                                          column->kind == COLUMN_SET ? &row->set : &row->step, NULL))
      return lw_fail (error, LW_FAILURE_INVALID, _ ("In line %u, “%s” is no value that fits its column"),
                      row->line, word);
  }
  if (word || i < columns->len)
    return lw_fail (error, LW_FAILURE_INVALID,
                    _ ("Line %u does not have one value for each of the %u columns"), row->line,
                    columns->len);
  return true;
}

static int
compare_rows (gconstpointer a, gconstpointer b)
{
  const Row *first = a;
  const Row *second = b;

  if (first->set != second->set)
    return first->set < second->set ? -1 : 1;
  return first->set == 0 ? 0 : (first->step > second->step) - (first->step < second->step);
}

static void
clear_row (gpointer data)
{
  g_ptr_array_unref (((Row *)data)->cells);
}

static LwTable *
make_table (const char *name, GPtrArray *header, GArray *rows)
{
  g_ptr_array_add (header, (gpointer)LW_RESET_COLUMN);
  g_ptr_array_add (header, (gpointer)LW_TICKS_COLUMN);
  g_ptr_array_add (header, NULL);
  g_array_sort (rows, compare_rows);

  LwTable *table = lw_table_new (name, (const char *const *)header->pdata);
  for (guint i = 0; i < rows->len; i++) {
    const Row *row = &g_array_index (rows, Row, i);
    bool goes_on = i > 0 && row->set != 0 && row->step != 0 && row[-1].set == row->set;

    g_ptr_array_add (row->cells, g_strdup (goes_on ? "0" : "1"));
    g_ptr_array_add (row->cells, g_strdup (goes_on ? "1" : "0"));
    g_ptr_array_add (row->cells, NULL);
    lw_table_add_row (table, (const char *const *)row->cells->pdata);
    g_array_append_val (table->lines, row->line);
  }
  return table;
}

static bool
read_header (char *line, const LwNetlist *netlist, GArray *columns, GPtrArray *header, GError **error)
{
  char *rest;

  if (!line)
    return lw_fail (error, LW_FAILURE_INVALID, _ ("It has no line of pin names"));
  for (char *word = strtok_r (line, SPACES, &rest); word; word = strtok_r (NULL, SPACES, &rest)) {
    Column column = { 0 };

    if (columns->len == LW_MAX_TABLE_COLUMNS)
      return lw_csv_fail_too_large (error);
    if (!read_column (word, netlist, &column, error))
      return false;
    g_array_append_val (columns, column);
    if (column.kind < COLUMN_SET)
      g_ptr_array_add (header, word);
  }
  return true;
}

static bool
check_size (GBytes *contents, guint n_columns, GError **error)
{
  g_auto (Lines) lines = open_lines (contents);
  guint64 n_rows = 0;

  while (next_line (&lines))
    n_rows++;
  return (n_rows <= LW_MAX_TABLE_ROWS && n_rows * n_columns <= LW_MAX_TABLE_CELLS) ||
         lw_csv_fail_too_large (error);
}

LwTable *
lw_logisim_read_vectors (GBytes *contents, const char *name, const LwNetlist *netlist, GError **error)
{
  g_auto (Lines) lines = open_lines (contents);
  g_autoptr (GArray) columns = g_array_new (FALSE, FALSE, sizeof (Column));
  g_autoptr (GArray) rows = g_array_new (FALSE, FALSE, sizeof (Row));
  g_autoptr (GPtrArray) header = g_ptr_array_new ();

  g_array_set_clear_func (rows, clear_row);
  if (!read_header (next_line (&lines), netlist, columns, header, error) ||
      !check_size (contents, columns->len, error))
    return NULL;

  for (char *line; (line = next_line (&lines));) {
    Row row = { lines.line, .cells = g_ptr_array_new_with_free_func (g_free) };

    g_array_append_val (rows, row);
    if (!read_row (line, columns, &g_array_index (rows, Row, rows->len - 1), error))
      return NULL;
  }
  return make_table (name, header, rows);
}
