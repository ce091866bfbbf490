/* The elements that work the same in the top circuit and in an IC. */
#include "lw-panda-private.h"

#include <glib/gi18n-lib.h>

#define TABLE_ROWS 256
#define FLIP_FLOP "enable_pin=false active_low=true hold_on_unknown=true"

char *
lw_panda_list_ids (const char *stem, guint count)
{
  GString *ids = g_string_new (NULL);

  for (guint i = 0; i < count; i++)
    g_string_append_printf (ids, "%s%s%u", i > 0 ? " " : "", stem, i);
  return g_string_free (ids, FALSE);
}

LwPart *
lw_panda_add_part (LwPandaSheet *self, LwPandaItem *item, const char *type, const char *settings,
                   const char *inputs, const char *outputs)
{
  g_auto (GStrv) input_ids = g_strsplit (inputs, " ", -1);
  g_auto (GStrv) output_ids = g_strsplit (outputs, " ", -1);
  g_autoptr (GArray) spots = g_array_new (FALSE, FALSE, sizeof (LwSpot));
  LwFootprint footprint = lw_panda_get_footprint (item->source);

  for (guint is_output = 0; is_output < 2; is_output++) {
    GStrv ids = is_output ? output_ids : input_ids;
    for (guint i = 0; ids[i]; i++) {
      LwSpot spot = { g_intern_string (ids[i]), is_output ? LW_DIRECTION_OUT : LW_DIRECTION_IN, 1,
                      lw_panda_locate_port (item->source, is_output, i) };
      g_array_append_val (spots, spot);
    }
  }
  footprint.spots = spots;

  LwPart *part =
      lw_plan_add (self->plan, lw_import_place_part (self->import, type, settings, &footprint), NULL);
  lw_part_set_label (part, item->source->label);
  for (guint i = 0; i < spots->len; i++) {
    const LwSpot *spot = &g_array_index (spots, LwSpot, i);
    LwPlanPin pin = lw_plan_find_pin (part, NULL, spot->id);
    g_array_append_val (spot->direction == LW_DIRECTION_IN ? item->inputs : item->outputs, pin);
  }
  return part;
}

static void
add_gate (LwPandaSheet *self, LwPandaItem *item, const char *type)
{
  g_autofree char *settings = g_strdup_printf ("inputs=%u", item->source->n_inputs);
  g_autofree char *inputs = lw_panda_list_ids ("in", item->source->n_inputs);

  lw_panda_add_part (self, item, type, settings, inputs, "out");
}

static void
add_plexer (LwPandaSheet *self, LwPandaItem *item)
{
  bool gathers = item->source->type == LW_PANDA_MUX;
  guint n_ways = lw_panda_count_ways (item->source);
  guint n_selects = gathers ? item->source->n_inputs - n_ways : g_bit_storage (n_ways - 1);
  guint32 all_inputs = lw_width_mask ((gathers ? n_ways : 1) + n_selects);
  bool complete = (item->wired_inputs & all_inputs) == all_inputs;
  g_autofree char *settings = g_strdup_printf ("select_width=%u ways=%u separate=true enable_pin=%s",
                                               n_selects, n_ways, complete ? "false" : "true");
  g_autofree char *ways = lw_panda_list_ids (gathers ? "in" : "out", n_ways);
  g_autofree char *selects = lw_panda_list_ids ("select", n_selects);
  g_autofree char *inputs = g_strconcat (gathers ? ways : "in", " ", selects, NULL);

  LwPart *part = lw_panda_add_part (self, item, gathers ? "multiplexer" : "demultiplexer", settings, inputs,
                                    gathers ? "out" : ways);

  item->spoiler = lw_plan_find_pin (part, NULL, "enable");
}

static void
add_truth_table (LwPandaSheet *self, LwPandaItem *item)
{
  const LwPandaElement *element = item->source;
  g_autoptr (GString) settings = g_string_new (NULL);
  g_autofree char *inputs = lw_panda_list_ids ("in", element->n_inputs);
  g_autofree char *outputs = lw_panda_list_ids ("out", element->n_outputs);
  gsize size = 0;
  const guint8 *bits = element->table ? g_bytes_get_data (element->table, &size) : NULL;

  g_string_printf (settings, "inputs=%u outputs=%u table=", element->n_inputs, element->n_outputs);
  for (guint row = 0; row < 1U << element->n_inputs; row++) {
    guint word = 0;

    for (guint output = 0; bits && output < element->n_outputs; output++) {
      guint bit = TABLE_ROWS * output + row;
      word |= (bit / 8 < size && bits[bit / 8] >> bit % 8 & 1) << output;
    }
    g_string_append_printf (settings, "%x,", word);
  }
  lw_panda_add_part (self, item, "truth-table", settings->str, inputs, outputs);
}

static void
add_constant (LwPandaSheet *self, LwPandaItem *item)
{
  LwPart *part = lw_import_make_tie (self->import, 1, item->source->type == LW_PANDA_VCC,
                                     lw_panda_locate_port (item->source, true, 0),
                                     lw_panda_turn_side (item->source, LW_SIDE_RIGHT));
  LwPlanPin pin = lw_plan_find_pin (lw_plan_add (self->plan, part, NULL), NULL, "out");

  lw_part_set_label (part, item->source->label);
  g_array_append_val (item->outputs, pin);
}

static void
add_instance (LwPandaSheet *self, LwPandaItem *item)
{
  const LwChip *chip = item->ic->chip;
  LwPart *part = lw_plan_add (self->plan, lw_part_new_chip (chip->id), chip->shape);
  LwFootprint footprint = lw_panda_get_footprint (item->source);

  part->position = lw_panda_locate (item->source, 32, 32);
  part->rotation = footprint.rotation % 4;
  part->flipped = footprint.flipped;
  /* An IC is labelled with its file's name at first, and the face shows that already. */
  if (!lw_names_match (item->source->label, chip->name))
    lw_part_set_label (part, item->source->label);
  for (guint i = 0; i < chip->shape->n_pins; i++) {
    LwPlanPin pin = { part, &chip->shape->pins[i] };
    g_array_append_val (i < item->ic->n_inputs ? item->inputs : item->outputs, pin);
  }
}

static void
add_note (LwPandaSheet *self, const LwPandaElement *element)
{
  if (element->type == LW_PANDA_LINE)
    lw_panda_report (self, _ ("The decorative lines in “%s” were left out"), self->ic->chip->name);
  if (!*element->label)
    return;

  LwPart *note = lw_plan_add (self->plan, lw_part_new_note (element->label), NULL);
  note->position = lw_panda_locate (element, 32, 32);
  note->position.x -= 40;
}

/* Preset and clear, a flip-flop's last two inputs, make Q and ~Q equal when both act. Storing ~Q apart from Q
 * takes twice the time, so it is done only where they can. */
static void
add_storage (LwPandaSheet *self, LwPandaItem *item, const char *type, const char *settings,
             const char *inputs)
{
  guint n_inputs = item->source->n_inputs;
  bool both_act = n_inputs > 2 && (item->live_inputs >> (n_inputs - 2) & 3) == 3;
  g_autofree char *all = g_strconcat (settings, both_act ? " separate=true" : "", NULL);

  lw_panda_add_part (self, item, type, all, inputs, "q not_q");
}

void
lw_panda_add_logic (LwPandaSheet *self, LwPandaItem *item)
{
  static const char *const gates[LW_PANDA_N_TYPES] = {
    [LW_PANDA_AND] = "and", [LW_PANDA_OR] = "or",   [LW_PANDA_NAND] = "nand",
    [LW_PANDA_NOR] = "nor", [LW_PANDA_XOR] = "xor", [LW_PANDA_XNOR] = "xnor",
  };
  static const struct {
    const char *type, *settings, *inputs;
  } storage[LW_PANDA_N_TYPES] = {
    [LW_PANDA_D_LATCH] = { "d-latch", "hold_on_unknown=true", "d enable" },
    [LW_PANDA_SR_LATCH] = { "sr-latch", "hold_on_unknown=true separate=true", "s r" },
    [LW_PANDA_D_FLIP_FLOP] = { "d-flip-flop", FLIP_FLOP, "d clock preset clear" },
    [LW_PANDA_T_FLIP_FLOP] = { "t-flip-flop", FLIP_FLOP, "t clock preset clear" },
    [LW_PANDA_JK_FLIP_FLOP] = { "jk-flip-flop", FLIP_FLOP, "j clock k preset clear" },
    [LW_PANDA_SR_FLIP_FLOP] = { "sr-flip-flop", FLIP_FLOP " both=set separate=true",
                                "s clock r preset clear" },
  };
  LwPandaType type = item->source->type;

  if (gates[type])
    add_gate (self, item, gates[type]);
  else if (storage[type].type)
    add_storage (self, item, storage[type].type, storage[type].settings, storage[type].inputs);
  else if (type == LW_PANDA_NOT)
    lw_panda_add_part (self, item, "not", "", "in", "out");
  else if (type == LW_PANDA_MUX || type == LW_PANDA_DEMUX)
    add_plexer (self, item);
  else if (type == LW_PANDA_TRUTH_TABLE)
    add_truth_table (self, item);
  else if (type == LW_PANDA_VCC || type == LW_PANDA_GND)
    add_constant (self, item);
  else if (type == LW_PANDA_IC)
    add_instance (self, item);
  else if (type == LW_PANDA_TEXT || type == LW_PANDA_LINE)
    add_note (self, item->source);
}
