#include "lw-plugins-page.h"

#include "lw-form.h"
#include "lw-plugins.h"
#include "lw-prompts.h"
#include "lw-row.h"

struct _LwPluginsPage {
  AdwPreferencesPage parent_instance;
  GtkWidget *install_button, *added_list, *builtin_list;
  LwRegistry *registry;
  GListStore *added, *builtin; /* The id of a row is the index of its module */
};

G_DEFINE_FINAL_TYPE (LwPluginsPage, lw_plugins_page, ADW_TYPE_PREFERENCES_PAGE)

static void
show_checking (LwPluginsPage *self, bool checking)
{
  gtk_widget_set_sensitive (self->install_button, !checking);
  gtk_button_set_label (GTK_BUTTON (self->install_button),
                        checking ? _ ("Checking…") : _ ("Install Plugin…"));
}

/* Preferences may have been closed meanwhile. */
static void
installed_cb (GObject *registry, GAsyncResult *result, gpointer data)
{
  g_autoptr (LwPluginsPage) self = data;
  GtkWindow *window = lw_widget_get_window (self);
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
  LwPluginsPage *self = data;

  show_checking (self, true);
  lw_plugins_install_async (self->registry, path, installed_cb, g_object_ref (self));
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
    lw_confirm (self, _ ("Install This Plugin?"), body, _ ("_Install"), g_file_peek_path (file),
                install_confirmed_cb, self);
}

static void
install_cb (LwPluginsPage *self)
{
  LwFileRequest request = { GTK_FILE_CHOOSER_ACTION_OPEN, _ ("Install Plugin"), _ ("Plugins"), "*.so",
                            .chosen = file_chosen_cb };

  lw_choose_file (self, &request, self);
}

static void
remove_confirmed_cb (const char *id, gpointer data)
{
  LwPluginsPage *self = data;
  const LwModule *module = lw_plugins_find (self->registry, id);
  g_autoptr (GError) error = NULL;

  if (module && !lw_plugins_remove (self->registry, module, &error))
    lw_show_error (self, _ ("Could Not Remove the Plugin"), error->message);
}

static void
remove_cb (gpointer data, GtkWidget *button, guint index)
{
  LwPluginsPage *self = data;
  const LwModule *module = lw_registry_get_modules (self->registry)->pdata[index];

  lw_confirm (self, _ ("Remove This Plugin?"), _ ("Its parts stay in your projects, as placeholders."),
              _ ("_Remove"), module->id, remove_confirmed_cb, self);
}

static void
enabled_cb (gpointer data, GtkWidget *control, guint index)
{
  LwPluginsPage *self = data;
  g_autoptr (GError) error = NULL;

  if (!lw_plugins_set_standing (
          self->registry, lw_registry_get_modules (self->registry)->pdata[index],
          gtk_switch_get_active (GTK_SWITCH (control)) ? LW_STANDING_ENABLED : LW_STANDING_DISABLED, &error))
    lw_show_error (self, _ ("Could Not Change the Plugin"), error->message);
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

static void
add_control (LwPluginsPage *self, GtkWidget *widget, const LwRow *row, GtkWidget *control, LwFormFunc changed)
{
  lw_form_connect (control, changed, self, row->id);
  adw_action_row_add_suffix (ADW_ACTION_ROW (widget), control);
}

static GtkWidget *
make_row (gpointer item, gpointer self)
{
  const LwRow *row = item;
  const LwModule *module = lw_registry_get_modules (LW_PLUGINS_PAGE (self)->registry)->pdata[row->id];
  GtkWidget *widget = lw_action_row_new (row->title, row->detail);

  if (module->refusal || lw_plugins_has_crashed (module))
    adw_action_row_add_prefix (ADW_ACTION_ROW (widget),
                               g_object_new (GTK_TYPE_IMAGE, "icon-name", "dialog-warning-symbolic",
                                             "css-classes", (const char *[]){ "warning", NULL }, NULL));
  if (!module->refusal && !module->builtin) {
    GtkWidget *control =
        g_object_new (GTK_TYPE_SWITCH, "active", row->active, "valign", GTK_ALIGN_CENTER, NULL);

    lw_widget_set_name (control, _ ("Enabled"));
    add_control (self, widget, row, control, enabled_cb);
  }
  if (lw_plugins_can_remove (module))
    add_control (self, widget, row, lw_icon_button_new ("user-trash-symbolic", _ ("Remove")), remove_cb);
  return widget;
}

static void
update (LwPluginsPage *self)
{
  const GPtrArray *modules = lw_registry_get_modules (self->registry);
  g_autoptr (GPtrArray) added = lw_rows_new ();
  g_autoptr (GPtrArray) builtin = lw_rows_new ();

  for (guint i = 0; i < modules->len; i++) {
    const LwModule *module = modules->pdata[i];
    const char *title =
        module->plugin ? g_dgettext (module->builtin ? NULL : module->plugin->domain, module->plugin->name)
                       : module->id;
    g_autofree char *description = describe (module);

    lw_rows_add (module->builtin ? builtin : added, "id", i, "title", title, "detail", description, "active",
                 module->standing == LW_STANDING_ENABLED, NULL);
  }
  lw_rows_show (self->added, added);
  lw_rows_show (self->builtin, builtin);
}

static void
lw_plugins_page_class_init (LwPluginsPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class, LW_RESOURCE ("lw-plugins-page.ui"));
  gtk_widget_class_bind_template_child (widget_class, LwPluginsPage, install_button);
  gtk_widget_class_bind_template_child (widget_class, LwPluginsPage, added_list);
  gtk_widget_class_bind_template_child (widget_class, LwPluginsPage, builtin_list);
  gtk_widget_class_bind_template_callback (widget_class, install_cb);
}

static void
lw_plugins_page_init (LwPluginsPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->added = lw_rows_bind (self->added_list, make_row, self);
  self->builtin = lw_rows_bind (self->builtin_list, make_row, self);
}

AdwPreferencesPage *
lw_plugins_page_new (LwRegistry *registry)
{
  LwPluginsPage *self = g_object_new (LW_TYPE_PLUGINS_PAGE, NULL);

  self->registry = registry;
  lw_follow (registry, "changed", update, self);
  update (self);
  return ADW_PREFERENCES_PAGE (self);
}
