#include "lw-value-popover.h"

#include "lw-form.h"
#include "lw-value-host.h"

#include <glib/gi18n.h>

#define BITS_IN_A_ROW 8

typedef struct {
  GtkWidget *popover;
  GtkWidget *entry;
  GtkWidget *bits[LW_MAX_WIDTH];
  LwId part;
  guint width;
  LwRadix radix;
  LwValue value;
  LwValueFunc chosen;
  gpointer data;
} Asking;

static void
show_value (Asking *self)
{
  g_autofree char *text = lw_value_format (self->value, self->width, self->radix);

  gtk_editable_set_text (GTK_EDITABLE (self->entry), text);
  for (guint bit = 0; bit < self->width; bit++) {
    LwLevel level = lw_value_get_level (self->value, bit);

    gtk_label_set_text (GTK_LABEL (gtk_button_get_child (GTK_BUTTON (self->bits[bit]))),
                        (char[]){ "01UE"[level], 0 });
    lw_widget_set_css_class (self->bits[bit], "suggested-action", level == LW_HIGH);
  }
}

static void
bit_clicked_cb (GtkWidget *button, Asking *self)
{
  guint64 mask = (guint64)1 << lw_form_get_tag (button);

  self->value = (LwValue){ self->value.bits ^ mask, self->value.undefined & ~mask };
  show_value (self);
  self->chosen (self->part, self->value, self->data);
}

static void
entry_activated_cb (Asking *self)
{
  g_autofree char *text = g_strstrip (g_strdup (gtk_editable_get_text (GTK_EDITABLE (self->entry))));
  g_autofree char *objection = g_strdup_printf (
      _ ("Type a number that fits in %u bits, such as 1, 0x1 or 0b1, or else U"), self->width);
  LwValue value;

  if (!lw_value_parse (text, self->width, &value)) {
    lw_form_set_objection (self->entry, objection);
    return;
  }
  self->chosen (self->part, value, self->data);
  gtk_popover_popdown (GTK_POPOVER (self->popover));
}

void
lw_value_popover_show (GtkWidget *parent, LwPoint point, const LwPart *part, guint width, LwValue value,
                       LwValueFunc chosen, gpointer data)
{
  Asking *self = g_new0 (Asking, 1);
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 8);
  GtkWidget *grid =
      g_object_new (GTK_TYPE_GRID, "row-spacing", 3, "column-spacing", 3, "halign", GTK_ALIGN_CENTER, NULL);

  *self = (Asking){ gtk_popover_new (),   gtk_entry_new (), .part = part->id, .width = width,
                    .radix = part->radix, .value = value,   .chosen = chosen, .data = data };
  g_object_set_data_full (G_OBJECT (self->popover), "lw-asking", self, g_free);
  for (guint bit = width; bit-- > 0;) {
    g_autofree char *name = g_strdup_printf (_ ("Bit %u"), bit);

    self->bits[bit] = lw_form_set_tag (
        g_object_new (GTK_TYPE_BUTTON, "child", gtk_label_new (""), "tooltip-text", name, NULL), bit);
    lw_widget_set_name (self->bits[bit], name);
    gtk_widget_add_css_class (self->bits[bit], "bit");
    g_signal_connect (self->bits[bit], "clicked", G_CALLBACK (bit_clicked_cb), self);
    gtk_grid_attach (GTK_GRID (grid), self->bits[bit], -(int)(bit % BITS_IN_A_ROW),
                     -(int)(bit / BITS_IN_A_ROW), 1, 1);
  }
  lw_widget_set_name (self->entry, _ ("Value"));
  g_signal_connect_swapped (self->entry, "activate", G_CALLBACK (entry_activated_cb), self);
  show_value (self);

  gtk_box_append (GTK_BOX (box), self->entry);
  gtk_box_append (GTK_BOX (box), grid);
  gtk_popover_set_child (GTK_POPOVER (self->popover), box);
  lw_popover_show_at (self->popover, parent, point.x, point.y);
  gtk_widget_grab_focus (self->entry);
}
