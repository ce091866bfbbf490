/* Running a chip in the simulator's thread. */
#include "lw-rig.h"

#include "lw-simulator.h"

/* Parts are numbered as they come. */
#define COUNTER "in other; out q:16 y; clock high=2 low=3 c; counter width=16 clock@c q@q; not other y;"
enum { OTHER = 1, Q, Y };

#define wait_for_frame(simulator, condition)                                                                 \
  for (const LwFrame *frame; !(frame = lw_simulator_get_frame (simulator)) || !(condition);)                 \
  g_main_context_iteration (NULL, TRUE)

/* Takes @project. */
static void
give (LwSimulator *simulator, LwProject *project)
{
  lw_simulator_set_project (simulator, project, project->main_chip);
  lw_project_unref (project);
}

static LwSimulator *
start (LwProject *project)
{
  LwSimulator *simulator = lw_simulator_new ();

  give (simulator, project);
  wait_for_frame (simulator, frame->snapshot);
  return simulator;
}

/* -1 if the frame has no defined value for that pin part. */
static gint64
read_pin (const LwFrame *frame, LwId part)
{
  const LwValue *value = lw_snapshot_find_value (frame->snapshot, (LwEnd){ part, lw_part_sole_pin () });

  return value && !value->undefined ? (gint64)value->bits : -1;
}

static void
set_pin (LwSimulator *simulator, LwId part, guint64 bits)
{
  g_autoptr (GArray) top = lw_path_new ();

  lw_simulator_set_input (simulator, top, part, (LwValue){ bits });
}

/* Commands are obeyed in order, so the frame that shows this input comes after all earlier ones. */
static const LwFrame *
flip_other (LwSimulator *simulator)
{
  gint64 y = read_pin (lw_simulator_get_frame (simulator), Y);

  set_pin (simulator, OTHER, y);
  wait_for_frame (simulator, read_pin (frame, Y) == !y);
  return lw_simulator_get_frame (simulator);
}

static void
test_only_ticks_move_a_counter (void)
{
  LwSimulator *simulator = start (lw_sketch (COUNTER));

  g_assert_cmpuint (flip_other (simulator)->tick, ==, 0);
  for (guint i = 0; i < 9; i++)
    lw_simulator_tick (simulator);
  g_assert_cmpint (read_pin (flip_other (simulator), Q), ==, 2);

  give (simulator, lw_sketch (COUNTER "out added; constant added"));
  wait_for_frame (simulator, read_pin (frame, 7) == 1);
  g_assert_cmpint (read_pin (flip_other (simulator), Q), ==, 2);
  g_assert_cmpuint (lw_simulator_get_frame (simulator)->tick, ==, 9);

  lw_simulator_reset (simulator);
  g_assert_cmpint (read_pin (flip_other (simulator), Q), ==, 0);
  g_assert_finalize_object (simulator);
}

static void
test_any_speed_gives_the_same_values (void)
{
  static const guint32 rates[] = { 1000, 1000000, LW_UNLIMITED_RATE };
  LwSimulator *simulator = start (lw_sketch (COUNTER));

  for (guint i = 0; i < G_N_ELEMENTS (rates); i++) {
    guint64 start_tick = lw_simulator_get_frame (simulator)->tick;

    lw_simulator_set_rate (simulator, rates[i]);
    lw_simulator_set_running (simulator, true);
    wait_for_frame (simulator, frame->tick > start_tick + 20);
    lw_simulator_set_running (simulator, false);

    guint64 tick = flip_other (simulator)->tick;
    g_assert_cmpuint (flip_other (simulator)->tick, ==, tick);
    g_assert_cmpint (read_pin (lw_simulator_get_frame (simulator), Q), ==, (tick + 4) / 5 % 65536);
  }
  g_assert_finalize_object (simulator);
}

static void
test_latest_project_wins (void)
{
  LwSimulator *simulator = lw_simulator_new ();

  for (guint i = 1; i <= 50; i++)
    give (simulator, lw_sketch ("out k:8; constant width=8 value=%u k", i));
  wait_for_frame (simulator, frame->snapshot && !frame->compiling && read_pin (frame, 1) == 50);
  g_assert_null (lw_simulator_get_frame (simulator)->error);
  g_assert_finalize_object (simulator);
}

static void
test_watches_one_instance (void)
{
  LwSimulator *simulator =
      start (lw_sketch ("chip Not; in a; out y; not a y; chip Main; in a; @Not a m; @Not m"));

  for (LwId instance = 2; instance <= 3; instance++) {
    g_autoptr (GArray) path = g_array_append_val (lw_path_new (), instance);

    lw_simulator_watch (simulator, path);
    wait_for_frame (simulator, lw_path_equal (frame->path, path));
    g_assert_cmpint (read_pin (lw_simulator_get_frame (simulator), 2), ==, instance == 2);
  }
  g_assert_finalize_object (simulator);
}

static void
test_oscillator_stays_responsive (void)
{
  LwSimulator *simulator = start (lw_sketch ("in go; nand go ring ring"));

  lw_simulator_set_rate (simulator, LW_UNLIMITED_RATE);
  lw_simulator_set_running (simulator, true);
  set_pin (simulator, 1, 1);
  wait_for_frame (simulator, frame->problems->len > 0);
  g_assert_cmpint (((LwProblem *)lw_simulator_get_frame (simulator)->problems->pdata[0])->kind, ==,
                   LW_PROBLEM_OSCILLATION);
  set_pin (simulator, 1, 0);
  wait_for_frame (simulator, frame->idle && frame->problems->len == 0);
  g_assert_finalize_object (simulator);
}

static void
test_refused_circuit_is_reported (void)
{
  g_autoptr (GString) memories = g_string_new (NULL);
  LwSimulator *simulator = start (lw_sketch (COUNTER));

  for (guint i = 0; i < 16; i++)
    g_string_append (memories, "ram address_width=24 width=64;");
  give (simulator, lw_sketch ("%s", memories->str));
  wait_for_frame (simulator, frame->error);
  lw_assert_contains (lw_simulator_get_frame (simulator)->error, "too large");

  give (simulator, lw_sketch (COUNTER));
  wait_for_frame (simulator, !frame->error && read_pin (frame, Y) == 1);
  g_assert_finalize_object (simulator);
}

static void
test_stops_while_busy (void)
{
  for (guint i = 0; i < 10; i++) {
    LwSimulator *simulator = start (lw_sketch (COUNTER));

    lw_simulator_set_rate (simulator, LW_UNLIMITED_RATE);
    lw_simulator_set_running (simulator, true);
    give (simulator, lw_sketch (COUNTER "not other _"));
    g_assert_finalize_object (simulator);
  }
  /* A frame that was on its way must not reach a simulator that is gone. */
  while (g_main_context_iteration (NULL, FALSE))
    ;
}

static gpointer
look_at_nothing (const LwEngine *engine, gpointer data)
{
  return NULL;
}

static void
show_nothing (gpointer result, gpointer data)
{
}

static void
note_freed (gpointer freed)
{
  *(bool *)freed = true;
}

static void
test_does_not_wait_for_the_compiler (void)
{
  g_autoptr (GString) text = g_string_new ("chip l0; in a; not a");
  LwSimulator *simulator = lw_simulator_new ();
  bool freed = false;

  for (guint i = 1; i <= 20; i++)
    g_string_append_printf (text, "; chip l%u; in a; @l%u a; @l%u a", i, i - 1, i - 1);
  lw_simulator_observe (simulator, &(LwObserverFuncs){ look_at_nothing, show_nothing, NULL, note_freed },
                        &freed);
  give (simulator, lw_sketch ("%s", text->str));
  wait_for_frame (simulator, frame->compiling || frame->snapshot);

  bool was_compiling = lw_simulator_get_frame (simulator)->compiling;
  g_assert_finalize_object (simulator);
  g_assert_cmpint (freed, ==, !was_compiling);
  while (!freed)
    g_main_context_iteration (NULL, TRUE);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/thread/only-ticks-move-a-counter", test_only_ticks_move_a_counter);
  g_test_add_func ("/thread/any-speed-gives-the-same-values", test_any_speed_gives_the_same_values);
  g_test_add_func ("/thread/latest-project-wins", test_latest_project_wins);
  g_test_add_func ("/thread/watches-one-instance", test_watches_one_instance);
  g_test_add_func ("/thread/oscillator-stays-responsive", test_oscillator_stays_responsive);
  g_test_add_func ("/thread/refused-circuit-is-reported", test_refused_circuit_is_reported);
  g_test_add_func ("/thread/stops-while-busy", test_stops_while_busy);
  g_test_add_func ("/thread/does-not-wait-for-the-compiler", test_does_not_wait_for_the_compiler);
  return g_test_run ();
}
