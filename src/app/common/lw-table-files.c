#include "lw-table-files.h"

#include "csv/lw-csv.h"
#include "lw-limits.h"
#include "lw-prompts.h"

#define REQUEST_KEY "lw-table-request"

typedef struct {
  LwProject *project;
  LwId chip;
  LwTableFunc imported;
  gpointer data;
  GtkWindow *parent; /* Weak */
  GFile *file;
} Import;

static void
free_import (gpointer data)
{
  Import *import = data;

  lw_project_unref (import->project);
  g_clear_weak_pointer (&import->parent);
  g_clear_object (&import->file);
  g_free (import);
}

static GBytes *
read_file (GFile *file, GError **error)
{
  g_autoptr (GFileInfo) info = g_file_query_info (file, "standard::size,standard::type", 0, NULL, error);

  if (info && (g_file_info_get_file_type (info) != G_FILE_TYPE_REGULAR ||
               (gsize)g_file_info_get_size (info) > LW_MAX_FILE_BYTES)) {
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                         _ ("A table must be an ordinary file of at most 64 MB"));
    return NULL;
  }
  return info ? g_file_load_bytes (file, NULL, NULL, error) : NULL;
}

static void
import_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Import *import = data;
  const LwChip *chip = lw_project_find_chip (import->project, import->chip);
  GError *error = NULL;
  g_autoptr (GBytes) contents = read_file (import->file, &error);
  g_autoptr (LwNetlist) netlist =
      contents && chip ? lw_netlist_compile (import->project, chip, NULL, NULL) : NULL;
  g_autofree char *base = g_file_get_basename (import->file);
  g_autofree char *name = g_filename_display_name (base);

  if (strrchr (name + 1, '.'))
    *strrchr (name, '.') = '\0';

  LwTable *table = contents ? lw_csv_read_vectors (contents, name, netlist, &error) : NULL;
  if (table)
    g_task_return_pointer (task, table, (GDestroyNotify)lw_table_unref);
  else
    g_task_return_error (task, error);
}

static void
imported_cb (GObject *source, GAsyncResult *result, gpointer data)
{
  Import *import = data;
  g_autoptr (GError) error = NULL;
  g_autoptr (LwTable) table = g_task_propagate_pointer (G_TASK (result), &error);
  bool wanted = import->parent && gtk_widget_get_realized (GTK_WIDGET (import->parent));

  if (wanted && table)
    import->imported (table, import->data);
  else if (wanted)
    lw_show_error (import->parent, _ ("Could Not Import the Table"), error->message);
  free_import (import);
}

static void
import_chosen_cb (GFile *file, const char *subject, gpointer parent)
{
  Import *import = g_object_steal_data (parent, REQUEST_KEY);
  g_autoptr (GTask) task = g_task_new (NULL, NULL, imported_cb, import);

  import->file = g_object_ref (file);
  g_set_weak_pointer (&import->parent, parent);
  g_task_set_task_data (task, import, NULL);
  g_task_run_in_thread (task, import_in_thread);
}

void
lw_import_table (GtkWindow *parent, LwWorkspace *workspace, LwId chip, LwTableFunc imported, gpointer data)
{
  Import import = { lw_project_ref (lw_workspace_get_project (workspace)), chip, imported, data };
  LwFileRequest request = { GTK_FILE_CHOOSER_ACTION_OPEN,
                            _ ("Import Table"),
                            _ ("CSV tables"),
                            "*.csv *.tsv *.txt",
                            .near = lw_store_get_source (lw_workspace_get_store (workspace)),
                            .chosen = import_chosen_cb };

  g_object_set_data_full (G_OBJECT (parent), REQUEST_KEY, g_memdup2 (&import, sizeof import), free_import);
  lw_choose_file (parent, &request, parent);
}

static void
export_chosen_cb (GFile *file, const char *subject, gpointer parent)
{
  g_autoptr (LwTable) table = g_object_steal_data (parent, REQUEST_KEY);
  g_autoptr (GBytes) contents = lw_csv_write_vectors (table);

  lw_write_for_user (parent, file, contents);
}

void
lw_export_table (GtkWindow *parent, LwWorkspace *workspace, const LwTable *table)
{
  g_autofree char *name = g_strdelimit (g_strconcat (table->name, ".csv", NULL), "/", '-');
  LwFileRequest request = { GTK_FILE_CHOOSER_ACTION_SAVE,
                            _ ("Export Table"),
                            _ ("CSV tables"),
                            "*.csv",
                            name,
                            lw_store_get_source (lw_workspace_get_store (workspace)),
                            .chosen = export_chosen_cb };

  g_object_set_data_full (G_OBJECT (parent), REQUEST_KEY, lw_table_ref (table),
                          (GDestroyNotify)lw_table_unref);
  lw_choose_file (parent, &request, parent);
}
