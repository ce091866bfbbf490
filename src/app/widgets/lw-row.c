#include "lw-row.h"

G_DEFINE_FINAL_TYPE (LwRow, lw_row, G_TYPE_OBJECT)

static void
lw_row_class_init (LwRowClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = lw_object_finalize;
  lw_class_add_property (klass, LwRow, key, G_TYPE_STRING);
  lw_class_add_property (klass, LwRow, group, G_TYPE_STRING);
  lw_class_add_property (klass, LwRow, id, G_TYPE_UINT);
  lw_class_add_property (klass, LwRow, target, G_TYPE_VARIANT);
  lw_class_add_property (klass, LwRow, prefix, G_TYPE_STRING);
  lw_class_add_property (klass, LwRow, icon, G_TYPE_STRING);
  lw_class_add_property (klass, LwRow, title, G_TYPE_STRING);
  lw_class_add_property (klass, LwRow, detail, G_TYPE_STRING);
  lw_class_add_property (klass, LwRow, tooltip, G_TYPE_STRING);
  lw_class_add_property (klass, LwRow, classes, G_TYPE_STRV);
  lw_class_add_property (klass, LwRow, active, G_TYPE_BOOLEAN);
  lw_class_add_property (klass, LwRow, marked, G_TYPE_BOOLEAN);
}

static void
lw_row_init (LwRow *self)
{
}

GPtrArray *
lw_rows_new (void)
{
  return g_ptr_array_new_with_free_func (g_object_unref);
}

LwRow *
lw_rows_add (GPtrArray *rows, const char *property, ...)
{
  va_list arguments;

  va_start (arguments, property);
  g_ptr_array_add (rows, g_object_new_valist (LW_TYPE_ROW, property, arguments));
  va_end (arguments);
  return rows->pdata[rows->len - 1];
}

LwRow *
lw_rows_get (GListStore *model, guint position)
{
  g_autoptr (LwRow) row = g_list_model_get_item (G_LIST_MODEL (model), position);

  return row;
}

/* The target and the classes follow from the rest. */
static bool
are_alike (const LwRow *a, const LwRow *b)
{
  return a->id == b->id && a->active == b->active && a->marked == b->marked && !g_strcmp0 (a->key, b->key) &&
         !g_strcmp0 (a->group, b->group) && !g_strcmp0 (a->prefix, b->prefix) &&
         !g_strcmp0 (a->icon, b->icon) && !g_strcmp0 (a->title, b->title) &&
         !g_strcmp0 (a->detail, b->detail) && !g_strcmp0 (a->tooltip, b->tooltip);
}

bool
lw_rows_show (GListStore *model, const GPtrArray *rows)
{
  guint old_end = g_list_model_get_n_items (G_LIST_MODEL (model));
  guint end = rows->len;
  guint start = 0;

  while (start < MIN (old_end, end) && are_alike (rows->pdata[start], lw_rows_get (model, start)))
    start++;
  for (; start < MIN (old_end, end) && are_alike (rows->pdata[end - 1], lw_rows_get (model, old_end - 1));
       end--)
    old_end--;
  if (start == MAX (old_end, end))
    return false;
  g_list_store_splice (model, start, old_end - start, end > start ? rows->pdata + start : NULL, end - start);
  return true;
}

GtkWidget *
lw_row_build (gpointer row, gpointer resource)
{
  g_autoptr (GtkBuilder) builder = gtk_builder_new ();
  g_autoptr (GError) error = NULL;

  gtk_builder_expose_object (builder, "row", row);
  gtk_builder_add_from_resource (builder, resource, &error);
  g_assert_no_error (error);

  GObject *widget = gtk_builder_get_object (builder, "widget");
  GObject *named = gtk_builder_get_object (builder, "named");

  lw_widget_set_name (GTK_WIDGET (named ? named : widget), LW_ROW (row)->title);
  return g_object_ref (GTK_WIDGET (widget));
}

typedef struct {
  GtkWidget *container;
  GtkListBoxCreateWidgetFunc create;
  gpointer data;
} Binding;

static GtkWidget *
create_widget (const Binding *binding, gpointer row)
{
  return g_object_take_ref (binding->create (row, binding->data));
}

/* GTK 4.8 binds a row again when the pointer selects it, while it is on its way into the row's widget. */
static void
bind_item_cb (const Binding *binding, GtkListItem *item)
{
  LwRow *row = gtk_list_item_get_item (item);
  GtkWidget *shown = gtk_list_item_get_child (item);

  if (shown && g_object_get_data (G_OBJECT (shown), "row") == row)
    return;

  g_autoptr (GtkWidget) widget = create_widget (binding, row);
  g_object_set_data_full (G_OBJECT (widget), "row", g_object_ref (row), g_object_unref);
  gtk_list_item_set_child (item, widget);
  lw_widget_set_name (gtk_widget_get_parent (widget), row->title);
}

static void
splice_box_cb (GListStore *model, guint position, guint n_removed, guint n_added, const Binding *binding)
{
  GtkWidget *before = NULL;

  for (guint i = 0; i < position; i++)
    before = before ? gtk_widget_get_next_sibling (before) : gtk_widget_get_first_child (binding->container);
  for (guint i = 0; i < n_removed; i++)
    gtk_box_remove (GTK_BOX (binding->container), before ? gtk_widget_get_next_sibling (before)
                                                         : gtk_widget_get_first_child (binding->container));
  for (guint i = n_added; i-- > 0;) {
    g_autoptr (GtkWidget) widget = create_widget (binding, lw_rows_get (model, position + i));

    gtk_box_insert_child_after (GTK_BOX (binding->container), widget, before);
  }
}

GListStore *
lw_rows_bind (gpointer container, GtkListBoxCreateWidgetFunc create, gpointer data)
{
  GListStore *model = g_list_store_new (LW_TYPE_ROW);
  Binding *binding = g_memdup2 (&(Binding){ container, create, data }, sizeof (Binding));

  lw_free_with (container, model, g_object_unref);
  lw_free_with (container, binding, g_free);
  if (GTK_IS_LIST_BOX (container)) {
    gtk_list_box_bind_model (container, G_LIST_MODEL (model), create, data, NULL);
  } else if (GTK_IS_LIST_VIEW (container)) {
    g_autoptr (GtkListItemFactory) factory = gtk_signal_list_item_factory_new ();
    g_autoptr (GtkNoSelection) selection = gtk_no_selection_new (g_object_ref (G_LIST_MODEL (model)));

    g_signal_connect_swapped (factory, "bind", G_CALLBACK (bind_item_cb), binding);
    g_object_set (container, "factory", factory, "model", selection, NULL);
  } else {
    g_signal_connect (model, "items-changed", G_CALLBACK (splice_box_cb), binding);
  }
  return model;
}
