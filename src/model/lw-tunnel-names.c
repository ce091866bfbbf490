#include "lw-tunnel-names.h"

#include <string.h>

/* Shorter names are all nearly alike. */
#define MIN_SLIP_LENGTH 3

GPtrArray *
lw_chip_list_tunnel_names (const LwChip *chip)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  GPtrArray *names = g_ptr_array_new ();

  for (guint i = 0; i < chip->parts->len; i++) {
    const LwPart *part = lw_chip_get_part (chip, i);
    if (part->kind == LW_PART_TUNNEL && *part->label && g_hash_table_add (seen, part->label))
      g_ptr_array_add (names, part->label);
  }
  return names;
}

/* One character added, changed, or swapped with the next. A digit makes a different name on purpose. */
static bool
is_slip (const char *a, const char *b)
{
  if (MIN (g_utf8_strlen (a, -1), g_utf8_strlen (b, -1)) < MIN_SLIP_LENGTH)
    return false;
  for (; *a && g_utf8_get_char (a) == g_utf8_get_char (b); a = g_utf8_next_char (a))
    b = g_utf8_next_char (b);

  const char *after_a = *a ? g_utf8_next_char (a) : a;
  const char *after_b = *b ? g_utf8_next_char (b) : b;
  if (g_ascii_isdigit (*a) || g_ascii_isdigit (*b))
    return false;
  return g_str_equal (after_a, b) || g_str_equal (a, after_b) || g_str_equal (after_a, after_b) ||
         (*a && *b && g_utf8_get_char (a) == g_utf8_get_char (after_b) &&
          g_utf8_get_char (b) == g_utf8_get_char (after_a) &&
          g_str_equal (g_utf8_next_char (after_a), g_utf8_next_char (after_b)));
}

/* The set of the names of those tunnels whose nets may be driven. */
static GHashTable *
find_driven_names (const LwNets *nets)
{
  g_autofree guint8 *directions = lw_nets_list_directions (nets);
  GHashTable *names = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < nets->chip->parts->len; i++) {
    const LwPart *part = lw_chip_get_part (nets->chip, i);
    if (part->kind == LW_PART_TUNNEL && directions[nets->pin_nets[nets->first_pins[i]]] & LW_DIRECTION_OUT)
      g_hash_table_add (names, part->label);
  }
  return names;
}

const char *
lw_nets_find_near_tunnel (const LwNets *nets, const char *name)
{
  g_autoptr (GPtrArray) names = lw_chip_list_tunnel_names (nets->chip);
  g_autoptr (GHashTable) driven = find_driven_names (nets);
  bool is_driven = g_hash_table_contains (driven, name);
  g_autofree char *wanted = lw_name_fold (name);
  const char *near = NULL;

  for (guint i = 0; i < names->len; i++) {
    g_autofree char *folded = lw_name_fold (names->pdata[i]);

    if (g_str_equal (names->pdata[i], name) || (is_driven && g_hash_table_contains (driven, names->pdata[i])))
      continue;
    if (g_str_equal (g_strstrip (folded), g_strstrip (wanted)))
      return names->pdata[i];
    if (!near && is_slip (folded, wanted))
      near = names->pdata[i];
  }
  return near;
}

const char *
lw_chip_complete_tunnel (const LwChip *chip, const char *start, LwId except)
{
  const char *best = NULL;

  for (guint i = 0; *start && i < chip->parts->len; i++) {
    const LwPart *part = lw_chip_get_part (chip, i);

    if (part->kind == LW_PART_TUNNEL && part->id != except && g_str_has_prefix (part->label, start) &&
        (!best || strlen (part->label) < strlen (best)))
      best = part->label;
  }
  return best;
}
