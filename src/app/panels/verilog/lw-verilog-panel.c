/* The Verilog of the chip on screen, and what Yosys says about it. */
#include "lw-hdl-source.h"
#include "lw-panel.h"
#include "lw-prompts.h"
#include "lw-row.h"
#include "lw-source-editor.h"

#define MAX_LISTED_REMARKS 100

enum { NEEDS_TEXT = LW_NEEDS_TAB << 1, NEEDS_CLOCK_PIN = LW_NEEDS_TAB << 2 };

G_DECLARE_FINAL_TYPE (LwVerilogPanel, lw_verilog_panel, LW, VERILOG_PANEL, LwPanel)

struct _LwVerilogPanel {
  LwPanel panel;
  LwHdlSource *source;
  LwSourceEditor *editor;
  GtkWidget *remark_list, *make_button;
  GListStore *remarks;
  char *heading, *status;
  char *lack; /* What to install, or empty */
  bool has_text, has_remarks, is_busy;
};

G_DEFINE_FINAL_TYPE (LwVerilogPanel, lw_verilog_panel, LW_TYPE_PANEL)

static void
edit_source_cb (LwVerilogPanel *self)
{
  lw_panel_show (self);
  if (self->source->head)
    lw_source_editor_focus (self->editor);
}

/* Goes to the module, if it is in the text and not in a file beside that. */
static void
edit_module_cb (LwVerilogPanel *self)
{
  const LwChip *chip = lw_workspace_get_chip (self->panel.workspace);
  guint line = self->source->head && chip->origin
                   ? lw_hdl_find_module (self->source->head->origin->text, chip->origin->text)
                   : 0;

  edit_source_cb (self);
  if (line > 0)
    lw_source_editor_go_to_line (self->editor, line);
  else if (self->source->head)
    lw_workspace_say (self->panel.workspace,
                      _ ("“%s” comes from another file. Edit that, and then update “%s”"), chip->name,
                      self->source->head->name);
}

static void
new_cb (LwVerilogPanel *self)
{
  LwWorkspace *workspace = self->panel.workspace;
  LwId id;
  LwProject *project = lw_edit_new_hdl_chip (lw_workspace_get_project (workspace), &id);

  lw_workspace_commit (workspace, project, _ ("New Chip From Verilog"), id, NULL);
  lw_workspace_open_chip (workspace, id);
  edit_source_cb (self);
}

static void
make_confirmed_cb (const char *subject, gpointer data)
{
  LwVerilogPanel *self = data;

  if (self->source->head)
    lw_hdl_source_make (self->source);
}

static void
make_cb (LwVerilogPanel *self)
{
  lw_panel_show (self);
  lw_confirm_update (
      self, lw_hdl_has_changed_sheet (lw_workspace_get_project (self->panel.workspace), self->source->head),
      make_confirmed_cb);
}

static void
made_cb (LwVerilogPanel *self)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "win.zoom", "i", 0);
}

static void
add_clocked_cb (LwVerilogPanel *self)
{
  LwWorkspace *workspace = self->panel.workspace;
  LwId id;
  LwProject *project =
      lw_edit_add_clocked_chip (lw_workspace_get_project (workspace), lw_workspace_get_chip (workspace),
                                lw_workspace_get_registry (workspace), &id);

  lw_workspace_commit (workspace, project, _ ("Run With a Clock"), id, NULL);
  lw_workspace_open_chip (workspace, id);
}

static const LwAction actions[] = {
  { "new-verilog", G_CALLBACK (new_cb) },
  { "edit-source-" LW_ORIGIN_VERILOG, G_CALLBACK (edit_source_cb), NULL, LW_NEEDS_TAB },
  { "edit-source-" LW_ORIGIN_MODULE, G_CALLBACK (edit_module_cb), NULL, LW_NEEDS_TAB },
  { "make-verilog", G_CALLBACK (make_cb), NULL, NEEDS_TEXT },
  { "add-clocked-chip", G_CALLBACK (add_clocked_cb), NULL, NEEDS_CLOCK_PIN },
  { 0 },
};

static void
edited_cb (LwVerilogPanel *self)
{
  if (!self->source->head)
    return;

  g_autofree char *text = lw_source_editor_dup_text (self->editor);
  g_autofree char *gesture =
      g_strdup_printf ("verilog %u %u", self->source->head->id, lw_source_editor_get_line (self->editor));

  lw_hdl_source_edit (self->source, text, gesture);
}

static void
checked_cb (LwVerilogPanel *self)
{
  const GArray *remarks = self->source->remarks;
  g_autoptr (GPtrArray) rows = lw_rows_new ();

  lw_source_editor_clear_errors (self->editor);
  for (guint i = 0; i < MIN (remarks->len, MAX_LISTED_REMARKS); i++) {
    const LwRemark *remark = &g_array_index (remarks, LwRemark, i);

    if (remark->is_error)
      lw_source_editor_add_error (self->editor, remark->line, remark->message);
    lw_rows_add (rows, "title", remark->message, "id", remark->line, "icon",
                 remark->is_error ? "dialog-error-symbolic" : "dialog-warning-symbolic", "classes",
                 (const char *[]){ remark->is_error ? "error" : "warning", NULL }, NULL);
  }
  lw_rows_show (self->remarks, rows);
  g_object_set (self, "has-remarks", rows->len > 0, NULL);
}

static void
remark_activated_cb (LwVerilogPanel *self, GtkListBoxRow *row)
{
  guint line = lw_rows_get (self->remarks, gtk_list_box_row_get_index (row))->id;

  if (line > 0)
    lw_source_editor_go_to_line (self->editor, line);
  lw_source_editor_focus (self->editor);
}

static void
replaced_cb (LwVerilogPanel *self)
{
  lw_source_editor_load (self->editor, self->source->head ? self->source->head->origin->text : "");
  /* It is too large to stay open with nothing to show. */
  if (!self->source->head && gtk_widget_get_mapped (GTK_WIDGET (self)))
    lw_commands_activate (GTK_WIDGET (self), "win.panel('verilog')");
}

static void
changed_cb (LwVerilogPanel *self)
{
  const LwChip *head = self->source->head;
  const LwChip *chip = lw_workspace_get_chip (self->panel.workspace);

  if (head)
    lw_source_editor_set_text (self->editor, head->origin->text);
  g_object_set (self, "has-text", head != NULL, "heading", head ? head->name : "", "is-busy",
                self->source->running != NULL, "status",
                head && head->parts->len > 0 && !lw_hdl_is_made (head) ? _ ("Out of date") : "", NULL);
  gtk_button_set_label (GTK_BUTTON (self->make_button),
                        head && head->parts->len == 0 ? _ ("Make Chip") : _ ("Update Chip"));
  lw_actions_enable (self, actions,
                     (chip ? LW_NEEDS_TAB : 0) | (head ? NEEDS_TEXT : 0) |
                         (chip && lw_chip_find_clock_pin (chip) ? NEEDS_CLOCK_PIN : 0));
}

static void
shown_cb (LwVerilogPanel *self)
{
  g_autoptr (GError) error = NULL;

  g_object_set (self, "lack", lw_hdl_check_yosys (&error) ? "" : error->message, NULL);
}

static void
attach (LwVerilogPanel *self)
{
  self->source = lw_hdl_source_new (self->panel.workspace);
  lw_actions_install (self, actions);
  lw_follow (self->source, "replaced", replaced_cb, self);
  lw_follow (self->source, "changed", changed_cb, self);
  lw_follow (self->source, "checked", checked_cb, self);
  lw_follow (self->source, "made", made_cb, self);
  changed_cb (self);
}

static void
lw_verilog_panel_class_init (LwVerilogPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = lw_object_finalize;
  lw_class_add_state (klass, LwVerilogPanel, source, LW_TYPE_HDL_SOURCE);
  lw_class_add_property (klass, LwVerilogPanel, heading, G_TYPE_STRING);
  lw_class_add_property (klass, LwVerilogPanel, status, G_TYPE_STRING);
  lw_class_add_property (klass, LwVerilogPanel, lack, G_TYPE_STRING);
  lw_class_add_property (klass, LwVerilogPanel, has_text, G_TYPE_BOOLEAN);
  lw_class_add_property (klass, LwVerilogPanel, has_remarks, G_TYPE_BOOLEAN);
  lw_class_add_property (klass, LwVerilogPanel, is_busy, G_TYPE_BOOLEAN);
  g_type_ensure (LW_TYPE_SOURCE_EDITOR);
  gtk_widget_class_set_template_from_resource (widget_class, LW_RESOURCE ("lw-verilog-panel.ui"));
  gtk_widget_class_bind_template_child (widget_class, LwVerilogPanel, editor);
  gtk_widget_class_bind_template_child (widget_class, LwVerilogPanel, remark_list);
  gtk_widget_class_bind_template_child (widget_class, LwVerilogPanel, make_button);
  gtk_widget_class_bind_template_callback (widget_class, attach);
  gtk_widget_class_bind_template_callback (widget_class, shown_cb);
  gtk_widget_class_bind_template_callback (widget_class, edited_cb);
  gtk_widget_class_bind_template_callback (widget_class, remark_activated_cb);
  gtk_widget_class_bind_template_callback (widget_class, lw_has_text);
}

static void
lw_verilog_panel_init (LwVerilogPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->remarks = lw_rows_bind_template (self->remark_list, "lw-finding-row.ui");
}
