#include "lw-dialogs.h"

#include "lw-versions.h"
#include "lw-widgets.h"

static void
row_activated_cb (GtkWidget *row, LwWorkspace *workspace)
{
  g_autoptr (GFile) file = g_object_ref (g_object_get_data (G_OBJECT (row), "lw-file"));

  gtk_window_close (GTK_WINDOW (gtk_widget_get_root (row)));
  lw_show_import_dialog (workspace, file, true);
}

static GtkWidget *
make_list (LwWorkspace *workspace, const GPtrArray *versions)
{
  GtkWidget *page = adw_preferences_page_new ();
  GtkWidget *group = lw_page_add_group (page, NULL);

  adw_preferences_group_set_description (
      ADW_PREFERENCES_GROUP (group),
      _ ("Choose a version to go back to it, or to bring back some of its chips."));
  for (guint i = 0; i < versions->len; i++) {
    const LwVersion *version = versions->pdata[i];
    g_autofree char *time = g_date_time_format (version->time, "%x %X");
    GtkWidget *row = lw_action_row_new (time, i == 0 ? _ ("The latest") : NULL);

    gtk_list_box_row_set_activatable (GTK_LIST_BOX_ROW (row), TRUE);
    adw_action_row_add_suffix (ADW_ACTION_ROW (row), gtk_image_new_from_icon_name ("go-next-symbolic"));
    g_object_set_data_full (G_OBJECT (row), "lw-file", g_object_ref (version->file), g_object_unref);
    g_signal_connect (row, "activated", G_CALLBACK (row_activated_cb), workspace);
    adw_preferences_group_add (ADW_PREFERENCES_GROUP (group), row);
  }
  return page;
}

void
lw_show_versions (LwWorkspace *workspace)
{
  GFile *file = lw_store_get_source (lw_workspace_get_store (workspace));
  g_autoptr (GPtrArray) versions = file ? lw_versions_list (file) : g_ptr_array_new ();
  GtkWidget *content =
      versions->len > 0
          ? make_list (workspace, versions)
          : g_object_new (ADW_TYPE_STATUS_PAGE, "icon-name", "document-open-recent-symbolic", "title",
                          _ ("No Earlier Versions"), "description",
                          _ ("From now on, the last 20 versions that you save are kept."), NULL);

  gtk_window_present (GTK_WINDOW (
      lw_dialog_new (lw_workspace_get_window (workspace), _ ("Earlier Versions"), content, 460, 480)));
}
