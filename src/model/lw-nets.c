#include "lw-nets.h"

#include "lw-union-find.h"

int
lw_nets_find_pin (const LwNets *self, LwEnd end)
{
  int position = lw_chip_find_part_position (self->chip, end.part);
  int index = position >= 0 ? lw_shape_find_pin (self->shapes[position], end.pin) : -1;

  return index >= 0 ? (int)self->first_pins[position] + index : -1;
}

guint32
lw_nets_find_net (const LwNets *self, LwEnd pin, LwId wire)
{
  int number = lw_nets_find_pin (self, pin);
  int position = lw_chip_find_wire_position (self->chip, wire);
  guint32 net = number >= 0 ? self->pin_nets[number] : position >= 0 ? self->wire_nets[position] : LW_NO_NET;

  return net < self->n_nets ? net : LW_NO_NET;
}

guint
lw_nets_get_width (const LwNets *self, LwEnd end)
{
  int pin = lw_nets_find_pin (self, end);

  return pin >= 0 ? self->widths[self->pin_nets[pin]] : 0;
}

static void
join_tunnels (LwNets *self)
{
  g_autoptr (GHashTable) first_by_name = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < self->chip->parts->len; i++) {
    const LwPart *part = lw_chip_get_part (self->chip, i);
    gpointer first;

    if (part->kind != LW_PART_TUNNEL || !*part->label)
      continue;
    if (g_hash_table_lookup_extended (first_by_name, part->label, NULL, &first))
      lw_sets_join (self->pin_nets, GPOINTER_TO_UINT (first), self->first_pins[i]);
    else
      g_hash_table_insert (first_by_name, part->label, GUINT_TO_POINTER (self->first_pins[i]));
  }
}

/* Returns a pin of the wire's net, or why it has none. @widths is by set. */
static guint32
join_wire (LwNets *self, const LwWire *wire, guint8 *widths)
{
  int from = lw_nets_find_pin (self, wire->ends[0]);
  int to = lw_nets_find_pin (self, wire->ends[1]);

  if (from < 0 || to < 0)
    return LW_WIRE_LOST;

  guint8 from_width = widths[lw_sets_find (self->pin_nets, from)];
  guint8 to_width = widths[lw_sets_find (self->pin_nets, to)];
  if (from_width && to_width && from_width != to_width)
    return LW_WIRE_MISMATCHED;

  widths[lw_sets_join (self->pin_nets, from, to)] = MAX (from_width, to_width);
  self->pin_wired[from] = self->pin_wired[to] = true;
  return from;
}

LwNets *
lw_nets_new (const LwProject *project, const LwChip *chip)
{
  LwNets *self = g_new0 (LwNets, 1);
  guint n_parts = chip->parts->len;

  self->chip = chip;
  self->shapes = g_new0 (const LwShape *, n_parts + 1);
  self->first_pins = g_new0 (guint32, n_parts + 1);
  for (guint i = 0; i < n_parts; i++) {
    self->shapes[i] = lw_project_get_shape (project, lw_chip_get_part (chip, i));
    self->first_pins[i + 1] = self->first_pins[i] + self->shapes[i]->n_pins;
  }

  guint32 n_pins = self->first_pins[n_parts];
  g_autofree guint8 *widths = g_new0 (guint8, n_pins + 1);
  for (guint i = 0; i < n_parts; i++)
    for (guint pin = 0; pin < self->shapes[i]->n_pins; pin++)
      widths[self->first_pins[i] + pin] = self->shapes[i]->pins[pin].width;

  self->pin_nets = lw_sets_new (n_pins);
  self->pin_wired = g_new0 (bool, n_pins + 1);
  self->wire_nets = g_new0 (guint32, chip->wires->len + 1);
  join_tunnels (self);
  for (guint i = 0; i < chip->wires->len; i++)
    self->wire_nets[i] = join_wire (self, lw_chip_get_wire (chip, i), widths);

  self->n_nets = lw_sets_number (self->pin_nets, n_pins);
  self->widths = g_new0 (guint8, self->n_nets + 1);
  for (guint32 pin = 0; pin < n_pins; pin++)
    self->widths[self->pin_nets[pin]] |= widths[pin];
  for (guint i = 0; i < chip->wires->len; i++)
    if (self->wire_nets[i] < LW_WIRE_MISMATCHED)
      self->wire_nets[i] = self->pin_nets[self->wire_nets[i]];
  return self;
}

void
lw_nets_free (LwNets *self)
{
  g_free (self->shapes);
  g_free (self->first_pins);
  g_free (self->pin_nets);
  g_free (self->pin_wired);
  g_free (self->wire_nets);
  g_free (self->widths);
  g_free (self);
}

guint8 *
lw_nets_list_directions (const LwNets *nets)
{
  guint8 *directions = g_new0 (guint8, nets->n_nets + 1);

  for (guint i = 0; i < nets->chip->parts->len; i++) {
    const LwPart *part = lw_chip_get_part (nets->chip, i);

    for (guint pin = 0; part->kind <= LW_PART_PIN && pin < nets->shapes[i]->n_pins; pin++)
      directions[nets->pin_nets[nets->first_pins[i] + pin]] |=
          lw_part_get_pin_role (part, &nets->shapes[i]->pins[pin]);
  }
  return directions;
}
