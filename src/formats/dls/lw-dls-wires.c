/* Their wires carry values from a source to a target; ours join nets.
 *
 * The two differ only where a target has several sources, so a one-way part goes at the end of each wire
 * into such a target. A wire that starts or ends on another becomes a junction, which cuts the other in two.
 */
#include "lw-dls-private.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define ONE_WAY_RADIUS 5.0
#define ONE_WAY_DISTANCE 16.0

enum { PIN_TO_PIN, STARTS_ON_WIRE, ENDS_ON_WIRE };

typedef struct {
  guint segment;
  double along;
  const LwPart *junction;
} Tap;

typedef struct {
  LwDlsNode *nodes[2]; /* Source, then target */
  LwDlsPin *pins[2];   /* NULL in a wire that was dropped */
  LwEnd ends[2];
  GArray *points;
  GArray *taps;
} Wire;

typedef struct {
  LwDlsImport *import;
  LwDlsChip *chip;
  const LwJson *json;
  Wire *wires;
  guint n_wires;
  guint n_dropped;
} Wiring;

static const char *const address_keys[] = { "SourcePinAddress", "TargetPinAddress" };

static LwDlsPin *
find_pin (LwDlsNode *node, gint64 id, bool is_output)
{
  for (guint i = 0; node && i < node->pins->len; i++) {
    LwDlsPin *pin = &g_array_index (node->pins, LwDlsPin, i);
    if ((pin->id == id || node->part->kind == LW_PART_PIN) && pin->is_output == is_output)
      return pin;
  }
  return NULL;
}

static LwDlsNode *
read_address (const Wiring *self, guint wire, guint end, gint64 *pin_id)
{
  const LwJson *address = lw_json_get (lw_json_get_element (self->json, wire), address_keys[end]);

  *pin_id = lw_json_get_integer (address, "PinID", 0);
  return lw_dls_find_node (self->chip, lw_json_get_integer (address, "PinOwnerID", 0));
}

static void
guess_placeholder_pin (Wiring *self, guint wire, guint end)
{
  gint64 id;
  gint64 far_id;
  LwDlsNode *node = read_address (self, wire, end, &id);
  LwDlsNode *far_node = read_address (self, wire, !end, &far_id);

  if (!node || !node->is_placeholder || !far_node || find_pin (node, id, end == 0) ||
      node->pins->len >= LW_MAX_PINS)
    return;

  const LwDlsPin *far_pin = find_pin (far_node, far_id, end != 0);
  g_autofree char *name = g_strdup_printf ("%s%" G_GINT64_FORMAT, end == 0 ? "out" : "in", id);
  LwDlsPin pin = { id,
                   g_intern_string (name),
                   end == 0,
                   far_pin ? far_pin->width : 1,
                   { 0, far_node->part->position.y + (far_pin ? far_pin->offset.y : 0) } };
  g_array_append_val (node->pins, pin);
}

static int
compare_heights (gconstpointer a, gconstpointer b)
{
  double difference = ((const LwDlsPin *)a)->offset.y - ((const LwDlsPin *)b)->offset.y;

  return (difference > 0) - (difference < 0);
}

/* Orders the pins as their far ends stand, so that the wires cross little. */
static void
shape_placeholder (gpointer id, gpointer data, gpointer unused)
{
  LwDlsNode *node = data;
  LwShape *shape = node->part->shape;

  if (!node->is_placeholder)
    return;

  g_array_sort (node->pins, compare_heights);
  for (guint i = 0; i < node->pins->len; i++) {
    const LwDlsPin *pin = &g_array_index (node->pins, LwDlsPin, i);
    lw_shape_add_pin (shape, pin->pin, pin->pin, pin->is_output ? LW_DIRECTION_OUT : LW_DIRECTION_IN,
                      pin->width, LW_PIN_UNNAMED);
  }
  lw_shape_finish (shape);
  for (guint i = 0; i < node->pins->len; i++)
    g_array_index (node->pins, LwDlsPin, i).offset = (LwPoint){ shape->pins[i].x, shape->pins[i].y };
}

static LwPoint *
get_point (const Wire *wire, guint index)
{
  return &g_array_index (wire->points, LwPoint, index);
}

/* The wire that @wire starts or ends on, if that agrees with its addresses. */
static Wire *
find_parent (Wiring *self, guint index, gint64 type, gint64 segment)
{
  gint64 parent_index =
      lw_json_get_integer (lw_json_get_element (self->json, index), "ConnectedWireIndex", 0);
  Wire *parent = parent_index >= 0 && parent_index < index ? &self->wires[parent_index] : NULL;
  const Wire *wire = &self->wires[index];

  if (!parent || !parent->pins[0] || segment < 0 || segment >= parent->points->len - 1)
    return NULL;
  if (type == STARTS_ON_WIRE)
    return parent->pins[0] == wire->pins[0] ? parent : NULL;
  return type == ENDS_ON_WIRE && wire->nodes[1]->is_bus && parent->nodes[0] == wire->nodes[1] ? parent : NULL;
}

static const LwPart *
tap_wire (Wiring *self, Wire *parent, guint segment, LwPoint near)
{
  LwPoint point = lw_point_project (near, *get_point (parent, segment), *get_point (parent, segment + 1));
  LwPart *junction = lw_part_new_junction ();
  Tap tap = { segment, lw_point_distance (point, *get_point (parent, segment)), junction };

  junction->position = (LwPoint){ lw_round_coordinate (point.x), lw_round_coordinate (point.y) };
  lw_chip_add_part (self->chip->chip, junction);
  g_array_append_val (parent->taps, tap);
  return junction;
}

/* Up to the first bend that is no point. */
static guint
count_points (const LwJson *points)
{
  guint count = 1;

  while (count + 1 < lw_json_get_length (points) && lw_json_get (lw_json_get_element (points, count), "x"))
    count++;
  return count + 1;
}

static void
read_route (Wiring *self, guint index)
{
  const LwJson *json = lw_json_get_element (self->json, index);
  const LwJson *points = lw_json_get (json, "Points");
  gint64 type = lw_json_get_integer (json, "ConnectionType", PIN_TO_PIN);
  gint64 segment = lw_json_get_integer (json, "ConnectedWireSegmentIndex", 0);
  Wire *wire = &self->wires[index];
  Wire *parent = find_parent (self, index, type, segment);

  g_array_set_size (wire->points, count_points (points));
  for (guint i = 0; i < wire->points->len; i++)
    *get_point (wire, i) = lw_dls_read_point (lw_json_get_element (points, i));

  for (guint end = 0; end < 2; end++) {
    LwPoint *point = get_point (wire, end == 0 ? 0 : wire->points->len - 1);

    if (parent && type == STARTS_ON_WIRE + end) {
      const LwPart *junction = tap_wire (self, parent, segment, *point);
      wire->ends[end] = (LwEnd){ junction->id, lw_part_sole_pin () };
      *point = junction->position;
    } else {
      const LwPart *part = wire->nodes[end]->part;
      wire->ends[end] = (LwEnd){ part->id, wire->pins[end]->pin };
      *point = (LwPoint){ part->position.x + wire->pins[end]->offset.x,
                          part->position.y + wire->pins[end]->offset.y };
    }
  }
}

static void
read_wire (Wiring *self, guint index)
{
  Wire *wire = &self->wires[index];

  wire->points = g_array_new (FALSE, TRUE, sizeof (LwPoint));
  wire->taps = g_array_new (FALSE, FALSE, sizeof (Tap));
  for (guint end = 0; end < 2; end++) {
    gint64 pin_id;
    wire->nodes[end] = read_address (self, index, end, &pin_id);
    wire->pins[end] = find_pin (wire->nodes[end], pin_id, end == 0);
  }

  if (!wire->pins[0] || !wire->pins[1]) {
    wire->pins[0] = wire->pins[1] = NULL;
    self->n_dropped++;
    return;
  }
  read_route (self, index);

  /* A bus has the colour of what drives it. */
  LwDlsPin *bus_output = wire->nodes[1]->is_bus ? find_pin (wire->nodes[1], 1, true) : NULL;
  if (bus_output && bus_output->color == LW_WIRE_PLAIN)
    bus_output->color = wire->pins[0]->color;
}

/* The pins at @end of the wires whose far ends are not all one pin. */
static GHashTable *
find_branching_pins (const Wiring *self, guint end)
{
  g_autoptr (GHashTable) first_far_ends = g_hash_table_new (NULL, NULL);
  GHashTable *branching = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < self->n_wires; i++) {
    LwDlsPin *const *pins = self->wires[i].pins;
    gpointer first = g_hash_table_lookup (first_far_ends, pins[end]);

    if (!first)
      g_hash_table_insert (first_far_ends, pins[end], pins[!end]);
    else if (first != pins[!end])
      g_hash_table_add (branching, pins[end]);
  }
  return branching;
}

/* A small arrow on the wire's last stretch, from @start to @end. */
static const LwPart *
add_one_way (Wiring *self, guint width, LwPoint start, LwPoint end)
{
  double length = lw_point_distance (start, end);
  LwPoint direction =
      length > 0 ? (LwPoint){ (end.x - start.x) / length, (end.y - start.y) / length } : (LwPoint){ 1, 0 };
  double distance = MIN (ONE_WAY_DISTANCE, length / 2);
  LwPoint tip = { round (direction.x * ONE_WAY_RADIUS), round (direction.y * ONE_WAY_RADIUS) };
  g_autoptr (LwShape) outline = lw_shape_new ();
  g_autofree char *settings = g_strdup_printf ("width=%u", width);

  lw_shape_add_pin (outline, "in", "In", LW_DIRECTION_IN, width, LW_PIN_UNNAMED);
  lw_shape_add_pin (outline, "out", "Out", LW_DIRECTION_OUT, width, LW_PIN_UNNAMED);
  lw_shape_set_size (outline, 2 * ONE_WAY_RADIUS, 2 * ONE_WAY_RADIUS);
  lw_shape_finish (outline);
  for (guint i = 0; i < 2; i++) {
    outline->pins[i].x = i == 0 ? -tip.x : tip.x;
    outline->pins[i].y = i == 0 ? -tip.y : tip.y;
  }

  LwPart *part = lw_import_make_part (self->import->base.registry, "one-way", settings, outline);
  part->position = (LwPoint){ lw_round_coordinate (end.x - direction.x * distance),
                              lw_round_coordinate (end.y - direction.y * distance) };
  lw_chip_add_part (self->chip->chip, part);
  return part;
}

/* Its bends are the wire's points after @first, up to and including @last. */
static void
add_piece (Wiring *self, const Wire *wire, LwEnd from, LwEnd to, guint first, guint last)
{
  LwWire *piece = lw_wire_new_drawn (from, to, get_point (wire, first + 1), last - first);

  piece->color = wire->pins[0]->color;
  lw_chip_add_wire (self->chip->chip, piece);
}

static int
compare_taps (gconstpointer a, gconstpointer b)
{
  const Tap *first = a;
  const Tap *second = b;

  if (first->segment != second->segment)
    return first->segment < second->segment ? -1 : 1;
  return (first->along > second->along) - (first->along < second->along);
}

static void
add_pieces (Wiring *self, Wire *wire, bool one_way)
{
  guint last_segment = wire->points->len - 2;
  LwPoint last_stop = *get_point (wire, last_segment);
  LwEnd from = wire->ends[0];
  guint segment = 0;

  g_array_sort (wire->taps, compare_taps);
  for (guint i = 0; i < wire->taps->len; i++) {
    const Tap *tap = &g_array_index (wire->taps, Tap, i);
    LwEnd junction = { tap->junction->id, lw_part_sole_pin () };

    add_piece (self, wire, from, junction, segment, tap->segment);
    from = junction;
    segment = tap->segment;
    if (segment == last_segment)
      last_stop = tap->junction->position;
  }

  if (one_way) {
    LwId id = add_one_way (self, wire->pins[0]->width, last_stop, *get_point (wire, last_segment + 1))->id;
    add_piece (self, wire, from, (LwEnd){ id, g_intern_static_string ("in") }, segment, last_segment);
    from = (LwEnd){ id, g_intern_static_string ("out") };
    segment = last_segment;
  }
  add_piece (self, wire, from, wire->ends[1], segment, last_segment);
}

void
lw_dls_import_wires (LwDlsImport *import, LwDlsChip *chip)
{
  const LwJson *json = lw_json_get (chip->json, "Wires");
  g_autofree Wire *wires = g_new0 (Wire, lw_json_get_length (json) + 1);
  Wiring wiring = { import, chip, json, wires, lw_json_get_length (json) };

  for (guint i = 0; i < wiring.n_wires; i++)
    for (guint end = 0; end < 2; end++)
      guess_placeholder_pin (&wiring, i, end);
  g_hash_table_foreach (chip->nodes, shape_placeholder, NULL);
  for (guint i = 0; i < wiring.n_wires; i++)
    read_wire (&wiring, i);
  if (wiring.n_dropped > 0)
    lw_dls_report (import, chip->chip,
                   g_dngettext (GETTEXT_PACKAGE,
                                "%u wire in “%s” led to a pin that no longer exists, and was left out",
                                "%u wires in “%s” led to pins that no longer exist, and were left out",
                                wiring.n_dropped),
                   wiring.n_dropped, chip->chip->name);

  g_autoptr (GHashTable) forking_sources = find_branching_pins (&wiring, 0);
  g_autoptr (GHashTable) shared_targets = find_branching_pins (&wiring, 1);
  for (guint i = 0; i < wiring.n_wires; i++) {
    Wire *wire = &wires[i];

    if (wire->pins[0])
      add_pieces (
          &wiring, wire,
          g_hash_table_contains (shared_targets, wire->pins[1]) &&
              (!wire->nodes[0]->drives_alone || g_hash_table_contains (forking_sources, wire->pins[0])));
    g_array_unref (wire->points);
    g_array_unref (wire->taps);
  }
}
