/* A circuit's pins, and where its instances have their ports. */
#include "lw-circ-private.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define FIXED_BOX_WIDTH 220
#define LEAD 10

typedef struct {
  const LwCircComponent *component;
  bool is_output;
  LwSide side; /* In the classic layout */
  bool has_port;
  LwCircPoint point;
} Pin;

typedef struct {
  GArray *pins; /* Pin: the inputs, then the outputs, each from the top */
  LwCircPoint anchor;
  LwBox body;
} Layout;

#define get_pin(layout, index) (&g_array_index ((layout)->pins, Pin, index))

bool
lw_circ_pin_is_output (const LwCircComponent *pin)
{
  return g_str_equal (lw_circ_get_text (pin->attributes, "output", ""), "true") ||
         g_str_equal (lw_circ_get_text (pin->attributes, "type", ""), "output");
}

LwLevel
lw_circ_get_pin_pull (const LwCircComponent *pin)
{
  const char *pull =
      lw_circ_get_text (pin->attributes, "behavior", lw_circ_get_text (pin->attributes, "pull", ""));

  if (lw_circ_pin_is_output (pin))
    return LW_UNKNOWN;
  return g_str_has_suffix (pull, "up") ? LW_HIGH : g_str_has_suffix (pull, "down") ? LW_LOW : LW_UNKNOWN;
}

static int
compare_places (const Pin *a, const Pin *b, bool by_column)
{
  int dx = a->component->location.x - b->component->location.x;
  int dy = a->component->location.y - b->component->location.y;

  return by_column ? (dx ? dx : dy) : (dy ? dy : dx);
}

static int
compare_pins (gconstpointer a, gconstpointer b)
{
  int difference = ((const Pin *)a)->is_output - ((const Pin *)b)->is_output;

  return difference ? difference : compare_places (a, b, false);
}

static GArray *
list_pins (const LwCircDefinition *self)
{
  GArray *pins = g_array_new (FALSE, FALSE, sizeof (Pin));

  for (guint i = 0; i < self->circuit->components->len; i++) {
    const LwCircComponent *component = &g_array_index (self->circuit->components, LwCircComponent, i);
    LwCircFacing facing =
        lw_circ_parse_facing (lw_circ_get_text (component->attributes, "facing", NULL), LW_CIRC_EAST);
    /* One that faces east is on the left, and so on clockwise. */
    Pin pin = { component, lw_circ_pin_is_output (component), (LwSide)facing };

    if (g_str_equal (component->name, "Pin") && lw_circ_is_builtin (self->document, component))
      g_array_append_val (pins, pin);
  }
  g_array_sort (pins, compare_pins);
  return pins;
}

static int
get_classic_length (int most, bool has_others)
{
  return most < 3 ? 30 : 10 * most + (has_others ? 10 : 0);
}

static void
lay_out_classic (Layout *layout)
{
  static const LwSide anchor_sides[] = { LW_SIDE_BOTTOM, LW_SIDE_LEFT, LW_SIDE_TOP, LW_SIDE_RIGHT };
  LwCircPoint firsts[4] = { 0 };
  int counts[4] = { 0 };

  for (guint i = 0; i < layout->pins->len; i++)
    counts[get_pin (layout, i)->side]++;

  int most[] = { MAX (counts[LW_SIDE_LEFT], counts[LW_SIDE_RIGHT]),
                 MAX (counts[LW_SIDE_TOP], counts[LW_SIDE_BOTTOM]) };
  int height = get_classic_length (most[0], most[1] > 0);
  int width = get_classic_length (most[1], most[0] > 0);
  for (guint i = 0; i < layout->pins->len; i++) {
    Pin *pin = get_pin (layout, i);
    guint pair = pin->side % 2;
    int margin = most[!pair] > 0 || most[pair] == 2 ? 10 : most[pair] < 2 ? 15 : 5;
    int rank = 0;

    for (guint j = 0; j < layout->pins->len; j++) {
      int order = compare_places (get_pin (layout, j), pin, pair);
      rank += get_pin (layout, j)->side == pin->side && (order < 0 || (order == 0 && j < i));
    }

    int along = margin + 10 * ((most[pair] - counts[pin->side]) / 2) + 10 * rank;
    pin->point = pair ? (LwCircPoint){ along, pin->side == LW_SIDE_TOP ? 0 : height }
                      : (LwCircPoint){ pin->side == LW_SIDE_LEFT ? 0 : width, along };
    pin->has_port = true;
    if (rank == 0)
      firsts[pin->side] = pin->point;
  }

  for (guint i = 0; i < G_N_ELEMENTS (anchor_sides); i++)
    if (counts[anchor_sides[i]] > 0)
      layout->anchor = firsts[anchor_sides[i]];
  layout->body = (LwBox){ 0, 0, width, height };
}

/* As Java counts it. */
static int
measure_text (const char *text)
{
  glong length = 0;

  g_free (g_utf8_to_utf16 (text, -1, NULL, &length, NULL));
  return (int)MIN (length, G_MAXINT16);
}

static void
lay_out_evolution (Layout *layout, const LwCircCircuit *circuit)
{
  int longest[2] = { 0 };
  int counts[2] = { 0 };

  for (guint i = 0; i < layout->pins->len; i++) {
    const Pin *pin = get_pin (layout, i);
    int length = measure_text (lw_circ_get_text (pin->component->attributes, "label", ""));

    longest[pin->is_output] = MAX (longest[pin->is_output], length);
  }

  int text = MAX (8 * (longest[0] + longest[1]) + 35, 8 * measure_text (circuit->name) + 15);
  bool fixed = g_str_equal (lw_circ_get_text (circuit->attributes, "circuitnamedboxfixedsize", ""), "true");
  int width = fixed ? FIXED_BOX_WIDTH : text / 10 * 10 + 20;
  for (guint i = 0; i < layout->pins->len; i++) {
    Pin *pin = get_pin (layout, i);

    pin->point = (LwCircPoint){ pin->is_output ? width : 0, 20 * counts[pin->is_output]++ };
    pin->has_port = true;
  }
  layout->anchor = (LwCircPoint){ counts[1] > 0 ? width : 0, 0 };
  layout->body = (LwBox){ LEAD, -10, width - LEAD, 20 * MAX (MAX (counts[0], counts[1]), 1) - 10 };
}

/* The picture's box, made long enough for the ports of each side. A side is drawn in to its ports if they lie
 * inside; if they are a lead's length outside, their wires will reach on to it. */
static LwBox
fit_body (const Layout *layout, LwBox picture, LwBox ports)
{
  LwBox start = lw_box_is_empty (picture) ? lw_box_grow (ports, 5) : picture;
  LwBox body = start;
  bool used[4] = { false };

  for (guint i = 0; i < layout->pins->len; i++) {
    LwPoint point = { get_pin (layout, i)->point.x, get_pin (layout, i)->point.y };
    LwSide side = lw_box_find_side (start, point);

    if (!get_pin (layout, i)->has_port)
      continue;
    used[side] = true;
    if (!lw_box_contains (start, point))
      lw_box_add_point (&body, lw_point_step (point, side, -2 * LEAD));
  }

  body = (LwBox){ used[LW_SIDE_LEFT] ? fmax (body.left, ports.left) : body.left,
                  used[LW_SIDE_TOP] ? fmax (body.top, ports.top) : body.top,
                  used[LW_SIDE_RIGHT] ? fmin (body.right, ports.right) : body.right,
                  used[LW_SIDE_BOTTOM] ? fmin (body.bottom, ports.bottom) : body.bottom };
  return (LwBox){ body.left, body.top, fmax (body.right, body.left + 10), fmax (body.bottom, body.top + 10) };
}

static void
lay_out_custom (Layout *layout, const LwCircCircuit *circuit)
{
  LwBox ports = LW_EMPTY_BOX;

  for (guint i = 0; i < circuit->marks->len; i++) {
    const LwCircMark *mark = &g_array_index (circuit->marks, LwCircMark, i);
    Pin *match = NULL;
    bool taken = false;

    for (guint j = 0; j < layout->pins->len; j++) {
      Pin *pin = get_pin (layout, j);
      taken |= pin->has_port && pin->point.x == mark->point.x && pin->point.y == mark->point.y;
      if (!match && !pin->has_port && pin->component->location.x == mark->pin.x &&
          pin->component->location.y == mark->pin.y)
        match = pin;
    }
    if (match && !taken) {
      match->has_port = true;
      match->point = mark->point;
      lw_box_add_point (&ports, (LwPoint){ mark->point.x, mark->point.y });
    }
  }

  if (lw_box_is_empty (ports))
    lw_box_add_point (&ports, (LwPoint){ circuit->anchor.x, circuit->anchor.y });
  layout->body = fit_body (layout, circuit->picture, ports);
  layout->anchor = circuit->anchor;
}

static void
lay_out (LwCircImport *import, LwCircDefinition *self, Layout *layout)
{
  const LwCircCircuit *circuit = self->circuit;
  const char *style =
      lw_circ_get_text (circuit->attributes, "appearance",
                        circuit->has_picture                                             ? "custom"
                        : g_hash_table_contains (circuit->attributes, "circuitnamedbox") ? "logisim_evolution"
                                                                                         : "classic");

  if (g_str_equal (style, "custom") && circuit->has_picture) {
    self->facing = circuit->facing;
    lay_out_custom (layout, circuit);
  } else if (g_str_equal (style, "classic")) {
    lay_out_classic (layout);
  } else {
    lay_out_evolution (layout, circuit);
  }
  if (g_str_equal (style, "evolution"))
    lw_import_report (&import->base, self->chip, LW_NO_ID,
                      _ ("“%s” has the Holy Cross appearance. Check the wires wherever it is used"),
                      self->chip->name);
}

static LwPart *
make_pin (const Pin *pin, guint number, GHashTable *names)
{
  static const char *const radix_names[] = {
    [LW_RADIX_HEX] = "16", [LW_RADIX_UNSIGNED] = "10unsigned", [LW_RADIX_SIGNED] = "10signed"
  };
  GHashTable *attributes = pin->component->attributes;
  g_autofree char *base = lw_import_make_base_name (lw_circ_get_text (attributes, "label", ""), " \t\r\n",
                                                    pin->is_output, number);
  g_autofree char *name = lw_unique_claim (names, base);
  guint64 width = lw_circ_get_number (attributes, "width", 1);
  LwPart *part = lw_part_new_pin (name, pin->is_output ? OUT : IN, CLAMP (width, 1, LW_MAX_WIDTH));

  part->large_text = true;
  for (LwRadix radix = 0; radix < G_N_ELEMENTS (radix_names); radix++)
    if (g_str_equal (lw_circ_get_text (attributes, "radix", ""), radix_names[radix]))
      lw_part_set_pin (part, part->direction, part->width, radix);
  return part;
}

static LwPoint
scale (double x, double y)
{
  return (LwPoint){ x * LW_CIRC_SCALE, y * LW_CIRC_SCALE };
}

static void
add_pins (LwCircDefinition *self, const Layout *layout)
{
  g_autoptr (GHashTable) names = lw_unique_names_new ();
  g_autofree LwId *ids = g_new0 (LwId, layout->pins->len + 1);
  g_autofree LwPoint *points = g_new0 (LwPoint, layout->pins->len + 1);
  LwPoint corners[] = { scale (layout->body.left, layout->body.top),
                        scale (layout->body.right, layout->body.bottom) };
  guint counts[2] = { 0 };
  guint n_hidden = 0;

  for (guint i = 0; i < layout->pins->len; i++) {
    const Pin *pin = get_pin (layout, i);
    LwPart *part = make_pin (pin, ++counts[pin->is_output], names);

    ids[i] = lw_chip_add_part (self->chip, part);
    g_hash_table_insert (self->pins, (gpointer)pin->component, part);
    points[i] = pin->has_port
                    ? scale (pin->point.x, pin->point.y)
                    : (LwPoint){ fmin (corners[0].x + LW_GRID * ++n_hidden, corners[1].x), corners[1].y };

    LwCircPort port = {
      g_intern_string (part->label),
      part->direction,
      part->width,
      { pin->point.x - layout->anchor.x, pin->point.y - layout->anchor.y },
      .hidden = !pin->has_port,
      .tied = !pin->is_output && self->document->file->evolution &&
              lw_circ_get_pin_pull (pin->component) == LW_UNKNOWN,
    };
    g_array_append_val (self->ports, port);
  }
  lw_import_fit_face (self->chip, (LwBox){ corners[0].x, corners[0].y, corners[1].x, corners[1].y }, ids,
                      points, layout->pins->len);
}

static LwCircDefinition *
new_definition (LwCircImport *import, const LwCircDocument *document, const LwCircCircuit *circuit,
                GError **error)
{
  LwCircDefinition self = { document, circuit };
  g_autoptr (GArray) pins = list_pins (&self);
  Layout layout = { pins };

  if (!lw_import_count_pins (&import->base, MAX (pins->len, circuit->marks->len), error))
    return NULL;

  self.chip = lw_import_add_chip (&import->base, circuit->name);
  self.pins = g_hash_table_new (NULL, NULL);
  self.ports = g_array_new (FALSE, FALSE, sizeof (LwCircPort));
  lay_out (import, &self, &layout);
  add_pins (&self, &layout);
  self.center = lw_box_get_center (layout.body);
  self.center = (LwPoint){ self.center.x - layout.anchor.x, self.center.y - layout.anchor.y };
  return g_memdup2 (&self, sizeof self);
}

void
lw_circ_definition_free (LwCircDefinition *self)
{
  g_hash_table_unref (self->pins);
  g_array_unref (self->ports);
  g_free (self);
}

const LwCircDefinition *
lw_circ_define (LwCircImport *self, const LwCircDocument *document, const LwCircCircuit *circuit,
                GError **error)
{
  LwCircDefinition *definition = g_hash_table_lookup (self->by_circuit, circuit);

  if (!definition && (definition = new_definition (self, document, circuit, error))) {
    g_ptr_array_add (self->definitions, definition);
    g_hash_table_insert (self->by_circuit, (gpointer)circuit, definition);
  }
  return definition;
}

bool
lw_circ_find_definition (LwCircImport *self, const LwCircDocument *document, const LwCircComponent *component,
                         const LwCircDefinition **definition, GError **error)
{
  const LwCircDocument *home =
      component->library ? g_hash_table_lookup (document->libraries, component->library) : document;
  const LwCircCircuit *circuit = home ? g_hash_table_lookup (home->circuits, component->name) : NULL;

  *definition = circuit ? lw_circ_define (self, home, circuit, error) : NULL;
  return *definition || !circuit;
}
