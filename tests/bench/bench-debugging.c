/* How fast a circuit runs alone, with rewind on, and with its busiest signals recorded too. The arguments are
 * a project and a number of signals; with none, it is the corpus's CPU-8 and 32. */
#include "lw-cpu-time.h"
#include "lw-debugger.h"
#include "lw-rig.h"

#define N_SIGNALS 32
#define N_ROUNDS 200
#define CYCLES_A_ROUND 10000
#define SAMPLED_CYCLES 200
#define EXIT_SKIPPED 77

/* Every output of every part on the top sheet. */
static LwChip *
list_outputs (const LwNetlist *netlist)
{
  LwChip *holder = lw_chip_new ("");

  for (guint i = 0; i < netlist->chip->parts->len; i++) {
    const LwPart *part = lw_chip_get_part (netlist->chip, i);
    const LwShape *shape = lw_project_get_shape (netlist->project, part);

    for (guint pin = 0; pin < shape->n_pins; pin++)
      if (shape->pins[pin].direction == LW_DIRECTION_OUT)
        lw_chip_add_waveform (holder, NULL, 0, (LwEnd){ part->id, shape->pins[pin].id }, LW_RADIX_HEX);
  }
  return holder;
}

/* The signals that cost most to record: those with the most changes, times their width. */
static LwChip *
choose_signals (const LwEngine *engine, guint n_signals)
{
  g_autoptr (LwChip) candidates = list_outputs (lw_engine_get_netlist (engine));
  g_autoptr (LwDebugger) debugger = lw_debugger_new (lw_engine_copy (engine), 0);
  g_autofree guint *costs = g_new0 (guint, candidates->waveforms->len + 1);
  LwChip *holder = lw_chip_new ("");

  lw_debugger_set_waveforms (debugger, candidates->waveforms);
  lw_debugger_run (debugger, SAMPLED_CYCLES * lw_engine_get_cycle_ticks (engine), NULL);
  for (guint i = 0; i < candidates->waveforms->len; i++) {
    const LwTrace *trace = lw_recorder_get_trace (lw_debugger_get_recorder (debugger), i);
    costs[i] = trace->length * trace->width;
  }

  while (holder->waveforms->len < n_signals) {
    guint best = 0;

    for (guint i = 0; i < candidates->waveforms->len; i++)
      best = costs[i] > costs[best] ? i : best;
    costs[best] = 0;
    lw_chip_add_waveform (holder, NULL, 0, g_array_index (candidates->waveforms, LwWaveform, best).end,
                          LW_RADIX_HEX);
  }
  return holder;
}

/* The two take turns, so that whatever else the machine does slows both alike. */
static void
compare_speeds (LwEngine *engine, guint n_signals, guint64 cycles)
{
  g_autoptr (LwChip) signals = choose_signals (engine, n_signals);
  g_autoptr (LwDebugger) debugger = lw_debugger_new (lw_engine_copy (engine), LW_HISTORY_BYTES);
  guint64 ticks = cycles * lw_engine_get_cycle_ticks (engine);
  g_autoptr (LwDebugger) rewinding = lw_debugger_new (lw_engine_copy (engine), LW_HISTORY_BYTES);
  double with_history = 0;
  double plain = 0;
  double recording = 0;

  lw_debugger_set_waveforms (debugger, signals->waveforms);
  for (guint round = 0; round < N_ROUNDS; round++) {
    double start = lw_read_cpu_seconds ();
    lw_engine_run (engine, ticks, NULL);
    double middle = lw_read_cpu_seconds ();
    lw_debugger_run (debugger, ticks, NULL);
    plain += middle - start;
    recording += lw_read_cpu_seconds () - middle;
    start = lw_read_cpu_seconds ();
    lw_debugger_run (rewinding, ticks, NULL);
    with_history += lw_read_cpu_seconds () - start;
  }
  g_print ("cycles_per_second=%.0f\n", N_ROUNDS * (double)cycles / plain);
  g_print ("cycles_per_second_with_history=%.0f\n", N_ROUNDS * (double)cycles / with_history);
  g_print ("cycles_per_second_recording=%.0f\n", N_ROUNDS * (double)cycles / recording);
  g_print ("recording_cost_percent=%.1f\n", 100 * (1 - plain / recording));
}

int
main (int argc, char **argv)
{
  const char *corpus = g_getenv ("LATCHWORK_CORPUS");

  if (argc == 3) {
    g_autoptr (LwOpened) given = lw_test_open (argv[1]);
    g_autoptr (LwRig) rig = lw_rig_new (lw_project_ref (given->project));

    compare_speeds (rig->engine, g_ascii_strtoull (argv[2], NULL, 10), (guint64)50 * CYCLES_A_ROUND);
    return 0;
  }
  if (!corpus || !*corpus) {
    g_print ("LATCHWORK_CORPUS is not set\n");
    return EXIT_SKIPPED;
  }

  g_autofree char *path = g_build_filename (corpus, "dls", "nadelio-8bit", NULL);
  g_autofree char *vectors = g_build_filename (corpus, "dls", "vectors", "nadelio-8bit", "cpu-8.csv", NULL);
  double start = lw_read_cpu_seconds ();
  g_autoptr (LwOpened) opened = lw_test_open (path);
  g_autoptr (LwNetlist) netlist = lw_netlist_compile (
      opened->project, lw_project_find_chip_by_name (opened->project, "CPU-8"), NULL, NULL);
  g_autoptr (LwEngine) fresh = lw_engine_new (netlist);

  lw_engine_power_on (fresh, NULL);
  g_print ("cells=%u\nload_seconds=%.3f\n", netlist->n_cells, lw_read_cpu_seconds () - start);

  g_autoptr (LwEngine) engine = lw_test_start_program (netlist, vectors);
  compare_speeds (engine, N_SIGNALS, CYCLES_A_ROUND);
  return 0;
}
