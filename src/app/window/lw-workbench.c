#include "lw-workbench.h"

#include "lw-actions.h"
#include "lw-contents.h"
#include "lw-debug.h"
#include "lw-inspector.h"
#include "lw-learn.h"
#include "lw-library.h"
#include "lw-problem-list.h"
#include "lw-tab-names.h"
#include "lw-widgets.h"

struct _LwWorkbench {
  GtkBox parent_instance;
  GtkBox *library_box;
  GtkBox *inspector_box;
  GtkBox *middle;
  GtkBox *bottom_bar;
  AdwTabView *tabs;
  GtkWidget *no_tabs;
  GtkStack *panels;

  LwWorkspace *workspace; /* The window's */
  GtkWidget *library;
  GtkWidget *inspector;
};

G_DEFINE_FINAL_TYPE (LwWorkbench, lw_workbench, GTK_TYPE_BOX)

/* Left to GTK, the keys would go to the window's first button, or nowhere. */
static void
panel_hidden_cb (GtkWidget *panel, LwWorkbench *self)
{
  if (!gtk_widget_get_mapped (GTK_WIDGET (self)) || !lw_workspace_get_page (self->workspace))
    return;

  GtkWidget *focus = gtk_root_get_focus (gtk_widget_get_root (panel));
  if (!focus || focus == panel || gtk_widget_is_ancestor (focus, panel))
    lw_page_focus (lw_workspace_get_page (self->workspace));
}

void
lw_workbench_add_panel (LwWorkbench *self, const char *id, GtkWidget *panel, GtkWidget *tab,
                        const char *accessible_name)
{
  GtkWidget *button = g_object_new (GTK_TYPE_TOGGLE_BUTTON, "child", tab, "has-frame", FALSE,
                                    "focus-on-click", FALSE, "tooltip-text", accessible_name, NULL);

  gtk_stack_add_named (self->panels, panel, id);
  g_signal_connect (panel, "unmap", G_CALLBACK (panel_hidden_cb), self);
  gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "s", id);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), "win.panel");
  lw_widget_set_name (button, accessible_name);
  gtk_box_append (self->bottom_bar, button);
}

void
lw_workbench_show_panel (LwWorkbench *self, const char *id)
{
  GAction *action =
      g_action_map_lookup_action (G_ACTION_MAP (lw_workspace_get_window (self->workspace)), "panel");
  GtkWidget *panel = gtk_stack_get_child_by_name (self->panels, id);

  g_simple_action_set_state (G_SIMPLE_ACTION (action), g_variant_new_string (id));
  if (panel)
    gtk_stack_set_visible_child (self->panels, panel);
  gtk_widget_set_visible (GTK_WIDGET (self->panels), panel != NULL);
}

static void
panel_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_autoptr (GVariant) state = g_action_get_state (G_ACTION (action));

  lw_workbench_show_panel (self,
                           g_variant_equal (state, parameter) ? "" : g_variant_get_string (parameter, NULL));
}

static void
rename_cb (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  LwWorkbench *self = data;

  g_settings_set_boolean (lw_workspace_get_settings (self->workspace), "show-inspector", TRUE);
  lw_inspector_focus_label (LW_INSPECTOR (self->inspector));
}

static void
search_library_cb (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  LwWorkbench *self = data;

  g_settings_set_boolean (lw_workspace_get_settings (self->workspace), "show-library", TRUE);
  lw_library_focus_search (LW_LIBRARY (self->library));
}

static void
page_changed_cb (LwWorkbench *self)
{
  gtk_widget_set_visible (self->no_tabs, lw_workspace_get_page (self->workspace) == NULL);
}

static void
lw_workbench_class_init (LwWorkbenchClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class, LW_RESOURCE ("window/lw-workbench.ui"));
  gtk_widget_class_bind_template_child (widget_class, LwWorkbench, library_box);
  gtk_widget_class_bind_template_child (widget_class, LwWorkbench, inspector_box);
  gtk_widget_class_bind_template_child (widget_class, LwWorkbench, middle);
  gtk_widget_class_bind_template_child (widget_class, LwWorkbench, bottom_bar);
  gtk_widget_class_bind_template_child (widget_class, LwWorkbench, tabs);
  gtk_widget_class_bind_template_child (widget_class, LwWorkbench, no_tabs);
  gtk_widget_class_bind_template_child (widget_class, LwWorkbench, panels);
}

static void
lw_workbench_init (LwWorkbench *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

static void
add_side_panel (LwWorkbench *self, GtkBox *box, GtkWidget *panel, const char *key)
{
  gtk_widget_set_hexpand (panel, TRUE);
  g_signal_connect (panel, "unmap", G_CALLBACK (panel_hidden_cb), self);
  (box == self->library_box ? gtk_box_prepend : gtk_box_append) (box, panel);
  g_settings_bind (lw_workspace_get_settings (self->workspace), key, box, "visible",
                   G_SETTINGS_BIND_GET | G_SETTINGS_BIND_NO_SENSITIVITY);
}

GtkWidget *
lw_workbench_new (LwWorkspace *workspace)
{
  static const GActionEntry entries[] = { { "panel", panel_cb, "s", "''" },
                                          { "rename", rename_cb },
                                          { "search-library", search_library_cb } };
  LwWorkbench *self = g_object_new (LW_TYPE_WORKBENCH, NULL);
  GtkWidget *summary = adw_button_content_new ();

  self->workspace = workspace;
  g_action_map_add_action_entries (G_ACTION_MAP (lw_workspace_get_window (workspace)), entries,
                                   G_N_ELEMENTS (entries), self);
  lw_actions_add_chips (workspace);
  lw_actions_add_clipboard (workspace);
  lw_actions_add_edit (workspace);
  lw_actions_add_export (workspace);
  lw_actions_add_find (workspace);
  lw_actions_add_library (workspace);
  lw_actions_add_view (workspace);
  lw_contents_add_actions (workspace);

  self->library = lw_library_new (workspace);
  self->inspector = lw_inspector_new (workspace);
  add_side_panel (self, self->library_box, self->library, "show-library");
  add_side_panel (self, self->inspector_box, self->inspector, "show-inspector");
  gtk_box_append (self->bottom_bar, lw_star_bar_new (workspace));
  lw_debug_attach (self, workspace);
  lw_workbench_add_panel (self, "problems", lw_problem_list_new (workspace, ADW_BUTTON_CONTENT (summary)),
                          summary, _ ("Problems"));

  gtk_box_prepend (self->middle, lw_lesson_strip_new (workspace));
  lw_workspace_follow (workspace, "page-changed", page_changed_cb, self);
  lw_tab_view_name_close_buttons (self->tabs);
  lw_workspace_attach (workspace, self->tabs);
  return GTK_WIDGET (self);
}
