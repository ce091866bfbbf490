/* Makes a chip from a selection. Every net that crosses its edge becomes a pin, and since a pin only joins
 * nets, the circuit stays the same whichever direction the pin is given. */
#include "lw-draft.h"

#include "lw-deepening.h"
#include "lw-edit-parameters.h"
#include "lw-failure.h"
#include "lw-hierarchy.h"
#include "lw-names.h"
#include "lw-placing.h"
#include "lw-route.h"

#include <glib/gi18n-lib.h>

#define PIN_DISTANCE 60.0

enum { OUTSIDE, INSIDE };

typedef struct {
  /* By side: what kinds of pin it has there */
  bool reads[2], drives[2], joins[2], tunnels[2];
  const char *outer_name; /* Of a pin or tunnel of the parent */
  const char *inner_name; /* Of an inner part's pin */
  double height;
  LwId pin;
  guint position; /* Of that among the parts */
  bool is_linked; /* So there is no room at that for a tunnel */
} Net;

typedef struct {
  LwDraft draft;
  LwNets *nets;
  Net *by_net;
  LwSelection *inside;
  LwChip *chip;
  const LwPart *instance;
  bool *linked; /* By pin of the parent: whether it has a wire to its net's new pin */
} Extraction;

static void
clear_extraction (Extraction *self)
{
  lw_draft_clear (&self->draft);
  lw_nets_free (self->nets);
  g_free (self->by_net);
  g_free (self->linked);
  g_hash_table_unref (self->inside);
  g_clear_pointer (&self->chip, lw_chip_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Extraction, clear_extraction)

static void
survey_part (Extraction *self, guint position, guint side)
{
  const LwPart *part = lw_chip_get_part (self->draft.base, position);
  const LwShape *shape = self->nets->shapes[position];

  for (guint i = 0; i < shape->n_pins; i++) {
    const LwPin *pin = &shape->pins[i];
    LwDirection role = lw_part_get_pin_role (part, pin);
    Net *net = &self->by_net[self->nets->pin_nets[self->nets->first_pins[position] + i]];

    net->tunnels[side] |= part->kind == LW_PART_TUNNEL;
    net->reads[side] |= role == LW_DIRECTION_IN;
    net->drives[side] |= role == LW_DIRECTION_OUT;
    net->joins[side] |= role == LW_DIRECTION_BOTH && part->kind != LW_PART_TUNNEL;
    if (part->kind == LW_PART_PIN || part->kind == LW_PART_TUNNEL)
      net->outer_name = part->label;
    if (side == INSIDE && (!net->inner_name || role == LW_DIRECTION_OUT)) {
      net->inner_name = pin->name;
      net->height = lw_part_get_pin_point (part, pin).y;
    }
  }
}

static bool
reaches (const Net *net, guint side)
{
  return net->reads[side] || net->drives[side] || net->joins[side] || net->tunnels[side];
}

/* The chip's own pins stay outside. A junction goes where its net is, or else as it was selected. */
static void
choose_inside (Extraction *self, LwSelection *selection)
{
  const LwChip *base = self->draft.base;

  for (guint i = 0; i < base->parts->len; i++) {
    const LwPart *part = lw_chip_get_part (base, i);
    if (part->kind == LW_PART_JUNCTION)
      continue;
    if (part->kind != LW_PART_PIN && lw_selection_has (selection, part->id))
      lw_selection_add (self->inside, part->id);
    survey_part (self, i, lw_selection_has (self->inside, part->id));
  }

  for (guint i = 0; i < base->parts->len; i++) {
    const LwPart *part = lw_chip_get_part (base, i);
    const Net *net = part->kind == LW_PART_JUNCTION
                         ? &self->by_net[self->nets->pin_nets[self->nets->first_pins[i]]]
                         : NULL;

    if (net && reaches (net, INSIDE) && (!reaches (net, OUTSIDE) || lw_selection_has (selection, part->id)))
      lw_selection_add (self->inside, part->id);
  }
}

static LwDirection
choose_direction (const Net *net)
{
  if (net->drives[INSIDE])
    return net->drives[OUTSIDE] ? LW_DIRECTION_BOTH : LW_DIRECTION_OUT;
  if (net->drives[OUTSIDE] || !net->joins[INSIDE] || net->reads[INSIDE])
    return LW_DIRECTION_IN;
  return net->reads[OUTSIDE] ? LW_DIRECTION_OUT : LW_DIRECTION_BOTH;
}

static int
compare_nets (gconstpointer a, gconstpointer b)
{
  const Net *first = *(Net *const *)a;
  const Net *second = *(Net *const *)b;
  int by_direction = (int)choose_direction (first) - (int)choose_direction (second);

  return by_direction ? by_direction : (first->height > second->height) - (first->height < second->height);
}

static void
add_pins (Extraction *self, LwBox box)
{
  g_autoptr (GPtrArray) crossing = g_ptr_array_new ();
  g_autoptr (LwNames) names = lw_names_new_of_pins (self->chip);
  double next_free[2] = { -G_MAXDOUBLE, -G_MAXDOUBLE };

  for (guint32 i = 0; i < self->nets->n_nets; i++)
    if (reaches (&self->by_net[i], INSIDE) && reaches (&self->by_net[i], OUTSIDE) &&
        self->nets->widths[i] > 0)
      g_ptr_array_add (crossing, &self->by_net[i]);
  g_ptr_array_sort (crossing, compare_nets);

  /* Pins that have a name outside choose first, so that they keep it. */
  for (guint named = 2; named-- > 0;)
    for (guint i = 0; i < crossing->len; i++) {
      Net *net = crossing->pdata[i];
      if (named != (net->outer_name && *net->outer_name))
        continue;

      g_autofree char *name =
          lw_names_claim_for_pin (names, named                                 ? net->outer_name
                                         : net->inner_name && *net->inner_name ? net->inner_name
                                                                               : "P");
      g_autofree char *width =
          lw_nets_find_width_expression (self->nets, self->draft.project, net - self->by_net);
      LwPart *pin = lw_part_new_pin (name, choose_direction (net), self->nets->widths[net - self->by_net]);

      if (width)
        lw_bindings_put (&pin->bindings, LW_KEY_WIDTH, width, pin->width);
      net->position = self->chip->parts->len;
      net->pin = lw_chip_add_part (self->chip, pin);
    }

  lw_chip_borrow_parameters (self->chip, self->draft.base);
  lw_chip_seal (self->chip);
  g_array_set_size (self->chip->face.pins, 0);
  for (guint i = 0; i < crossing->len; i++) {
    const Net *net = crossing->pdata[i];
    LwPart *pin = self->chip->parts->pdata[net->position];
    bool right = pin->direction != LW_DIRECTION_IN;
    LwFacePin face_pin = { pin->id, right ? LW_SIDE_RIGHT : LW_SIDE_LEFT };

    pin->flipped = pin->direction == LW_DIRECTION_BOTH;
    pin->position = (LwPoint){ lw_snap (right ? box.right + PIN_DISTANCE : box.left - PIN_DISTANCE),
                               MAX (lw_round_coordinate (net->height), next_free[right]) };
    next_free[right] = pin->position.y + 3 * LW_GRID;
    g_array_append_val (self->chip->face.pins, face_pin);
  }
}

static void
link_to_pin (Extraction *self, Net *net, LwEnd inner, LwEnd outer, LwWireColor color)
{
  const LwEnd ends[] = { [OUTSIDE] = outer, [INSIDE] = inner };
  const LwEnd pins[] = { [OUTSIDE] = { self->instance->id, lw_chip_format_pin_id (net->pin) },
                         [INSIDE] = { net->pin, lw_part_sole_pin () } };
  LwChip *chips[] = { [OUTSIDE] = self->draft.chip, [INSIDE] = self->chip };

  net->is_linked = true;
  for (guint side = OUTSIDE; side <= INSIDE; side++) {
    bool *linked = &self->linked[lw_nets_find_pin (self->nets, ends[side])];
    if (*linked)
      continue;

    LwWire *wire = lw_wire_new (ends[side], pins[side], NULL, 0);
    wire->color = color;
    lw_chip_add_wire (chips[side], wire);
    *linked = true;
  }
}

/* At a pin of @part, which is on the sheet of @chip. */
static void
hang_tunnel (LwChip *chip, const LwPart *part, const LwPin *pin, const char *name)
{
  LwPart *tunnel = lw_part_new_tunnel_at (name, part, pin);

  lw_chip_add_wire (chip,
                    lw_wire_new ((LwEnd){ part->id, pin->id },
                                 (LwEnd){ lw_chip_add_part (chip, tunnel), lw_part_sole_pin () }, NULL, 0));
}

static void
link_by_tunnels (Extraction *self, Net *net, const LwPart *model)
{
  const LwShape *face = self->chip->shape;
  LwPart *pin = self->chip->parts->pdata[net->position];
  double room = lw_snap (model->shape->width + LW_GRID);

  net->is_linked = true;
  pin->position.x += pin->direction == LW_DIRECTION_IN ? -room : room;
  hang_tunnel (self->chip, pin, pin->shape->pins, model->label);
  hang_tunnel (self->draft.chip, self->instance,
               &face->pins[lw_shape_find_pin (face, lw_chip_format_pin_id (pin->id))], model->label);
}

/* Tunnels of one name no longer meet once some are in another chip. */
static void
link_split_tunnels (Extraction *self)
{
  const LwChip *base = self->draft.base;
  g_autoptr (GHashTable) outer_tunnels = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < base->parts->len; i++) {
    const LwPart *part = lw_chip_get_part (base, i);
    if (part->kind == LW_PART_TUNNEL && *part->label && !lw_selection_has (self->inside, part->id))
      g_hash_table_insert (outer_tunnels, part->label, (gpointer)part);
  }

  for (guint i = 0; i < base->parts->len; i++) {
    const LwPart *part = lw_chip_get_part (base, i);
    const LwPart *outer = part->kind == LW_PART_TUNNEL && lw_selection_has (self->inside, part->id)
                              ? g_hash_table_lookup (outer_tunnels, part->label)
                              : NULL;
    Net *net = outer ? &self->by_net[self->nets->pin_nets[self->nets->first_pins[i]]] : NULL;

    if (!net || net->pin == LW_NO_ID)
      continue;
    if (net->is_linked)
      link_to_pin (self, net, (LwEnd){ part->id, lw_part_sole_pin () },
                   (LwEnd){ outer->id, lw_part_sole_pin () }, LW_WIRE_PLAIN);
    else
      link_by_tunnels (self, net, part);
    g_hash_table_remove (outer_tunnels, part->label);
  }
}

static void
move_wires (Extraction *self)
{
  const LwChip *base = self->draft.base;

  for (guint i = 0; i < base->wires->len; i++) {
    const LwWire *wire = lw_chip_get_wire (base, i);
    if (lw_selection_has (self->inside, wire->ends[0].part) &&
        lw_selection_has (self->inside, wire->ends[1].part))
      lw_chip_add_wire (self->chip, lw_wire_ref (wire));
  }

  for (guint i = 0; i < base->wires->len; i++) {
    const LwWire *wire = lw_chip_get_wire (base, i);
    bool first_inside = lw_selection_has (self->inside, wire->ends[0].part);
    Net *net = self->nets->wire_nets[i] < self->nets->n_nets ? &self->by_net[self->nets->wire_nets[i]] : NULL;

    if (net && net->pin != LW_NO_ID && first_inside != lw_selection_has (self->inside, wire->ends[1].part))
      link_to_pin (self, net, wire->ends[!first_inside], wire->ends[first_inside], wire->color);
  }

  /* Its face says where the tunnels go. */
  lw_chip_seal (self->chip);
  link_split_tunnels (self);
}

static LwProject *
assemble (Extraction *self)
{
  LwId parent = self->draft.base->id;
  g_autoptr (LwProject) without = lw_draft_apply (&self->draft);
  LwProject *joined =
      lw_deepening_apply (&(LwDeepening){ self->draft.project, parent, self->inside, self->instance },
                          lw_project_with_chip (without, g_steal_pointer (&self->chip)));

  return lw_edit_follow_pins (self->draft.project,
                              lw_edit_prune_junctions (self->draft.project, joined, parent));
}

/* Such a wire is on no net, so no pin would be made for it, and it would be lost. */
static bool
has_broken_crossing (const Extraction *self)
{
  for (guint i = 0; i < self->draft.base->wires->len; i++) {
    const LwWire *wire = lw_chip_get_wire (self->draft.base, i);

    if (self->nets->wire_nets[i] >= self->nets->n_nets &&
        lw_selection_has (self->inside, wire->ends[0].part) !=
            lw_selection_has (self->inside, wire->ends[1].part))
      return true;
  }
  return false;
}

LwProject *
lw_edit_make_chip (const LwProject *project, LwId chip, LwSelection *selection, const char *name,
                   LwId *instance, GError **error)
{
  g_auto (Extraction) self = { lw_draft_begin (project, chip), .inside = lw_selection_new (),
                               .chip = lw_chip_new (name) };
  const LwChip *base = self.draft.base;

  self.nets = lw_nets_new (project, base);
  self.by_net = g_new0 (Net, self.nets->n_nets + 1);
  self.linked = g_new0 (bool, self.nets->first_pins[base->parts->len] + 1);
  if (!lw_project_check_chip_name (project, name, LW_NO_ID, error))
    return NULL;
  choose_inside (&self, selection);
  if (g_hash_table_size (self.inside) == 0)
    return lw_fail_null (error, LW_FAILURE_INVALID,
                         _ ("Select some parts first. A chip's own pins stay where they are"));

  if (has_broken_crossing (&self))
    return lw_fail_null (error, LW_FAILURE_INVALID,
                         _ ("A broken wire leaves the selection. Mend or delete it first"));

  self.chip->id = project->next_id;
  self.chip->next_id = base->next_id;
  self.chip->face.color = lw_project_choose_face_color (project);
  for (guint i = 0; i < base->parts->len; i++)
    if (lw_selection_has (self.inside, lw_chip_get_part (base, i)->id))
      lw_draft_remove (&self.draft, lw_chip_add_part (self.chip, lw_part_ref (lw_chip_get_part (base, i))));

  LwBox box = lw_selection_get_box (project, base, self.inside);
  LwPart *part = lw_part_new_chip (self.chip->id);
  part->position = lw_snap_point (lw_box_get_center (box));
  *instance = lw_chip_add_part (self.draft.chip, part);
  self.instance = part;
  add_pins (&self, box);
  lw_part_pass_parameters (part, self.chip, base->parameters);
  move_wires (&self);

  g_autoptr (LwProject) result = assemble (&self);
  return lw_project_check_hierarchy (result, error) ? g_steal_pointer (&result) : NULL;
}
