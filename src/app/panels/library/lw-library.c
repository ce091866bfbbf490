/* One list of headings and items. Each row is a string of fields, so that an edit can replace just the rows
 * that differ and leave the scroll position alone. */
#include "lw-library.h"

#include "lw-commands.h"
#include "lw-items.h"
#include "lw-lesson.h"
#include "lw-preview.h"
#include "lw-test-monitor.h"
#include "lw-widgets.h"

#define SEPARATOR "\x1f"
#define CHIPS_SECTION "chips"

enum { FIELD_KIND, FIELD_ITEM, FIELD_LIST, FIELD_TITLE, N_FIELDS };
enum { KIND_ITEM = 'i', KIND_OPEN = 'o', KIND_CLOSED = 'c' };

struct _LwLibrary {
  GtkBox parent_instance;
  LwWorkspace *workspace;
  GtkWidget *search;
  GtkStringList *rows;
  GHashTable *toggled; /* The sections that the user has opened or closed */
};

G_DEFINE_FINAL_TYPE (LwLibrary, lw_library, GTK_TYPE_BOX)

typedef struct {
  LwLibrary *library;
  GtkWidget *box, *arrow, *preview, *title, *open, *more, *mark;
  GStrv fields;
} Row;

static void
add_row (GPtrArray *rows, char kind, const char *item, const char *list, const char *title)
{
  g_ptr_array_add (
      rows, g_strdup_printf ("%c" SEPARATOR "%s" SEPARATOR "%s" SEPARATOR "%s", kind, item, list, title));
}

static bool
add_heading (LwLibrary *self, GPtrArray *rows, const char *section, const char *title, bool starts_open)
{
  bool open = starts_open != g_hash_table_contains (self->toggled, section);

  add_row (rows, open ? KIND_OPEN : KIND_CLOSED, section, "", title);
  return open;
}

static bool
describe (LwLibrary *self, const char *item, LwItemInfo *info)
{
  return lw_item_describe (item, lw_workspace_get_project (self->workspace),
                           lw_workspace_get_registry (self->workspace), info);
}

static void
add_item (LwLibrary *self, GPtrArray *rows, const char *item, const char *list, const char *query)
{
  LwItemInfo info;

  if (describe (self, item, &info) &&
      (lw_search_score (query, info.name) > 0 ||
       (info.category && strlen (query) > 3 && lw_search_score (query, info.description) > 0)))
    add_row (rows, KIND_ITEM, item, list, info.name);
}

/* In a search, only the sections with something in them. */
static void
drop_empty_heading (GPtrArray *rows, const char *query)
{
  if (*query && rows->len > 0 && *(char *)rows->pdata[rows->len - 1] != KIND_ITEM)
    g_ptr_array_remove_index (rows, rows->len - 1);
}

static GPtrArray *
list_rows (LwLibrary *self)
{
  const LwProject *project = lw_workspace_get_project (self->workspace);
  const char *query = gtk_editable_get_text (GTK_EDITABLE (self->search));
  g_autoptr (GPtrArray) builtins = lw_items_list_builtin (lw_workspace_get_registry (self->workspace));
  GPtrArray *rows = g_ptr_array_new_with_free_func (g_free);
  bool open = add_heading (self, rows, CHIPS_SECTION, _ ("Your Chips"), true) || *query;
  const char *category = NULL;

  /* A lesson's steps are listed once, in its collection, which has their order. */
  for (guint i = project->chips->len; open && i-- > 0;) {
    g_autofree char *item = lw_item_for_chip (lw_project_get_chip (project, i)->id);

    if (*query || !lw_lesson_has_item (project, item))
      add_item (self, rows, item, "", query);
  }

  for (guint i = 0; !*query && i < project->collections->len; i++) {
    const LwCollection *collection = project->collections->pdata[i];
    g_autofree char *section = g_strconcat (LW_ITEM_COLLECTION, collection->name, NULL);

    open = add_heading (self, rows, section, collection->name, collection->open);
    for (guint j = 0; open && j < collection->items->len; j++)
      add_item (self, rows, collection->items->pdata[j], collection->name, "");
  }

  for (guint i = 0; i < builtins->len; i++) {
    LwItemInfo info;

    if (describe (self, builtins->pdata[i], &info) && g_strcmp0 (info.category, category) != 0) {
      category = info.category;
      drop_empty_heading (rows, query);
      open = add_heading (self, rows, category, category, true) || *query;
    }
    if (open)
      add_item (self, rows, builtins->pdata[i], "", query);
  }
  drop_empty_heading (rows, query);
  return rows;
}

static void
refresh (LwLibrary *self)
{
  g_autoptr (GPtrArray) rows = list_rows (self);
  guint old_end = g_list_model_get_n_items (G_LIST_MODEL (self->rows));
  guint start = 0;

  while (start < MIN (old_end, rows->len) &&
         g_str_equal (rows->pdata[start], gtk_string_list_get_string (self->rows, start)))
    start++;
  for (; MIN (old_end, rows->len) > start &&
         g_str_equal (rows->pdata[rows->len - 1], gtk_string_list_get_string (self->rows, old_end - 1));
       old_end--)
    g_ptr_array_remove_index (rows, rows->len - 1);
  if (old_end == start && rows->len == start)
    return;
  g_ptr_array_add (rows, NULL);
  gtk_string_list_splice (self->rows, start, old_end - start, (const char *const *)rows->pdata + start);
}

static void
activate_row (LwLibrary *self, guint position)
{
  g_auto (GStrv) fields = g_strsplit (gtk_string_list_get_string (self->rows, position), SEPARATOR, N_FIELDS);
  LwId chip = lw_item_get_chip (fields[FIELD_ITEM]);
  const LwChip *shown = lw_workspace_get_chip (self->workspace);

  if (*fields[FIELD_KIND] != KIND_ITEM) {
    if (!g_hash_table_remove (self->toggled, fields[FIELD_ITEM]))
      g_hash_table_add (self->toggled, g_strdup (fields[FIELD_ITEM]));
    refresh (self);
  } else if (!shown) {
    lw_workspace_open_chip (self->workspace, chip);
  } else if (chip != shown->id) {
    gtk_widget_activate_action (GTK_WIDGET (self), "win.place", "s", fields[FIELD_ITEM]);
  }
}

/* The rows keep their sections, so the best match need not be the first. */
static void
search_activated_cb (LwLibrary *self)
{
  const char *query = gtk_editable_get_text (GTK_EDITABLE (self->search));
  int best_score = -1;
  guint best = 0;

  for (guint i = 0; *query && gtk_string_list_get_string (self->rows, i); i++) {
    g_auto (GStrv) fields = g_strsplit (gtk_string_list_get_string (self->rows, i), SEPARATOR, N_FIELDS);
    int score = *fields[FIELD_KIND] == KIND_ITEM ? lw_search_score (query, fields[FIELD_TITLE]) : -1;

    if (score > best_score) {
      best_score = score;
      best = i;
    }
  }
  if (best_score >= 0)
    activate_row (self, best);
}

static void
show_menu (Row *row)
{
  const char *list = row->fields[FIELD_LIST];
  g_autoptr (GMenu) menu = lw_library_make_menu (lw_workspace_get_project (row->library->workspace),
                                                 row->fields[FIELD_ITEM], *list ? list : NULL);
  double x = 0;
  double y = 0;

  /* On the panel, since the row may be gone by the time the action runs. */
  gtk_widget_translate_coordinates (row->box, GTK_WIDGET (row->library), 40, gtk_widget_get_height (row->box),
                                    &x, &y);
  lw_menu_show_at (menu, GTK_WIDGET (row->library), x, y);
}

static void
open_chip (Row *row)
{
  if (lw_workspace_get_editor (row->library->workspace))
    lw_editor_cancel (lw_workspace_get_editor (row->library->workspace));
  lw_workspace_open_chip (row->library->workspace, lw_item_get_chip (row->fields[FIELD_ITEM]));
}

static void
row_pressed_cb (GtkGestureSingle *gesture, int n_press, double x, double y, Row *row)
{
  bool secondary = gtk_gesture_single_get_current_button (gesture) == GDK_BUTTON_SECONDARY;

  if (!gtk_widget_get_visible (secondary ? row->more : row->open) || (!secondary && n_press != 2))
    return;
  gtk_gesture_set_state (GTK_GESTURE (gesture), GTK_EVENT_SEQUENCE_CLAIMED);
  (secondary ? show_menu : open_chip) (row);
}

/* Onto a collection, or onto the item in it that is to come after. */
static gboolean
row_drop_cb (GtkDropTarget *target, const GValue *value, double x, double y, Row *row)
{
  const char *item = row->fields[FIELD_ITEM];
  const char *list = g_str_has_prefix (item, LW_ITEM_COLLECTION) ? item + strlen (LW_ITEM_COLLECTION)
                                                                 : row->fields[FIELD_LIST];
  int position = lw_project_find_item (lw_workspace_get_project (row->library->workspace), list, item);

  return *list && gtk_widget_activate_action (row->box, "win.put-item", "(ssu)", list,
                                              lw_dragged_item_get (value), (guint32)position);
}

static void
free_row (gpointer data)
{
  g_strfreev (((Row *)data)->fields);
  g_free (data);
}

static GtkWidget *
add_row_button (Row *row, const char *icon, const char *name, void (*clicked) (Row *))
{
  GtkWidget *button = lw_icon_button_new (icon, name);

  gtk_widget_add_css_class (button, "row-button");
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (clicked), row);
  gtk_box_append (GTK_BOX (row->box), button);
  return button;
}

static void
setup_cb (LwLibrary *self, GtkListItem *list_item)
{
  Row *row = g_new0 (Row, 1);
  GtkGesture *click = gtk_gesture_click_new ();
  GtkDropTarget *drop = gtk_drop_target_new (LW_TYPE_DRAGGED_ITEM, GDK_ACTION_COPY);

  *row = (Row){ self, gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6), gtk_image_new (),
                lw_preview_new (self->workspace, 44, 32), lw_label_new ("", NULL) };
  g_object_set (row->title, "hexpand", TRUE, "max-width-chars", 1, "height-request", 32, NULL);
  gtk_box_append (GTK_BOX (row->box), row->arrow);
  gtk_box_append (GTK_BOX (row->box), row->preview);
  gtk_box_append (GTK_BOX (row->box), row->title);
  row->open = add_row_button (row, "document-edit-symbolic", _ ("Open Chip"), open_chip);
  row->more = add_row_button (row, "view-more-symbolic", _ ("More"), show_menu);

  row->mark = lw_test_mark_new (self->workspace);
  gtk_box_append (GTK_BOX (row->box), row->mark);

  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (click), 0);
  g_signal_connect (click, "pressed", G_CALLBACK (row_pressed_cb), row);
  g_signal_connect (drop, "drop", G_CALLBACK (row_drop_cb), row);
  gtk_widget_add_controller (row->box, GTK_EVENT_CONTROLLER (click));
  gtk_widget_add_controller (row->box, GTK_EVENT_CONTROLLER (drop));
  lw_preview_make_draggable (row->preview, row->box);
  g_object_set_data_full (G_OBJECT (row->box), "lw-row", row, free_row);
  gtk_list_item_set_child (list_item, row->box);
}

static void
bind_cb (LwLibrary *self, GtkListItem *list_item)
{
  Row *row = g_object_get_data (G_OBJECT (gtk_list_item_get_child (list_item)), "lw-row");
  LwItemInfo info = { 0 };

  g_strfreev (row->fields);
  row->fields =
      g_strsplit (gtk_string_object_get_string (gtk_list_item_get_item (list_item)), SEPARATOR, N_FIELDS);

  const char *item = row->fields[FIELD_ITEM];
  bool is_item = *row->fields[FIELD_KIND] == KIND_ITEM && describe (self, item, &info);
  gtk_label_set_text (GTK_LABEL (row->title), row->fields[FIELD_TITLE]);
  lw_widget_set_css_class (row->title, "heading", !is_item);
  gtk_image_set_from_icon_name (GTK_IMAGE (row->arrow), *row->fields[FIELD_KIND] == KIND_OPEN
                                                            ? "pan-down-symbolic"
                                                            : "pan-end-symbolic");
  lw_preview_set_item (row->preview, is_item ? item : NULL);
  lw_test_mark_set_chip (row->mark, is_item ? lw_item_get_chip (item) : LW_NO_ID);
  gtk_widget_set_tooltip_text (row->box, info.category || !is_item
                                             ? info.description
                                             : _ ("Click to place it; double-click to open it"));
  gtk_widget_set_visible (row->arrow, !is_item);
  gtk_widget_set_visible (row->preview, is_item);
  gtk_widget_set_visible (row->open, is_item && !info.category);
  gtk_widget_set_visible (row->more, is_item || g_str_has_prefix (item, LW_ITEM_COLLECTION));
  lw_widget_set_name (gtk_widget_get_parent (row->box), row->fields[FIELD_TITLE]);
}

void
lw_library_focus_search (LwLibrary *self)
{
  gtk_widget_grab_focus (self->search);
}

static void
lw_library_finalize (GObject *object)
{
  g_hash_table_unref (LW_LIBRARY (object)->toggled);
  g_object_unref (LW_LIBRARY (object)->workspace);
  G_OBJECT_CLASS (lw_library_parent_class)->finalize (object);
}

static void
lw_library_class_init (LwLibraryClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = lw_library_finalize;
}

static void
lw_library_init (LwLibrary *self)
{
  GtkWidget *top = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 4);

  self->toggled = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->search =
      g_object_new (GTK_TYPE_SEARCH_ENTRY, "placeholder-text", _ ("Search parts"), "hexpand", TRUE, NULL);
  lw_widget_set_name (self->search, _ ("Search parts"));
  lw_widget_set_margins (top, 6);
  gtk_box_append (GTK_BOX (top), self->search);
  gtk_box_append (GTK_BOX (top), lw_command_button_new ("list-add-symbolic", "win.new-chip"));
  gtk_box_append (GTK_BOX (self), top);
  gtk_widget_add_css_class (GTK_WIDGET (self), "library");
  g_signal_connect_swapped (self->search, "changed", G_CALLBACK (refresh), self);
  g_signal_connect_swapped (self->search, "activate", G_CALLBACK (search_activated_cb), self);
}

GtkWidget *
lw_library_new (LwWorkspace *workspace)
{
  LwLibrary *self = g_object_new (LW_TYPE_LIBRARY, "orientation", GTK_ORIENTATION_VERTICAL, NULL);
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();

  self->workspace = g_object_ref (workspace);
  self->rows = gtk_string_list_new (NULL);
  g_signal_connect_swapped (factory, "setup", G_CALLBACK (setup_cb), self);
  g_signal_connect_swapped (factory, "bind", G_CALLBACK (bind_cb), self);

  GtkWidget *list =
      gtk_list_view_new (GTK_SELECTION_MODEL (gtk_no_selection_new (G_LIST_MODEL (self->rows))), factory);
  gtk_list_view_set_single_click_activate (GTK_LIST_VIEW (list), TRUE);
  lw_widget_set_name (list, _ ("Library"));
  g_signal_connect_swapped (list, "activate", G_CALLBACK (activate_row), self);
  gtk_box_append (GTK_BOX (self), lw_scroller_new (list));
  lw_workspace_follow (workspace, "project-changed", refresh, self);
  lw_workspace_follow (workspace, "types-changed", refresh, self);
  refresh (self);
  return GTK_WIDGET (self);
}
