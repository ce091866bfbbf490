/* It shows nothing itself, and opens the dialogs. */
#include "lw-truth.h"

#define LW_TYPE_TRUTH_PANEL (lw_truth_panel_get_type ())
G_DECLARE_FINAL_TYPE (LwTruthPanel, lw_truth_panel, LW, TRUTH_PANEL, LwPanel)

struct _LwTruthPanel {
  LwPanel panel;
};

G_DEFINE_FINAL_TYPE (LwTruthPanel, lw_truth_panel, LW_TYPE_PANEL)

static void
truth_table_cb (LwPanel *self)
{
  lw_show_truth_table (self, self->workspace);
}

static void
chip_from_logic_cb (LwPanel *self)
{
  lw_show_chip_maker (self, self->workspace, NULL);
}

static const LwAction actions[] = {
  { "truth-table", G_CALLBACK (truth_table_cb), NULL, LW_NEEDS_TAB },
  { "chip-from-logic", G_CALLBACK (chip_from_logic_cb) },
  { 0 },
};

static void
update_actions (LwPanel *self)
{
  lw_actions_enable (self, actions, lw_workspace_get_tab (self->workspace) ? LW_NEEDS_TAB : 0);
}

static void
attach (LwPanel *self)
{
  lw_actions_install (self, actions);
  lw_follow (self->workspace, "notify::tab", update_actions, self);
}

static void
lw_truth_panel_class_init (LwTruthPanelClass *klass)
{
}

static void
lw_truth_panel_init (LwTruthPanel *self)
{
  g_signal_connect (self, "notify::workspace", G_CALLBACK (attach), NULL);
}
