#include "lw-test-panel.h"

#include "lw-test-monitor.h"

G_DEFINE_FINAL_TYPE (LwTestPanel, lw_test_panel, GTK_TYPE_BOX)

const LwTable *
lw_test_panel_get_table (LwTestPanel *self)
{
  const LwChip *root = lw_debug_get_root (self->workspace);

  return root && self->index < root->tests->len ? root->tests->pdata[self->index] : NULL;
}

static const LwTestRun *
get_run (LwTestPanel *self)
{
  return lw_test_monitor_get_run (lw_test_monitor_get (self->workspace), self->chip);
}

static const LwTestOutcome *
get_outcome (LwTestPanel *self, const LwTable *table)
{
  const LwTestRun *run = get_run (self);
  guint index;

  return run && table && g_ptr_array_find (run->chip->tests, table, &index) ? &run->outcomes[index] : NULL;
}

const LwTestResult *
lw_test_panel_get_result (LwTestPanel *self)
{
  const LwTestOutcome *outcome = get_outcome (self, lw_test_panel_get_table (self));

  return outcome ? outcome->result : NULL;
}

static void
commit (LwTestPanel *self, LwChip *chip, const char *label)
{
  lw_workspace_commit (self->workspace,
                       lw_project_with_chip (lw_workspace_get_project (self->workspace), chip), label,
                       LW_NO_ID, NULL);
}

void
lw_test_panel_replace_table (LwTestPanel *self, LwTable *table, const char *label)
{
  LwChip *chip = lw_chip_copy (lw_debug_get_root (self->workspace));

  g_ptr_array_remove_index (chip->tests, self->index);
  if (table)
    g_ptr_array_insert (chip->tests, (int)self->index, table);
  commit (self, chip, label);
}

void
lw_test_panel_add_table (LwTestPanel *self, LwTable *table)
{
  LwChip *chip = lw_chip_copy (lw_debug_get_root (self->workspace));

  lw_test_panel_set_recording (self, false);
  self->index = chip->tests->len;
  g_ptr_array_add (chip->tests, table);
  commit (self, chip, _ ("Add Test"));
  lw_panel_show (self->workspace, "tests");
  lw_table_view_select (self->grid, 0, 0);
  lw_table_view_focus (self->grid);
}

void
lw_test_panel_play_row (LwTestPanel *self, guint row)
{
  const LwTable *table = lw_test_panel_get_table (self);
  const LwTestOutcome *outcome = get_outcome (self, table);

  if (!table || row >= table->rows->len || (outcome && outcome->error))
    return;
  lw_test_panel_set_recording (self, false);
  lw_simulator_play_vectors (lw_debug_pause (self->workspace), table, row);
}

static guint
count_wrong_rows (const LwTestResult *result)
{
  const LwMismatch *mismatches = (LwMismatch *)result->mismatches->data;
  guint count = 0;

  for (guint i = 0; i < result->mismatches->len; i++)
    count += i == 0 || mismatches[i].row != mismatches[i - 1].row;
  return count;
}

static char *
word_verdict (LwTestPanel *self, const LwTable *table, const LwTestOutcome *outcome, const char **css_class)
{
  const LwTestResult *result = outcome ? outcome->result : NULL;
  guint n_wrong = result ? count_wrong_rows (result) : 0;

  *css_class = "dim-label";
  if (self->recording.active)
    return g_strdup (_ ("Recording: change inputs, or step the clock"));
  if (table->rows->len == 0)
    return g_strdup (_ ("Type rows, or record them"));
  if (!outcome)
    return g_strdup (_ ("Testing…"));
  *css_class = result && n_wrong == 0 && !get_run (self)->breach ? "success" : "error";
  if (!result)
    return g_strdup (_ ("Cannot run"));
  if (n_wrong > 0)
    return g_strdup_printf (ngettext ("%u row of %u fails", "%u rows of %u fail", n_wrong), n_wrong,
                            result->n_rows);
  if (get_run (self)->breach)
    return g_strdup (_ ("Breaks the lesson’s rules"));
  return g_strdup_printf (ngettext ("%u row passes", "All %u rows pass", result->n_rows), result->n_rows);
}

static guint
find_first_output (const LwChip *chip, const LwTable *table)
{
  for (guint column = 0; column < table->n_columns; column++) {
    g_auto (LwColumn) header = lw_column_parse (table->columns[column]);

    if (header.mark == LW_DIRECTION_OUT)
      return column;
    for (guint i = 0; i < chip->shape->n_pins; i++)
      if (chip->shape->pins[i].direction == LW_DIRECTION_OUT &&
          lw_names_match (chip->shape->pins[i].name, header.name))
        return column;
  }
  return table->n_columns;
}

static void
fill_choices (LwTestPanel *self, const LwChip *root)
{
  g_menu_remove_all (self->choices);
  for (guint i = 0; i < root->tests->len; i++) {
    const LwTable *table = root->tests->pdata[i];
    const LwTestOutcome *outcome = get_outcome (self, table);
    bool fails = outcome && (!outcome->result || outcome->result->mismatches->len > 0);
    g_autofree char *title = fails ? g_strdup_printf (_ ("%s (fails)"), table->name) : g_strdup (table->name);

    lw_menu_add_item (self->choices, title, "win.choose-test", g_variant_new_uint32 (i));
  }
}

/* Why it cannot run, or why a value may be wrong; or NULL. */
static char *
word_objection (LwTestPanel *self, const LwTable *table, const LwTestOutcome *outcome)
{
  if (!outcome || table->rows->len == 0)
    return NULL;
  if (!outcome->result || get_run (self)->breach)
    return g_strdup (outcome->result ? get_run (self)->breach : outcome->error);
  return lw_test_result_summarise (outcome->result);
}

static void
show_table (LwTestPanel *self, const LwChip *root, const LwTable *table)
{
  const LwTestOutcome *outcome = get_outcome (self, table);
  const LwTestResult *result = outcome ? outcome->result : NULL;
  const char *css_class;
  g_autofree char *verdict = word_verdict (self, table, outcome, &css_class);
  g_autofree char *objection = word_objection (self, table, outcome);

  lw_table_view_set_table (self->grid, table, find_first_output (root, table));
  lw_table_view_set_result (self->grid, result);
  lw_label_update (self->name, table->name);
  lw_label_update (self->verdict, verdict);
  gtk_widget_set_css_classes (self->verdict, (const char *[]){ css_class, NULL });
  lw_label_update (self->objection, objection ? objection : "");
  gtk_widget_set_tooltip_text (self->objection, objection);
  gtk_widget_set_visible (self->objection, objection != NULL);
  fill_choices (self, root);
}

void
lw_test_panel_update (LwTestPanel *self)
{
  const LwChip *root = lw_debug_get_root (self->workspace);
  bool switched = (root ? root->id : LW_NO_ID) != self->chip;

  self->chip = root ? root->id : LW_NO_ID;
  self->index = root && !switched ? MIN (self->index, MAX (root->tests->len, 1) - 1) : 0;

  const LwTable *table = lw_test_panel_get_table (self);
  g_autofree char *hint =
      root ? g_strdup_printf (
                 _ ("“%s” has no tests. A test is a table of inputs and the outputs that they should "
                    "give. It runs again after every edit."),
                 root->name)
           : g_strdup ("");

  if (switched || !table)
    lw_test_panel_set_recording (self, false);
  if (root && table) {
    show_table (self, root, table);
  } else {
    lw_table_view_set_table (self->grid, NULL, 0);
    gtk_widget_set_visible (self->objection, FALSE);
  }
  lw_label_update (self->hint, hint);
  gtk_widget_set_visible (self->bar, table != NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->grid), table != NULL);
  gtk_widget_set_visible (self->empty, !table);
  lw_test_panel_update_actions (self);
}

static void
edited_cb (LwTestPanel *self, guint row, guint column, const char *text)
{
  const LwTable *table = lw_test_panel_get_table (self);

  if (table && lw_debug_get_root (self->workspace)->id == self->chip)
    lw_test_panel_replace_table (self, lw_table_with_cell (table, row, column, text), _ ("Edit Test"));
}

static void
menu_cb (LwTestPanel *self, double x, double y)
{
  g_autoptr (GMenu) menu = lw_test_panel_make_menu ();

  lw_menu_show_at (menu, GTK_WIDGET (self->grid), x, y);
}

static void
lw_test_panel_dispose (GObject *object)
{
  lw_pending_clear (&LW_TEST_PANEL (object)->recording.query);
  lw_pending_clear (&LW_TEST_PANEL (object)->recording.tick_query);
  G_OBJECT_CLASS (lw_test_panel_parent_class)->dispose (object);
}

static void
lw_test_panel_finalize (GObject *object)
{
  LwTestPanel *self = LW_TEST_PANEL (object);

  g_clear_pointer (&self->recording.snapshot, lw_snapshot_unref);
  g_strfreev (self->recording.cells);
  g_object_unref (self->choices);
  g_object_unref (self->workspace);
  G_OBJECT_CLASS (lw_test_panel_parent_class)->finalize (object);
}

static void
lw_test_panel_class_init (LwTestPanelClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = lw_test_panel_dispose;
  G_OBJECT_CLASS (klass)->finalize = lw_test_panel_finalize;
}

static void
fill_bar (LwTestPanel *self, GtkBox *bar)
{
  g_autoptr (GMenu) tests = g_menu_new ();
  g_autoptr (GMenu) menu = lw_test_panel_make_menu ();
  GtkWidget *record = g_object_new (GTK_TYPE_TOGGLE_BUTTON, "icon-name", "media-record-symbolic", "has-frame",
                                    FALSE, "action-name", "win.record-test", "focus-on-click", FALSE,
                                    "tooltip-text", _ ("Record Rows"), NULL);

  self->choices = g_menu_new ();
  g_menu_append_section (tests, NULL, G_MENU_MODEL (self->choices));
  lw_menu_add_commands (tests, "win.new-test", "win.import-test");
  lw_menu_add_commands (tests, "win.rename-test", "win.export-test", "win.delete-test");
  self->name = lw_label_new ("", NULL);
  self->verdict = lw_label_new ("", NULL);
  self->chooser = lw_panel_menu_button_new (NULL, _ ("Choose a Test"), tests);
  gtk_label_set_max_width_chars (GTK_LABEL (self->name), 18);
  g_object_set (self->chooser, "child", self->name, "always-show-arrow", TRUE, NULL);
  g_object_set (self->verdict, "hexpand", TRUE, "max-width-chars", 1, "margin-start", 6, NULL);
  lw_widget_set_name (record, _ ("Record Rows"));
  gtk_widget_add_css_class (record, "record");
  gtk_box_append (bar, self->chooser);
  gtk_box_append (bar, self->verdict);
  gtk_box_append (bar, lw_command_button_new ("go-jump-symbolic", "win.next-failure"));
  gtk_box_append (bar, record);
  gtk_box_append (bar, lw_panel_menu_button_new ("view-more-symbolic", _ ("Rows and Columns"), menu));
}

static GtkWidget *
make_empty_page (LwTestPanel *self)
{
  GtkWidget *page = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "vexpand", TRUE,
                                  "valign", GTK_ALIGN_CENTER, NULL);
  GtkWidget *buttons = g_object_new (GTK_TYPE_BOX, "spacing", 8, "halign", GTK_ALIGN_CENTER, NULL);

  self->hint = lw_panel_hint_new ("");
  gtk_box_append (GTK_BOX (buttons), lw_panel_button_new (_ ("New Test"), "win.new-test"));
  gtk_box_append (GTK_BOX (buttons), lw_panel_button_new (_ ("Import Test…"), "win.import-test"));
  gtk_box_append (GTK_BOX (page), self->hint);
  gtk_box_append (GTK_BOX (page), buttons);
  return page;
}

static void
lw_test_panel_init (LwTestPanel *self)
{
  self->bar = GTK_WIDGET (lw_panel_add_bar (self));
  self->objection = lw_label_new ("", "error");
  self->empty = make_empty_page (self);
  fill_bar (self, GTK_BOX (self->bar));
  g_object_set (self->objection, "wrap", TRUE, "lines", 2, "max-width-chars", 1, NULL);
  lw_widget_set_margins (self->objection, 6);
}

GtkWidget *
lw_test_panel_new (LwWorkspace *workspace)
{
  LwTestPanel *self = g_object_new (LW_TYPE_TEST_PANEL, NULL);

  self->workspace = g_object_ref (workspace);
  self->grid = lw_table_view_new (workspace, LW_TABLE_VIEW_FREE);
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->grid));
  gtk_box_append (GTK_BOX (self), self->objection);
  gtk_box_append (GTK_BOX (self), self->empty);
  g_signal_connect_swapped (self->grid, "edited", G_CALLBACK (edited_cb), self);
  g_signal_connect_swapped (self->grid, "row-activated", G_CALLBACK (lw_test_panel_play_row), self);
  g_signal_connect_swapped (self->grid, "menu", G_CALLBACK (menu_cb), self);
  lw_test_panel_add_actions (self);
  lw_test_panel_setup_recording (self);
  lw_workspace_follow (workspace, "page-changed", lw_test_panel_update, self);
  lw_workspace_follow (workspace, "project-changed", lw_test_panel_update, self);
  lw_workspace_follow (lw_test_monitor_get (workspace), "changed", lw_test_panel_update, self);
  return GTK_WIDGET (self);
}
