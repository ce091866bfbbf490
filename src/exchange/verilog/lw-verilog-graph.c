/* Takes a chip apart into one-bit nets and what drives them. */
#include "lw-verilog-private.h"

#include "lw-failure.h"
#include "lw-union-find.h"

#include <glib/gi18n-lib.h>

static void
clear_item (gpointer data)
{
  LwVerilogItem *item = data;

  g_clear_pointer (&item->builder, lw_builder_free);
  g_free (item->name);
  g_free (item->wires);
}

static void
free_wire (gpointer data)
{
  LwVerilogWire *wire = data;

  g_clear_pointer (&wire->nets, g_array_unref);
  g_free (wire->stand_ins);
  g_free (wire->name);
  g_free (wire);
}

void
lw_verilog_module_free (LwVerilogModule *self)
{
  for (guint32 net = 0; net < self->n_nets; net++)
    g_clear_pointer (&self->nets[net].drivers, g_array_unref);
  g_free (self->nets);
  g_free (self->first_bits);
  g_free (self->bit_nets);
  g_free (self->name);
  g_free (self->counter);
  g_array_unref (self->items);
  g_ptr_array_unref (self->wires);
  g_hash_table_unref (self->names);
  g_hash_table_unref (self->low_wires);
  g_hash_table_unref (self->labels);
  lw_nets_free (self->sheet);
  g_free (self);
}

guint32
lw_verilog_add_wire (LwVerilogModule *self, guint width, const LwPart *part)
{
  LwVerilogWire wire = { .index = self->wires->len, .width = width, .part = part };

  g_ptr_array_add (self->wires, g_memdup2 (&wire, sizeof wire));
  return self->wires->len - 1;
}

void
lw_verilog_add_driver (LwVerilogModule *self, guint32 net, guint32 wire, guint32 bit)
{
  LwVerilogBit driver = { wire, bit };

  if (!self->nets[net].drivers)
    self->nets[net].drivers = g_array_new (FALSE, FALSE, sizeof (LwVerilogBit));
  g_array_append_val (self->nets[net].drivers, driver);
}

const guint32 *
lw_verilog_get_pin_nets (const LwVerilogModule *self, guint32 pin, guint *width)
{
  *width = self->sheet->widths[self->sheet->pin_nets[pin]];
  return self->bit_nets + self->first_bits[self->sheet->pin_nets[pin]];
}

GArray *
lw_verilog_list_nets (const LwVerilogItem *item, LwSignal signal)
{
  GArray *nets = g_array_new (FALSE, FALSE, sizeof (guint32));

  for (guint bit = 0; bit < lw_build_get_width (item->builder, signal); bit++)
    g_array_append_val (nets, lw_verilog_get_net (item, signal, bit));
  return nets;
}

guint32
lw_verilog_get_clock (LwVerilogModule *self, const LwPrimitive *clock)
{
  for (guint32 i = 0; i < self->wires->len; i++) {
    const LwPrimitive *other = lw_verilog_wire (self, i)->primitive;
    if (other && !lw_verilog_wire (self, i)->part && other->high_ticks == clock->high_ticks &&
        other->low_ticks == clock->low_ticks && other->delay == clock->delay)
      return i;
  }

  guint32 index = lw_verilog_add_wire (self, 1, NULL);
  lw_verilog_wire (self, index)->port = LW_DIRECTION_IN;
  lw_verilog_wire (self, index)->primitive = clock;
  return index;
}

/* A processor is code. It can be left out only if nothing reads it, or if it is a keyboard on the top sheet,
 * for which ports stand in. A test bench could not play that one's part. */
static bool
check_form (const LwVerilogExport *export, const LwVerilogModule *self, guint position, GError **error)
{
  const LwPart *part = lw_chip_get_part (self->chip, position);
  bool outside = self->is_top && !export->rows && part->type->descriptor.flags & LW_CHIP_KEYS;

  for (guint i = 0; lw_type_is_processor (part->type) && i < part->shape->n_pins; i++)
    if (part->shape->pins[i].direction & LW_DIRECTION_OUT &&
        !(outside && part->shape->pins[i].direction == LW_DIRECTION_OUT) &&
        self->sheet->pin_wired[self->sheet->first_pins[position] + i]) {
      g_autofree char *name = lw_project_describe_part (export->project, part);
      return lw_fail (error, LW_FAILURE_INVALID, _ ("“%s” in “%s” is a %s, which has no Verilog form"), name,
                      self->chip->name, lw_type_get_name (part->type));
    }
  return true;
}

/* A display that nothing reads is left out too, however it is built; but a test bench may read it. */
static bool
is_left_out (const LwVerilogExport *export, const LwVerilogModule *self, guint position)
{
  const LwPart *part = lw_chip_get_part (self->chip, position);
  bool only_shows = part->type->descriptor.draw_display;

  for (guint i = 0; i < part->shape->n_pins; i++)
    only_shows &= part->shape->pins[i].direction == LW_DIRECTION_IN ||
                  !(export->rows || self->sheet->pin_wired[self->sheet->first_pins[position] + i]);
  return only_shows || lw_type_is_processor (part->type);
}

static bool
list_items (LwVerilogExport *export, LwVerilogModule *self, GError **error)
{
  for (guint i = 0; i < self->chip->parts->len; i++) {
    const LwPart *part = lw_chip_get_part (self->chip, i);
    const LwChip *definition = lw_project_get_plain (export->project, part);
    LwVerilogItem item = { part, i, .child = g_hash_table_lookup (export->by_chip, definition) };

    if (part->type && !definition &&
        (!check_form (export, self, i, error) ||
         !(item.builder = is_left_out (export, self, i) ? lw_builder_new (part->shape)
                                                        : lw_type_build (part->type, part->params, error))))
      return false;
    if (item.builder)
      lw_verilog_close_contacts_by_high (item.builder);
    if (item.child || item.builder)
      g_array_append_val (self->items, item);
  }
  return true;
}

static guint32
count_own_bits (const LwVerilogItem *item)
{
  return item->child ? item->child->chip->shape->n_bits : item->builder->n_nets;
}

/* Joins an item's own bits, which start at @first, to the sheet's and to each other. */
static void
join_item (LwVerilogModule *self, const LwVerilogItem *item, guint32 first)
{
  const LwShape *shape = self->sheet->shapes[item->position];
  g_autofree guint32 *bit_of_net = item->child ? g_new0 (guint32, item->child->n_nets + 1) : NULL;

  for (guint i = 0; i < shape->n_pins; i++)
    for (guint bit = 0; bit < shape->pins[i].width; bit++) {
      guint32 own = first + shape->pins[i].first_bit + bit;
      guint32 sheet_net = self->sheet->pin_nets[self->sheet->first_pins[item->position] + i];

      lw_sets_join (self->bit_nets, own, self->first_bits[sheet_net] + bit);
      if (!item->child)
        continue;

      guint32 *earlier = &bit_of_net[lw_verilog_get_nets (lw_verilog_wire (item->child, i))[bit]];
      if (*earlier)
        lw_sets_join (self->bit_nets, own, *earlier);
      *earlier = own;
    }

  for (guint i = 0; item->builder && i < item->builder->primitives->len; i++) {
    const LwPrimitive *join = lw_verilog_primitive (item, i);
    for (guint bit = 0;
         join->kind == LW_PRIMITIVE_JOIN && bit < lw_build_get_width (item->builder, join->inputs[0]); bit++)
      lw_sets_join (self->bit_nets, first + lw_builder_get_net (item->builder, join->inputs[0], bit),
                    first + lw_builder_get_net (item->builder, join->inputs[1], bit));
  }
}

static void
number_nets (LwVerilogModule *self)
{
  self->first_bits = g_new0 (guint32, self->sheet->n_nets + 1);
  for (guint32 net = 0; net < self->sheet->n_nets; net++)
    self->first_bits[net + 1] = self->first_bits[net] + self->sheet->widths[net];

  guint32 first = self->first_bits[self->sheet->n_nets];
  guint32 n_bits = first;
  for (guint i = 0; i < self->items->len; i++)
    n_bits += count_own_bits (lw_verilog_item (self, i));

  self->bit_nets = lw_sets_new (n_bits);
  for (guint i = 0; i < self->items->len; i++) {
    LwVerilogItem *item = lw_verilog_item (self, i);
    item->nets = self->bit_nets + first;
    join_item (self, item, first);
    first += count_own_bits (item);
  }

  self->n_nets = lw_sets_number (self->bit_nets, n_bits);
  self->nets = g_new0 (LwVerilogNet, self->n_nets + 1);
  for (guint32 net = 0; net < self->n_nets; net++)
    self->nets[net] = (LwVerilogNet){ .pull = LW_UNKNOWN, .home.wire = LW_NONE };
}

static LwVerilogWire *
add_port (LwVerilogModule *self, const LwPart *part, guint32 pin, LwDirection direction)
{
  guint width;
  const guint32 *nets = lw_verilog_get_pin_nets (self, pin, &width);
  guint32 index = lw_verilog_add_wire (self, width, part);
  LwVerilogWire *wire = lw_verilog_wire (self, index);

  wire->port = direction;
  wire->nets = g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (guint32)), nets, width);
  for (guint bit = 0; bit < width; bit++)
    self->nets[nets[bit]].is_input |= direction != LW_DIRECTION_OUT;
  return wire;
}

/* A lamp or a keyboard on the top sheet is outside the device, and joined to it by pins. */
static void
add_outside_ports (LwVerilogModule *self, const LwVerilogItem *item)
{
  const LwShape *shape = item->part->shape;
  guint32 first_pin = self->sheet->first_pins[item->position];

  for (guint i = 0; item->builder->primitives->len == 0 && i < shape->n_pins; i++) {
    if (shape->pins[i].direction == LW_DIRECTION_BOTH || !self->sheet->pin_wired[first_pin + i])
      continue;

    g_autofree char *label = g_strconcat (*item->part->label ? item->part->label : item->part->type_id,
                                          shape->n_pins > 1 ? "/" : NULL, shape->pins[i].id, NULL);
    bool shows = shape->pins[i].direction == LW_DIRECTION_IN;
    LwVerilogWire *port =
        add_port (self, item->part, first_pin + i, shows ? LW_DIRECTION_OUT : LW_DIRECTION_IN);

    port->name = *item->part->label ? lw_verilog_claim_label (self, label, "display")
                                    : lw_verilog_claim_name (self->names, label, "display");
    for (guint bit = 0; !shows && bit < port->width; bit++)
      lw_verilog_add_driver (self, lw_verilog_get_nets (port)[bit], self->wires->len - 1, bit);
  }
}

static guint
get_result_width (const LwVerilogItem *item, const LwPrimitive *primitive)
{
  if (primitive->kind != LW_PRIMITIVE_WORD || primitive->op == LW_WORD_SELECT)
    return lw_build_get_width (item->builder, primitive->output);
  if (primitive->op == LW_WORD_COMPARE || primitive->op == LW_WORD_COMPARE_SIGNED)
    return 1;
  return lw_build_get_width (item->builder, primitive->inputs[0]);
}

/* The first wire that a primitive drives, or LW_NONE if its output is only a name for something else. */
static guint32
add_output_wire (LwVerilogModule *self, const LwVerilogItem *item, const LwPrimitive *primitive, bool delayed)
{
  LwPrimitiveKind kind = primitive->kind;

  if (kind == LW_PRIMITIVE_CLOCK && !(self->is_top && *item->part->label))
    return lw_verilog_get_clock (self, primitive);
  if (kind == LW_PRIMITIVE_JOIN || kind == LW_PRIMITIVE_PULL || kind == LW_PRIMITIVE_CONSTANT ||
      kind == LW_PRIMITIVE_ONE_WAY || (kind == LW_PRIMITIVE_DRIVE && !delayed) ||
      (kind == LW_PRIMITIVE_INPUT && !self->is_top))
    return LW_NONE;

  guint32 index = self->wires->len;
  guint width = lw_build_get_width (item->builder, primitive->output);
  guint step = get_result_width (item, primitive);

  for (guint first = 0; first < width; first += step) {
    guint32 added = lw_verilog_add_wire (self, MIN (step, width - first), item->part);
    LwVerilogWire *wire = lw_verilog_wire (self, added);

    wire->primitive = primitive;
    wire->item = item;
    wire->first_bit = first;
    if (first > 0)
      lw_verilog_wire (self, added - 1)->next_result = wire;
  }
  if (kind == LW_PRIMITIVE_CLOCK || kind == LW_PRIMITIVE_INPUT)
    lw_verilog_wire (self, index)->port = LW_DIRECTION_IN;
  return index;
}

/* Under unit delay, a pin that the part works out from its inputs changes a tick later. */
static bool
is_delayed (const LwVerilogModule *self, const LwVerilogItem *item, const LwPrimitive *drive)
{
  g_autoptr (GArray) sources = lw_verilog_list_nets (item, drive->inputs[0]);

  for (guint i = 0; i < item->builder->primitives->len; i++) {
    const LwPrimitive *other = lw_verilog_primitive (item, i);
    if (other->n_inputs == 0 || other->kind == LW_PRIMITIVE_DRIVE || other->kind == LW_PRIMITIVE_ONE_WAY)
      continue;

    g_autoptr (GArray) outputs = lw_verilog_list_nets (item, other->output);
    for (guint output = 0; output < outputs->len; output++)
      for (guint source = 0; source < sources->len; source++)
        if (g_array_index (outputs, guint32, output) == g_array_index (sources, guint32, source))
          return true;
  }
  return false;
}

guint32
lw_verilog_add_primitive (LwVerilogExport *export, LwVerilogModule *self, const LwVerilogItem *item,
                          const LwPrimitive *primitive)
{
  bool delayed = export->project->settings.timing == LW_TIMING_UNIT_DELAY &&
                 primitive->kind == LW_PRIMITIVE_DRIVE && is_delayed (self, item, primitive);
  guint32 wire = add_output_wire (self, item, primitive, delayed);
  g_autoptr (GArray) outputs = lw_verilog_list_nets (item, primitive->output);

  for (guint i = 0; primitive->kind != LW_PRIMITIVE_JOIN && i < primitive->n_inputs; i++) {
    g_autoptr (GArray) inputs = lw_verilog_list_nets (item, primitive->inputs[i]);
    for (guint bit = 0; bit < inputs->len; bit++) {
      LwVerilogNet *net = &self->nets[g_array_index (inputs, guint32, bit)];

      net->sensed = true;
      if (primitive->kind == LW_PRIMITIVE_PULL && primitive->op != LW_UNKNOWN)
        net->pull = net->pull == LW_UNKNOWN || net->pull == primitive->op ? primitive->op : LW_ERROR;
      else if (wire == LW_NONE && bit < outputs->len)
        lw_verilog_add_driver (self, g_array_index (outputs, guint32, bit), LW_VERILOG_ALIAS,
                               g_array_index (inputs, guint32, bit));
    }
  }

  guint step = wire != LW_NONE ? lw_verilog_wire (self, wire)->width : 1;
  for (guint bit = 0; bit < outputs->len; bit++)
    if (wire != LW_NONE)
      lw_verilog_add_driver (self, g_array_index (outputs, guint32, bit), wire + bit / step, bit % step);
    else if (primitive->n_inputs == 0)
      lw_verilog_add_driver (self, g_array_index (outputs, guint32, bit), LW_VERILOG_CONSTANT,
                             lw_value_get_level (primitive->value, bit));
  return wire;
}

static void
add_builtin (LwVerilogExport *export, LwVerilogModule *self, LwVerilogItem *item)
{
  const LwShape *shape = item->part->shape;

  item->wires = g_new0 (guint32, item->builder->primitives->len + 1);
  for (guint i = 0; i < item->builder->primitives->len; i++)
    item->wires[i] = lw_verilog_primitive (item, i)->kind == LW_PRIMITIVE_CONTACT
                         ? LW_NONE
                         : lw_verilog_add_primitive (export, self, item, lw_verilog_primitive (item, i));

  for (guint i = 0; i < shape->n_pins; i++) {
    const LwPin *pin = &shape->pins[i];
    if (pin->flags & (LW_PIN_DEFAULT_LOW | LW_PIN_DEFAULT_HIGH) &&
        !self->sheet->pin_wired[self->sheet->first_pins[item->position] + i])
      for (guint bit = 0; bit < pin->width; bit++)
        lw_verilog_add_driver (self, item->nets[pin->first_bit + bit], LW_VERILOG_CONSTANT,
                               pin->flags & LW_PIN_DEFAULT_HIGH ? LW_HIGH : LW_LOW);
  }
  if (self->is_top)
    add_outside_ports (self, item);
}

/* A net of the child counts as one driver here, through the first pin that it touches. */
static void
add_instance (LwVerilogModule *self, LwVerilogItem *item)
{
  const LwVerilogModule *child = item->child;
  const LwShape *shape = child->chip->shape;
  g_autofree bool *counted = g_new0 (bool, child->n_nets + 1);

  item->wires = g_new0 (guint32, shape->n_pins + 1);
  for (guint i = 0; i < shape->n_pins; i++) {
    const guint32 *inner_nets = lw_verilog_get_nets (lw_verilog_wire (child, i));

    item->wires[i] = lw_verilog_add_wire (self, shape->pins[i].width, item->part);
    lw_verilog_wire (self, item->wires[i])->child = child;
    lw_verilog_wire (self, item->wires[i])->child_nets = inner_nets;
    for (guint bit = 0; bit < shape->pins[i].width; bit++) {
      const LwVerilogNet *inner = &child->nets[inner_nets[bit]];
      guint32 net = item->nets[shape->pins[i].first_bit + bit];

      self->nets[net].sensed |= inner->sensed;
      if (!counted[inner_nets[bit]] && (inner->drivers || inner->pull != LW_UNKNOWN))
        lw_verilog_add_driver (self, net, item->wires[i], bit);
      counted[inner_nets[bit]] = true;
    }
  }

  for (guint i = 0; i < child->wires->len; i++)
    if (!lw_verilog_wire (child, i)->part)
      lw_verilog_get_clock (self, lw_verilog_wire (child, i)->primitive);
}

LwVerilogModule *
lw_verilog_module_new (LwVerilogExport *export, const LwChip *chip, GError **error)
{
  LwVerilogModule *self = g_new0 (LwVerilogModule, 1);

  self->chip = chip;
  self->is_top = chip == export->netlist->chip;
  self->names = lw_unique_names_new ();
  self->low_wires = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  self->labels = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  self->sheet = lw_nets_new (export->project, chip);
  self->wires = g_ptr_array_new_with_free_func (free_wire);
  self->items = g_array_new (FALSE, FALSE, sizeof (LwVerilogItem));
  g_array_set_clear_func (self->items, clear_item);
  if (!list_items (export, self, error)) {
    lw_verilog_module_free (self);
    return NULL;
  }

  number_nets (self);
  for (guint i = 0; i < chip->shape->n_pins; i++) {
    const LwPart *part = lw_chip_get_pin_part (chip, i);
    guint32 pin = self->sheet->first_pins[lw_chip_find_part_position (chip, part->id)];

    add_port (self, part, pin, part->direction)->name =
        lw_verilog_claim_label (self, part->label, part->direction == LW_DIRECTION_OUT ? "out" : "in");
  }
  for (guint i = 0; i < self->items->len; i++)
    if (lw_verilog_item (self, i)->child)
      add_instance (self, lw_verilog_item (self, i));
    else
      add_builtin (export, self, lw_verilog_item (self, i));
  if (!lw_verilog_direct_contacts (export, self, error))
    g_clear_pointer (&self, lw_verilog_module_free);
  return self;
}
