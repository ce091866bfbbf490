/* Makes a chip of gates from expressions or a truth table, and shows it while they are typed. */
#include "lw-truth.h"

#include "lw-drawn-area.h"
#include "lw-table-form.h"

#define QUIET_MILLISECONDS 150
#define MAX_PREVIEW_PARTS 2000
#define MAX_SUMMARY_CHARACTERS 300

#define LW_TYPE_CHIP_MAKER (lw_chip_maker_get_type ())
G_DECLARE_FINAL_TYPE (LwChipMaker, lw_chip_maker, LW, CHIP_MAKER, AdwWindow)

struct _LwChipMaker {
  AdwWindow parent_instance;
  LwWorkspace *workspace;
  GtkWidget *name, *view, *preview, *message;
  GtkTextBuffer *buffer;
  bool ready;
  GtkStack *stack;
  LwTableForm *form;

  guint timer;
  GCancellable *cancellable;
  LwChip *chip;   /* NULL while it is out of date */
  LwSheet *sheet; /* The last that could be made */
};

G_DEFINE_FINAL_TYPE (LwChipMaker, lw_chip_maker, ADW_TYPE_WINDOW)

static void
stop (LwChipMaker *self)
{
  g_clear_handle_id (&self->timer, g_source_remove);
  g_cancellable_cancel (self->cancellable);
  g_clear_object (&self->cancellable);
  g_clear_pointer (&self->chip, lw_chip_unref);
}

static void
show_message (LwChipMaker *self, const char *text, bool is_error)
{
  g_autofree char *start = g_utf8_substring (text, 0, MIN (g_utf8_strlen (text, -1), MAX_SUMMARY_CHARACTERS));
  g_autoptr (GString) line = g_string_new (start);

  g_string_replace (line, "\n", ";  ", 0);
  gtk_label_set_text (GTK_LABEL (self->message), line->str);
  gtk_widget_set_css_classes (self->message, (const char *[]){ is_error ? "error" : "dim-label", NULL });
  gtk_widget_set_opacity (self->preview, is_error ? 0.3 : 1);
}

static void
designed_cb (const LwChip *chip, const char *equations, const GError *error, gpointer data)
{
  LwChipMaker *self = data;

  show_message (self, chip ? equations : error->message, !chip);
  if (!chip)
    return;

  g_autoptr (LwProject) project = lw_project_new (LW_PRESET_STANDARD);
  lw_project_add_chip (project, lw_chip_seal (lw_chip_copy (chip)));
  g_clear_pointer (&self->sheet, lw_sheet_free);
  if (chip->parts->len <= MAX_PREVIEW_PARTS)
    self->sheet = lw_sheet_new (lw_project_seal (project), lw_project_get_chip (project, 0));
  self->chip = lw_chip_ref (chip);
  g_object_set (self, "ready", TRUE, NULL);
  gtk_widget_queue_draw (self->preview);
}

static bool
uses_table (LwChipMaker *self)
{
  return g_strcmp0 (gtk_stack_get_visible_child_name (self->stack), "table") == 0;
}

static gboolean
design_cb (gpointer data)
{
  LwChipMaker *self = data;
  LwRegistry *registry = lw_workspace_get_registry (self->workspace);
  g_autofree char *text = NULL;
  guint n_inputs;
  const LwTable *table = lw_table_form_get_table (self->form, &n_inputs);

  self->timer = 0;
  self->cancellable = g_cancellable_new ();
  g_object_get (self->buffer, "text", &text, NULL);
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
queue_design (LwChipMaker *self)
{
  if (!gtk_widget_get_realized (GTK_WIDGET (self)))
    return;
  stop (self);
  g_object_set (self, "ready", FALSE, NULL);
  self->timer = g_timeout_add (QUIET_MILLISECONDS, design_cb, self);
}

static void
make_cb (LwChipMaker *self)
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
  gtk_window_destroy (GTK_WINDOW (self));
}

static void
draw_preview (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  LwChipMaker *self = data;
  LwPainter *painter = lw_style_get_painter ();

  lw_fill_rectangle (cr, 0, 0, width, height, painter->theme->background, 1);
  if (self->sheet && !lw_box_is_empty (self->sheet->bounds))
    lw_draw_fitted (painter, cr, self->sheet, width, height, 12, 1);
}

static void
lw_chip_maker_finalize (GObject *object)
{
  g_clear_pointer (&LW_CHIP_MAKER (object)->sheet, lw_sheet_free);
  lw_object_finalize (object);
}

static void
lw_chip_maker_class_init (LwChipMakerClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = lw_chip_maker_finalize;
  lw_class_add_property (klass, LwChipMaker, workspace, LW_TYPE_WORKSPACE);
  lw_class_add_property (klass, LwChipMaker, ready, G_TYPE_BOOLEAN);
  g_type_ensure (LW_TYPE_TABLE_FORM);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  gtk_widget_class_set_template_from_resource (widget_class, LW_RESOURCE ("lw-chip-maker.ui"));
  gtk_widget_class_bind_template_child (widget_class, LwChipMaker, name);
  gtk_widget_class_bind_template_child (widget_class, LwChipMaker, view);
  gtk_widget_class_bind_template_child (widget_class, LwChipMaker, preview);
  gtk_widget_class_bind_template_child (widget_class, LwChipMaker, message);
  gtk_widget_class_bind_template_child (widget_class, LwChipMaker, buffer);
  gtk_widget_class_bind_template_child (widget_class, LwChipMaker, stack);
  gtk_widget_class_bind_template_child (widget_class, LwChipMaker, form);
  gtk_widget_class_bind_template_callback (widget_class, stop);
  gtk_widget_class_bind_template_callback (widget_class, make_cb);
  gtk_widget_class_bind_template_callback (widget_class, queue_design);
}

static void
lw_chip_maker_init (LwChipMaker *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_widget_set_direction (self->view, GTK_TEXT_DIR_LTR);
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (self->preview), draw_preview, self, NULL);
  lw_follow (self->form, "imported", gtk_editable_set_text, self->name);
}

void
lw_show_chip_maker (gpointer parent, LwWorkspace *workspace, const char *equations)
{
  LwChipMaker *self = g_object_new (LW_TYPE_CHIP_MAKER, "transient-for", lw_widget_get_window (parent),
                                    "workspace", workspace, NULL);
  g_autofree char *name = lw_project_choose_chip_name (lw_workspace_get_project (workspace), _ ("Logic"));

  gtk_editable_set_text (GTK_EDITABLE (self->name), name);
  gtk_text_buffer_set_text (self->buffer, equations ? equations : "y = a & !b | c", -1);
  gtk_window_set_focus (GTK_WINDOW (self), self->view);
  gtk_window_present (GTK_WINDOW (self));
  queue_design (self);
}
