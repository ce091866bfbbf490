#include "lw-workbench-private.h"

#include "lw-tab-bar.h"

/* About what a panel takes when it first opens. */
#define PANEL_HEIGHT 200
#define SIDE_PANEL_WIDTH 560
/* From this width on, a side panel leaves the library where it is. */
#define WIDE_WINDOW 1700
/* Of the window's height, what a tall panel leaves to the sheet. */
#define SHARE_OVER_TALL_PANEL 0.25

/* The build lists the types of all panels, so that none is named here. */
#define PANEL(name) GType name##_get_type (void);
LW_PANELS
#undef PANEL

G_DEFINE_FINAL_TYPE (LwWorkbench, lw_workbench, GTK_TYPE_BOX)

static const LwAction *const action_tables[] = { lw_chip_actions,   lw_clipboard_actions, lw_edit_actions,
                                                 lw_export_actions, lw_find_actions,      lw_print_actions,
                                                 lw_view_actions,   lw_wiring_actions };

static LwTab *
get_tab (AdwTabPage *page)
{
  return lw_page_get_tab (LW_PAGE (adw_tab_page_get_child (page)));
}

static AdwTabPage *
find_page (LwWorkbench *self, LwTab *tab)
{
  for (int i = 0; i < adw_tab_view_get_n_pages (self->tabs); i++)
    if (get_tab (adw_tab_view_get_nth_page (self->tabs, i)) == tab)
      return adw_tab_view_get_nth_page (self->tabs, i);
  return NULL;
}

/* The pages keep the order that the user has dragged them into. */
static void
tabs_changed_cb (LwWorkbench *self, guint position, guint n_removed, guint n_added, GListModel *tabs)
{
  for (int i = adw_tab_view_get_n_pages (self->tabs); i-- > 0;)
    if (!g_list_store_find (G_LIST_STORE (tabs), get_tab (adw_tab_view_get_nth_page (self->tabs, i)), NULL))
      adw_tab_view_close_page (self->tabs, adw_tab_view_get_nth_page (self->tabs, i));
  for (guint i = position; i < position + n_added; i++) {
    g_autoptr (LwTab) tab = g_list_model_get_item (tabs, i);

    g_object_bind_property (tab, "title",
                            adw_tab_view_append (self->tabs, GTK_WIDGET (lw_page_new (self->workspace, tab))),
                            "title", G_BINDING_SYNC_CREATE);
  }
}

static void
tab_changed_cb (LwWorkbench *self)
{
  AdwTabPage *page = find_page (self, lw_workspace_get_tab (self->workspace));

  self->page = page ? LW_PAGE (adw_tab_page_get_child (page)) : NULL;
  g_object_set (self, "sheet", page ? lw_page_get_view (self->page) : NULL, "empty", !page, NULL);
  if (page)
    adw_tab_view_set_selected_page (self->tabs, page);
}

static void
focus_sheet (LwWorkbench *self)
{
  if (lw_workspace_get_tab (self->workspace))
    lw_page_focus (self->page);
}

/* The keys follow to the sheet, unless they are moving along the tabs. */
static void
page_selected_cb (LwWorkbench *self)
{
  AdwTabPage *page = adw_tab_view_get_selected_page (self->tabs);
  LwTab *tab = page ? get_tab (page) : NULL;

  if (tab == lw_workspace_get_tab (self->workspace))
    return;
  lw_workspace_set_tab (self->workspace, tab);
  if (!gtk_widget_get_focus_child (GTK_WIDGET (self->tab_bar)))
    focus_sheet (self);
}

static gboolean
close_page_cb (LwWorkbench *self, AdwTabPage *page)
{
  g_autoptr (LwTab) tab = g_object_ref (get_tab (page));

  adw_tab_view_close_page_finish (self->tabs, page, TRUE);
  lw_workspace_close_tab (self->workspace, tab);
  return TRUE;
}

static void
update_actions (LwWorkbench *self)
{
  LwDocument *document = lw_workspace_get_document (self->workspace);
  LwEditor *editor = lw_workspace_get_editor (self->workspace);
  guint n_selected = editor ? g_hash_table_size (lw_editor_get_selection (editor)) : 0;
  guint met = (editor ? LW_NEEDS_TAB : 0) | (n_selected > 0 ? NEEDS_SELECTION : 0) |
              (n_selected > 1 ? NEEDS_SEVERAL : 0) |
              (editor && lw_editor_get_selected_part (editor) ? NEEDS_PART : 0) |
              (editor && lw_workspace_get_path (self->workspace)->len > 0 ? NEEDS_INSTANCE : 0) |
              (lw_document_get_undo_label (document) ? NEEDS_UNDO : 0) |
              (lw_document_get_redo_label (document) ? NEEDS_REDO : 0);

  for (guint i = 0; i < G_N_ELEMENTS (action_tables); i++)
    lw_actions_enable (self, action_tables[i], met);
}

/* Left to GTK, the keys would go to the window's first button, or nowhere. */
static void
panel_hidden_cb (LwWorkbench *self, GtkWidget *panel)
{
  if (!gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;

  GtkWidget *focus = gtk_root_get_focus (gtk_widget_get_root (panel));

  if (!focus || focus == panel || gtk_widget_is_ancestor (focus, panel))
    focus_sheet (self);
}

/* GtkPaned goes on taking clicks where its handle was last shown. */
static void
arm_divider (GtkWidget *paned, bool armed)
{
  g_autoptr (GListModel) controllers = gtk_widget_observe_controllers (paned);

  for (guint i = 0; i < g_list_model_get_n_items (controllers); i++) {
    g_autoptr (GObject) controller = g_list_model_get_item (controllers, i);

    if (GTK_IS_GESTURE_DRAG (controller))
      gtk_event_controller_set_propagation_phase (GTK_EVENT_CONTROLLER (controller),
                                                  armed ? GTK_PHASE_CAPTURE : GTK_PHASE_NONE);
  }
}

static bool
shows_tall_panel (LwWorkbench *self)
{
  return gtk_widget_get_visible (GTK_WIDGET (self->panels)) &&
         LW_PANEL (gtk_stack_get_visible_child (self->panels))->tall;
}

static void
place_divider (LwWorkbench *self)
{
  GtkPaned *paned = GTK_PANED (gtk_widget_get_parent (GTK_WIDGET (self->panels)));
  GtkWindow *window = lw_widget_get_window (self);
  int height = gtk_widget_get_height (GTK_WIDGET (window));

  if (height == 0)
    gtk_window_get_default_size (window, &(int){ 0 }, &height);
  gtk_paned_set_resize_end_child (paned, shows_tall_panel (self));
  gtk_paned_set_position (paned, shows_tall_panel (self) ? (int)(height * SHARE_OVER_TALL_PANEL) : -1);
}

/* An empty @name hides them all. */
static void
set_panel (LwWorkbench *self, const char *name)
{
  GtkWidget *panel = gtk_stack_get_child_by_name (self->panels, name);
  bool was_tall = shows_tall_panel (self);

  lw_actions_set_state (self, "panel", g_variant_new_string (name));
  if (panel)
    gtk_stack_set_visible_child (self->panels, panel);
  gtk_widget_set_visible (GTK_WIDGET (self->panels), panel != NULL);
  arm_divider (gtk_widget_get_parent (GTK_WIDGET (self->panels)), panel != NULL);
  if (was_tall == shows_tall_panel (self))
    return;
  place_divider (self);
  if (self->sheet && !was_tall)
    lw_sheet_view_fit (self->sheet);
}

static void
toggle_panel_cb (LwWorkbench *self, GVariant *name, GAction *action)
{
  g_autoptr (GVariant) shown = g_action_get_state (action);

  set_panel (self, g_variant_equal (shown, name) ? "" : g_variant_get_string (name, NULL));
}

static bool
would_be_covered (LwWorkbench *self, double width, double height)
{
  double zoom = lw_sheet_view_get_viewport (self->sheet)->zoom;
  LwBox seen = lw_viewport_get_box (lw_sheet_view_get_viewport (self->sheet));
  LwBox bounds = lw_editor_get_sheet (lw_workspace_get_editor (self->workspace))->bounds;

  return bounds.left >= seen.left && bounds.right <= seen.right && bounds.top >= seen.top &&
         bounds.bottom <= seen.bottom &&
         (bounds.bottom > seen.bottom - height / zoom || bounds.right > seen.right - width / zoom);
}

/* A sheet that was wholly in view stays so. */
static void
show_panel_cb (LwWorkbench *self, GVariant *name)
{
  if (!gtk_widget_get_visible (GTK_WIDGET (self->panels)) && self->sheet &&
      would_be_covered (self, 0, PANEL_HEIGHT))
    lw_sheet_view_fit (self->sheet);
  set_panel (self, g_variant_get_string (name, NULL));
}

/* There is room for the sheet and two more columns. So a guide or a side panel sends the library over the
 * inspector, and the two together hide both. Returns the width that this frees. */
static int
arrange_columns (LwWorkbench *self)
{
  GtkWidget *start = GTK_WIDGET (self->start), *column = GTK_WIDGET (self->column);
  GtkWidget *side = gtk_paned_get_end_child (self->beside);
  bool has_guide = self->guide && gtk_widget_get_visible (self->guide);
  bool has_side = side && gtk_widget_get_visible (side);
  bool has_end = gtk_widget_get_visible (GTK_WIDGET (self->end));
  bool is_crowded = has_guide && has_side;
  bool expects_side = has_side || (side && LW_PANEL (side)->is_put_away);
  bool stacks =
      has_guide || (expects_side && has_end && gtk_widget_get_width (GTK_WIDGET (self)) < WIDE_WINDOW);
  int freed = is_crowded && gtk_widget_get_visible (column) ? gtk_widget_get_width (column) : 0;

  gtk_widget_set_visible (column, !is_crowded && has_end);
  arm_divider (column, stacks);
  if (stacks == (gtk_widget_get_parent (start) == column))
    return freed;

  g_autoptr (GtkWidget) held = g_object_ref (start);
  if (stacks) {
    if (gtk_widget_get_visible (start))
      freed += is_crowded ? gtk_widget_get_width (start)
                          : MIN (gtk_widget_get_width (start), gtk_widget_get_width (column));
    gtk_box_remove (GTK_BOX (self), start);
    gtk_paned_set_start_child (self->column, start);
  } else {
    gtk_paned_set_start_child (self->column, NULL);
    gtk_box_insert_child_after (GTK_BOX (self), start, self->guide);
  }
  /* Its separator faces the sheet. */
  gtk_box_reorder_child_after (self->start, gtk_widget_get_last_child (start), NULL);
  return freed;
}

static void side_toggled_cb (LwWorkbench *self);

static gboolean
await_room_cb (GtkWidget *self, GdkFrameClock *clock, gpointer unused)
{
  if (gtk_widget_get_width (GTK_WIDGET (LW_WORKBENCH (self)->beside)) == 0)
    return G_SOURCE_CONTINUE;
  side_toggled_cb (LW_WORKBENCH (self));
  return G_SOURCE_REMOVE;
}

static void
side_toggled_cb (LwWorkbench *self)
{
  bool is_shown = gtk_widget_get_visible (gtk_paned_get_end_child (self->beside));
  int room = gtk_widget_get_width (GTK_WIDGET (self->beside)) + arrange_columns (self);
  int width = MIN (self->side_width > 0 ? self->side_width : MAX (SIDE_PANEL_WIDTH, room / 2), room * 3 / 5);

  if (!is_shown && gtk_widget_get_mapped (GTK_WIDGET (self)))
    self->side_width =
        gtk_widget_get_width (GTK_WIDGET (self->beside)) - gtk_paned_get_position (self->beside);
  arm_divider (GTK_WIDGET (self->beside), is_shown);
  if (is_shown && self->sheet && would_be_covered (self, width, 0))
    lw_sheet_view_fit (self->sheet);
  if (is_shown && room > 0)
    gtk_paned_set_position (self->beside, room - width);
  else if (is_shown)
    gtk_widget_add_tick_callback (GTK_WIDGET (self), await_room_cb, NULL, NULL);
}

static const LwAction actions[] = {
  { "panel", G_CALLBACK (toggle_panel_cb), "s", 0, "''" },
  { "show-panel", G_CALLBACK (show_panel_cb), "s" },
  { "focus-sheet", G_CALLBACK (focus_sheet) },
  { 0 },
};

/* Newer versions of libadwaita name a button by its summary, which may be empty. */
static void
keep_name_cb (GtkAccessible *button, gpointer data)
{
  gtk_accessible_reset_relation (button, GTK_ACCESSIBLE_RELATION_LABELLED_BY);
}

/* Or else the bar makes the window wider than a small screen. */
static void
let_shrink (GtkWidget *widget)
{
  if (GTK_IS_LABEL (widget))
    gtk_label_set_ellipsize (GTK_LABEL (widget), PANGO_ELLIPSIZE_END);
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child;
       child = gtk_widget_get_next_sibling (child))
    let_shrink (child);
}

static void
add_panel_button (LwWorkbench *self, LwPanel *panel)
{
  GtkWidget *face = panel->summary ? adw_button_content_new () : gtk_image_new ();
  GtkWidget *button = g_object_new (GTK_TYPE_TOGGLE_BUTTON, "child", face, "has-frame", FALSE,
                                    "focus-on-click", FALSE, "tooltip-text", panel->title, NULL);
  g_autofree char *action = g_strconcat (g_str_equal (panel->area, "bottom") ? "win.panel::" : "win.",
                                         gtk_widget_get_name (GTK_WIDGET (panel)), NULL);

  gtk_actionable_set_detailed_action_name (GTK_ACTIONABLE (button), action);
  g_object_bind_property (panel, "icon-name", face, "icon-name", G_BINDING_SYNC_CREATE);
  if (panel->summary) {
    g_object_bind_property (panel, "summary", face, "label", G_BINDING_SYNC_CREATE);
    let_shrink (face);
  }
  if (panel->occasional)
    g_object_bind_property (button, "active", button, "visible", G_BINDING_SYNC_CREATE);
  else
    g_object_bind_property (panel, "sensitive", button, "visible", G_BINDING_SYNC_CREATE);
  lw_widget_set_name (button, panel->title);
  g_signal_connect (button, "map", G_CALLBACK (keep_name_cb), NULL);
  gtk_box_append (self->bottom_bar, button);
}

static void
add_panel (LwWorkbench *self, LwPanel *panel)
{
  GtkWidget *widget = GTK_WIDGET (panel);

  if (!panel->area) {
    gtk_widget_hide (widget);
    gtk_box_append (GTK_BOX (self), widget);
  } else if (g_str_equal (panel->area, "bottom")) {
    gtk_stack_add_named (self->panels, widget, gtk_widget_get_name (widget));
    add_panel_button (self, panel);
  } else if (g_str_equal (panel->area, "side")) {
    gtk_paned_set_end_child (self->beside, widget);
    lw_follow (panel, "notify::visible", side_toggled_cb, self);
    side_toggled_cb (self);
    add_panel_button (self, panel);
  } else if (g_str_equal (panel->area, "guide")) {
    gtk_box_prepend (GTK_BOX (self), self->guide = widget);
    lw_follow (panel, "notify::visible", arrange_columns, self);
    add_panel_button (self, panel);
  } else if (g_str_equal (panel->area, "start") || g_str_equal (panel->area, "top")) {
    gtk_box_prepend (g_str_equal (panel->area, "top") ? self->middle : self->start, widget);
  } else {
    gtk_box_append (g_str_equal (panel->area, "bar") ? self->bottom_bar : self->end, widget);
  }
  lw_follow (panel, "unmap", panel_hidden_cb, self);
  g_object_bind_property (self, "sheet", panel, "sheet", G_BINDING_DEFAULT);
  g_object_set (panel, "workspace", self->workspace, NULL);
}

void
lw_workbench_show (LwWorkbench *self, LwWorkspace *workspace)
{
  GSettingsBindFlags flags = G_SETTINGS_BIND_GET | G_SETTINGS_BIND_NO_SENSITIVITY;

  self->workspace = g_object_ref (workspace);
  lw_actions_install (self, actions);
  for (guint i = 0; i < G_N_ELEMENTS (action_tables); i++)
    lw_actions_install (self, action_tables[i]);
  g_settings_bind (lw_workspace_get_settings (workspace), "show-library", self->start, "visible", flags);
  g_settings_bind (lw_workspace_get_settings (workspace), "show-inspector", self->end, "visible", flags);
  lw_follow (self->end, "notify::visible", arrange_columns, self);
  lw_follow (lw_workspace_get_tabs (workspace), "items-changed", tabs_changed_cb, self);
  lw_follow (workspace, "notify::tab", tab_changed_cb, self);
  lw_follow (workspace, "notify::project", update_actions, self);
  lw_follow (workspace, "selection-changed", update_actions, self);
  lw_follow (workspace, "presented", focus_sheet, self);
#define PANEL(name) add_panel (self, g_object_new (name##_get_type (), NULL));
  LW_PANELS
#undef PANEL
}

static void
lw_workbench_class_init (LwWorkbenchClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = lw_object_finalize;
  lw_class_add_state (klass, LwWorkbench, workspace, LW_TYPE_WORKSPACE);
  lw_class_add_property (klass, LwWorkbench, sheet, G_TYPE_POINTER);
  lw_class_add_property (klass, LwWorkbench, empty, G_TYPE_BOOLEAN);
  gtk_widget_class_set_template_from_resource (widget_class, LW_RESOURCE ("lw-workbench.ui"));
  gtk_widget_class_bind_template_child (widget_class, LwWorkbench, start);
  gtk_widget_class_bind_template_child (widget_class, LwWorkbench, end);
  gtk_widget_class_bind_template_child (widget_class, LwWorkbench, middle);
  gtk_widget_class_bind_template_child (widget_class, LwWorkbench, bottom_bar);
  gtk_widget_class_bind_template_child (widget_class, LwWorkbench, tabs);
  gtk_widget_class_bind_template_child (widget_class, LwWorkbench, tab_bar);
  gtk_widget_class_bind_template_child (widget_class, LwWorkbench, toasts);
  gtk_widget_class_bind_template_child (widget_class, LwWorkbench, panels);
  gtk_widget_class_bind_template_child (widget_class, LwWorkbench, beside);
  gtk_widget_class_bind_template_child (widget_class, LwWorkbench, column);
  gtk_widget_class_bind_template_callback (widget_class, page_selected_cb);
  gtk_widget_class_bind_template_callback (widget_class, close_page_cb);
}

static void
lw_workbench_init (LwWorkbench *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  /* These are the editors'. */
  adw_tab_view_remove_shortcuts (
      self->tabs, ADW_TAB_VIEW_SHORTCUT_CONTROL_HOME | ADW_TAB_VIEW_SHORTCUT_CONTROL_END |
                      ADW_TAB_VIEW_SHORTCUT_CONTROL_SHIFT_HOME | ADW_TAB_VIEW_SHORTCUT_CONTROL_SHIFT_END);
  lw_tab_bar_setup (self->tab_bar);
}

AdwToastOverlay *
lw_workbench_get_toasts (LwWorkbench *self)
{
  return self->toasts;
}
