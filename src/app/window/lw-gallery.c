#include "lw-learn.h"

#include "lw-bundled.h"
#include "lw-hierarchy.h"
#include "lw-widgets.h"

#define THUMBNAIL_HEIGHT 84

static const char *const examples[] = { "gates", "adders", "latches",         "counter",
                                        "bus",   "tune",   "flips-and-flops", "computer" };

/* Notes cannot be read at this size. */
static LwSheet *
make_sheet_without_notes (const LwProject *project)
{
  LwChip *chip = lw_chip_copy (lw_project_get_main_chip (project));
  LwId id = chip->id;

  for (guint i = chip->parts->len; i-- > 0;)
    if (lw_chip_get_part (chip, i)->kind == LW_PART_NOTE)
      g_ptr_array_remove_index (chip->parts, i);

  g_autoptr (LwProject) bare = lw_project_with_chip (project, chip);
  return lw_sheet_new (bare, lw_project_find_chip (bare, id));
}

static void
draw_thumbnail (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  const LwSheet *sheet = data;
  g_autoptr (LwPainter) painter =
      lw_painter_new (lw_theme_get (adw_style_manager_get_dark (adw_style_manager_get_default ())));
  LwBox box = lw_box_grow (sheet->bounds, 10);
  double scale = MIN (width / (box.right - box.left), height / (box.bottom - box.top));

  cairo_translate (cr, width / 2.0, height / 2.0);
  cairo_scale (cr, scale, scale);
  cairo_translate (cr, -(box.left + box.right) / 2, -(box.top + box.bottom) / 2);
  lw_painter_draw_sheet (painter, cr, sheet, NULL);
}

static GtkWidget *
make_card (GFile *file, const LwProject *project)
{
  const char *title = lw_bundled_get_title (file, project);
  g_autofree char *uri = g_file_get_uri (file);
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 4);
  GtkWidget *card = g_object_new (GTK_TYPE_BUTTON, "child", box, NULL);
  GtkWidget *thumbnail = g_object_new (GTK_TYPE_DRAWING_AREA, "content-width", 130, "content-height",
                                       THUMBNAIL_HEIGHT, "accessible-role", GTK_ACCESSIBLE_ROLE_IMG, NULL);

  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (thumbnail), draw_thumbnail,
                                  make_sheet_without_notes (project), (GDestroyNotify)lw_sheet_free);
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark",
                           G_CALLBACK (gtk_widget_queue_draw), thumbnail, G_CONNECT_SWAPPED);
  gtk_box_append (GTK_BOX (box), thumbnail);
  gtk_box_append (GTK_BOX (box), g_object_new (GTK_TYPE_LABEL, "label", title, "wrap", TRUE, "justify",
                                               GTK_JUSTIFY_CENTER, "max-width-chars", 1, NULL));
  gtk_widget_add_css_class (card, "card");
  gtk_widget_add_css_class (card, "example");
  gtk_actionable_set_action_target (GTK_ACTIONABLE (card), "s", uri);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (card), "win.open-uri");
  lw_widget_set_name (card, title);
  return card;
}

GtkWidget *
lw_gallery_new (LwApplication *application)
{
  GtkWidget *grid = g_object_new (GTK_TYPE_GRID, "column-homogeneous", TRUE, "row-homogeneous", TRUE,
                                  "column-spacing", 12, "row-spacing", 12, NULL);
  int count = 0;

  for (guint i = 0; i < G_N_ELEMENTS (examples); i++) {
    g_autofree char *path = g_strdup_printf ("examples/%s.latch", examples[i]);
    g_autoptr (GFile) file = lw_bundled_get_file (path);
    g_autoptr (LwOpened) opened =
        lw_open (file, lw_application_get_registry (application), LW_OPEN_DEFAULT, NULL, NULL);

    if (opened && lw_project_get_main_chip (opened->project)) {
      gtk_grid_attach (GTK_GRID (grid), make_card (file, opened->project), count % 4, count / 4, 1, 1);
      count++;
    }
  }
  return grid;
}
