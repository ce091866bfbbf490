#include "lw-workspace.h"

#include "lw-hierarchy.h"
#include "lw-page.h"
#include "lw-revive.h"

struct _LwWorkspace {
  GObject parent_instance;
  GtkApplicationWindow *window; /* Owns this */
  LwApplication *application;
  LwStore *store;
  LwPainter *painter;
  LwProject *announced; /* The last one of "project-changed" */
  AdwTabView *tabs;
  LwPage *page;
  bool running;
  guint32 rate;
};

G_DEFINE_FINAL_TYPE (LwWorkspace, lw_workspace, G_TYPE_OBJECT)

GtkWindow *
lw_workspace_get_window (LwWorkspace *self)
{
  return GTK_WINDOW (self->window);
}

LwRegistry *
lw_workspace_get_registry (LwWorkspace *self)
{
  return lw_application_get_registry (self->application);
}

GSettings *
lw_workspace_get_settings (LwWorkspace *self)
{
  return lw_application_get_settings (self->application);
}

LwStore *
lw_workspace_get_store (LwWorkspace *self)
{
  return self->store;
}

LwDocument *
lw_workspace_get_document (LwWorkspace *self)
{
  return lw_store_get_document (self->store);
}

const LwProject *
lw_workspace_get_project (LwWorkspace *self)
{
  return lw_document_get_project (lw_workspace_get_document (self));
}

LwPainter *
lw_workspace_get_painter (LwWorkspace *self)
{
  return self->painter;
}

LwPage *
lw_workspace_get_page (LwWorkspace *self)
{
  return self->page;
}

LwEditor *
lw_workspace_get_editor (LwWorkspace *self)
{
  return self->page ? lw_page_get_editor (self->page) : NULL;
}

LwSimulator *
lw_workspace_get_simulator (LwWorkspace *self)
{
  return self->page ? lw_page_get_simulator (self->page) : NULL;
}

const LwChip *
lw_workspace_get_chip (LwWorkspace *self)
{
  return self->page ? lw_project_find_chip (lw_workspace_get_project (self),
                                            lw_editor_get_chip (lw_page_get_editor (self->page)))
                    : NULL;
}

static LwPage *
get_nth_page (LwWorkspace *self, int position)
{
  return LW_PAGE (adw_tab_page_get_child (adw_tab_view_get_nth_page (self->tabs, position)));
}

static void
selected_page_cb (LwWorkspace *self)
{
  AdwTabPage *tab = adw_tab_view_get_selected_page (self->tabs);
  g_autoptr (LwPage) previous = self->page;

  self->page = tab ? g_object_ref (LW_PAGE (adw_tab_page_get_child (tab))) : NULL;
  if (previous)
    lw_page_set_active (previous, false);
  if (self->page)
    lw_page_set_active (self->page, true);
  g_signal_emit_by_name (self, "page-changed");
  g_signal_emit_by_name (self, "selection-changed");
}

/* Only the tab on screen keeps up with edits; the others catch up when they are shown. */
static void
update_tabs (LwWorkspace *self)
{
  for (int i = adw_tab_view_get_n_pages (self->tabs); i-- > 0;) {
    AdwTabPage *tab = adw_tab_view_get_nth_page (self->tabs, i);
    const LwChip *root = lw_project_find_chip (self->announced, lw_page_get_root (get_nth_page (self, i)));

    if (root)
      adw_tab_page_set_title (tab, root->name);
    else
      adw_tab_view_close_page (self->tabs, tab);
  }
  if (self->page)
    lw_page_update (self->page);
}

LwPage *
lw_workspace_open_chip (LwWorkspace *self, LwId chip)
{
  int position = 0;

  if (!lw_project_find_chip (lw_workspace_get_project (self), chip))
    return NULL;
  while (position < adw_tab_view_get_n_pages (self->tabs) &&
         lw_page_get_root (get_nth_page (self, position)) != chip)
    position++;
  if (position == adw_tab_view_get_n_pages (self->tabs))
    adw_tab_view_append (self->tabs, GTK_WIDGET (lw_page_new (self, chip)));
  adw_tab_view_set_selected_page (self->tabs, adw_tab_view_get_nth_page (self->tabs, position));
  update_tabs (self);
  lw_page_focus (self->page);
  return self->page;
}

void
lw_workspace_reveal (LwWorkspace *self, LwId chip, const GArray *path, LwId item)
{
  const LwChip *shown = lw_workspace_get_chip (self);

  if ((path && path->len > 0) || !shown || shown->id != chip) {
    if (!lw_workspace_open_chip (self, chip))
      return;
    lw_page_set_path (self->page, path ? (LwId *)path->data : NULL, path ? path->len : 0);
  }
  if (item != LW_NO_ID)
    lw_page_reveal (self->page, item);
}

void
lw_workspace_close_page (LwWorkspace *self)
{
  if (self->page)
    adw_tab_view_close_page (self->tabs, adw_tab_view_get_page (self->tabs, GTK_WIDGET (self->page)));
}

bool
lw_workspace_is_running (LwWorkspace *self)
{
  return self->running;
}

void
lw_workspace_set_running (LwWorkspace *self, bool running)
{
  self->running = running;
  if (self->page)
    lw_simulator_set_running (lw_page_get_simulator (self->page), running);
  g_signal_emit_by_name (self, "run-changed");
}

guint32
lw_workspace_get_rate (LwWorkspace *self)
{
  return self->rate;
}

void
lw_workspace_set_rate (LwWorkspace *self, guint32 rate)
{
  self->rate = rate;
  if (self->page)
    lw_simulator_set_rate (lw_page_get_simulator (self->page), rate);
  g_signal_emit_by_name (self, "run-changed");
}

bool
lw_workspace_commit (LwWorkspace *self, LwProject *project, const char *label, LwId chip, const GError *error)
{
  if (project)
    lw_document_commit (lw_workspace_get_document (self), project, label, chip);
  else if (error)
    lw_workspace_say (self, "%s", error->message);
  return project != NULL;
}

void
lw_workspace_say (LwWorkspace *self, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *text = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  g_signal_emit_by_name (self, "message", text);
}

void
lw_workspace_add_actions (LwWorkspace *self, const GActionEntry *entries, guint n_entries)
{
  g_action_map_add_action_entries (G_ACTION_MAP (self->window), entries, (int)n_entries, self);
}

void
lw_workspace_enable_action (LwWorkspace *self, const char *name, bool enabled)
{
  g_simple_action_set_enabled (
      G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self->window), name)), enabled);
}

static void
document_changed_cb (LwWorkspace *self)
{
  if (!self->tabs || self->announced == lw_workspace_get_project (self))
    return;

  g_autoptr (LwProject) previous = self->announced;
  self->announced = lw_project_ref (lw_workspace_get_project (self));
  if (previous->settings.rate != self->announced->settings.rate)
    lw_workspace_set_rate (self, self->announced->settings.rate);
  update_tabs (self);
  g_signal_emit_by_name (self, "project-changed");
}

static void
plugins_changed_cb (LwWorkspace *self)
{
  /* What is being placed or dragged has the old types. */
  if (self->page)
    lw_editor_cancel (lw_page_get_editor (self->page));
  lw_document_revive (lw_workspace_get_document (self), lw_workspace_get_registry (self));
  g_signal_emit_by_name (self, "types-changed");
}

static void
update_style (LwWorkspace *self)
{
  GSettings *settings = lw_workspace_get_settings (self);

  self->painter->theme =
      lw_theme_choose (g_settings_get_enum (settings, "palette"),
                       adw_style_manager_get_dark (adw_style_manager_get_default ()),
                       adw_style_manager_get_high_contrast (adw_style_manager_get_default ()));
  self->painter->radix = g_settings_get_enum (settings, "radix");
  self->painter->symbols = g_settings_get_enum (settings, "symbols");
  self->painter->plain_wires = !g_settings_get_boolean (settings, "wire-colors");
  self->painter->all_pin_names = g_settings_get_enum (settings, "pin-names");
  g_signal_emit_by_name (self, "style-changed");
}

/* Run when the window goes, which ends the pages and their threads. */
static void
lw_workspace_dispose (GObject *object)
{
  LwWorkspace *self = LW_WORKSPACE (object);

  if (self->tabs)
    g_signal_handlers_disconnect_by_data (self->tabs, self);
  g_clear_object (&self->page);
  g_clear_object (&self->tabs);
  self->window = NULL;
  G_OBJECT_CLASS (lw_workspace_parent_class)->dispose (object);
}

static void
lw_workspace_finalize (GObject *object)
{
  LwWorkspace *self = LW_WORKSPACE (object);

  lw_painter_free (self->painter);
  lw_project_unref (self->announced);
  g_object_unref (self->store);
  G_OBJECT_CLASS (lw_workspace_parent_class)->finalize (object);
}

static void
lw_workspace_class_init (LwWorkspaceClass *klass)
{
  static const char *const signals[] = { "project-changed", "page-changed",  "selection-changed", "frame",
                                         "run-changed",     "style-changed", "types-changed" };

  G_OBJECT_CLASS (klass)->dispose = lw_workspace_dispose;
  G_OBJECT_CLASS (klass)->finalize = lw_workspace_finalize;
  for (guint i = 0; i < G_N_ELEMENTS (signals); i++)
    g_signal_new (signals[i], LW_TYPE_WORKSPACE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  g_signal_new ("fill-menu", LW_TYPE_WORKSPACE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                G_TYPE_MENU);
  g_signal_new ("message", LW_TYPE_WORKSPACE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                G_TYPE_STRING);
}

static void
lw_workspace_init (LwWorkspace *self)
{
  self->painter = lw_painter_new (lw_theme_get (false));
}

LwWorkspace *
lw_workspace_new (GtkApplicationWindow *window, LwStore *store)
{
  LwWorkspace *self = g_object_new (LW_TYPE_WORKSPACE, NULL);

  self->window = window;
  self->application = LW_APPLICATION (gtk_window_get_application (GTK_WINDOW (window)));
  self->store = g_object_ref (store);
  /* Plugins may have changed while it was being opened. */
  lw_document_revive (lw_store_get_document (store), lw_workspace_get_registry (self));
  self->announced = lw_project_ref (lw_workspace_get_project (self));
  self->running = !self->announced->settings.start_paused;
  self->rate = self->announced->settings.rate;

  /* After the editors, so that their sheets are up to date for every panel. */
  g_signal_connect_object (lw_store_get_document (store), "changed", G_CALLBACK (document_changed_cb), self,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  g_signal_connect_object (lw_workspace_get_settings (self), "changed", G_CALLBACK (update_style), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (adw_style_manager_get_default (), "notify", G_CALLBACK (update_style), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (lw_workspace_get_registry (self), "changed", G_CALLBACK (plugins_changed_cb), self,
                           G_CONNECT_SWAPPED);
  update_style (self);
  return self;
}

void
lw_workspace_attach (LwWorkspace *self, AdwTabView *tabs)
{
  const LwChip *main_chip = lw_project_get_main_chip (self->announced);

  self->tabs = g_object_ref (tabs);
  g_signal_connect_swapped (tabs, "notify::selected-page", G_CALLBACK (selected_page_cb), self);
  if (main_chip)
    lw_workspace_open_chip (self, main_chip->id);
  else
    selected_page_cb (self);
}
