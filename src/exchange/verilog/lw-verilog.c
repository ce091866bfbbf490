#include "lw-verilog-private.h"

#include "lw-check.h"
#include "lw-failure.h"
#include "lw-hazards.h"
#include "lw-plain.h"
#include "lw-structure.h"
#include "lw-variant.h"
#include "lw-vectors.h"

#include <glib/gi18n-lib.h>
#include <string.h>

/* Untranslated. */
static const char *
find_caveat (const LwProject *project, const LwChip *chip)
{
  LwStir hazards =
      project->settings.timing == LW_TIMING_GATE_DELAY ? lw_chip_find_hazards (project, chip) : 0;

  if (hazards && project->settings.power_on_edge)
    return N_ ("The Verilog has no gate delays and no edge at power-on, so its results may differ");
  if (hazards & (LW_STIR_ALONE | LW_STIR_TIMERS | LW_STIR_POWER_ON))
    return N_ ("The Verilog has no gate delays, so its results may differ");
  if (hazards)
    return N_ ("The Verilog has no gate delays, so its results may differ if an input changes together with "
               "a clock");
  if (project->settings.power_on_edge)
    return N_ (
        "The Verilog has no edge at power-on, so a part whose clock starts active may start otherwise");
  return NULL;
}

const char *
lw_verilog_find_caveat (const LwProject *project, const LwChip *chip)
{
  const char *caveat = find_caveat (project, chip);

  return caveat ? _ (caveat) : NULL;
}

static void
examine (LwVerilogExport *self)
{
  GPtrArray *modules = self->modules;

  lw_verilog_choose_directions (self);
  lw_verilog_read_rows (self);
  lw_verilog_hide_floating (self);
  for (guint i = 0; i < modules->len; i++)
    lw_verilog_find_homes (modules->pdata[i]);

  /* Folding needs the traits, and makes them sharper. */
  lw_verilog_trace (self);
  for (guint i = 0; !self->is_timed && i < modules->len; i++)
    lw_verilog_fold (self, modules->pdata[i]);
  lw_verilog_trace (self);
  lw_verilog_choose_forms (self);
  for (guint i = 0; !self->is_timed && i < modules->len; i++)
    lw_verilog_count_readers (self, modules->pdata[i]);
}

/* Verilator refuses a port that has the name of the top module. */
static void
avoid_ports (const LwVerilogExport *self, LwVerilogModule *top)
{
  for (guint i = 0; i < top->wires->len; i++)
    if (lw_verilog_wire (top, i)->port && g_str_equal (lw_verilog_wire (top, i)->name, top->name)) {
      g_autofree char *taken = top->name;
      g_autofree char *label = g_strconcat (taken, " top", NULL);

      top->name = lw_verilog_claim_name (self->names, label, "");
    }
}

static bool
make_modules (LwVerilogExport *self, const LwChip *top, GError **error)
{
  static const char *const helpers[] = { "lw_delay", "lw_flip_flop", "lw_pulse", "lw_ram" };
  g_autoptr (GPtrArray) chips = lw_project_list_plain_chips (self->project, top, NULL);

  for (guint i = 0; i < chips->len; i++) {
    LwVerilogModule *module = lw_verilog_module_new (self, chips->pdata[i], error);
    if (!module)
      return false;
    g_ptr_array_add (self->modules, module);
    g_hash_table_insert (self->by_chip, chips->pdata[i], module);
  }
  examine (self);
  for (guint i = 0; i < self->modules->len; i++)
    if (!lw_verilog_check_contacts (self, self->modules->pdata[i], error))
      return false;

  for (guint i = 0; i < G_N_ELEMENTS (helpers); i++)
    g_free (lw_verilog_claim_name (self->names, helpers[i], ""));
  /* From the top down, which gives the top module first choice. */
  for (guint i = self->modules->len; i-- > 0;) {
    LwVerilogModule *module = self->modules->pdata[i];
    g_autofree char *name = module->is_top ? g_strdup (module->chip->name) : lw_chip_describe (module->chip);

    module->name = lw_verilog_claim_name (self->names, name, "chip");
  }
  for (guint i = 0; i < self->modules->len; i++)
    lw_verilog_name_wires (self->modules->pdata[i]);
  avoid_ports (self, lw_verilog_get_top (self));
  return true;
}

static LwEngine *
power_on (const LwNetlist *netlist, const LwTable *table, GCancellable *cancellable, GError **error)
{
  g_autoptr (LwVectors) vectors = table ? lw_vectors_new (netlist, table, error) : NULL;

  if (table && !vectors)
    return NULL;

  g_autoptr (LwEngine) engine =
      vectors ? lw_vectors_power_on (vectors, cancellable) : lw_engine_new (netlist);
  if (!vectors)
    lw_engine_power_on (engine, cancellable);
  return g_cancellable_set_error_if_cancelled (cancellable, error) ? NULL : g_steal_pointer (&engine);
}

static LwTable *
list_rows (const LwNetlist *netlist, const LwTable *table, GCancellable *cancellable, GError **error)
{
  g_autoptr (LwVectors) vectors = lw_vectors_new (netlist, table, error);

  return vectors ? lw_vectors_unroll (vectors, cancellable, error) : NULL;
}

static void
append_file (GString *out, const char *name)
{
  g_autoptr (GString) text = lw_verilog_load (name);

  g_string_append_printf (out, "\n%s", text->str);
}

/* With only the macros that @out uses. */
static void
prepend_heading (const LwVerilogExport *self, GString *out)
{
  const char *caveat = find_caveat (self->project, self->netlist->chip);
  bool has_delays = self->is_timed || self->takes_ticks;
  g_autoptr (GString) heading = g_string_new (NULL);

  g_string_printf (heading, LW_VERILOG_HEADING ". The top module is %s.\n", lw_verilog_get_top (self)->name);
  if (caveat)
    g_string_append_printf (heading, "// %s.\n", caveat);
  if (self->why_exact && self->library->len > 0)
    g_string_append_printf (heading, "// The modules at the end keep Latchwork's timing, as %s.\n",
                            self->why_exact);
  else if (self->clocks)
    g_string_append (
        heading,
        "// A clock's first value counts as an edge. Change no input together with a clock or a reset.\n");
  if (self->has_latches && !(self->why_exact && has_delays))
    g_string_append (heading, "// verilator lint_off LATCH\n");
  g_string_append (heading, "`default_nettype none\n");

  if (has_delays || self->rows)
    append_file (heading, "time");
  if (has_delays || self->library->len > 0)
    append_file (heading, has_delays ? "timed" : "instant");
  if (strstr (out->str, "`LW_FLOATS_LOW") || strstr (out->str, "`LW_IF_KNOWN") ||
      strstr (out->str, "`LW_HIGH_WINS"))
    append_file (heading, "values");
  g_string_prepend (out, heading->str);
}

static GBytes *
write_file (LwVerilogExport *self, const LwTable *vectors, GCancellable *cancellable, GError **error)
{
  g_autoptr (LwEngine) engine = power_on (self->netlist, vectors, cancellable, error);

  if (!engine)
    return NULL;

  g_autoptr (GString) out = g_string_new (NULL);
  g_autofree char *start = lw_verilog_format_power_on (self, engine);

  self->has_state = *start;
  for (guint i = self->modules->len; i-- > 0;) {
    LwVerilogModule *module = self->modules->pdata[i];
    lw_verilog_write_module (self, module, module->is_top ? start : "", out);
  }
  g_string_append (out, self->library->str);
  if (vectors && !lw_verilog_write_bench (self, vectors, engine, cancellable, out, error))
    return NULL;
  prepend_heading (self, out);
  g_string_append (out, "\n`resetall\n");
  return g_string_free_to_bytes (g_steal_pointer (&out));
}

static bool
is_timed (const LwNetlist *netlist)
{
  for (guint32 i = 0; i < netlist->n_cells; i++)
    if (netlist->cells[i].flags & LW_CELL_IN_LOOP)
      return true;
  return netlist->project->settings.timing == LW_TIMING_UNIT_DELAY;
}

GBytes *
lw_verilog_export (const LwProject *project, const LwChip *chip, const LwTable *vectors,
                   GCancellable *cancellable, GError **error)
{
  if (!lw_check_complete (project, chip, error))
    return NULL;

  g_autoptr (LwNetlist) netlist = lw_netlist_compile (project, chip, cancellable, error);
  g_autoptr (GPtrArray) modules = g_ptr_array_new_with_free_func ((GDestroyNotify)lw_verilog_module_free);
  g_autoptr (GHashTable) by_chip = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) names = lw_unique_names_new ();
  g_autoptr (GHashTable) helpers = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GString) library = g_string_new (NULL);
  g_autoptr (GString) awakenings = g_string_new (NULL);

  if (!netlist)
    return NULL;

  g_autoptr (LwTable) rows = vectors ? list_rows (netlist, vectors, cancellable, error) : NULL;
  LwVerilogExport export = { project, netlist, modules, by_chip,    names,
                             helpers, library, rows,    awakenings, is_timed (netlist) };

  if ((vectors && !rows) || !make_modules (&export, chip, error))
    return NULL;
  return write_file (&export, rows, cancellable, error);
}
