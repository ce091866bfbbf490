/* Recording, plotting, saving and exporting waveforms. */
#include "lw-desk.h"

#include "lw-hierarchy.h"
#include "lw-plot.h"
#include "vcd/lw-vcd.h"

#include <string.h>

/* Such as "0-3:0 3-4:1 4-9:busy". */
static const char *
plot (LwDesk *desk, guint row, guint64 start, guint64 n_ticks, guint n_columns)
{
  g_autoptr (LwPlot) result = lw_plot_new (
      lw_debugger_get_recorder (desk->debugger), (LwPlotRange){ start, n_ticks, n_columns },
      lw_desk_get_tick (desk), lw_history_get_last_tick (lw_debugger_get_history (desk->debugger)));
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < result->rows[row].spans->len; i++) {
    const LwSpan *span = &g_array_index (result->rows[row].spans, LwSpan, i);
    g_autofree char *value = lw_value_format (span->value, result->rows[row].width, LW_RADIX_UNSIGNED);

    g_string_append_printf (text, "%s%u-%u:%s", i > 0 ? " " : "", (guint)span->start, (guint)span->end,
                            span->busy ? "busy" : value);
  }
  g_ptr_array_add (desk->texts, g_string_free (text, FALSE));
  return desk->texts->pdata[desk->texts->len - 1];
}

static LwDesk *
raise_glitching_clear (const char *timing)
{
  LwDesk *desk = lw_desk_new (lw_sketch ("set %s; in a c; out glitch q; not a n; and a n glitch; constant "
                                         "one; d-flip-flop d@one clock@c clear@glitch q@q",
                                         timing));

  lw_desk_record (desk, "glitch q");
  lw_debugger_run (desk->debugger, 2, NULL);
  lw_desk_set (desk, "c", 1, false);
  lw_debugger_run (desk->debugger, 8, NULL);
  lw_desk_set (desk, "a", 1, false);
  lw_debugger_run (desk->debugger, 9, NULL);
  return desk;
}

static void
test_glitch_shows_only_under_unit_delay (void)
{
  g_autoptr (LwDesk) delayed = raise_glitching_clear ("unit-delay");
  g_autoptr (LwDesk) instant = raise_glitching_clear ("");

  g_assert_cmpstr (plot (delayed, 0, 0, 100, 100), ==, "0-11:0 11-12:1 12-20:0");
  g_assert_cmpstr (plot (delayed, 1, 0, 100, 100), ==, "0-3:0 3-12:1 12-20:0");
  g_assert_cmpstr (plot (delayed, 0, 0, 100, 20), ==, "0-11:0 11-15:busy 15-20:0");
  g_assert_cmpstr (plot (instant, 0, 0, 100, 100), ==, "0-20:0");
  g_assert_cmpstr (plot (instant, 1, 0, 100, 100), ==, "0-2:0 2-20:1");
}

static void
test_new_signal_gets_its_past (void)
{
  g_autoptr (LwDesk) desk = lw_desk_new (lw_sketch (LW_COUNTER_SKETCH));

  lw_desk_record (desk, "q3");
  lw_debugger_run (desk->debugger, 20, NULL);
  lw_desk_record (desk, "q2 q3");
  lw_debugger_run (desk->debugger, 12, NULL);
  g_assert_cmpstr (plot (desk, 0, 0, 100, 100), ==, "0-7:0 7-15:1 15-23:0 23-31:1 31-33:0");
  g_assert_cmpstr (plot (desk, 1, 0, 100, 100), ==, "0-15:0 15-31:1 31-33:0");

  lw_debugger_seek (desk->debugger, 10);
  lw_debugger_run (desk->debugger, 10, NULL);
  g_assert_cmpstr (plot (desk, 1, 0, 100, 100), ==, "0-15:0 15-31:1 31-33:0");
  lw_debugger_drop_future (desk->debugger);
  g_assert_cmpstr (plot (desk, 1, 0, 100, 100), ==, "0-15:0 15-21:1");
}

static void
test_long_run_keeps_the_latest (void)
{
  g_autoptr (LwDesk) desk = lw_desk_new (lw_sketch (LW_COUNTER_SKETCH));

  lw_desk_record (desk, "q0");
  lw_debugger_run (desk->debugger, 200000, NULL);
  g_assert_cmpuint (lw_recorder_get_trace (lw_debugger_get_recorder (desk->debugger), 0)->length, ==,
                    LW_TRACE_CAPACITY);
  g_assert_cmpstr (plot (desk, 0, 0, 200000, 1000), ==, "68929-200000:busy");
  g_assert_cmpstr (plot (desk, 0, 199996, 10, 1000), ==, "199996-199997:0 199997-199999:1 199999-200001:0");

  g_autoptr (LwPlot) followed = lw_plot_new (lw_debugger_get_recorder (desk->debugger),
                                             (LwPlotRange){ 0, 50, 50, true, { 5, 199998 } }, 200000, 200000);
  g_assert_cmpuint (followed->range.start, ==, 199951);
  g_assert_false (followed->rows[0].has_cursors[0]);
  g_assert_true (followed->rows[0].has_cursors[1]);
  g_assert_cmpuint (followed->rows[0].at_cursors[1].bits, ==, 1);
}

static void
test_list_is_saved (void)
{
  g_autoptr (LwProject) plain = lw_sketch ("chip Inner; in a; not a; chip Main; in a:4; @Inner:inner");
  LwChip *chip = lw_chip_copy (lw_project_get_main_chip (plain));

  lw_chip_add_waveform (chip, NULL, 0, lw_find_pin_end (plain, "a"), LW_RADIX_SIGNED);
  lw_chip_add_waveform (chip, (LwId[]){ 2 }, 1, (LwEnd){ 2, g_intern_string ("out") }, LW_RADIX_HEX);
  lw_chip_move_waveform (chip, 1, 0);

  g_autoptr (LwProject) project = lw_project_with_chip (plain, chip);
  g_autofree char *path = lw_test_save ("waveforms.latch", project);
  g_autoptr (LwOpened) opened = lw_test_open (path);
  const LwChip *main_chip = lw_project_get_main_chip (opened->project);
  const LwWaveform *saved = (LwWaveform *)main_chip->waveforms->data;
  g_assert_cmpuint (main_chip->waveforms->len, ==, 2);

  g_autofree char *name = lw_project_describe_pin (opened->project, main_chip, saved[0].path, saved[0].end);
  g_assert_cmpstr (name, ==, "inner/NOT #2/Y");
  g_assert_cmpint (saved[1].radix, ==, LW_RADIX_SIGNED);
  g_assert_true (lw_project_same_circuit (plain, project));
}

/* A line for each signal, with its name and its changes, whatever codes and order the file uses. */
static char *
summarise_vcd (const char *text)
{
  g_autoptr (GHashTable) by_code = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GPtrArray) signals = g_ptr_array_new ();
  g_auto (GStrv) words = g_strsplit_set (text, " \t\n", -1);
  GString *summary = g_string_new (NULL);
  const char *time = NULL;

  for (char **word = words; *word; word++)
    if (g_str_equal (*word, "$var")) {
      g_ptr_array_add (signals, g_string_new (word[4]));
      g_hash_table_insert (by_code, word[3], signals->pdata[signals->len - 1]);
      word += 4;
    } else if (**word == '#') {
      time = *word + 1;
    } else if (time && **word == 'b') {
      g_string_append_printf (g_hash_table_lookup (by_code, word[1]), " %s:%s", time, *word + 1);
      word++;
    } else if (time && **word && strchr ("01xz", **word)) {
      g_string_append_printf (g_hash_table_lookup (by_code, *word + 1), " %s:%c", time, **word);
    }

  for (guint i = 0; i < signals->len; i++) {
    g_autofree char *line = g_string_free (signals->pdata[i], FALSE);
    g_string_append_printf (summary, "%s\n", line);
  }
  return g_string_free (summary, FALSE);
}

static void
assert_survives_gtkwave (const char *path, const char *expected)
{
  g_autofree char *text = NULL;
  g_autofree char *converter = g_find_program_in_path ("vcd2fst");
  g_autofree char *fst = lw_test_scratch_path ("dump.fst");

  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));

  g_autofree char *written = summarise_vcd (text);
  g_assert_cmpstr (written, ==, expected);
  if (!converter) {
    g_test_skip ("GTKWave is not installed");
    return;
  }

  g_autoptr (LwRun) there = lw_test_spawn ((const char *[]){ "vcd2fst", path, fst, NULL });
  g_autoptr (LwRun) back = lw_test_spawn ((const char *[]){ "fst2vcd", fst, NULL });
  g_autofree char *converted = summarise_vcd (back->out);
  lw_assert_status (there, 0);
  g_assert_cmpstr (converted, ==, expected);
}

static void
test_run_writes_vcd (void)
{
  static const char *const names[] = { "a", "bus [3:0]", "$end", "größe\n#1", "", "a" };
  g_autoptr (LwProject) project =
      lw_sketch ("chip $scope; in a b:4; out p q:4 r s; not a p; buffer width=4 b q; one-way a s");
  const LwChip *chip = lw_project_get_main_chip (project);

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    lw_part_set_label (chip->parts->pdata[i], names[i]);

  g_autofree char *path = lw_test_save ("names.latch", project);
  g_autofree char *vectors = lw_test_write ("names.csv", "1,bus [3:0]\n0,5\n1,0b1UE0\nE,U\n");
  g_autofree char *vcd = lw_test_scratch_path ("names.vcd");
  g_autoptr (LwRun) run = lw_test_cli ("run", path, "--vectors", vectors, "--vcd", vcd, "--watch", "7/Y");
  lw_assert_status (run, 0);
  assert_survives_gtkwave (vcd, "a 0:0 1:1 2:x\nbus__3_0_ 0:0101 1:1zx0 2:zzzz\n_end 0:1 1:0 2:x\n"
                                "größe__1 0:0101 1:1zx0 2:zzzz\n_ 0:z\na_2 0:0 1:1 2:x\n7/Y 0:1 1:0 2:x\n");
}

static void
test_recording_becomes_vcd (void)
{
  g_autoptr (LwDesk) desk = raise_glitching_clear ("unit-delay");
  const LwRecorder *recorder = lw_debugger_get_recorder (desk->debugger);
  g_autoptr (GPtrArray) traces = g_ptr_array_new ();

  for (guint i = 0; i < 2; i++)
    g_ptr_array_add (traces, (gpointer)lw_recorder_get_trace (recorder, i));

  g_autoptr (GBytes) bytes =
      lw_vcd_write_recording (&(LwRecording){ (GArray *)lw_recorder_get_waveforms (recorder), traces, 19 },
                              desk->project, desk->netlist->chip);
  g_autofree char *text = g_strndup (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
  g_autofree char *path = lw_test_write ("recording.vcd", text);
  assert_survives_gtkwave (path, "glitch 0:0 11:1 12:0\nq 0:0 3:1 12:0\n");
}

static void
test_failed_run_leaves_old_vcd (void)
{
  g_autoptr (LwProject) project = lw_sketch ("in a");
  g_autofree char *path = lw_test_save ("idle.latch", project);
  g_autofree char *vcd = lw_test_write ("old.vcd", "old");
  g_autoptr (LwRun) run = lw_test_cli ("run", path, "--vcd", vcd, "--cycles", "3");
  g_autofree char *absent = lw_test_scratch_path ("absent.vcd");
  g_autoptr (LwRun) another = lw_test_cli ("run", path, "--vcd", absent, "--cycles", "3");
  g_autofree char *text = NULL;

  g_assert_false (g_file_test (absent, G_FILE_TEST_EXISTS));
  lw_assert_status (another, 2);
  lw_assert_status (run, 2);
  g_assert_true (g_file_get_contents (vcd, &text, NULL, NULL));
  g_assert_cmpstr (text, ==, "old");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/waveforms/glitch", test_glitch_shows_only_under_unit_delay);
  g_test_add_func ("/waveforms/new-signal", test_new_signal_gets_its_past);
  g_test_add_func ("/waveforms/long-run", test_long_run_keeps_the_latest);
  g_test_add_func ("/waveforms/list-is-saved", test_list_is_saved);
  g_test_add_func ("/waveforms/run-writes-vcd", test_run_writes_vcd);
  g_test_add_func ("/waveforms/recording-becomes-vcd", test_recording_becomes_vcd);
  g_test_add_func ("/waveforms/failed-run", test_failed_run_leaves_old_vcd);
  return g_test_run ();
}
