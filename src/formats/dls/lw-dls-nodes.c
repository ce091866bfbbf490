/* What chips, built-ins and wires all look up. */
#include "lw-dls-private.h"

LwDlsChip *
lw_dls_find_chip (const LwDlsImport *import, const char *name)
{
  g_autofree char *key = g_utf8_casefold (name, -1);

  return g_hash_table_lookup (import->chips, key);
}

LwDlsNode *
lw_dls_find_node (const LwDlsChip *chip, gint64 id)
{
  return g_hash_table_lookup (chip->nodes, &id);
}

LwPoint
lw_dls_read_point (const LwJson *node)
{
  return (LwPoint){ lw_round_coordinate (lw_json_get_number (node, "x", 0) * LW_DLS_SCALE),
                    lw_round_coordinate (-lw_json_get_number (node, "y", 0) * LW_DLS_SCALE) };
}

/* Their first colour is the red that every pin starts with. It becomes our plain one. */
LwWireColor
lw_dls_read_color (const LwDlsChip *chip, const LwJson *node)
{
  gint64 index = lw_json_as_integer (node, 0);

  return index > 0 && index < LW_N_WIRE_COLORS - chip->old_palette ? (LwWireColor)(index + chip->old_palette)
                                                                   : LW_WIRE_PLAIN;
}

static double
get_slot_height (guint width)
{
  return width == 1 ? 20 : width <= 4 ? 30 : 40;
}

static void
lay_out_side (GArray *pins, bool outputs, double x, double height)
{
  double total = 0;
  guint count = 0;

  for (guint i = 0; i < pins->len; i++)
    if (g_array_index (pins, LwDlsPin, i).is_output == outputs) {
      total += get_slot_height (g_array_index (pins, LwDlsPin, i).width);
      count++;
    }

  double gap = count > 1 ? MAX (0, height - total) / (count - 1) : 0;
  double top = -height / 2;
  for (guint i = 0; i < pins->len; i++) {
    LwDlsPin *pin = &g_array_index (pins, LwDlsPin, i);
    if (pin->is_output != outputs)
      continue;
    pin->offset = (LwPoint){ lw_round_coordinate (x),
                             count > 1 ? lw_round_coordinate (top + get_slot_height (pin->width) / 2) : 0 };
    top += get_slot_height (pin->width) + gap;
  }
}

void
lw_dls_lay_out_pins (GArray *pins, double width, double height)
{
  lay_out_side (pins, false, -width / 2, height);
  lay_out_side (pins, true, width / 2, height);
}
