#include "lw-cli.h"

#include "lw-failure.h"
#include "lw-inspect.h"
#include "lw-value-private.h"

#include <string.h>
#include <time.h>

typedef struct {
  char *chip_name;
  char *vectors_path;
  GStrv settings;
  GStrv watches;
  char *clock_name;
  gint64 cycles;
  gint64 ticks;
  gboolean stats;

  LwNetlist *netlist;
  LwEngine *engine;
  GPtrArray *names; /* Of the values to print */
  GArray *probes;
  double load_seconds;
  double cycle_seconds;
} Run;

static void
clear_run (Run *self)
{
  g_free (self->chip_name);
  g_free (self->vectors_path);
  g_strfreev (self->settings);
  g_strfreev (self->watches);
  g_free (self->clock_name);
  g_clear_pointer (&self->engine, lw_engine_free);
  g_clear_pointer (&self->netlist, lw_netlist_unref);
  g_ptr_array_unref (self->names);
  g_array_unref (self->probes);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Run, clear_run)

static double
read_seconds (clockid_t clock)
{
  struct timespec now;

  clock_gettime (clock, &now);
  return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static bool
find_input (const Run *self, const char *name, LwProbe *probe, GError **error)
{
  if (!lw_cli_check_text (name, error) || !lw_probe_find (probe, self->netlist, name, error))
    return false;
  return probe->input != LW_NONE ||
         lw_fail (error, LW_FAILURE_INVALID, _ ("“%s” is not an input, so it cannot be set"), name);
}

static bool
apply_settings (Run *self, GError **error)
{
  for (guint i = 0; self->settings && self->settings[i]; i++) {
    const char *equals = strrchr (self->settings[i], '=');
    g_autofree char *name = equals ? g_strndup (self->settings[i], equals - self->settings[i]) : NULL;
    LwProbe probe;
    LwValue value;

    if (!lw_cli_check_text (self->settings[i], error))
      return false;
    if (!name)
      return lw_fail (error, LW_FAILURE_INVALID, _ ("--set needs PIN=VALUE, not “%s”"), self->settings[i]);
    if (!find_input (self, name, &probe, error))
      return false;
    if (!lw_value_parse (equals + 1, probe.width, &value))
      return lw_fail (error, LW_FAILURE_INVALID, _ ("“%s” is no value for “%s”, of width %u"), equals + 1,
                      name, probe.width);
    lw_engine_set_input (self->engine, probe.input, value);
  }
  return true;
}

static bool
choose_probes (Run *self, GError **error)
{
  const LwChip *chip = self->netlist->chip;
  g_auto (LwInstance) root = { 0 };
  LwProbe probe;

  lw_instance_find (&root, self->netlist->top, NULL, 0);
  for (guint i = 0; i < chip->shape->n_pins; i++) {
    if (!(chip->shape->pins[i].direction & LW_DIRECTION_OUT))
      continue;
    lw_probe_init (&probe, self->netlist, &root,
                   lw_nets_find_pin (root.body->sheet,
                                     (LwEnd){ lw_chip_get_pin_part (chip, i)->id, lw_part_sole_pin () }));
    g_ptr_array_add (self->names, chip->shape->pins[i].name);
    g_array_append_val (self->probes, probe);
  }

  for (guint i = 0; self->watches && self->watches[i]; i++) {
    if (!lw_cli_check_text (self->watches[i], error) ||
        !lw_probe_find (&probe, self->netlist, self->watches[i], error))
      return false;
    if (!g_ptr_array_find_with_equal_func (self->names, self->watches[i], g_str_equal, NULL)) {
      g_ptr_array_add (self->names, self->watches[i]);
      g_array_append_val (self->probes, probe);
    }
  }
  return true;
}

/* With no vectors, the settings are what the circuit powers on with. */
static bool
power_on (Run *self, double start, GError **error)
{
  if (!self->vectors_path) {
    self->engine = lw_engine_new (self->netlist);
    if (!apply_settings (self, error))
      return false;
    lw_engine_power_on (self->engine, NULL);
    self->load_seconds = read_seconds (CLOCK_MONOTONIC) - start;
    return true;
  }

  g_autoptr (LwTable) table = lw_cli_read_vectors (self->vectors_path, self->netlist, error);
  g_autoptr (LwVectors) vectors = table ? lw_vectors_new (self->netlist, table, error) : NULL;
  if (!vectors) {
    if (table)
      lw_cli_prefix_error (self->vectors_path, error);
    return false;
  }
  self->engine = lw_vectors_power_on (vectors, NULL);
  self->load_seconds = read_seconds (CLOCK_MONOTONIC) - start;
  for (guint row = 0; row < table->rows->len; row++)
    lw_vectors_play_row (vectors, self->engine, row, NULL, NULL);
  return apply_settings (self, error);
}

static bool
run_cycles (Run *self, GError **error)
{
  guint64 period = lw_engine_get_cycle_ticks (self->engine);
  LwProbe clock;

  if (self->clock_name && !find_input (self, self->clock_name, &clock, error))
    return false;
  if (!self->clock_name && self->cycles > 0 && period == 0)
    return lw_fail (error, LW_FAILURE_INVALID, _ ("“%s” has no clock. Name an input to toggle with --clock"),
                    self->netlist->chip->name);
  if (period > 0 && (guint64)self->cycles > G_MAXINT64 / 2 / period)
    return lw_fail (error, LW_FAILURE_LIMIT, _ ("That is too many cycles"));

  if (self->clock_name && self->cycles > 0) {
    lw_engine_set_input (self->engine, clock.input, lw_value_from_bits (0));
    lw_engine_wait (self->engine, NULL);
  }

  double start = read_seconds (CLOCK_PROCESS_CPUTIME_ID);
  for (guint64 half = 0; self->clock_name && half < 2 * (guint64)self->cycles; half++) {
    lw_engine_set_input (self->engine, clock.input, lw_value_from_bits (half % 2 == 0));
    lw_engine_wait (self->engine, NULL);
  }
  if (!self->clock_name)
    lw_engine_run (self->engine, self->cycles * period, NULL);
  self->cycle_seconds = read_seconds (CLOCK_PROCESS_CPUTIME_ID) - start;
  return true;
}

static void
print_number (const LwCli *cli, JsonBuilder *json, const char *name, const char *format, double number)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  g_ascii_formatd (text, sizeof text, format, number);
  json_builder_add_value (json_builder_set_member_name (json, name), json_from_string (text, NULL));
  if (!cli->json)
    lw_cli_print ("%s=%s\n", name, text);
}

static void
print_results (const Run *self, const LwCli *cli)
{
  g_autoptr (JsonBuilder) json = json_builder_begin_object (json_builder_new ());
  g_autoptr (GPtrArray) problems = lw_problems_new ();

  lw_json_add_text (json, "chip", self->netlist->chip->name);
  lw_json_add_integer (json, "tick", (gint64)lw_engine_get_tick (self->engine));
  lw_json_begin_object (json, "values");
  for (guint i = 0; i < self->probes->len; i++) {
    const LwProbe *probe = &g_array_index (self->probes, LwProbe, i);
    g_autofree char *value =
        lw_value_format (lw_probe_read (probe, self->engine), probe->width, LW_RADIX_HEX);

    lw_json_add_text (json, self->names->pdata[i], value);
    if (!cli->json)
      lw_cli_print ("%s=%s\n", (char *)self->names->pdata[i], value);
  }
  json_builder_end_object (json);

  if (self->stats) {
    print_number (cli, json, "cells", "%.0f", self->netlist->n_cells);
    print_number (cli, json, "load_seconds", "%.3f", self->load_seconds);
    print_number (cli, json, "cycles_per_second", "%.0f",
                  (double)self->cycles / MAX (self->cycle_seconds, 1e-9));
  }

  lw_engine_list_problems (self->engine, self->netlist->project, problems);
  lw_cli_add_problems (json, self->netlist->project, problems);
  for (guint i = 0; !cli->json && i < problems->len; i++)
    lw_cli_warn ("%s", ((LwProblem *)problems->pdata[i])->message);
  if (cli->json)
    lw_cli_print_json (json);
}

static bool
run (Run *self, LwCli *cli, GError **error)
{
  double start = read_seconds (CLOCK_MONOTONIC);
  const char *path = cli->words[0];

  if (self->cycles < 0 || self->ticks < 0)
    return lw_fail (error, LW_FAILURE_INVALID, _ ("--cycles and --ticks cannot be negative"));

  g_autoptr (LwOpened) opened = lw_cli_open (cli, path, error);
  const LwChip *chip = opened ? lw_cli_find_chip (opened, path, self->chip_name, error) : NULL;
  self->netlist = chip ? lw_cli_compile (opened, path, chip, error) : NULL;
  if (!self->netlist || !choose_probes (self, error) || !power_on (self, start, error))
    return false;

  /* --ticks counts from the settings, so that it can show a delay or a pulse under way. */
  if (self->ticks > 0 && self->cycles == 0)
    lw_engine_settle (self->engine);
  else
    lw_engine_wait (self->engine, NULL);
  if (!run_cycles (self, error))
    return false;
  lw_engine_run (self->engine, self->ticks, NULL);
  print_results (self, cli);
  return true;
}

LwExit
lw_cli_run (LwCli *cli)
{
  g_autoptr (GError) error = NULL;
  g_auto (Run) self = { .names = g_ptr_array_new (), .probes = g_array_new (FALSE, FALSE, sizeof (LwProbe)) };
  const GOptionEntry entries[] = {
    LW_CHIP_OPTION (&self.chip_name),
    LW_TEXT_OPTION ("vectors", &self.vectors_path, N_ ("First play the inputs of this CSV file"),
                    N_ ("FILE")),
    { "set", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self.settings, N_ ("Set an input; may be repeated"),
      N_ ("PIN=VALUE") },
    { "cycles", 0, 0, G_OPTION_ARG_INT64, &self.cycles, N_ ("Run this many clock cycles"), "N" },
    LW_TEXT_OPTION ("clock", &self.clock_name, N_ ("Toggle this input as the clock"), N_ ("PIN")),
    { "ticks", 0, 0, G_OPTION_ARG_INT64, &self.ticks, N_ ("Run this many ticks"), "N" },
    { "watch", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self.watches,
      N_ ("Also print this pin or PART/PIN; may be repeated"), N_ ("PROBE") },
    { "stats", 0, 0, G_OPTION_ARG_NONE, &self.stats, N_ ("Also print the size, load time and speed") },
    G_OPTION_ENTRY_NULL,
  };

  return lw_cli_parse (cli, entries, 1, 1, &error) && run (&self, cli, &error) ? LW_EXIT_SUCCESS
                                                                               : lw_cli_fail (error);
}
