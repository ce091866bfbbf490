#include "lw-window-private.h"

#include "lw-learn.h"
#include "lw-widgets.h"

static GtkWidget *
make_presets (void)
{
  static const char *const presets[][2] = {
    [LW_PRESET_STANDARD] = { N_ ("Standard"),
                             N_ ("Every kind of part. Unwired inputs and conflicts show up as faults.") },
    [LW_PRESET_NAND_UP] = { N_ ("NAND Up"),
                            N_ ("Start from one gate and build the rest. Unwired inputs are 0.") },
    [LW_PRESET_TICKS] = { N_ ("Ticks"), N_ ("Every gate takes one tick, so you can watch signals travel.") },
  };
  GtkWidget *row = g_object_new (GTK_TYPE_BOX, "homogeneous", TRUE, "spacing", 12, NULL);

  for (guint i = 0; i < G_N_ELEMENTS (presets); i++) {
    GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 6);
    GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "child", box, NULL);

    gtk_box_append (GTK_BOX (box), lw_label_new (_ (presets[i][0]), "title-4"));
    gtk_box_append (GTK_BOX (box), lw_caption_new (_ (presets[i][1])));
    gtk_widget_add_css_class (button, "card");
    gtk_widget_add_css_class (button, "preset");
    gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "i", i);
    gtk_actionable_set_action_name (GTK_ACTIONABLE (button), "win.new-project");
    lw_widget_set_name (button, _ (presets[i][0]));
    gtk_box_append (GTK_BOX (row), button);
  }
  return row;
}

static void
add_row (GtkWidget *list, const char *icon, const char *title, const char *subtitle, const char *action,
         GVariant *target)
{
  GtkWidget *row = lw_action_row_new (title, subtitle);

  g_object_set (row, "icon-name", icon, "activatable", TRUE, "subtitle-lines", target ? 1 : 0, NULL);
  gtk_actionable_set_action_target_value (GTK_ACTIONABLE (row), target);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (row), action);
  gtk_list_box_append (GTK_LIST_BOX (list), row);
}

static GtkWidget *
make_lessons (void)
{
  GtkWidget *list = lw_boxed_list_new (_ ("Learn"));

  add_row (list, "media-playback-start-symbolic", _ ("Guided Course"),
           _ ("From one NAND gate to an adder and a register"), "app.course", NULL);
  add_row (list, "help-browser-symbolic", _ ("User Guide"), _ ("How to draw, run and test circuits"),
           "app.guide", NULL);
  return list;
}

static GtkWidget *
make_files (GSettings *settings)
{
  GtkWidget *list = lw_boxed_list_new (_ ("Open"));
  g_auto (GStrv) uris = g_settings_get_strv (settings, "recent-files");

  add_row (list, "document-open-symbolic", _ ("Open…"), _ ("A Latchwork, Logisim or wiRedPanda file"),
           "win.open", NULL);
  add_row (list, "folder-open-symbolic", _ ("Open Folder…"), _ ("A Digital Logic Sim project"),
           "win.open-folder", NULL);
  for (guint i = 0; uris[i]; i++) {
    g_autoptr (GFile) file = g_file_new_for_uri (uris[i]);
    g_autofree char *title = lw_file_get_title (file);
    g_autofree char *place = g_file_get_parse_name (file);

    add_row (list, "document-open-recent-symbolic", title, place, "win.open-uri",
             g_variant_new_string (uris[i]));
  }
  return list;
}

static void
add_section (GtkWidget *box, const char *title, GtkWidget *content)
{
  GtkWidget *heading = lw_label_new (title, "heading");

  gtk_widget_set_margin_top (heading, 14);
  gtk_box_append (GTK_BOX (box), heading);
  gtk_box_append (GTK_BOX (box), content);
}

GtkWidget *
lw_welcome_new (LwApplication *application)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 10);
  GtkWidget *columns = g_object_new (GTK_TYPE_GRID, "column-homogeneous", TRUE, "column-spacing", 24, NULL);
  GtkWidget *starting = gtk_box_new (GTK_ORIENTATION_VERTICAL, 10);
  GtkWidget *opening = gtk_box_new (GTK_ORIENTATION_VERTICAL, 10);

  add_section (starting, _ ("New Project"), make_presets ());
  add_section (starting, _ ("Examples"), lw_gallery_new (application));
  add_section (opening, _ ("Learn"), make_lessons ());
  add_section (opening, _ ("Open"), make_files (lw_application_get_settings (application)));
  gtk_grid_attach (GTK_GRID (columns), starting, 0, 0, 2, 1);
  gtk_grid_attach (GTK_GRID (columns), opening, 2, 0, 1, 1);

  lw_widget_set_margins (box, 24);
  gtk_widget_set_valign (box, GTK_ALIGN_CENTER);
  gtk_box_append (GTK_BOX (box), lw_label_new (_ ("Build a computer, one gate at a time"), "title-1"));
  gtk_box_append (GTK_BOX (box), columns);
  return lw_scroller_new (
      g_object_new (ADW_TYPE_CLAMP, "maximum-size", 1160, "tightening-threshold", 1160, "child", box, NULL));
}
