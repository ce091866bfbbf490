/* A button for each star. Those that do not fit are in the menu of one last button. */
#include "lw-library.h"

#include "lw-commands.h"
#include "lw-items.h"
#include "lw-preview.h"
#include "lw-widgets.h"

#define WORKSPACE_KEY "lw-workspace"
#define ITEM_KEY "lw-item"
#define ROOM_KEY "lw-room"
#define SHOWN_KEY "lw-shown"
#define MORE_KEY "lw-more"

static LwWorkspace *
get_workspace (GtkWidget *bar)
{
  return g_object_get_data (G_OBJECT (bar), WORKSPACE_KEY);
}

/* NULL for a widget that is no star. */
static const char *
get_item (GtkWidget *widget)
{
  return g_object_get_data (G_OBJECT (widget), ITEM_KEY);
}

static const char *
name_item (LwWorkspace *workspace, const char *item)
{
  const LwProject *project = lw_workspace_get_project (workspace);
  LwItemInfo info;

  if (g_str_has_prefix (item, LW_ITEM_COLLECTION))
    return lw_project_get_list (project, item + strlen (LW_ITEM_COLLECTION))
               ? item + strlen (LW_ITEM_COLLECTION)
               : NULL;
  return lw_item_describe (item, project, lw_workspace_get_registry (workspace), &info) ? info.name : NULL;
}

static void
show_above (GtkWidget *button, GMenu *menu)
{
  GtkWidget *bar = gtk_widget_get_parent (button);
  double x = 0;
  double y = 0;

  gtk_widget_translate_coordinates (button, bar, 0, 0, &x, &y);
  lw_menu_show_above (menu, bar, x, y);
}

static void
add_place_item (GMenu *menu, LwWorkspace *workspace, const char *item)
{
  if (name_item (workspace, item))
    lw_menu_add_item (menu, name_item (workspace, item), "win.place", g_variant_new_string (item));
}

static void
add_collection_items (GMenu *menu, LwWorkspace *workspace, const char *collection)
{
  const GPtrArray *items =
      lw_project_get_list (lw_workspace_get_project (workspace), name_item (workspace, collection));

  for (guint i = 0; i < items->len; i++)
    add_place_item (menu, workspace, items->pdata[i]);
}

static void
collection_clicked_cb (GtkWidget *button)
{
  g_autoptr (GMenu) menu = g_menu_new ();

  add_collection_items (menu, get_workspace (gtk_widget_get_parent (button)), get_item (button));
  show_above (button, menu);
}

static void
more_clicked_cb (GtkWidget *more)
{
  LwWorkspace *workspace = get_workspace (gtk_widget_get_parent (more));
  g_autoptr (GMenu) menu = g_menu_new ();

  for (GtkWidget *star = gtk_widget_get_first_child (gtk_widget_get_parent (more)); star != more;
       star = gtk_widget_get_next_sibling (star)) {
    if (gtk_widget_get_visible (star))
      continue;
    if (g_str_has_prefix (get_item (star), LW_ITEM_COLLECTION))
      add_collection_items (lw_menu_add_submenu (menu, name_item (workspace, get_item (star))), workspace,
                            get_item (star));
    else
      add_place_item (menu, workspace, get_item (star));
  }
  show_above (more, menu);
}

static gboolean
show_star_menu (GtkWidget *button, GVariant *unused, gpointer data)
{
  g_autoptr (GMenu) menu = lw_library_make_menu (
      lw_workspace_get_project (get_workspace (gtk_widget_get_parent (button))), get_item (button), "");

  show_above (button, menu);
  return TRUE;
}

static void
right_clicked_cb (GtkWidget *button)
{
  show_star_menu (button, NULL, NULL);
}

static gboolean
drop_cb (GtkDropTarget *target, const GValue *value, double x, double y, GtkWidget *bar)
{
  const LwProject *project = lw_workspace_get_project (get_workspace (bar));
  int position = -1;

  for (GtkWidget *under = gtk_widget_pick (bar, x, y, GTK_PICK_DEFAULT); under && under != bar;
       under = gtk_widget_get_parent (under))
    if (get_item (under))
      position = lw_project_find_item (project, NULL, get_item (under));
  return gtk_widget_activate_action (bar, "win.put-item", "(ssu)", "", lw_dragged_item_get (value),
                                     (guint32)position);
}

static void
add_star (GtkWidget *bar, const char *item, const char *name)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 4);
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "child", box, "has-frame", FALSE, NULL);
  GtkGesture *click = gtk_gesture_click_new ();
  GtkEventController *keys = gtk_shortcut_controller_new ();

  if (g_str_has_prefix (item, LW_ITEM_COLLECTION)) {
    gtk_box_append (GTK_BOX (box), gtk_image_new_from_icon_name ("pan-up-symbolic"));
    g_signal_connect (button, "clicked", G_CALLBACK (collection_clicked_cb), NULL);
  } else {
    GtkWidget *preview = lw_preview_new (get_workspace (bar), 32, 24);

    lw_preview_set_item (preview, item);
    lw_preview_make_draggable (preview, button);
    gtk_box_append (GTK_BOX (box), preview);
    gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "s", item);
    gtk_actionable_set_action_name (GTK_ACTIONABLE (button), "win.place");
  }
  gtk_box_append (GTK_BOX (box), gtk_label_new (name));
  gtk_widget_set_tooltip_text (button, name);
  lw_widget_set_name (button, name);
  g_object_set_data_full (G_OBJECT (button), ITEM_KEY, g_strdup (item), g_free);

  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (click), GDK_BUTTON_SECONDARY);
  g_signal_connect_swapped (click, "pressed", G_CALLBACK (right_clicked_cb), button);
  gtk_widget_add_controller (button, GTK_EVENT_CONTROLLER (click));
  gtk_shortcut_controller_add_shortcut (
      GTK_SHORTCUT_CONTROLLER (keys),
      gtk_shortcut_new (gtk_shortcut_trigger_parse_string ("Menu|<Shift>F10"),
                        gtk_callback_action_new (show_star_menu, NULL, NULL)));
  gtk_widget_add_controller (button, keys);
  gtk_box_append (GTK_BOX (bar), button);
}

static void
show_all_stars (GtkWidget *bar, bool with_builtin_names)
{
  for (GtkWidget *star = gtk_widget_get_first_child (bar); get_item (star);
       star = gtk_widget_get_next_sibling (star)) {
    gtk_widget_show (star);
    if (!g_str_has_prefix (get_item (star), LW_ITEM_CHIP) &&
        !g_str_has_prefix (get_item (star), LW_ITEM_COLLECTION))
      gtk_widget_set_visible (gtk_widget_get_last_child (gtk_button_get_child (GTK_BUTTON (star))),
                              with_builtin_names);
  }
}

static bool
fits (GtkWidget *bar, int room)
{
  int wanted = 0;

  gtk_widget_measure (bar, GTK_ORIENTATION_HORIZONTAL, -1, NULL, &wanted, NULL, NULL);
  return wanted <= room;
}

/* Where room is short, built-in parts are known by their symbols, and then the last stars give way. */
static gboolean
fit_cb (GtkWidget *bar, GdkFrameClock *clock, gpointer unused)
{
  GtkWidget *more = g_object_get_data (G_OBJECT (bar), MORE_KEY);
  int room = gtk_widget_get_width (gtk_widget_get_parent (bar));

  if (!more || room == GPOINTER_TO_INT (g_object_get_data (G_OBJECT (bar), ROOM_KEY)))
    return G_SOURCE_REMOVE;
  g_object_set_data (G_OBJECT (bar), ROOM_KEY, GINT_TO_POINTER (room));
  gtk_widget_hide (more);
  show_all_stars (bar, true);
  if (!fits (bar, room))
    show_all_stars (bar, false);
  gtk_widget_set_visible (more, !fits (bar, room));
  for (GtkWidget *star = gtk_widget_get_prev_sibling (more); star && !fits (bar, room);
       star = gtk_widget_get_prev_sibling (star))
    gtk_widget_hide (star);
  return G_SOURCE_REMOVE;
}

static GtkWidget *
add_more_button (GtkWidget *bar)
{
  GtkWidget *more = lw_icon_button_new ("view-more-horizontal-symbolic", _ ("More Stars"));

  gtk_widget_hide (more);
  g_signal_connect (more, "clicked", G_CALLBACK (more_clicked_cb), NULL);
  gtk_box_append (GTK_BOX (bar), more);
  return more;
}

static void
queue_fit (GtkWidget *bar)
{
  gtk_widget_add_tick_callback (bar, fit_cb, NULL, NULL);
}

static void
refresh (GtkWidget *bar)
{
  const GPtrArray *stars = lw_workspace_get_project (get_workspace (bar))->stars;
  g_autoptr (GString) shown = g_string_new (NULL);

  for (guint i = 0; i < stars->len; i++)
    if (name_item (get_workspace (bar), stars->pdata[i]))
      g_string_append_printf (shown, "%s\n%s\n", (char *)stars->pdata[i],
                              name_item (get_workspace (bar), stars->pdata[i]));
  if (g_strcmp0 (shown->str, g_object_get_data (G_OBJECT (bar), SHOWN_KEY)) == 0)
    return;

  g_object_set_data_full (G_OBJECT (bar), SHOWN_KEY, g_strdup (shown->str), g_free);
  g_object_set_data (G_OBJECT (bar), ROOM_KEY, NULL);
  queue_fit (bar);
  lw_box_remove_all (bar);
  for (guint i = 0; i < stars->len; i++)
    if (name_item (get_workspace (bar), stars->pdata[i]))
      add_star (bar, stars->pdata[i], name_item (get_workspace (bar), stars->pdata[i]));
  g_object_set_data (G_OBJECT (bar), MORE_KEY, shown->len > 0 ? add_more_button (bar) : NULL);
  if (shown->len == 0)
    gtk_box_append (GTK_BOX (bar), lw_label_new (_ ("Drag your favourite parts here"), "dim-label"));
}

GtkWidget *
lw_star_bar_new (LwWorkspace *workspace)
{
  GtkWidget *bar = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);
  GtkDropTarget *drop = gtk_drop_target_new (LW_TYPE_DRAGGED_ITEM, GDK_ACTION_COPY);

  g_object_set_data_full (G_OBJECT (bar), WORKSPACE_KEY, g_object_ref (workspace), g_object_unref);
  g_signal_connect (drop, "drop", G_CALLBACK (drop_cb), bar);
  gtk_widget_add_controller (bar, GTK_EVENT_CONTROLLER (drop));
  lw_workspace_follow (workspace, "project-changed", refresh, bar);
  lw_workspace_follow (workspace, "types-changed", refresh, bar);
  refresh (bar);
  GtkScrolledWindow *scroller =
      g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", bar, "vscrollbar-policy", GTK_POLICY_NEVER,
                    "hscrollbar-policy", GTK_POLICY_EXTERNAL, "hexpand", TRUE, NULL);
  g_signal_connect_object (gtk_scrolled_window_get_hadjustment (scroller), "changed", G_CALLBACK (queue_fit),
                           bar, G_CONNECT_SWAPPED);
  return GTK_WIDGET (scroller);
}
