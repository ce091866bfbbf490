#include "lw-table-form.h"

#include "lw-column.h"
#include "lw-debug-private.h"
#include "lw-form.h"
#include "lw-table-edits.h"
#include "lw-table-files.h"
#include "lw-table-view.h"

/* A longer table is better imported than clicked. */
#define MAX_TYPED_INPUTS 10

struct _LwTableForm {
  GtkBox parent_instance;
  LwWorkspace *workspace;
  GtkWidget *inputs, *outputs;
  LwTableView *grid;
  LwTable *table;
  guint n_inputs;
  bool names_fit; /* While they do not, the table is kept for when they do again */
  bool importing;
};

G_DEFINE_FINAL_TYPE (LwTableForm, lw_table_form, GTK_TYPE_BOX)

const LwTable *
lw_table_form_get_table (LwTableForm *self, guint *n_inputs)
{
  *n_inputs = self->n_inputs;
  return self->names_fit ? self->table : NULL;
}

/* Takes @table. */
static void
set_table (LwTableForm *self, LwTable *table, guint n_inputs)
{
  g_clear_pointer (&self->table, lw_table_unref);
  self->table = table;
  self->n_inputs = n_inputs;
  self->names_fit = true;
  lw_table_view_set_table (self->grid, table, n_inputs);
  g_signal_emit_by_name (self, "changed");
}

/* Commas separate names if there are any, and otherwise spaces do. */
static guint
add_names (GPtrArray *names, GtkWidget *entry)
{
  const char *text = gtk_editable_get_text (GTK_EDITABLE (entry));
  g_auto (GStrv) words = g_strsplit (text, strchr (text, ',') ? "," : " ", -1);

  for (guint i = 0; words[i]; i++)
    if (*g_strstrip (words[i]))
      g_ptr_array_add (names, g_strdup (words[i]));
  return names->len;
}

static LwTable *
make_blank_table (const char *const *names, guint n_inputs)
{
  LwTable *table = lw_table_new ("", names);
  g_autofree const char **cells = g_new0 (const char *, table->n_columns + 1);

  for (guint row = 0; row < 1U << n_inputs; row++) {
    for (guint i = 0; i < table->n_columns; i++)
      cells[i] = i < n_inputs && row >> (n_inputs - 1 - i) & 1 ? "1" : "0";
    lw_table_add_row (table, cells);
  }
  return table;
}

/* Renaming, or adding an output, keeps what is filled in. */
static void
names_changed_cb (LwTableForm *self)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_null_terminated (0, g_free, TRUE);
  guint n_inputs = add_names (names, self->inputs);
  guint n_columns = add_names (names, self->outputs);

  if (self->importing)
    return;
  if (n_inputs == 0 || n_inputs == n_columns || (n_inputs > MAX_TYPED_INPUTS && n_inputs != self->n_inputs)) {
    self->names_fit = false;
    g_signal_emit_by_name (self, "changed");
    return;
  }
  if (!self->table || n_inputs != self->n_inputs) {
    set_table (self, make_blank_table ((const char *const *)names->pdata, n_inputs), n_inputs);
    return;
  }

  LwTable *table = lw_table_new ("", (const char *const *)names->pdata);
  g_autofree const char **cells = g_new0 (const char *, n_columns + 1);
  for (guint row = 0; row < self->table->rows->len; row++) {
    for (guint i = 0; i < n_columns; i++)
      cells[i] = i < self->table->n_columns ? lw_table_get_cell (self->table, row, i) : "0";
    lw_table_add_row (table, cells);
  }
  set_table (self, table, n_inputs);
}

static void
edited_cb (LwTableForm *self, guint row, guint column, const char *text)
{
  set_table (self, lw_table_with_cell (self->table, row, column, text), self->n_inputs);
}

static void
show_names (GtkWidget *entry, const LwTable *table, guint start, guint end)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = start; i < end; i++)
    g_string_append_printf (text, i + 1 < end || strchr (table->columns[i], ' ') ? "%s, " : "%s",
                            table->columns[i]);
  gtk_editable_set_text (GTK_EDITABLE (entry), text->str);
}

/* Without marks, the inputs are the fewest columns from the left that tell all rows apart. */
static guint
guess_inputs (const LwTable *table)
{
  guint n_marked = lw_table_count_marked_outputs (table);

  if (n_marked > 0)
    return table->n_columns - n_marked;
  for (guint count = 1; count + 1 < table->n_columns; count++) {
    g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
    bool distinct = true;

    for (guint row = 0; distinct && row < table->rows->len; row++) {
      GString *key = g_string_new (NULL);

      for (guint i = 0; i < count; i++)
        g_string_append_printf (key, "%s,", lw_table_get_cell (table, row, i));
      distinct = g_hash_table_add (seen, g_string_free (key, FALSE));
    }
    if (distinct)
      return count;
  }
  return MAX (table->n_columns, 1) - 1;
}

/* Takes @table. */
static void
adopt_table (LwTableForm *self, LwTable *table, guint n_inputs)
{
  self->importing = true;
  show_names (self->inputs, table, 0, n_inputs);
  show_names (self->outputs, table, n_inputs, table->n_columns);
  self->importing = false;
  set_table (self, table, n_inputs);
}

static void
imported_cb (const LwTable *table, gpointer self)
{
  g_signal_emit_by_name (self, "imported", table->name);
  adopt_table (self, lw_table_ref (table), guess_inputs (table));
}

static void
import_cb (LwTableForm *self)
{
  lw_import_table (GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (self))), self->workspace, LW_NO_ID,
                   imported_cb, self);
}

static void
shift_divider_cb (LwTableForm *self, GtkWidget *button)
{
  guint n_inputs = lw_form_get_tag (button) ? self->n_inputs + 1 : self->n_inputs - 1;

  if (self->table && n_inputs > 0 && n_inputs < self->table->n_columns)
    adopt_table (self, lw_table_ref (self->table), n_inputs);
}

static void
add_divider_button (LwTableForm *self, GtkWidget *box, const char *icon, const char *name, bool more)
{
  GtkWidget *button = lw_form_set_tag (lw_icon_button_new (icon, name), more);

  g_signal_connect_swapped (button, "clicked", G_CALLBACK (shift_divider_cb), self);
  gtk_box_append (GTK_BOX (box), button);
}

static void
lw_table_form_finalize (GObject *object)
{
  g_clear_pointer (&LW_TABLE_FORM (object)->table, lw_table_unref);
  G_OBJECT_CLASS (lw_table_form_parent_class)->finalize (object);
}

static void
lw_table_form_class_init (LwTableFormClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = lw_table_form_finalize;
  g_signal_new ("changed", LW_TYPE_TABLE_FORM, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  g_signal_new ("imported", LW_TYPE_TABLE_FORM, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                G_TYPE_STRING);
}

static void
lw_table_form_init (LwTableForm *self)
{
  g_object_set (self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 8, NULL);
}

LwTableForm *
lw_table_form_new (LwWorkspace *workspace)
{
  LwTableForm *self = g_object_new (LW_TYPE_TABLE_FORM, NULL);
  GtkWidget *names = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8);
  GtkWidget *bottom = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 4);

  self->workspace = workspace;
  self->inputs = lw_form_add_entry (names, _ ("Inputs"), "a b c");
  self->outputs = lw_form_add_entry (names, _ ("Outputs"), "y");
  self->grid = lw_table_view_new (self->workspace, LW_TABLE_VIEW_OUTPUTS);
  gtk_widget_add_css_class (GTK_WIDGET (self->grid), "frame");
  lw_form_add_caption (bottom, _ ("Click an output for 0, 1 or - (does not matter)."));
  add_divider_button (self, bottom, "go-previous-symbolic", _ ("Make the Last Input an Output"), false);
  add_divider_button (self, bottom, "go-next-symbolic", _ ("Make the First Output an Input"), true);

  GtkWidget *import = gtk_button_new_with_label (_ ("Import…"));
  gtk_box_append (GTK_BOX (bottom), import);
  gtk_box_append (GTK_BOX (self), names);
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->grid));
  gtk_box_append (GTK_BOX (self), bottom);
  g_signal_connect_swapped (self->inputs, "changed", G_CALLBACK (names_changed_cb), self);
  g_signal_connect_swapped (self->outputs, "changed", G_CALLBACK (names_changed_cb), self);
  g_signal_connect_swapped (self->grid, "edited", G_CALLBACK (edited_cb), self);
  g_signal_connect_swapped (import, "clicked", G_CALLBACK (import_cb), self);
  names_changed_cb (self);
  return self;
}
