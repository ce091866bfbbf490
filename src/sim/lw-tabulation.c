#include "lw-tabulation.h"

#include "lw-failure.h"
#include "lw-lanes.h"
#include "lw-problem.h"

#include <glib/gi18n-lib.h>

#define MAX_VALUES (1U << 23)

static void
clear_terminal (gpointer data)
{
  g_free (((LwTerminal *)data)->name);
}

GArray *
lw_terminals_new (void)
{
  GArray *terminals = g_array_new (FALSE, FALSE, sizeof (LwTerminal));

  g_array_set_clear_func (terminals, clear_terminal);
  return terminals;
}

void
lw_terminals_add (GArray *terminals, const char *name, guint width)
{
  LwTerminal terminal = { g_strdup (name), width };

  g_array_append_val (terminals, terminal);
}

static guint
count_bits (const GArray *terminals)
{
  guint n_bits = 0;

  for (guint i = 0; i < terminals->len; i++)
    n_bits += g_array_index (terminals, LwTerminal, i).width;
  return n_bits;
}

static bool
check_size (guint n_bits, guint n_outputs, GError **error)
{
  if (n_bits > LW_MAX_TABULATED_BITS)
    return lw_fail (error, LW_FAILURE_LIMIT,
                    _ ("There are %u input bits, and a truth table can have %d at most"), n_bits,
                    LW_MAX_TABULATED_BITS);
  if (n_outputs > MAX_VALUES >> n_bits)
    return lw_fail (error, LW_FAILURE_LIMIT,
                    _ ("A truth table with %u input bits can have %u outputs at most"), n_bits,
                    MAX_VALUES >> n_bits);
  return n_outputs > 0 || lw_fail (error, LW_FAILURE_INVALID, _ ("A truth table needs an output"));
}

LwTabulation *
lw_tabulation_new (GArray *inputs, GArray *outputs, GError **error)
{
  guint n_bits = count_bits (inputs);

  if (!check_size (n_bits, outputs->len, error))
    return NULL;

  LwTabulation self = { g_array_ref (inputs), g_array_ref (outputs), 1U << n_bits,
                        g_new0 (LwValue, (gsize)outputs->len << n_bits) };
  return g_memdup2 (&self, sizeof self);
}

void
lw_tabulation_free (LwTabulation *self)
{
  g_array_unref (self->inputs);
  g_array_unref (self->outputs);
  g_free (self->values);
  g_free (self);
}

guint
lw_tabulation_get_shift (const LwTabulation *self, guint input)
{
  guint shift = 0;

  while (++input < self->inputs->len)
    shift += g_array_index (self->inputs, LwTerminal, input).width;
  return shift;
}

guint64
lw_tabulation_get_input (const LwTabulation *self, guint row, guint input)
{
  return row >> lw_tabulation_get_shift (self, input) &
         lw_width_mask (g_array_index (self->inputs, LwTerminal, input).width);
}

static bool
fail_with_memory (const LwNetlist *netlist, guint32 cell, const char *format, GError **error)
{
  g_autoptr (GArray) path = lw_instance_locate_cell (netlist->top, cell);
  g_autofree char *place = lw_project_describe_place (netlist->project, netlist->chip->id, path, LW_NO_ID);

  return lw_fail (error, LW_FAILURE_INVALID, format, netlist->chip->name, place);
}

static bool
check_no_memory (const LwNetlist *netlist, GError **error)
{
  for (const LwUnit *unit = netlist->units; unit < netlist->units + netlist->n_units; unit++)
    if (unit->spec->n_outputs > 0 && (unit->spec->callbacks.update || unit->spec->callbacks.timer))
      return fail_with_memory (netlist, unit->first_cell,
                               _ ("“%s” has memory, in %s, so it has no truth table"), error);
  for (guint32 rank = 0; rank < netlist->n_cells; rank++)
    if (netlist->cells[rank].flags & LW_CELL_IN_LOOP)
      return fail_with_memory (netlist, netlist->flat_cells[rank],
                               _ ("“%s” has memory, in a loop through %s, so it has no truth table"), error);
  return true;
}

static void
fill_row (LwTabulation *self, guint row, LwEngine *engine, const LwProbe *inputs, const LwProbe *outputs)
{
  for (guint i = 0; i < self->inputs->len; i++)
    lw_engine_set_input (engine, inputs[i].input,
                         lw_value_from_bits (lw_tabulation_get_input (self, row, i)));
  lw_engine_settle (engine);
  /* With no loop and no timer this ends, however deep the logic is. */
  while (lw_engine_get_next_due (engine, false) != LW_NEVER)
    lw_engine_step (engine, 1, false);
  for (guint i = 0; i < self->outputs->len; i++)
    *lw_tabulation_get_output (self, row, i) = lw_probe_read (&outputs[i], engine);
}

static void
fill_rows (LwTabulation *self, guint first_row, LwLanes *lanes, const LwProbe *inputs, const LwProbe *outputs)
{
  for (guint i = 0; i < self->inputs->len; i++)
    lw_lanes_count (lanes, inputs[i].input, first_row, lw_tabulation_get_shift (self, i));
  lw_lanes_evaluate (lanes);
  for (guint lane = 0; lane < MIN (LW_N_LANES, self->n_rows); lane++)
    for (guint i = 0; i < self->outputs->len; i++)
      *lw_tabulation_get_output (self, first_row + lane, i) = lw_lanes_read (lanes, &outputs[i], lane);
}

LwTabulation *
lw_tabulation_from_netlist (const LwNetlist *netlist, GCancellable *cancellable, GError **error)
{
  const LwShape *shape = netlist->chip->shape;
  g_autoptr (GArray) inputs = lw_terminals_new ();
  g_autoptr (GArray) outputs = lw_terminals_new ();
  g_autofree LwProbe *input_probes = g_new0 (LwProbe, shape->n_pins + 1);
  g_autofree LwProbe *output_probes = g_new0 (LwProbe, shape->n_pins + 1);

  for (guint i = 0; i < shape->n_pins; i++) {
    bool is_input = shape->pins[i].direction == LW_DIRECTION_IN;

    lw_probe_init_pin (is_input ? &input_probes[inputs->len] : &output_probes[outputs->len], netlist, i);
    lw_terminals_add (is_input ? inputs : outputs, shape->pins[i].name, shape->pins[i].width);
  }

  g_autoptr (LwTabulation) self =
      check_no_memory (netlist, error) ? lw_tabulation_new (inputs, outputs, error) : NULL;
  if (!self)
    return NULL;

  g_autoptr (LwEngine) engine = lw_engine_new (netlist);
  lw_engine_power_on (engine, cancellable);
  g_autoptr (LwLanes) lanes = lw_lanes_new (engine);
  for (guint row = 0; row < self->n_rows; row += lanes ? LW_N_LANES : 1) {
    if (g_cancellable_set_error_if_cancelled (cancellable, error))
      return NULL;
    if (lanes)
      fill_rows (self, row, lanes, input_probes, output_probes);
    else
      fill_row (self, row, engine, input_probes, output_probes);
  }
  return g_steal_pointer (&self);
}
