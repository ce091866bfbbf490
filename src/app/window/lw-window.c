#include "lw-window-private.h"

#include "lw-commands.h"
#include "lw-debug.h"
#include "lw-picker.h"
#include "lw-widgets.h"
#include "lw-workbench.h"

G_DEFINE_FINAL_TYPE (LwWindow, lw_window, ADW_TYPE_APPLICATION_WINDOW)

static GMenu *
make_menu (bool has_project)
{
  GMenu *menu = g_menu_new ();
  GMenu *files = lw_menu_add_commands (menu, "win.open", "win.open-folder");
  g_autoptr (GMenu) new_menu = g_menu_new ();

  lw_menu_add_commands (new_menu, "win.new-project(0)", "win.new-project(1)", "win.new-project(2)");
  lw_menu_add_commands (new_menu, "app.new-window");
  g_menu_prepend_submenu (files, _ ("New"), G_MENU_MODEL (new_menu));
  if (has_project) {
    GMenu *saving = lw_menu_add_commands (menu, "win.save", "win.save-as", "win.versions");
    GMenu *topics = lw_menu_add_commands (menu, NULL);
    GMenu *chip = lw_menu_add_submenu (topics, _ ("Chip"));
    GMenu *view = lw_menu_add_submenu (topics, _ ("View"));

    lw_menu_add_commands (lw_menu_add_submenu (saving, _ ("Export")), "win.export-picture",
                          "win.export-verilog", "win.export-chip(uint32 0)");
    lw_menu_add_commands (chip, "win.new-chip", "win.make-chip", "win.import-chips", "win.go-to-chip");
    lw_menu_add_commands (chip, "win.edit-face(uint32 0)", "win.rename-chip(uint32 0)",
                          "win.duplicate-chip(uint32 0)", "win.find-uses('')", "win.delete-chip(uint32 0)");
    lw_menu_add_commands (view, "win.find", "win.zoom(0)", "app.show-grid", "app.snap");
    lw_menu_add_commands (view, "app.radix('hex')", "app.radix('unsigned')", "app.radix('signed')",
                          "app.radix('binary')");
    lw_debug_fill_menu (lw_menu_add_submenu (topics, _ ("Debug")));
    lw_menu_add_commands (topics, "win.project-settings");
  }
  GMenu *general = lw_menu_add_commands (menu, "win.search-commands", "app.preferences", "app.shortcuts");
  lw_menu_add_commands (lw_menu_add_submenu (general, _ ("Help")), "app.guide", "app.course", "app.examples",
                        "app.about");
  return menu;
}

static void
set_menu (LwWindow *self)
{
  g_autoptr (GMenu) menu = make_menu (self->workspace != NULL);

  gtk_menu_button_set_menu_model (self->menu_button, G_MENU_MODEL (menu));
  lw_menu_button_return_focus (self->menu_button);
}

static void
command_picked_cb (const char *action, gpointer self)
{
  if (LW_WINDOW (self)->workspace && lw_workspace_get_page (LW_WINDOW (self)->workspace))
    lw_page_focus (lw_workspace_get_page (LW_WINDOW (self)->workspace));
  lw_commands_activate (self, action);
}

static void
search_commands_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  LwPicker *picker = lw_picker_new (_ ("Search commands"), command_picked_cb, self);

  for (const LwCommand *command = lw_commands; command->title; command++) {
    if (!command->action || !lw_commands_is_enabled (self, command->action))
      continue;

    g_autofree char *first = lw_command_dup_key (command);
    g_autoptr (GtkShortcutTrigger) trigger = first ? gtk_shortcut_trigger_parse_string (first) : NULL;
    g_autofree char *keys =
        trigger ? gtk_shortcut_trigger_to_label (trigger, gtk_widget_get_display (self)) : NULL;
    lw_picker_add (picker, command->action, _ (command->title), keys);
  }
  lw_picker_show_centered (picker, GTK_WIDGET (LW_WINDOW (self)->toasts));
}

static void
show_message (LwWindow *self, const char *text)
{
  g_autofree char *markup = g_markup_escape_text (text, -1);

  if (self->toast)
    adw_toast_dismiss (self->toast);
  g_set_weak_pointer (&self->toast, adw_toast_new (markup));
  adw_toast_overlay_add_toast (self->toasts, self->toast);
}

static void
autosave_failed_cb (LwWindow *self, const char *cause)
{
  lw_workspace_say (self->workspace, _ ("No safety copy of your changes could be kept: %s"), cause);
}

static void
show_banner (LwWindow *self, const char *text, const char *verb, const char *action)
{
  gtk_label_set_text (self->banner_label, text);
  gtk_button_set_label (self->banner_button, verb);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (self->banner_button), action);
}

static void
describe_step (GtkWidget *button, const char *verb, const char *label)
{
  g_autofree char *text = label ? g_strdup_printf ("%s: %s", verb, label) : g_strdup (verb);

  gtk_widget_set_tooltip_text (button, text);
}

static void
update_state (LwWindow *self)
{
  LwStore *store = lw_workspace_get_store (self->workspace);
  LwDocument *document = lw_store_get_document (store);
  g_autofree char *title =
      g_strconcat (lw_document_is_modified (document) ? "• " : "", lw_store_get_name (store), NULL);
  g_autofree char *full_title = g_strconcat (title, " – Latchwork", NULL);
  const GPtrArray *problems = lw_store_get_problems (store);
  bool damaged = false;

  for (guint i = 0; i < problems->len; i++)
    damaged |= ((LwProblem *)problems->pdata[i])->kind == LW_PROBLEM_DAMAGE;
  gtk_window_set_title (GTK_WINDOW (self), full_title);
  adw_window_title_set_title (self->title, title);
  adw_window_title_set_subtitle (self->title,
                                 lw_store_get_source (store) && !lw_store_get_file (store) && !damaged
                                     ? _ ("Imported; saving makes a new file")
                                     : "");
  describe_step (self->undo_button, _ ("Undo"), lw_document_get_undo_label (document));
  describe_step (self->redo_button, _ ("Redo"), lw_document_get_redo_label (document));

  if (lw_store_is_stale (store))
    show_banner (self, _ ("Something else has changed this file. Reloading it can be undone."), _ ("Reload"),
                 "win.reload");
  else if (damaged)
    show_banner (self,
                 _ ("This file is damaged. What could be read is here, the rest is under Problems, and the "
                    "file is left as it is."),
                 _ ("Earlier Versions…"), "win.versions");
  gtk_widget_set_visible (self->banner, lw_store_is_stale (store) || damaged);
}

static GtkWidget *
new_toggle (const char *icon, const char *name, const char *action)
{
  GtkWidget *button = g_object_new (GTK_TYPE_TOGGLE_BUTTON, "icon-name", icon, "action-name", action,
                                    "tooltip-text", name, "focus-on-click", FALSE, NULL);

  lw_widget_set_name (button, name);
  return button;
}

void
lw_window_show_store (LwWindow *self, LwStore *store)
{
  self->workspace = lw_workspace_new (GTK_APPLICATION_WINDOW (self), store);
  self->undo_button = lw_command_button_new ("edit-undo-symbolic", "win.undo");
  self->redo_button = lw_command_button_new ("edit-redo-symbolic", "win.redo");
  gtk_box_append (GTK_BOX (self->start_controls),
                  new_toggle ("sidebar-show-symbolic", _ ("Library"), "app.show-library"));
  gtk_box_append (GTK_BOX (self->start_controls), self->undo_button);
  gtk_box_append (GTK_BOX (self->start_controls), self->redo_button);
  gtk_box_append (GTK_BOX (self->end_controls), lw_run_bar_new (self->workspace));
  gtk_box_append (GTK_BOX (self->end_controls),
                  new_toggle ("sidebar-show-right-symbolic", _ ("Inspector"), "app.show-inspector"));

  lw_workspace_follow (self->workspace, "message", show_message, self);
  lw_workspace_follow (store, "changed", update_state, self);
  lw_workspace_follow (store, "autosave-failed", autosave_failed_cb, self);
  lw_workspace_follow (lw_store_get_document (store), "changed", update_state, self);
  lw_window_add_save_actions (self);
  adw_bin_set_child (self->content, lw_workbench_new (self->workspace));
  gtk_stack_set_visible_child (self->stack, GTK_WIDGET (self->content));
  adw_bin_set_child (self->welcome, NULL);
  if (lw_workspace_get_page (self->workspace))
    lw_page_focus (lw_workspace_get_page (self->workspace));
  set_menu (self);
  update_state (self);
}

bool
lw_window_is_free (LwWindow *self)
{
  return !self->workspace && !self->opening;
}

bool
lw_window_shows_file (LwWindow *self, GFile *file)
{
  GFile *shown =
      self->workspace ? lw_store_get_source (lw_workspace_get_store (self->workspace)) : self->opening;

  return shown && g_file_equal (shown, file);
}

static gboolean
lw_window_close_request (GtkWindow *window)
{
  LwWindow *self = LW_WINDOW (window);
  GSettings *settings = lw_application_get_settings (lw_window_get_application (self));
  int width;
  int height;

  if (self->workspace && !self->may_close &&
      lw_document_is_modified (lw_workspace_get_document (self->workspace))) {
    lw_window_ask_to_save (self);
    return TRUE;
  }

  if (self->workspace)
    lw_store_close (lw_workspace_get_store (self->workspace));
  gtk_window_get_default_size (window, &width, &height);
  g_settings_set (settings, "window-size", "(ii)", width, height);
  g_settings_set_boolean (settings, "window-maximized", gtk_window_is_maximized (window));
  return GTK_WINDOW_CLASS (lw_window_parent_class)->close_request (window);
}

static void
lw_window_dispose (GObject *object)
{
  LwWindow *self = LW_WINDOW (object);

  g_cancellable_cancel (self->cancellable);
  g_clear_object (&self->cancellable);
  g_clear_object (&self->opening);
  g_clear_weak_pointer (&self->toast);
  if (self->workspace)
    g_object_run_dispose (G_OBJECT (self->workspace));
  G_OBJECT_CLASS (lw_window_parent_class)->dispose (object);
  g_clear_object (&self->workspace);
}

static void
lw_window_class_init (LwWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = lw_window_dispose;
  GTK_WINDOW_CLASS (klass)->close_request = lw_window_close_request;
  gtk_widget_class_set_template_from_resource (widget_class, LW_RESOURCE ("window/lw-window.ui"));
  gtk_widget_class_bind_template_child (widget_class, LwWindow, title);
  gtk_widget_class_bind_template_child (widget_class, LwWindow, start_controls);
  gtk_widget_class_bind_template_child (widget_class, LwWindow, end_controls);
  gtk_widget_class_bind_template_child (widget_class, LwWindow, menu_button);
  gtk_widget_class_bind_template_child (widget_class, LwWindow, toasts);
  gtk_widget_class_bind_template_child (widget_class, LwWindow, stack);
  gtk_widget_class_bind_template_child (widget_class, LwWindow, welcome);
  gtk_widget_class_bind_template_child (widget_class, LwWindow, content);
  gtk_widget_class_bind_template_child (widget_class, LwWindow, spinner);
  gtk_widget_class_bind_template_child (widget_class, LwWindow, banner);
  gtk_widget_class_bind_template_child (widget_class, LwWindow, banner_label);
  gtk_widget_class_bind_template_child (widget_class, LwWindow, banner_button);
}

static void
lw_window_init (LwWindow *self)
{
  static const GActionEntry entries[] = { { "search-commands", search_commands_cb } };

  gtk_widget_init_template (GTK_WIDGET (self));
  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
  lw_window_add_open_actions (self);
  lw_widget_set_name (GTK_WIDGET (self->menu_button), _ ("Main Menu"));
  set_menu (self);
}

LwWindow *
lw_window_new (LwApplication *application)
{
  LwWindow *self = g_object_new (LW_TYPE_WINDOW, "application", application, NULL);
  GSettings *settings = lw_application_get_settings (application);
  g_autoptr (GtkWindowGroup) group = gtk_window_group_new ();
  int width;
  int height;

  /* So that one window's dialogs do not block the others. */
  gtk_window_group_add_window (group, GTK_WINDOW (self));
  g_settings_get (settings, "window-size", "(ii)", &width, &height);
  g_object_set (self, "default-width", width, "default-height", height, "maximized",
                g_settings_get_boolean (settings, "window-maximized"), NULL);
  adw_bin_set_child (self->welcome, lw_welcome_new (application));
  return self;
}
