/* The items of the window's lists. Each field is a property for the list's row template to bind; a list uses
 * those that it needs. */
#pragma once

#include "lw-widgets.h"

#define LW_TYPE_ROW (lw_row_get_type ())
G_DECLARE_FINAL_TYPE (LwRow, lw_row, LW, ROW, GObject)

struct _LwRow {
  GObject parent_instance;
  char *key, *group; /* What it stands for, and where that is kept */
  guint id;
  GVariant *target; /* For its actions */
  char *prefix, *icon, *title, *detail, *tooltip;
  GStrv classes; /* CSS classes */
  bool active, marked;
};

GPtrArray *lw_rows_new (void);
/* Adds a row with the properties that are given as to g_object_new (), and returns it. */
LwRow *lw_rows_add (GPtrArray *rows, const char *property, ...) G_GNUC_NULL_TERMINATED;
/* Makes @model hold @rows. The rows at either end that are alike stay, and with them the focus and the scroll
 * position. Returns whether any differ. */
bool lw_rows_show (GListStore *model, const GPtrArray *rows);
/* NULL past the end. */
LwRow *lw_rows_get (GListStore *model, guint position);

/* Returns a model whose rows @create makes children of @container, a GtkListBox, GtkListView or GtkBox. The
 * container owns it. */
GListStore *lw_rows_bind (gpointer container, GtkListBoxCreateWidgetFunc create, gpointer data);
/* Makes the object "widget" of the template @resource, in which @row is "row". The title is the accessible
 * name of its object "named", if there is one, or else of the widget. */
GtkWidget *lw_row_build (gpointer row, gpointer resource);
#define lw_rows_bind_template(container, name) lw_rows_bind ((container), lw_row_build, LW_RESOURCE (name))
