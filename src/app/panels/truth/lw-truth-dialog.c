/* The truth table and the minimised expressions of the chip on screen. */
#include "lw-truth.h"

#include "lw-table-edits.h"
#include "lw-table-files.h"
#include "lw-table-view.h"

/* Laying out more text than this would hold up the window. Copying still gives it all. */
#define MAX_SHOWN_CHARACTERS 20000

typedef struct {
  LwWorkspace *workspace;
  LwId chip;
  GCancellable *cancellable;
  GtkWidget *dialog, *status, *content, *problem, *view, *uses;
  LwTableView *grid;
  LwTable *table;
  char *equations;
} TruthDialog;

GtkWidget *
lw_equations_view_new (const char *name, bool editable)
{
  GtkWidget *view =
      g_object_new (GTK_TYPE_TEXT_VIEW, "editable", editable, "monospace", TRUE, "accepts-tab", FALSE,
                    "wrap-mode", GTK_WRAP_WORD_CHAR, "left-margin", 8, "right-margin", 8, "top-margin", 8,
                    "bottom-margin", 8, "pixels-below-lines", 6, "indent", -16, NULL);
  GtkWidget *scroller = lw_scroller_new (view);

  lw_widget_set_name (view, name);
  gtk_widget_set_direction (view, GTK_TEXT_DIR_LTR);
  gtk_widget_add_css_class (scroller, "frame");
  return scroller;
}

GtkTextBuffer *
lw_equations_view_get_buffer (GtkWidget *view)
{
  return gtk_text_view_get_buffer (
      GTK_TEXT_VIEW (gtk_scrolled_window_get_child (GTK_SCROLLED_WINDOW (view))));
}

static void
report_cb (const LwTruth *truth, const GError *error, gpointer data)
{
  TruthDialog *self = data;

  if (error) {
    g_autofree char *reason = g_markup_escape_text (error->message, -1);
    g_object_set (self->status, "title", _ ("No Truth Table"), "description", reason, NULL);
    return;
  }
  self->table = self->table ? self->table : lw_table_ref (truth->table);
  gtk_label_set_text (GTK_LABEL (self->problem), truth->problem ? truth->problem : "");
  gtk_widget_set_visible (self->problem, truth->problem != NULL);
  self->equations = g_strdup (truth->equations);
  lw_table_view_set_table (self->grid, truth->table, truth->n_inputs);
  if (gtk_widget_get_visible (self->status)) {
    gtk_widget_set_visible (self->status, FALSE);
    gtk_widget_set_visible (self->content, TRUE);
    lw_table_view_focus (self->grid);
  }

  const char *text = truth->equations      ? truth->equations
                     : truth->no_equations ? truth->no_equations->message
                                           : _ ("Working it out…");
  bool too_long = g_utf8_strlen (text, -1) > MAX_SHOWN_CHARACTERS;
  g_autofree char *start = too_long ? g_utf8_substring (text, 0, MAX_SHOWN_CHARACTERS) : g_strdup (text);
  g_autofree char *shown = g_strconcat (start, too_long ? "…" : "", NULL);
  gtk_text_buffer_set_text (lw_equations_view_get_buffer (self->view), shown, -1);
  gtk_widget_set_sensitive (self->uses, truth->equations != NULL);
}

static void
export_cb (TruthDialog *self)
{
  lw_export_table (GTK_WINDOW (self->dialog), self->workspace, self->table);
}

static void
keep_cb (TruthDialog *self)
{
  const LwProject *project = lw_workspace_get_project (self->workspace);
  LwChip *chip = lw_chip_copy (lw_project_find_chip (project, self->chip));
  guint index = chip->tests->len;
  GActionGroup *actions = G_ACTION_GROUP (lw_workspace_get_window (self->workspace));

  g_ptr_array_add (chip->tests, lw_table_with_name (self->table, _ ("Truth Table")));
  lw_workspace_commit (self->workspace, lw_project_with_chip (project, chip), _ ("Add Test"), self->chip,
                       NULL);
  lw_workspace_open_chip (self->workspace, self->chip);
  g_action_group_activate_action (actions, "choose-test", g_variant_new_uint32 (index));
  lw_panel_show (self->workspace, "tests");
  gtk_window_destroy (GTK_WINDOW (self->dialog));
}

static void
copy_cb (TruthDialog *self)
{
  gdk_clipboard_set_text (gtk_widget_get_clipboard (self->dialog), self->equations);
}

static void
remake_cb (TruthDialog *self)
{
  LwWorkspace *workspace = self->workspace;
  g_autofree char *equations = g_strdup (self->equations);

  gtk_window_destroy (GTK_WINDOW (self->dialog));
  lw_show_chip_maker (workspace, equations);
}

static void
add_button (TruthDialog *self, GtkWidget *box, const char *title, void (*clicked) (TruthDialog *))
{
  GtkWidget *button = gtk_button_new_with_label (title);

  g_signal_connect_swapped (button, "clicked", G_CALLBACK (clicked), self);
  gtk_box_append (GTK_BOX (box), button);
}

/* Returns the box for its buttons. */
static GtkWidget *
add_half (TruthDialog *self, const char *heading, GtkWidget *child)
{
  GtkWidget *half = gtk_box_new (GTK_ORIENTATION_VERTICAL, 8);
  GtkWidget *buttons = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8);

  gtk_box_append (GTK_BOX (half), lw_label_new (heading, "heading"));
  gtk_box_append (GTK_BOX (half), child);
  gtk_box_append (GTK_BOX (half), buttons);
  gtk_box_append (GTK_BOX (self->content), half);
  return buttons;
}

static void
free_dialog (gpointer data)
{
  TruthDialog *self = data;

  g_object_unref (self->cancellable);
  g_clear_pointer (&self->table, lw_table_unref);
  g_free (self->equations);
  g_free (self);
}

static void
truth_table_cb (GSimpleAction *action, GVariant *parameter, gpointer workspace)
{
  const LwChip *chip = lw_workspace_get_chip (workspace);
  g_autofree char *title = g_strdup_printf (_ ("Truth Table of “%s”"), chip->name);
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  TruthDialog *self = g_new0 (TruthDialog, 1);

  *self = (TruthDialog){ workspace, chip->id, g_cancellable_new () };
  self->status = g_object_new (ADW_TYPE_STATUS_PAGE, "title", _ ("Working it out…"), "vexpand", TRUE, NULL);
  self->content = g_object_new (GTK_TYPE_BOX, "spacing", 12, "homogeneous", TRUE, "visible", FALSE, NULL);
  self->grid = lw_table_view_new (workspace, LW_TABLE_VIEW_READ_ONLY);
  self->view = lw_equations_view_new (_ ("Minimised Expressions"), false);
  gtk_widget_add_css_class (GTK_WIDGET (self->grid), "frame");
  lw_widget_set_margins (self->content, 12);
  self->problem = lw_label_new ("", "error");
  g_object_set (self->problem, "wrap", TRUE, "lines", 3, "max-width-chars", 1, "visible", FALSE, "margin-top",
                12, "margin-start", 12, "margin-end", 12, NULL);
  gtk_box_append (GTK_BOX (box), self->status);
  gtk_box_append (GTK_BOX (box), self->problem);
  gtk_box_append (GTK_BOX (box), self->content);

  GtkWidget *buttons = add_half (self, _ ("Table"), GTK_WIDGET (self->grid));
  add_button (self, buttons, _ ("Export…"), export_cb);
  add_button (self, buttons, _ ("Keep as a Test"), keep_cb);
  self->uses = add_half (self, _ ("Minimised Expressions"), self->view);
  add_button (self, self->uses, _ ("Copy"), copy_cb);
  add_button (self, self->uses, _ ("Make a Chip from These…"), remake_cb);

  self->dialog = lw_dialog_new (lw_workspace_get_window (workspace), title, box, 820, 480);
  g_object_set_data_full (G_OBJECT (self->dialog), "lw-truth", self, free_dialog);
  g_signal_connect_swapped (self->dialog, "unrealize", G_CALLBACK (g_cancellable_cancel), self->cancellable);
  lw_work_out_truth (lw_workspace_get_project (workspace), chip->id, self->cancellable, report_cb, self);
  gtk_window_present (GTK_WINDOW (self->dialog));
}

static void
chip_from_logic_cb (GSimpleAction *action, GVariant *parameter, gpointer workspace)
{
  lw_show_chip_maker (workspace, NULL);
}

void
lw_truth_attach (LwWorkspace *workspace)
{
  static const GActionEntry page_entries[] = { { "truth-table", truth_table_cb }, { 0 } };
  static const GActionEntry entries[] = { { "chip-from-logic", chip_from_logic_cb }, { 0 } };

  lw_debug_add_page_actions (workspace, page_entries, workspace);
  lw_debug_add_actions (workspace, entries, workspace);
}
