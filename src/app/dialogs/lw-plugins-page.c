/* The page of Preferences that lists, installs, disables and removes plugins. */
#include "lw-dialogs.h"

#include "lw-plugins.h"
#include "lw-prompts.h"
#include "lw-widgets.h"

#define MODULE_KEY "lw-module"
#define PAGE_KEY "lw-plugins"

typedef struct {
  LwRegistry *registry;
  GtkWidget *page;
  GtkWidget *install_button;
  GtkWidget *added;
  GtkWidget *builtin;
} PluginsPage;

static GtkWindow *
get_window (PluginsPage *self)
{
  return GTK_WINDOW (gtk_widget_get_root (self->page));
}

static void
show_checking (PluginsPage *self, bool checking)
{
  gtk_widget_set_sensitive (self->install_button, !checking);
  gtk_button_set_label (GTK_BUTTON (self->install_button),
                        checking ? _ ("Checking…") : _ ("Install Plugin…"));
}

/* Preferences may have been closed meanwhile. */
static void
installed_cb (GObject *registry, GAsyncResult *result, gpointer data)
{
  g_autoptr (GtkWidget) page = data;
  PluginsPage *self = g_object_get_data (G_OBJECT (page), PAGE_KEY);
  GtkWindow *window = get_window (self);
  g_autoptr (GError) error = NULL;

  show_checking (self, false);
  if (!lw_plugins_install_finish (LW_REGISTRY (registry), result, &error))
    lw_show_error (
        window ? window : gtk_application_get_active_window (GTK_APPLICATION (g_application_get_default ())),
        _ ("Could Not Install the Plugin"), error->message);
}

static void
install_confirmed_cb (const char *path, gpointer data)
{
  PluginsPage *self = data;

  show_checking (self, true);
  lw_plugins_install_async (self->registry, path, installed_cb, g_object_ref (self->page));
}

static void
file_chosen_cb (GFile *file, const char *subject, gpointer self)
{
  g_autofree char *name = g_file_get_basename (file);
  g_autofree char *body =
      g_strdup_printf (_ ("“%s” is native code. Like any program, it can read, change and send your files. "
                          "Install it only if you trust its author."),
                       name);

  if (g_file_peek_path (file))
    lw_confirm (get_window (self), _ ("Install This Plugin?"), body, _ ("_Install"), g_file_peek_path (file),
                install_confirmed_cb, self);
}

static void
install_cb (PluginsPage *self)
{
  LwFileRequest request = { GTK_FILE_CHOOSER_ACTION_OPEN, _ ("Install Plugin"), _ ("Plugins"), "*.so",
                            .chosen = file_chosen_cb };

  lw_choose_file (get_window (self), &request, self);
}

static void
remove_confirmed_cb (const char *id, gpointer data)
{
  PluginsPage *self = data;
  const LwModule *module = lw_plugins_find (self->registry, id);
  g_autoptr (GError) error = NULL;

  if (module && !lw_plugins_remove (self->registry, module, &error))
    lw_show_error (get_window (self), _ ("Could Not Remove the Plugin"), error->message);
}

static void
remove_cb (GtkWidget *button, PluginsPage *self)
{
  const LwModule *module = g_object_get_data (G_OBJECT (button), MODULE_KEY);

  lw_confirm (get_window (self), _ ("Remove This Plugin?"),
              _ ("Its parts stay in your projects, as placeholders."), _ ("_Remove"), module->id,
              remove_confirmed_cb, self);
}

static void
enabled_cb (GtkWidget *control, GParamSpec *property, PluginsPage *self)
{
  g_autoptr (GError) error = NULL;

  if (!lw_plugins_set_standing (
          self->registry, g_object_get_data (G_OBJECT (control), MODULE_KEY),
          gtk_switch_get_active (GTK_SWITCH (control)) ? LW_STANDING_ENABLED : LW_STANDING_DISABLED, &error))
    lw_show_error (get_window (self), _ ("Could Not Change the Plugin"), error->message);
}

static void
add_control (PluginsPage *self, GtkWidget *row, const LwModule *module, GtkWidget *control,
             const char *signal, GCallback handler)
{
  gtk_widget_set_valign (control, GTK_ALIGN_CENTER);
  g_object_set_data (G_OBJECT (control), MODULE_KEY, (LwModule *)module);
  g_signal_connect (control, signal, handler, self);
  adw_action_row_add_suffix (ADW_ACTION_ROW (row), control);
}

static char *
describe (const LwModule *module)
{
  GString *text =
      g_string_new (module->standing == LW_STANDING_ENABLED    ? module->refusal
                    : module->standing == LW_STANDING_DISABLED ? _ ("Disabled")
                                                               : _ ("Disabled, because it crashed"));

  if (module->plugin) {
    g_string_append_printf (text, _ ("Version %s, by %s"), module->plugin->version, module->plugin->author);
    for (guint i = 0; i < module->types->len; i++) {
      const LwType *type = module->types->pdata[i];
      g_string_append_printf (text, "%s%s", i == 0 ? "\n" : ", ",
                              lw_type_translate (type, type->descriptor.name));
    }
  }
  g_autofree char *path = g_filename_display_name (module->path ? module->path : "");
  g_string_append_printf (text, "\n%s", path);
  return g_string_free (text, FALSE);
}

static GtkWidget *
make_row (PluginsPage *self, const LwModule *module)
{
  g_autofree char *description = describe (module);
  GtkWidget *row = lw_action_row_new (
      module->plugin ? g_dgettext (module->builtin ? NULL : module->plugin->domain, module->plugin->name)
                     : module->id,
      description);

  if (module->refusal || lw_plugins_has_crashed (module))
    adw_action_row_add_prefix (ADW_ACTION_ROW (row),
                               g_object_new (GTK_TYPE_IMAGE, "icon-name", "dialog-warning-symbolic",
                                             "css-classes", (const char *[]){ "warning", NULL }, NULL));
  if (!module->refusal && !module->builtin) {
    GtkWidget *control =
        g_object_new (GTK_TYPE_SWITCH, "active", module->standing == LW_STANDING_ENABLED, NULL);

    lw_widget_set_name (control, _ ("Enabled"));
    add_control (self, row, module, control, "notify::active", G_CALLBACK (enabled_cb));
  }
  if (lw_plugins_can_remove (module))
    add_control (self, row, module, lw_icon_button_new ("user-trash-symbolic", _ ("Remove")), "clicked",
                 G_CALLBACK (remove_cb));
  return row;
}

static void
fill (GtkWidget *page)
{
  PluginsPage *self = g_object_get_data (G_OBJECT (page), PAGE_KEY);
  const GPtrArray *modules = lw_registry_get_modules (self->registry);

  lw_box_remove_all (self->added);
  lw_box_remove_all (self->builtin);
  for (guint i = 0; i < modules->len; i++) {
    const LwModule *module = modules->pdata[i];
    gtk_list_box_append (GTK_LIST_BOX (module->builtin ? self->builtin : self->added),
                         make_row (self, module));
  }
  if (!gtk_list_box_get_row_at_index (GTK_LIST_BOX (self->added), 0))
    gtk_list_box_append (GTK_LIST_BOX (self->added),
                         lw_action_row_new (_ ("None yet"), _ ("A plugin adds chip types to the library")));
}

static GtkWidget *
add_list (GtkWidget *group)
{
  GtkWidget *list = lw_boxed_list_new (adw_preferences_group_get_title (ADW_PREFERENCES_GROUP (group)));

  adw_preferences_group_add (ADW_PREFERENCES_GROUP (group), list);
  return list;
}

GtkWidget *
lw_plugins_page_new (LwRegistry *registry)
{
  PluginsPage *self = g_new0 (PluginsPage, 1);
  GtkWidget *page = g_object_new (ADW_TYPE_PREFERENCES_PAGE, "title", _ ("Plugins"), "icon-name",
                                  "application-x-addon-symbolic", NULL);
  GtkWidget *added = lw_page_add_group (page, _ ("Installed"));
  GtkWidget *button =
      g_object_new (GTK_TYPE_BUTTON, "label", _ ("Install Plugin…"), "valign", GTK_ALIGN_CENTER, NULL);

  *self = (PluginsPage){ registry, page, button, add_list (added),
                         add_list (lw_page_add_group (page, _ ("Built In"))) };
  g_object_set_data_full (G_OBJECT (page), PAGE_KEY, self, g_free);
  adw_preferences_group_set_header_suffix (ADW_PREFERENCES_GROUP (added), button);
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (install_cb), self);
  g_signal_connect_object (registry, "changed", G_CALLBACK (fill), page, G_CONNECT_SWAPPED);
  fill (page);
  return page;
}
