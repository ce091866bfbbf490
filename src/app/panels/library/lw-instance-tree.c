/* The instances inside the chip that runs, as a tree. Activating one shows it, running. */
#include "lw-library-private.h"

#include "lw-items.h"

struct _LwInstanceTree {
  AdwBin parent_instance;
  GtkListView *list;
  LwWorkspace *workspace;
  GArray *path; /* That of the instance which is marked, or NULL */
};

G_DEFINE_FINAL_TYPE (LwInstanceTree, lw_instance_tree, ADW_TYPE_BIN)

static GArray *
get_path (const LwRow *row)
{
  gsize depth;
  const LwId *ids = g_variant_get_fixed_array (row->target, &depth, sizeof (LwId));

  return g_array_append_vals (lw_path_new (), ids, depth);
}

static void
add_row (GListStore *rows, const GArray *path, const LwChip *chip, const char *label)
{
  g_autoptr (LwRow) row = g_object_new (
      LW_TYPE_ROW, "id", chip->id, "title", *label ? label : chip->name, "detail", *label ? chip->name : "",
      "target", g_variant_new_fixed_array (G_VARIANT_TYPE_UINT32, path->data, path->len, sizeof (LwId)),
      NULL);

  g_list_store_append (rows, row);
}

static int
compare_rows (gconstpointer a, gconstpointer b, gpointer unused)
{
  return lw_compare_names (((const LwRow *)a)->title, ((const LwRow *)b)->title);
}

static GListModel *
list_children (gpointer row, gpointer workspace)
{
  const LwProject *project = lw_workspace_get_project (workspace);
  g_autoptr (GListStore) rows = g_list_store_new (LW_TYPE_ROW);
  g_autoptr (GArray) path = get_path (row);
  const LwChip *chip =
      lw_project_follow_path (project, lw_workspace_get_root (workspace), (LwId *)path->data, path->len);

  for (guint i = 0; chip && i < chip->parts->len; i++) {
    const LwPart *part = lw_chip_get_part (chip, i);

    if (lw_project_get_definition (project, part)) {
      add_row (rows, g_array_append_val (path, part->id), lw_project_get_plain (project, part), part->label);
      g_array_set_size (path, path->len - 1);
    }
  }
  g_list_store_sort (rows, compare_rows, NULL);
  return g_list_model_get_n_items (G_LIST_MODEL (rows)) > 0 ? G_LIST_MODEL (g_steal_pointer (&rows)) : NULL;
}

/* Returns whether that is another instance than before. */
static bool
remember_path (LwInstanceTree *self)
{
  GArray *path = lw_workspace_get_path (self->workspace);

  if (path == self->path)
    return false;
  g_clear_pointer (&self->path, g_array_unref);
  self->path = path ? g_array_ref (path) : NULL;
  return true;
}

/* It is opened as far as the instance on screen. */
static void
refresh (LwInstanceTree *self)
{
  const LwChip *root =
      gtk_widget_get_mapped (GTK_WIDGET (self)) ? lw_workspace_get_root (self->workspace) : NULL;

  gtk_list_view_set_model (self->list, NULL);
  if (!root)
    return;

  GListStore *top = g_list_store_new (LW_TYPE_ROW);
  g_autoptr (GArray) empty = lw_path_new ();
  const GArray *shown = lw_workspace_get_path (self->workspace);
  add_row (top, empty, root, "");

  GtkTreeListModel *tree =
      gtk_tree_list_model_new (G_LIST_MODEL (top), FALSE, FALSE, list_children, self->workspace, NULL);
  g_autoptr (GtkSingleSelection) selection = gtk_single_selection_new (G_LIST_MODEL (tree));
  for (guint i = 0; i < g_list_model_get_n_items (G_LIST_MODEL (tree)); i++) {
    g_autoptr (GtkTreeListRow) node = gtk_tree_list_model_get_row (tree, i);
    g_autoptr (LwRow) row = gtk_tree_list_row_get_item (node);
    g_autoptr (GArray) path = get_path (row);

    if (path->len == 0 ||
        (path->len <= shown->len && memcmp (path->data, shown->data, path->len * sizeof (LwId)) == 0)) {
      gtk_tree_list_row_set_expanded (node, TRUE);
      gtk_single_selection_set_selected (selection, i);
    }
  }
  gtk_list_view_set_model (self->list, GTK_SELECTION_MODEL (selection));
}

static void
activate_cb (LwInstanceTree *self, guint position)
{
  g_autoptr (GtkTreeListRow) node =
      g_list_model_get_item (G_LIST_MODEL (gtk_list_view_get_model (self->list)), position);
  g_autoptr (LwRow) row = gtk_tree_list_row_get_item (node);
  g_autoptr (GArray) path = get_path (row);

  gtk_tree_list_row_set_expanded (node, TRUE);
  lw_tab_set_path (lw_workspace_get_tab (self->workspace), (const LwId *)path->data, path->len);
  remember_path (self);
}

static void
frame_cb (LwInstanceTree *self)
{
  if (remember_path (self))
    refresh (self);
}

static void
attach (LwInstanceTree *self)
{
  lw_follow (self->workspace, "notify::project", refresh, self);
  lw_follow (self->workspace, "notify::tab", refresh, self);
  lw_follow (self->workspace, "frame", frame_cb, self);
}

static void
lw_instance_tree_finalize (GObject *object)
{
  g_clear_pointer (&LW_INSTANCE_TREE (object)->path, g_array_unref);
  lw_object_finalize (object);
}

static void
lw_instance_tree_class_init (LwInstanceTreeClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = lw_instance_tree_finalize;
  lw_class_add_property (klass, LwInstanceTree, workspace, LW_TYPE_WORKSPACE);
  g_type_ensure (LW_TYPE_ROW);
  gtk_widget_class_set_template_from_resource (widget_class, LW_RESOURCE ("lw-instance-tree.ui"));
  gtk_widget_class_bind_template_child (widget_class, LwInstanceTree, list);
  gtk_widget_class_bind_template_callback (widget_class, attach);
  gtk_widget_class_bind_template_callback (widget_class, refresh);
  gtk_widget_class_bind_template_callback (widget_class, activate_cb);
}

static void
lw_instance_tree_init (LwInstanceTree *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
