/* Makes a chip of gates from expressions or a truth table, and shows it while they are typed. */
#include "lw-truth.h"

#include "lw-form.h"
#include "lw-table-form.h"

#define QUIET_MILLISECONDS 150
#define MAX_PREVIEW_PARTS 2000
#define MAX_SUMMARY_CHARACTERS 300

typedef struct {
  LwWorkspace *workspace;
  GtkWidget *dialog, *name, *view, *preview, *message, *make;
  GtkStack *stack;
  LwTableForm *form;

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
  guint n_inputs;
  const LwTable *table = lw_table_form_get_table (self->form, &n_inputs);

  self->timer = 0;
  self->cancellable = g_cancellable_new ();
  g_object_get (lw_equations_view_get_buffer (self->view), "text", &text, NULL);
  if (!uses_table (self))
    lw_design_from_equations (text, registry, self->cancellable, designed_cb, self);
  else if (table)
    lw_design_from_table (table, n_inputs, registry, self->cancellable, designed_cb, self);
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
  self->form = lw_table_form_new (self->workspace);
  gtk_stack_add_titled (self->stack, GTK_WIDGET (self->form), "table", _ ("Table"));
  g_signal_connect_swapped (self->stack, "notify::visible-child", G_CALLBACK (queue_design), self);
  gtk_box_append (GTK_BOX (left), g_object_new (GTK_TYPE_STACK_SWITCHER, "stack", self->stack, NULL));
  gtk_box_append (GTK_BOX (left), GTK_WIDGET (self->stack));

  self->name = lw_form_add_row (right, _ ("Name"),
                                g_object_new (GTK_TYPE_ENTRY, "text", name, "width-chars", 26, NULL));
  g_signal_connect_swapped (self->form, "changed", G_CALLBACK (queue_design), self);
  g_signal_connect_swapped (self->form, "imported", G_CALLBACK (gtk_editable_set_text), self->name);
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
  queue_design (self);
}
