#pragma once

#include "lw-shape-host.h"

#define LW_N_INKS (LW_INK_ERROR + 1)
#define LW_OUTLINE_WIDTH 1.5
#define LW_CORNER_RADIUS 4.0

/* Draws text no wider than @max_width, unless that is 0. */
typedef void (*LwTextFunc) (LwCanvas *canvas, const char *text, double x, double y, double size,
                            LwAlign align, double max_width);

/* The words of a memory around its current address. */
typedef struct {
  guint32 first, count;
  LwValue words[2 * LW_WORD_REACH + 1];
} LwNearWords;

/* What one call to a type's `draw` may see. The renderer fills it. */
struct _LwCanvas {
  cairo_t *cr;
  const LwParams *params;
  const LwShape *shape;
  const char *domain;    /* Translates the names of pins and boxes; may be NULL */
  const LwValue *values; /* One a pin, or NULL */
  const void *state;
  const LwNearWords *words; /* May be NULL */
  bool floating_low;
  LwSymbols symbols;
  bool monospace;      /* For `draw_text` */
  const guint32 *inks; /* 0xRRGGBB, by LwInk */
  LwTextFunc draw_text;
  gpointer text_data;
};

void lw_cairo_set_color (cairo_t *cr, guint32 color, double alpha);
void lw_cairo_add_rounded_rectangle (cairo_t *cr, double x, double y, double width, double height,
                                     double radius);
guint32 lw_color_mix (guint32 from, guint32 to, double amount);
/* Draws the clock wedges, and the names of the pins that show them, in the current ink. */
void lw_canvas_draw_pin_names (LwCanvas *self, double size);
