#include "lw-preview.h"

#include "lw-hierarchy.h"
#include "lw-items.h"

#define PREVIEW_KEY "lw-preview"
#define MAX_PREVIEW_ZOOM 0.8

typedef struct {
  LwWorkspace *workspace;
  char *item;
  const LwChip *drawn; /* Only compared, to see whether the chip has changed */
} Preview;

static Preview *
get_preview (gpointer widget)
{
  return g_object_get_data (widget, PREVIEW_KEY);
}

static void
free_preview (gpointer data)
{
  g_object_unref (((Preview *)data)->workspace);
  g_free (((Preview *)data)->item);
  g_free (data);
}

static const LwChip *
find_chip (const Preview *self)
{
  return self->item ? lw_project_find_chip (lw_workspace_get_project (self->workspace),
                                            lw_item_get_chip (self->item))
                    : NULL;
}

static void
draw (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  Preview *self = data;
  g_autoptr (LwProject) clip =
      self->item ? lw_item_make_clip (self->item, lw_workspace_get_project (self->workspace),
                                      lw_workspace_get_registry (self->workspace))
                 : NULL;

  self->drawn = find_chip (self);
  if (!clip)
    return;

  g_autoptr (LwSheet) sheet = lw_sheet_new (clip, lw_project_get_main_chip (clip));
  LwPainter painter = *lw_workspace_get_painter (self->workspace);
  LwBox box = lw_box_grow (sheet->bounds, 4);
  double zoom = MIN (MAX_PREVIEW_ZOOM, MIN (width / (box.right - box.left), height / (box.bottom - box.top)));

  painter.all_pin_names = false;
  cairo_translate (cr, width / 2.0, height / 2.0);
  cairo_scale (cr, zoom, zoom);
  cairo_translate (cr, -lw_box_get_center (box).x, -lw_box_get_center (box).y);
  lw_painter_draw_sheet (&painter, cr, sheet, NULL);
}

static void
project_changed_cb (GtkWidget *widget)
{
  if (find_chip (get_preview (widget)) != get_preview (widget)->drawn)
    gtk_widget_queue_draw (widget);
}

GtkWidget *
lw_preview_new (LwWorkspace *workspace, int width, int height)
{
  GtkWidget *widget = g_object_new (GTK_TYPE_DRAWING_AREA, "content-width", width, "content-height", height,
                                    "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);
  Preview *self = g_new0 (Preview, 1);

  self->workspace = g_object_ref (workspace);
  g_object_set_data_full (G_OBJECT (widget), PREVIEW_KEY, self, free_preview);
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (widget), draw, self, NULL);
  lw_workspace_follow (workspace, "style-changed", gtk_widget_queue_draw, widget);
  lw_workspace_follow (workspace, "project-changed", project_changed_cb, widget);
  return widget;
}

void
lw_preview_set_item (GtkWidget *preview, const char *item)
{
  g_free (get_preview (preview)->item);
  get_preview (preview)->item = g_strdup (item);
  gtk_widget_queue_draw (preview);
}

const char *
lw_dragged_item_get (const GValue *value)
{
  return gtk_string_object_get_string (g_value_get_object (value));
}

static GdkContentProvider *
prepare_cb (GtkDragSource *source, double x, double y, GtkWidget *preview)
{
  const char *item = get_preview (preview)->item;

  if (!item)
    return NULL;

  g_autoptr (GtkStringObject) dragged = gtk_string_object_new (item);
  g_autoptr (GdkPaintable) icon = gtk_widget_paintable_new (preview);
  gtk_drag_source_set_icon (source, icon, gtk_widget_get_width (preview) / 2,
                            gtk_widget_get_height (preview) / 2);
  return gdk_content_provider_new_typed (LW_TYPE_DRAGGED_ITEM, dragged);
}

void
lw_preview_make_draggable (GtkWidget *preview, GtkWidget *widget)
{
  GtkDragSource *source = gtk_drag_source_new ();

  gtk_event_controller_set_propagation_phase (GTK_EVENT_CONTROLLER (source), GTK_PHASE_CAPTURE);
  g_signal_connect_object (source, "prepare", G_CALLBACK (prepare_cb), preview, 0);
  gtk_widget_add_controller (widget, GTK_EVENT_CONTROLLER (source));
}
