/* Where wiRedPanda draws an element and its ports. */
#include "lw-panda-private.h"

#include <math.h>

#define BODY 64
#define PITCH 16

static guint
get_quarters (const LwPandaElement *element)
{
  return (guint)lround (fmod (element->rotation, 360) / 90 + 4) % 4;
}

/* These keep their picture upright, and flip their ports before turning them. */
static bool
stays_upright (const LwPandaElement *element)
{
  return element->type != LW_PANDA_ROTARY && (lw_panda_is_input (element) || lw_panda_is_output (element) ||
                                              element->type == LW_PANDA_VCC || element->type == LW_PANDA_GND);
}

static bool
is_plexer (const LwPandaElement *element)
{
  return element->type == LW_PANDA_MUX || element->type == LW_PANDA_DEMUX;
}

guint
lw_panda_count_ways (const LwPandaElement *element)
{
  guint n_selects = 1;

  if (element->type == LW_PANDA_DEMUX)
    return element->n_outputs;
  while (1U << n_selects < element->n_inputs - n_selects)
    n_selects++;
  return element->n_inputs - n_selects;
}

static double
get_height (const LwPandaElement *element)
{
  return is_plexer (element)              ? PITCH * lw_panda_count_ways (element) + 32
         : element->type == LW_PANDA_NODE ? 32
                                          : BODY;
}

static LwPoint
flip (const LwPandaElement *element, LwPoint point)
{
  return (LwPoint){ element->flipped_x ? -point.x : point.x, element->flipped_y ? -point.y : point.y };
}

static LwPoint
orient (const LwPandaElement *element, LwPoint point)
{
  if (stays_upright (element))
    point = flip (element, point);
  for (guint i = 0; i < get_quarters (element); i++)
    point = (LwPoint){ -point.y, point.x };
  return stays_upright (element) ? point : flip (element, point);
}

static double
snap (double coordinate)
{
  return lw_round_coordinate (round (coordinate * LW_PANDA_SCALE / LW_GRID) * LW_GRID);
}

LwPoint
lw_panda_locate (const LwPandaElement *element, double x, double y)
{
  LwPoint center = { element->type == LW_PANDA_NODE ? 16 : 32, get_height (element) / 2 };
  LwPoint offset = orient (element, (LwPoint){ x - center.x, y - center.y });

  return (LwPoint){ snap (element->position.x) + (center.x + offset.x) * LW_PANDA_SCALE,
                    snap (element->position.y) + (center.y + offset.y) * LW_PANDA_SCALE };
}

LwSide
lw_panda_turn_side (const LwPandaElement *element, LwSide side)
{
  return lw_box_find_side ((LwBox){ -1, -1, 1, 1 },
                           orient (element, lw_point_step ((LwPoint){ 0 }, side, 1)));
}

static LwPoint
get_in_column (double x, guint port, guint n_ports, double middle)
{
  return (LwPoint){ x, middle - PITCH / 2.0 * (n_ports - 1) + PITCH * port };
}

static LwPoint
get_plexer_port (const LwPandaElement *element, bool is_output, guint port)
{
  guint n_ways = lw_panda_count_ways (element);
  guint n_left = element->type == LW_PANDA_MUX ? n_ways : 1;
  double height = get_height (element);

  if (is_output)
    return get_in_column (BODY, port, element->n_outputs, height / 2);
  if (port < n_left)
    return get_in_column (0, port, n_left, height / 2);
  /* Three selects move left, since ours is wider and has no room past its end. */
  return (LwPoint){ (element->n_inputs - n_left > 2 ? 16 : 32) + PITCH * (port - n_left), height - 8 };
}

static LwPoint
get_storage_port (const LwPandaElement *element, bool is_output, guint port)
{
  guint n_left = element->n_inputs == 5 ? 3 : 2;

  if (is_output || port < n_left)
    return (LwPoint){ is_output ? BODY : 0, 16 + (is_output || n_left == 2 ? 32 : 16) * port };
  return (LwPoint){ 32, port == n_left ? 0 : BODY };
}

static LwPoint
get_segment_port (const char *sides, guint port)
{
  guint rank = 0;

  for (guint i = 0; i < port; i++)
    rank += sides[i] == sides[port];
  return (LwPoint){ sides[port] == 'L' ? 0 : BODY, PITCH * rank - 8.0 };
}

static LwPoint
get_port (const LwPandaElement *element, bool is_output, guint port)
{
  switch (element->type) {
  case LW_PANDA_MUX:
  case LW_PANDA_DEMUX:
    return get_plexer_port (element, is_output, port);
  case LW_PANDA_D_LATCH ... LW_PANDA_T_FLIP_FLOP:
  case LW_PANDA_SR_LATCH:
    return get_storage_port (element, is_output, port);
  case LW_PANDA_DISPLAY_7:
    return get_in_column (port < 4 ? 0 : BODY, port % 4, 4, 32);
  case LW_PANDA_DISPLAY_14:
    return get_segment_port ("LLLLRRRRLLLRRRR", port);
  case LW_PANDA_DISPLAY_16:
    return get_segment_port ("LLLLLRRRRRLLLRRRR", port);
  default:
    return get_in_column (is_output ? BODY : 0, port, is_output ? element->n_outputs : element->n_inputs, 32);
  }
}

LwPoint
lw_panda_locate_port (const LwPandaElement *element, bool is_output, guint port)
{
  LwPoint point = get_port (element, is_output, port);

  return lw_panda_locate (element, point.x, point.y);
}

LwFootprint
lw_panda_get_footprint (const LwPandaElement *element)
{
  bool is_gate = element->type >= LW_PANDA_NOT && element->type <= LW_PANDA_XNOR;
  double half = is_gate ? 16 : get_height (element) / 2 - (is_plexer (element) ? 8 : 0);
  double top = get_height (element) / 2 - half;
  double bottom = top + 2 * half;
  LwFootprint footprint = { LW_EMPTY_BOX };

  for (guint i = 0; i < element->n_inputs + element->n_outputs; i++) {
    LwPoint port =
        get_port (element, i >= element->n_inputs, i < element->n_inputs ? i : i - element->n_inputs);
    double margin = port.x == 0 || port.x == BODY ? PITCH / 2 : 0;

    top = fmin (top, port.y - margin);
    bottom = fmax (bottom, port.y + margin);
  }
  lw_box_add_point (&footprint.body, lw_panda_locate (element, 0, top));
  lw_box_add_point (&footprint.body, lw_panda_locate (element, BODY, bottom));

  if (!stays_upright (element)) {
    LwSide right = lw_panda_turn_side (element, LW_SIDE_RIGHT);

    footprint.rotation = lw_panda_turn_side (element, LW_SIDE_TOP) + 3;
    footprint.flipped = right != (footprint.rotation + LW_SIDE_RIGHT) % 4;
  }
  return footprint;
}
