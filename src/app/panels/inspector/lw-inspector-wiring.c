/* The fields that look beyond one part: the bits of a mixed selection, and a tunnel's partners. */
#include "lw-inspector-private.h"

#include "lw-tunnel-names.h"
#include "lw-widths.h"

static void
bits_changed_cb (gpointer self, GtkWidget *control, guint tag)
{
  lw_inspector_change_parts (self, lw_part_set_bits, GUINT_TO_POINTER (lw_form_get_value (control)),
                             _ ("Set Bits"), control);
}

void
lw_inspector_add_shared_bits (LwInspector *self)
{
  const LwChip *chip = lw_inspector_get_chip (self);
  guint bits = 0;

  for (guint i = 0; i < chip->parts->len; i++)
    if (lw_selection_has (self->selection, lw_chip_get_part (chip, i)->id))
      bits = MAX (bits, lw_part_get_bits (lw_chip_get_part (chip, i)));
  if (bits > 0)
    lw_form_connect (lw_form_add_number (self->form, _ ("Bits"), bits, 1, LW_MAX_WIDTH, 1), bits_changed_cb,
                     self, 0);
}

/* The rest of the name is selected, so that typing on replaces it. */
static gboolean
complete_cb (gpointer data)
{
  LwInspector *self = data;
  GtkEditable *entry = GTK_EDITABLE (self->label_field);
  int length = (int)g_utf8_strlen (gtk_editable_get_text (entry), -1);
  const char *name = lw_inspector_get_chip (self)
                         ? lw_chip_complete_tunnel (lw_inspector_get_chip (self),
                                                    gtk_editable_get_text (entry), self->sample)
                         : NULL;
  g_autofree char *rest = name ? g_strdup (name + strlen (gtk_editable_get_text (entry))) : NULL;

  if (rest && *rest && gtk_editable_get_position (entry) == length) {
    gtk_editable_insert_text (entry, rest, -1, &(int){ length });
    gtk_editable_select_region (entry, length, -1);
  }
  self->completion_idle = 0;
  return G_SOURCE_REMOVE;
}

/* The entry has not moved its cursor yet. */
static void
text_inserted_cb (LwInspector *self)
{
  if (!self->completion_idle)
    self->completion_idle = g_idle_add_full (G_PRIORITY_HIGH, complete_cb, self, NULL);
}

void
lw_inspector_add_tunnel_fields (LwInspector *self, const LwPart *tunnel)
{
  const LwChip *chip = lw_inspector_get_chip (self);
  guint count = 0;

  lw_follow (gtk_editable_get_delegate (GTK_EDITABLE (self->label_field)), "insert-text", text_inserted_cb,
             self);
  for (guint i = 0; i < chip->parts->len; i++)
    count += lw_part_is_tunnel_named (lw_chip_get_part (chip, i), tunnel->label);
  if (count > 1)
    lw_form_add_button (self->form, _ ("Rename Tunnels Together…"), "win.rename-tunnels", NULL);
}
