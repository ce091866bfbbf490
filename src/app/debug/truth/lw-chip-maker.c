/* Makes a chip of gates from expressions or a truth table, and shows it while they are typed. */
#include "lw-truth.h"

#include "debug/tables/lw-table-edits.h"
#include "widgets/lw-form.h"

#define QUIET_MILLISECONDS 150
/* A longer table is better imported than clicked. */
#define MAX_TYPED_INPUTS 10
#define MAX_PREVIEW_PARTS 2000
#define MAX_SUMMARY_CHARACTERS 300

typedef struct {
  LwWorkspace *workspace;
  GtkWidget *dialog, *name, *view, *inputs, *outputs, *preview, *message, *make;
  GtkStack *stack;
  LwTableView *grid;
  LwTable *table;
  guint n_inputs;
  bool importing;

  guint timer;
  GCancellable *cancellable;
  LwChip *chip;   /* NULL while it is out of date */
  LwSheet *sheet; /* The last that could be made */
} Maker;

static void
stop (Maker *self)
{
  g_clear_handle_id (&self->timer, g_source_remove);
  g_cancellable_cancel (self->cancellable);
  g_clear_object (&self->cancellable);
  g_clear_pointer (&self->chip, lw_chip_unref);
}

static void
show_message (Maker *self, const char *text, bool is_error)
{
  g_autofree char *start = g_utf8_substring (text, 0, MIN (g_utf8_strlen (text, -1), MAX_SUMMARY_CHARACTERS));
  g_autoptr (GString) line = g_string_new (start);

  g_string_replace (line, "\n", ";  ", 0);
  lw_label_update (self->message, line->str);
  gtk_widget_set_css_classes (self->message, (const char *[]){ is_error ? "error" : "dim-label", NULL });
  gtk_widget_set_opacity (self->preview, is_error ? 0.3 : 1);
}

static void
designed_cb (const LwChip *chip, const char *equations, const GError *error, gpointer data)
{
  Maker *self = data;

  show_message (self, chip ? equations : error->message, !chip);
  if (!chip)
    return;

  g_autoptr (LwProject) project = lw_project_new (LW_PRESET_STANDARD);
  lw_project_add_chip (project, lw_chip_seal (lw_chip_copy (chip)));
  g_clear_pointer (&self->sheet, lw_sheet_free);
  if (chip->parts->len <= MAX_PREVIEW_PARTS)
    self->sheet = lw_sheet_new (lw_project_seal (project), lw_project_get_chip (project, 0));
  self->chip = lw_chip_ref (chip);
  gtk_widget_set_sensitive (self->make, TRUE);
  gtk_widget_queue_draw (self->preview);
}

static bool
uses_table (Maker *self)
{
  return g_strcmp0 (gtk_stack_get_visible_child_name (self->stack), "table") == 0;
}

static gboolean
design_cb (gpointer data)
{
  Maker *self = data;
  LwRegistry *registry = lw_workspace_get_registry (self->workspace);
  g_autofree char *text = NULL;

  self->timer = 0;
  self->cancellable = g_cancellable_new ();
  g_object_get (lw_equations_view_get_buffer (self->view), "text", &text, NULL);
  if (!uses_table (self))
    lw_design_from_equations (text, registry, self->cancellable, designed_cb, self);
  else if (self->table)
    lw_design_from_table (self->table, self->n_inputs, registry, self->cancellable, designed_cb, self);
  else
    show_message (self, _ ("Name from 1 to 10 inputs and at least one output, or import a longer table"),
                  true);
  return G_SOURCE_REMOVE;
}

static void
queue_design (Maker *self)
{
  if (!gtk_widget_get_realized (self->dialog))
    return;
  stop (self);
  gtk_widget_set_sensitive (self->make, FALSE);
  self->timer = g_timeout_add (QUIET_MILLISECONDS, design_cb, self);
}

/* Takes @table, which may be NULL. */
static void
set_table (Maker *self, LwTable *table, guint n_inputs)
{
  g_clear_pointer (&self->table, lw_table_unref);
  self->table = table;
  self->n_inputs = n_inputs;
  lw_table_view_set_table (self->grid, table, n_inputs);
  queue_design (self);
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
names_changed_cb (Maker *self)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_null_terminated (0, g_free, TRUE);
  guint n_inputs = add_names (names, self->inputs);
  guint n_columns = add_names (names, self->outputs);

  if (self->importing)
    return;
  if (n_inputs == 0 || n_inputs == n_columns || (n_inputs > MAX_TYPED_INPUTS && n_inputs != self->n_inputs)) {
    stop (self);
    gtk_widget_set_sensitive (self->make, FALSE);
    show_message (self, _ ("Name from 1 to 10 inputs and at least one output, or import a longer table"),
                  true);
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
edited_cb (Maker *self, guint row, guint column, const char *text)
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

/* The inputs are the fewest columns from the left that tell all rows apart. */
static guint
guess_inputs (const LwTable *table)
{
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
adopt_table (Maker *self, LwTable *table, guint n_inputs)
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
  gtk_editable_set_text (GTK_EDITABLE (((Maker *)self)->name), table->name);
  adopt_table (self, lw_table_ref (table), guess_inputs (table));
}

static void
import_cb (Maker *self)
{
  lw_import_table (GTK_WINDOW (self->dialog), self->workspace, LW_NO_ID, imported_cb, self);
}

static void
shift_divider_cb (Maker *self, GtkWidget *button)
{
  guint n_inputs = lw_form_get_tag (button) ? self->n_inputs + 1 : self->n_inputs - 1;

  if (self->table && n_inputs > 0 && n_inputs < self->table->n_columns)
    adopt_table (self, lw_table_ref (self->table), n_inputs);
}

static void
make_cb (Maker *self)
{
  LwId id;
  g_autofree char *wish = g_strstrip (g_strdup (gtk_editable_get_text (GTK_EDITABLE (self->name))));
  g_autoptr (LwProject) project =
      lw_edit_new_chip (lw_workspace_get_project (self->workspace), *wish ? wish : _ ("Logic"), &id);
  const LwChip *blank = lw_project_find_chip (project, id);
  LwChip *chip = lw_chip_copy (self->chip);

  chip->id = id;
  chip->face.color = blank->face.color;
  lw_chip_set_name (chip, blank->name);
  lw_workspace_commit (self->workspace, lw_project_with_chip (project, chip), _ ("Make Chip"), id, NULL);
  lw_workspace_open_chip (self->workspace, id);
  gtk_window_destroy (GTK_WINDOW (self->dialog));
}

static void
draw_preview (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  Maker *self = data;
  LwPainter *painter = lw_workspace_get_painter (self->workspace);

  lw_fill_rectangle (cr, 0, 0, width, height, painter->theme->background, 1);
  if (!self->sheet || lw_box_is_empty (self->sheet->bounds))
    return;

  LwBox box = lw_box_grow (self->sheet->bounds, 12);
  double zoom = MIN (1, MIN (width / (box.right - box.left), height / (box.bottom - box.top)));
  cairo_translate (cr, width / 2.0, height / 2.0);
  cairo_scale (cr, zoom, zoom);
  cairo_translate (cr, -(box.left + box.right) / 2, -(box.top + box.bottom) / 2);
  lw_painter_draw_sheet (painter, cr, self->sheet, NULL);
}

static GtkWidget *
make_expressions_page (Maker *self, const char *equations)
{
  GtkWidget *page = gtk_box_new (GTK_ORIENTATION_VERTICAL, 8);

  self->view = lw_equations_view_new (_ ("Expressions"), true);
  gtk_text_buffer_set_text (lw_equations_view_get_buffer (self->view),
                            equations ? equations : "y = a & !b | c", -1);
  g_signal_connect_swapped (lw_equations_view_get_buffer (self->view), "changed", G_CALLBACK (queue_design),
                            self);
  gtk_box_append (GTK_BOX (page), self->view);
  lw_form_add_caption (page,
                       _ ("One output a line. Use ! for NOT, & for AND, ^ for XOR, | for OR, and a[3] for "
                          "a bit of a bus."));
  return page;
}

static void
add_divider_button (Maker *self, GtkWidget *box, const char *icon, const char *name, bool more)
{
  GtkWidget *button = lw_form_set_tag (lw_icon_button_new (icon, name), more);

  g_signal_connect_swapped (button, "clicked", G_CALLBACK (shift_divider_cb), self);
  gtk_box_append (GTK_BOX (box), button);
}

static GtkWidget *
make_table_page (Maker *self)
{
  GtkWidget *page = gtk_box_new (GTK_ORIENTATION_VERTICAL, 8);
  GtkWidget *names = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8);
  GtkWidget *bottom = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 4);

  self->inputs = lw_form_add_entry (names, _ ("Inputs"), "a b c");
  self->outputs = lw_form_add_entry (names, _ ("Outputs"), "y");
  self->grid = lw_table_view_new (self->workspace, LW_TABLE_VIEW_OUTPUTS);
  gtk_widget_add_css_class (GTK_WIDGET (self->grid), "frame");
  lw_form_add_caption (bottom, _ ("Click an output for 0, 1 or - (does not matter)."));
  add_divider_button (self, bottom, "go-previous-symbolic", _ ("Make the Last Input an Output"), false);
  add_divider_button (self, bottom, "go-next-symbolic", _ ("Make the First Output an Input"), true);

  GtkWidget *import = gtk_button_new_with_label (_ ("Import…"));
  gtk_box_append (GTK_BOX (bottom), import);
  gtk_box_append (GTK_BOX (page), names);
  gtk_box_append (GTK_BOX (page), GTK_WIDGET (self->grid));
  gtk_box_append (GTK_BOX (page), bottom);
  g_signal_connect_swapped (self->inputs, "changed", G_CALLBACK (names_changed_cb), self);
  g_signal_connect_swapped (self->outputs, "changed", G_CALLBACK (names_changed_cb), self);
  g_signal_connect_swapped (self->grid, "edited", G_CALLBACK (edited_cb), self);
  g_signal_connect_swapped (import, "clicked", G_CALLBACK (import_cb), self);
  return page;
}

static GtkWidget *
make_content (Maker *self, const char *equations)
{
  GtkWidget *content = g_object_new (GTK_TYPE_BOX, "spacing", 12, "homogeneous", TRUE, NULL);
  GtkWidget *left = gtk_box_new (GTK_ORIENTATION_VERTICAL, 8);
  GtkWidget *right = gtk_box_new (GTK_ORIENTATION_VERTICAL, 8);
  g_autofree char *name =
      lw_project_choose_chip_name (lw_workspace_get_project (self->workspace), _ ("Logic"));

  self->stack = GTK_STACK (gtk_stack_new ());
  gtk_stack_add_titled (self->stack, make_expressions_page (self, equations), "expressions",
                        _ ("Expressions"));
  gtk_stack_add_titled (self->stack, make_table_page (self), "table", _ ("Table"));
  g_signal_connect_swapped (self->stack, "notify::visible-child", G_CALLBACK (queue_design), self);
  gtk_box_append (GTK_BOX (left), g_object_new (GTK_TYPE_STACK_SWITCHER, "stack", self->stack, NULL));
  gtk_box_append (GTK_BOX (left), GTK_WIDGET (self->stack));

  self->name = lw_form_add_row (right, _ ("Name"),
                                g_object_new (GTK_TYPE_ENTRY, "text", name, "width-chars", 26, NULL));
  self->preview =
      g_object_new (GTK_TYPE_DRAWING_AREA, "vexpand", TRUE, "accessible-role", GTK_ACCESSIBLE_ROLE_IMG, NULL);
  self->message = lw_label_new ("", NULL);
  g_object_set (self->message, "wrap", TRUE, "lines", 2, "max-width-chars", 1, "height-request", 40, NULL);
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (self->preview), draw_preview, self, NULL);
  gtk_widget_add_css_class (self->preview, "frame");
  lw_widget_set_name (self->preview, _ ("Preview"));
  gtk_box_append (GTK_BOX (right), self->preview);
  gtk_box_append (GTK_BOX (right), self->message);
  gtk_box_append (GTK_BOX (content), left);
  gtk_box_append (GTK_BOX (content), right);
  lw_widget_set_margins (content, 12);
  return content;
}

static void
free_maker (gpointer data)
{
  Maker *self = data;

  stop (self);
  g_clear_pointer (&self->table, lw_table_unref);
  g_clear_pointer (&self->sheet, lw_sheet_free);
  g_free (self);
}

void
lw_show_chip_maker (LwWorkspace *workspace, const char *equations)
{
  Maker *self = g_new0 (Maker, 1);

  self->workspace = workspace;
  self->dialog = lw_dialog_new (lw_workspace_get_window (workspace), _ ("New Chip from Logic"),
                                make_content (self, equations), 860, 480);
  self->make = gtk_button_new_with_label (_ ("Make Chip"));
  gtk_widget_add_css_class (self->make, "suggested-action");
  lw_dialog_add_button (self->dialog, self->make);
  g_object_set_data_full (G_OBJECT (self->dialog), "lw-maker", self, free_maker);
  g_signal_connect_swapped (self->make, "clicked", G_CALLBACK (make_cb), self);
  g_signal_connect_swapped (self->dialog, "unrealize", G_CALLBACK (stop), self);
  gtk_window_set_focus (GTK_WINDOW (self->dialog),
                        gtk_scrolled_window_get_child (GTK_SCROLLED_WINDOW (self->view)));
  gtk_window_present (GTK_WINDOW (self->dialog));
  names_changed_cb (self);
}
