#include "lw-sheet-view-private.h"

#include "lw-overlay.h"
#include "lw-raster.h"

#include <math.h>

#define MIN_GRID_PIXELS 13.0

G_DEFINE_FINAL_TYPE (LwSheetView, lw_sheet_view, GTK_TYPE_DRAWING_AREA)

static void
draw_grid (const LwViewport *viewport, cairo_t *cr, guint32 color)
{
  LwBox box = lw_viewport_get_box (viewport);
  double step = LW_GRID;

  while (step * viewport->zoom < MIN_GRID_PIXELS)
    step *= 2;

  lw_cairo_set_color (cr, color, 1);
  for (gint64 i = (gint64)floor (box.left / step); (double)i * step < box.right; i++) {
    cairo_rectangle (cr, floor (lw_viewport_to_screen (viewport, (LwPoint){ (double)i * step, 0 }).x), 0, 1,
                     viewport->height);
    cairo_fill (cr);
  }
  for (gint64 i = (gint64)floor (box.top / step); (double)i * step < box.bottom; i++) {
    cairo_rectangle (cr, 0, floor (lw_viewport_to_screen (viewport, (LwPoint){ 0, (double)i * step }).y),
                     viewport->width, 1);
    cairo_fill (cr);
  }
}

static void
draw_layers (LwSheetView *self, cairo_t *cr)
{
  LwPainter own = *lw_style_get_painter (), *painter = &own;
  const LwSheet *sheet = lw_editor_get_sheet (self->editor);
  LwPoint origin = lw_viewport_to_screen (&self->viewport, (LwPoint){ 0, 0 });
  g_autoptr (GVariant) chosen_radix =
      g_settings_get_user_value (lw_workspace_get_settings (self->workspace), "radix");

  /* A beginner does not read hexadecimal. */
  if (!chosen_radix && lw_workspace_get_project (self->workspace)->solutions)
    own.radix = LW_RADIX_UNSIGNED;
  lw_cairo_set_color (cr, painter->theme->background, 1);
  cairo_paint (cr);
  if (g_settings_get_boolean (lw_workspace_get_settings (self->workspace), "show-grid"))
    draw_grid (&self->viewport, cr, lw_color_mix (painter->theme->background, painter->theme->grid, 0.35));
  if (!sheet)
    return;

  cairo_translate (cr, origin.x, origin.y);
  cairo_scale (cr, self->viewport.zoom, self->viewport.zoom);
  lw_overlay_draw_under (painter, cr, self->editor);
  if (self->raster)
    lw_raster_draw_sheet (self->raster, painter, cr, sheet, lw_tab_get_snapshot (self->tab));
  else
    lw_painter_draw_sheet (painter, cr, sheet, lw_tab_get_snapshot (self->tab));
  lw_overlay_draw_over (painter, cr, self->tab);
}

static void
draw (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer unused)
{
  LwSheetView *self = LW_SHEET_VIEW (area);
  const LwSheet *sheet = lw_editor_get_sheet (self->editor);

  if (!sheet || !lw_sheet_is_crowded (sheet, lw_viewport_get_box (&self->viewport))) {
    g_clear_pointer (&self->raster, lw_raster_free);
    draw_layers (self, cr);
    return;
  }

  self->raster = self->raster ? self->raster : lw_raster_new ();

  cairo_t *frame =
      lw_raster_begin (self->raster, width, height, gtk_widget_get_scale_factor (GTK_WIDGET (self)));
  draw_layers (self, frame);
  cairo_set_source_surface (cr, cairo_get_target (frame), 0, 0);
  cairo_paint (cr);
  cairo_destroy (frame);
}

static void
apply_viewport (LwSheetView *self)
{
  lw_editor_configure (self->editor, 1 / self->viewport.zoom,
                       g_settings_get_boolean (lw_workspace_get_settings (self->workspace), "snap"));
  lw_editor_set_view (self->editor,
                      self->viewport.width > 0 ? lw_viewport_get_box (&self->viewport) : LW_EMPTY_BOX);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
lw_sheet_view_moved (LwSheetView *self)
{
  self->fitting = false;
  apply_viewport (self);
}

void
lw_sheet_view_fit (LwSheetView *self)
{
  const LwSheet *sheet = lw_editor_get_sheet (self->editor);

  self->fitting = true;
  lw_viewport_fit (&self->viewport, sheet ? sheet->bounds : LW_EMPTY_BOX);
  apply_viewport (self);
}

void
lw_sheet_view_reveal (LwSheetView *self, LwBox box)
{
  self->to_reveal = self->viewport.width > 0 ? LW_EMPTY_BOX : box;
  if (self->viewport.width > 0) {
    lw_viewport_reveal (&self->viewport, box);
    lw_sheet_view_moved (self);
  }
}

/* The top left corner of the view stays where it is on the sheet. */
static void
lw_sheet_view_resize (GtkDrawingArea *area, int width, int height)
{
  LwSheetView *self = LW_SHEET_VIEW (area);

  lw_viewport_pan (&self->viewport, (width - self->viewport.width) / 2, (height - self->viewport.height) / 2);
  self->viewport.width = width;
  self->viewport.height = height;
  apply_viewport (self);
  if (self->fitting)
    lw_sheet_view_fit (self);
  if (!lw_box_is_empty (self->to_reveal))
    lw_sheet_view_reveal (self, self->to_reveal);
}

const LwViewport *
lw_sheet_view_get_viewport (LwSheetView *self)
{
  return &self->viewport;
}

void
lw_sheet_view_set_viewport (LwSheetView *self, const LwViewport *viewport)
{
  self->viewport.center = viewport->center;
  self->viewport.zoom = viewport->zoom;
  lw_viewport_pan (&self->viewport, (self->viewport.width - viewport->width) / 2,
                   (self->viewport.height - viewport->height) / 2);
  lw_sheet_view_moved (self);
}

LwPoint
lw_sheet_view_get_anchor (LwSheetView *self)
{
  return self->has_pointer ? self->pointer : (LwPoint){ self->viewport.width / 2, self->viewport.height / 2 };
}

static void
editor_changed_cb (LwSheetView *self)
{
  const LwFeedback *feedback = lw_editor_get_feedback (self->editor);
  bool wires = feedback->tool == LW_TOOL_WIRE ||
               (feedback->tool == LW_TOOL_SELECT && feedback->hover.kind == LW_HIT_PIN);
  const char *name = self->panning ? "grabbing" : wires ? "crosshair" : "default";
  GdkCursor *cursor = gtk_widget_get_cursor (GTK_WIDGET (self));

  if (!cursor || g_strcmp0 (gdk_cursor_get_name (cursor), name) != 0)
    gtk_widget_set_cursor_from_name (GTK_WIDGET (self), name);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
project_changed_cb (LwSheetView *self)
{
  self->fitting &= self->viewport.width == 0;
}

static void
lw_sheet_view_dispose (GObject *object)
{
  g_clear_handle_id (&LW_SHEET_VIEW (object)->hold_timer, g_source_remove);
  G_OBJECT_CLASS (lw_sheet_view_parent_class)->dispose (object);
}

static void
lw_sheet_view_finalize (GObject *object)
{
  LwSheetView *self = LW_SHEET_VIEW (object);

  g_clear_pointer (&self->raster, lw_raster_free);
  g_object_unref (self->tab);
  g_object_unref (self->workspace);
  G_OBJECT_CLASS (lw_sheet_view_parent_class)->finalize (object);
}

static void
lw_sheet_view_class_init (LwSheetViewClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = lw_sheet_view_dispose;
  G_OBJECT_CLASS (klass)->finalize = lw_sheet_view_finalize;
  GTK_DRAWING_AREA_CLASS (klass)->resize = lw_sheet_view_resize;
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), GTK_ACCESSIBLE_ROLE_GROUP);
  lw_class_add_signal (klass, "menu", 2, G_TYPE_DOUBLE, G_TYPE_DOUBLE);
  lw_class_add_signal (klass, "dragged", 0); /* The pointer has moved while a part is held */
  g_signal_new ("held", LW_TYPE_SHEET_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_BOOLEAN, 1,
                G_TYPE_UINT);
}

static void
lw_sheet_view_init (LwSheetView *self)
{
  self->viewport.zoom = 1;
  self->fitting = true;
  self->to_reveal = LW_EMPTY_BOX;
  g_object_set (self, "focusable", TRUE, "hexpand", TRUE, "vexpand", TRUE, NULL);
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (self), draw, NULL, NULL);
}

void
lw_sheet_view_show (LwSheetView *self, LwWorkspace *workspace, LwTab *tab)
{
  self->workspace = g_object_ref (workspace);
  self->tab = g_object_ref (tab);
  self->editor = lw_tab_get_editor (tab);
  lw_follow (tab, "notify", gtk_widget_queue_draw, self);
  lw_follow (self->editor, "changed", editor_changed_cb, self);
  lw_follow (workspace, "notify::project", project_changed_cb, self);
  lw_style_follow (apply_viewport, self);
}
