/* Turns a sheet into the blocks and arrows of lw-columns.h. */
#include "lw-flow.h"

#include "lw-columns.h"
#include "lw-route.h"
#include "lw-union-find.h"

#define NONE G_MAXUINT
#define MARGIN LW_GRID
#define CLEARANCE (3 * LW_GRID)

typedef struct {
  guint part;
  const LwPin *pin;
  guint n_wires;
  guint other; /* The far end of one of them */
  guint next;  /* On the same net */
  guint guest; /* The part that hangs from it */
  bool drives;
} Pin;

typedef struct {
  const LwSheet *sheet;
  LwPart **parts;
  guint n_parts, n_pins;
  Pin *pins;
  guint *firsts;   /* By net: a pin */
  guint32 *groups; /* Sets of the pins that wires join */
  guint *blocks;   /* By part. A guest has its host's. */
  bool *is_guest;
} Flow;

static void
list_pins (Flow *self)
{
  const LwNets *nets = self->sheet->nets;

  for (guint net = 0; net < nets->n_nets; net++)
    self->firsts[net] = NONE;
  for (guint part = self->n_parts; part-- > 0;)
    for (guint i = nets->first_pins[part + 1]; i-- > nets->first_pins[part];) {
      self->pins[i] = (Pin){ part, &nets->shapes[part]->pins[i - nets->first_pins[part]],
                             .next = self->firsts[nets->pin_nets[i]], .guest = NONE };
      self->firsts[nets->pin_nets[i]] = i;
    }

  for (guint i = 0; i < self->sheet->chip->wires->len; i++) {
    const LwEnd *ends = lw_chip_get_wire (self->sheet->chip, i)->ends;
    int numbers[] = { lw_nets_find_pin (nets, ends[0]), lw_nets_find_pin (nets, ends[1]) };

    for (guint end = 0; end < 2 && nets->wire_nets[i] < nets->n_nets; end++) {
      self->pins[numbers[end]].n_wires++;
      self->pins[numbers[end]].other = numbers[!end];
      lw_sets_join (self->groups, numbers[0], numbers[1]);
    }
  }
}

static bool
is_marker (const LwPart *part)
{
  return part->kind == LW_PART_TUNNEL || part->kind == LW_PART_JUNCTION;
}

/* A tunnel or a loose end that has a pin to itself stays right at that pin. */
static void
find_guests (Flow *self)
{
  for (guint i = 0; i < self->n_pins; i++) {
    const Pin *pin = &self->pins[i];
    Pin *host = &self->pins[pin->other];

    if (pin->n_wires == 1 && host->n_wires == 1 && self->parts[pin->part] && self->parts[host->part] &&
        is_marker (self->parts[pin->part]) && !is_marker (self->parts[host->part])) {
      host->guest = pin->part;
      self->is_guest[pin->part] = true;
    }
  }
}

static bool
is_two_way (const LwShape *shape)
{
  for (guint i = 0; i < shape->n_pins; i++)
    if (shape->pins[i].direction != LW_DIRECTION_BOTH)
      return false;
  return true;
}

/* A part such as a splitter takes its direction from the first signal to reach it, and passes that on. */
static void
spread_signal (Flow *self, guint source, bool *reached, bool *turned)
{
  const LwNets *nets = self->sheet->nets;
  g_autoptr (GArray) queue = g_array_new (FALSE, FALSE, sizeof (guint));

  g_array_append_val (queue, source);
  for (guint i = 0; i < queue->len; i++) {
    guint driver = g_array_index (queue, guint, i);
    guint32 net = nets->pin_nets[driver];
    if (reached[net])
      continue;

    reached[net] = self->pins[driver].drives = turned[self->pins[driver].part] = true;
    for (guint pin = self->firsts[net]; pin != NONE; pin = self->pins[pin].next) {
      guint part = self->pins[pin].part;
      if (turned[part] || !is_two_way (nets->shapes[part]))
        continue;

      turned[part] = true;
      if (self->parts[part])
        self->parts[part]->flipped = self->pins[pin].pin->side == LW_SIDE_RIGHT;
      for (guint out = nets->first_pins[part]; out < nets->first_pins[part + 1]; out++)
        if (self->pins[out].pin->side != self->pins[pin].pin->side)
          g_array_append_val (queue, out);
    }
  }
}

static void
find_drivers (Flow *self)
{
  g_autofree bool *reached = g_new0 (bool, self->sheet->nets->n_nets + 1);
  g_autofree bool *turned = g_new0 (bool, self->n_parts + 1);

  for (guint i = 0; i < self->n_pins; i++) {
    const LwPart *part = lw_chip_get_part (self->sheet->chip, self->pins[i].part);

    self->pins[i].drives = self->pins[i].pin->direction == LW_DIRECTION_OUT ||
                           (part->kind == LW_PART_PIN && part->direction == LW_DIRECTION_IN);
    turned[self->pins[i].part] |= self->pins[i].drives;
  }
  for (guint i = 0; i < self->n_pins; i++)
    if (self->pins[i].drives)
      spread_signal (self, i, reached, turned);
  for (guint i = 0; i < self->n_pins; i++)
    if (self->pins[i].pin->direction == LW_DIRECTION_BOTH && self->pins[i].pin->side == LW_SIDE_RIGHT)
      spread_signal (self, i, reached, turned);
}

/* The block of @position, with its guests hung about the origin. */
static LwBlock
make_block (Flow *self, guint position, guint number)
{
  const LwNets *nets = self->sheet->nets;
  LwPart *part = self->parts[position];
  LwBlock block = { .position = part->position };
  double room[4] = { 0 };

  part->position = (LwPoint){ 0, 0 };
  block.box = lw_part_get_extent (part, nets->shapes[position]);
  self->blocks[position] = number;
  for (const Pin *pin = &self->pins[nets->first_pins[position]];
       pin < &self->pins[nets->first_pins[position + 1]]; pin++) {
    LwSide side = lw_part_get_pin_side (part, pin->pin);

    room[side] += pin->n_wires > 0 && pin->guest == NONE ? LW_GRID : 0;
    if (pin->guest == NONE)
      continue;
    lw_part_hang (self->parts[pin->guest],
                  lw_point_step (lw_part_get_pin_point (part, pin->pin), side, LW_GRID), side ^ 2);
    lw_box_add_box (&block.box, lw_part_get_extent (self->parts[pin->guest], nets->shapes[pin->guest]));
    self->blocks[pin->guest] = number;
  }
  block.box.top -= MARGIN + room[LW_SIDE_TOP];
  block.box.bottom += MARGIN + room[LW_SIDE_BOTTOM];
  if (part->kind == LW_PART_PIN)
    block.wish = part->direction == LW_DIRECTION_IN    ? LW_FIRST_COLUMN
                 : part->direction == LW_DIRECTION_OUT ? LW_LAST_COLUMN
                                                       : LW_ANY_COLUMN;
  return block;
}

static bool
takes_part (const Flow *self, guint pin)
{
  return self->parts[self->pins[pin].part] && !self->is_guest[self->pins[pin].part];
}

static double
get_height (const Flow *self, const Pin *pin)
{
  const LwPart *part = self->parts[pin->part];

  return lw_point_step (lw_part_get_pin_point (part, pin->pin), lw_part_get_pin_side (part, pin->pin),
                        2 * LW_GRID)
      .y;
}

static void
add_arrow (const Flow *self, GArray *arrows, guint from, guint to)
{
  const Pin *source = &self->pins[from];
  const Pin *sink = &self->pins[to];
  LwArrow arrow = { from,
                    self->blocks[source->part],
                    self->blocks[sink->part],
                    get_height (self, source),
                    get_height (self, sink),
                    lw_sets_find (self->groups, from) == lw_sets_find (self->groups, to) };

  g_array_append_val (arrows, arrow);
}

/* A tunnel with several wires and no driver among them is where they start, so it faces right. Returns, by
 * group, such a tunnel's pin plus 1. */
static guint *
find_relays (Flow *self)
{
  g_autofree bool *driven = g_new0 (bool, self->n_pins + 1);
  guint *relays = g_new0 (guint, self->n_pins + 1);

  for (guint i = 0; i < self->n_pins; i++)
    driven[lw_sets_find (self->groups, i)] |= self->pins[i].drives;
  for (guint i = 0; i < self->n_pins; i++) {
    guint32 group = lw_sets_find (self->groups, i);

    if (takes_part (self, i) && self->parts[self->pins[i].part]->kind == LW_PART_TUNNEL && !driven[group]) {
      self->parts[self->pins[i].part]->flipped = driven[group] = true;
      relays[group] = i + 1;
    }
  }
  return relays;
}

/* The first driver points to every sink. The others point to the first sink, to keep them near it. */
static void
add_net_arrows (const Flow *self, GArray *arrows, guint first, const guint *relays)
{
  guint source = NONE;
  guint first_sink = NONE;

  for (guint pin = first; pin != NONE; pin = self->pins[pin].next) {
    guint *role = self->pins[pin].drives ? &source : &first_sink;
    if (*role == NONE && takes_part (self, pin))
      *role = pin;
  }
  for (guint pin = first; pin != NONE; pin = self->pins[pin].next) {
    guint relay = relays[lw_sets_find (self->groups, pin)] - 1;
    guint from = self->pins[pin].drives ? pin : relay != NONE && relay != pin ? relay : source;
    guint to = self->pins[pin].drives ? first_sink : pin;

    if (takes_part (self, pin) && pin != source && from != NONE && to != NONE)
      add_arrow (self, arrows, from, to);
  }
}

static int
compare_arrows (gconstpointer a, gconstpointer b)
{
  return (int)((const LwArrow *)a)->signal - (int)((const LwArrow *)b)->signal;
}

static int
compare_tops (gconstpointer a, gconstpointer b)
{
  return (((const LwBox *)a)->top > ((const LwBox *)b)->top) -
         (((const LwBox *)a)->top < ((const LwBox *)b)->top);
}

/* How far to move what now fills @box. */
static LwPoint
find_room (const Flow *self, LwBox box)
{
  g_autoptr (GArray) others = g_array_new (FALSE, FALSE, sizeof (LwBox));
  LwBox old = LW_EMPTY_BOX;

  for (guint i = 0; i < self->n_parts; i++)
    if (self->parts[i])
      lw_box_add_box (&old, self->sheet->extents[i]);
    else
      g_array_append_val (others, self->sheet->extents[i]);
  g_array_sort (others, compare_tops);

  LwPoint shift = { old.left - box.left, old.top - box.top };
  for (guint i = 0; i < others->len; i++) {
    LwBox other = lw_box_grow (g_array_index (others, LwBox, i), CLEARANCE);

    if (lw_box_overlaps (other, (LwBox){ box.left + shift.x, box.top + shift.y, box.right + shift.x,
                                         box.bottom + shift.y }))
      shift.y = other.bottom - box.top;
  }
  return lw_snap_point (shift);
}

static void
move_part (LwPart *part, LwPoint by)
{
  part->position = (LwPoint){ lw_round_coordinate (part->position.x + by.x),
                              lw_round_coordinate (part->position.y + by.y) };
}

/* Above @box, to which it adds them. */
static LwBox
stack_notes (Flow *self, LwBox box)
{
  double gap = 2 * CLEARANCE;

  for (guint i = self->n_parts; i-- > 0;)
    if (self->parts[i] && self->parts[i]->kind == LW_PART_NOTE) {
      LwBox old = lw_part_get_extent (self->parts[i], self->parts[i]->shape);

      move_part (self->parts[i],
                 lw_snap_point ((LwPoint){ box.left - old.left, box.top - gap - old.bottom }));
      gap = MARGIN;
      lw_box_add_box (&box, lw_part_get_extent (self->parts[i], self->parts[i]->shape));
    }
  return box;
}

static void
move_parts (Flow *self, const GArray *blocks)
{
  LwBox box = LW_EMPTY_BOX;

  for (guint i = 0; i < self->n_parts; i++)
    if (self->parts[i] && self->parts[i]->kind != LW_PART_NOTE) {
      move_part (self->parts[i], g_array_index (blocks, LwBlock, self->blocks[i]).position);
      lw_box_add_box (&box, lw_part_get_extent (self->parts[i], self->sheet->nets->shapes[i]));
    }

  LwPoint shift = find_room (self, stack_notes (self, lw_box_is_empty (box) ? (LwBox){ 0 } : box));
  for (guint i = 0; i < self->n_parts; i++)
    if (self->parts[i])
      move_part (self->parts[i], shift);
}

void
lw_flow_place (const LwSheet *sheet, LwPart **parts)
{
  guint n_parts = sheet->chip->parts->len;
  guint n_pins = sheet->nets->first_pins[n_parts];
  g_autofree Pin *pins = g_new0 (Pin, n_pins + 1);
  g_autofree guint *firsts = g_new0 (guint, sheet->nets->n_nets + 1);
  g_autofree guint32 *groups = lw_sets_new (n_pins);
  g_autofree guint *numbers = g_new0 (guint, n_parts + 1);
  g_autofree bool *is_guest = g_new0 (bool, n_parts + 1);
  g_autoptr (GArray) blocks = g_array_new (FALSE, FALSE, sizeof (LwBlock));
  g_autoptr (GArray) arrows = g_array_new (FALSE, FALSE, sizeof (LwArrow));
  Flow self = { sheet, parts, n_parts, n_pins, pins, firsts, groups, numbers, is_guest };

  for (guint i = 0; i < n_parts; i++)
    if (parts[i]) {
      parts[i]->rotation = 0;
      parts[i]->flipped = false;
    }
  list_pins (&self);
  find_guests (&self);
  find_drivers (&self);

  g_autofree guint *relays = find_relays (&self);
  for (guint i = 0; i < n_parts; i++)
    if (parts[i] && !is_guest[i] && parts[i]->kind != LW_PART_NOTE) {
      LwBlock block = make_block (&self, i, blocks->len);
      g_array_append_val (blocks, block);
    }
  for (guint net = 0; net < sheet->nets->n_nets; net++)
    add_net_arrows (&self, arrows, firsts[net], relays);
  g_array_sort (arrows, compare_arrows);
  lw_columns_place (blocks, arrows);
  move_parts (&self, blocks);
}
