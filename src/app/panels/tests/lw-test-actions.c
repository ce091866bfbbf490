/* The commands of the tests panel. */
#include "lw-test-panel.h"

#include "lw-prompts.h"
#include "lw-table-files.h"

static char *
choose_name (const LwChip *chip)
{
  for (guint number = 1;; number++) {
    g_autofree char *name = g_strdup_printf (_ ("Test %u"), number);
    bool taken = false;

    for (guint i = 0; i < chip->tests->len; i++)
      taken |= lw_names_match (((LwTable *)chip->tests->pdata[i])->name, name);
    if (!taken)
      return g_steal_pointer (&name);
  }
}

static void
add_pin_columns (GStrvBuilder *columns, const LwChip *chip, bool inputs)
{
  for (guint i = 0; i < chip->shape->n_pins; i++) {
    const LwPin *pin = &chip->shape->pins[i];
    if (pin->direction != (inputs ? LW_DIRECTION_OUT : LW_DIRECTION_IN))
      g_strv_builder_add (columns, *pin->name ? pin->name : pin->id);
  }
}

static void
new_cb (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  LwTestPanel *self = data;
  const LwChip *root = lw_debug_get_root (self->workspace);
  const LwFrame *frame = lw_debug_get_frame (self->workspace);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autofree char *name = choose_name (root);

  add_pin_columns (builder, root, true);
  if (frame && frame->cycle_ticks > 0)
    g_strv_builder_add (builder, LW_CYCLES_COLUMN);
  add_pin_columns (builder, root, false);

  g_auto (GStrv) columns = g_strv_builder_end (builder);
  if (*columns)
    lw_test_panel_add_table (self, lw_table_new (name, (const char *const *)columns));
  else
    lw_workspace_say (self->workspace, _ ("Give “%s” input and output pins first"), root->name);
}

static void
imported_cb (const LwTable *table, gpointer self)
{
  if (lw_debug_get_root (LW_TEST_PANEL (self)->workspace))
    lw_test_panel_add_table (self, lw_table_with_name (table, table->name));
}

static void
import_cb (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  LwTestPanel *self = data;

  lw_import_table (lw_workspace_get_window (self->workspace), self->workspace, self->chip, imported_cb, self);
}

static void
export_cb (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  LwTestPanel *self = data;

  lw_export_table (lw_workspace_get_window (self->workspace), self->workspace,
                   lw_test_panel_get_table (self));
}

static void
choose_cb (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  LwTestPanel *self = data;

  lw_test_panel_set_recording (self, false);
  self->index = g_variant_get_uint32 (parameter);
  lw_test_panel_update (self);
  lw_table_view_select (self->grid, 0, 0);
}

static void
name_typed_cb (const char *text, const char *subject, gpointer self)
{
  if (lw_test_panel_get_table (self))
    lw_test_panel_replace_table (self, lw_table_with_name (lw_test_panel_get_table (self), text),
                                 _ ("Rename Test"));
}

static void
rename_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  lw_ask_name (lw_workspace_get_window (LW_TEST_PANEL (self)->workspace),
               &(LwQuestion){ _ ("Rename Test"), _ ("Rename"), lw_test_panel_get_table (self)->name,
                              .accepted = name_typed_cb },
               self);
}

static void
delete_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  lw_test_panel_set_recording (self, false);
  lw_test_panel_replace_table (self, NULL, _ ("Delete Test"));
}

static void
insert_row_cb (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  LwTestPanel *self = data;

  lw_test_panel_replace_table (self,
                               lw_table_splice_rows (lw_test_panel_get_table (self),
                                                     lw_table_view_get_row (self->grid), 0,
                                                     (const char *[]){ NULL }),
                               _ ("Edit Test"));
}

static void
delete_row_cb (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  LwTestPanel *self = data;
  const LwTable *table = lw_test_panel_get_table (self);

  if (lw_table_view_get_row (self->grid) < table->rows->len)
    lw_test_panel_replace_table (
        self, lw_table_splice_rows (table, lw_table_view_get_row (self->grid), 1, NULL), _ ("Edit Test"));
}

static void
column_typed_cb (const char *text, const char *replaces, gpointer data)
{
  LwTestPanel *self = data;
  const LwTable *table = lw_test_panel_get_table (self);
  guint column = lw_table_view_get_column (self->grid);

  if (!table)
    return;

  LwTable *changed = replaces ? lw_table_with_header (table, column, text)
                              : lw_table_splice_columns (table, MIN (column + 1, table->n_columns), 0, text);
  lw_test_panel_replace_table (self, changed, _ ("Edit Test"));
}

static void
add_column_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  lw_ask_name (lw_workspace_get_window (LW_TEST_PANEL (self)->workspace),
               &(LwQuestion){ _ ("Name a Pin, a Label or Part/Pin"), _ ("Add Column"), "",
                              .accepted = column_typed_cb },
               self);
}

static void
rename_column_cb (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  LwTestPanel *self = data;
  const char *name = lw_test_panel_get_table (self)->columns[lw_table_view_get_column (self->grid)];

  if (name)
    lw_ask_name (lw_workspace_get_window (self->workspace),
                 &(LwQuestion){ _ ("Name a Pin, a Label or Part/Pin"), _ ("Rename"), name, name,
                                .accepted = column_typed_cb },
                 self);
}

static void
delete_column_cb (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  LwTestPanel *self = data;

  lw_test_panel_replace_table (self,
                               lw_table_splice_columns (lw_test_panel_get_table (self),
                                                        lw_table_view_get_column (self->grid), 1, NULL),
                               _ ("Edit Test"));
}

static void
play_row_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  lw_test_panel_play_row (self, lw_table_view_get_row (LW_TEST_PANEL (self)->grid));
}

static void
next_failure_cb (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  LwTestPanel *self = data;
  const GArray *mismatches = lw_test_panel_get_result (self)->mismatches;
  const LwMismatch *next = &g_array_index (mismatches, LwMismatch, 0);
  guint row = lw_table_view_get_row (self->grid);

  for (guint i = mismatches->len; i-- > 0;) {
    const LwMismatch *mismatch = &g_array_index (mismatches, LwMismatch, i);
    if (mismatch->row > row ||
        (mismatch->row == row && mismatch->column > lw_table_view_get_column (self->grid)))
      next = mismatch;
  }
  lw_panel_show (self->workspace, "tests");
  lw_table_view_select (self->grid, next->row, next->column);
  lw_table_view_focus (self->grid);
  lw_test_panel_play_row (self, next->row);
}

static void
record_cb (GSimpleAction *action, GVariant *state, gpointer data)
{
  LwTestPanel *self = data;
  lw_panel_show (self->workspace, "tests");
  lw_test_panel_set_recording (self, g_variant_get_boolean (state));
}

static const GActionEntry page_entries[] = { { "new-test", new_cb }, { "import-test", import_cb }, { 0 } };
static const GActionEntry failure_entries[] = { { "next-failure", next_failure_cb }, { 0 } };
static const GActionEntry wide_entries[] = { { "delete-test-column", delete_column_cb }, { 0 } };
static const GActionEntry table_entries[] = {
  { "choose-test", choose_cb, "u", "uint32 0" },
  { "export-test", export_cb },
  { "rename-test", rename_cb },
  { "delete-test", delete_cb },
  { "insert-test-row", insert_row_cb },
  { "delete-test-row", delete_row_cb },
  { "add-test-column", add_column_cb },
  { "rename-test-column", rename_column_cb },
  { "play-test-row", play_row_cb },
  { "record-test", NULL, NULL, "false", record_cb },
  { 0 },
};

void
lw_test_panel_add_actions (LwTestPanel *self)
{
  lw_debug_add_page_actions (self->workspace, page_entries, self);
  lw_debug_add_actions (self->workspace, failure_entries, self);
  lw_debug_add_actions (self->workspace, wide_entries, self);
  lw_debug_add_actions (self->workspace, table_entries, self);
}

void
lw_test_panel_update_actions (LwTestPanel *self)
{
  const LwTable *table = lw_test_panel_get_table (self);
  const LwTestResult *result = lw_test_panel_get_result (self);

  lw_debug_enable_actions (self->workspace, failure_entries, result && result->mismatches->len > 0);
  lw_debug_enable_actions (self->workspace, wide_entries, table && table->n_columns > 1);
  lw_debug_enable_actions (self->workspace, table_entries, table != NULL);
  lw_debug_set_action_state (self->workspace, "choose-test", g_variant_new_uint32 (self->index));
  lw_debug_set_action_state (self->workspace, "record-test", g_variant_new_boolean (self->recording.active));
}

GMenu *
lw_test_panel_make_menu (void)
{
  GMenu *menu = g_menu_new ();

  lw_menu_add_commands (menu, "win.play-test-row", "win.insert-test-row", "win.delete-test-row");
  lw_menu_add_commands (menu, "win.add-test-column", "win.rename-test-column", "win.delete-test-column");
  return menu;
}
