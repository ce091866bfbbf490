/* Dragging parts about a large sheet, and tidying one. */
#include "lw-cpu-time.h"
#include "lw-edit.h"
#include "lw-hierarchy.h"
#include "lw-readable.h"
#include "lw-sketch.h"

#define N_DRAGS 400
#define ROWS 40

/* Each gate reads two of the column before, and every tenth part is a flip-flop on the one clock. */
static LwProject *
sketch_logic (guint n_parts)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  g_autoptr (GString) text = g_string_new ("in clock;");

  for (guint i = 0; i + 1 < n_parts; i++) {
    int row = (int)(i % ROWS);
    int a = row + g_rand_int_range (rand, -2, 3);
    int b = row + g_rand_int_range (rand, -6, 7);
    guint first = i - row - ROWS;

    if (i < ROWS)
      g_string_append_printf (text, "in n%u;", i);
    else if (i % 10 == i / ROWS % 10)
      g_string_append_printf (text, "register width=1 d@n%u clock@clock q@n%u;",
                              first + CLAMP (a, 0, ROWS - 1), i);
    else
      g_string_append_printf (text, "nand n%u n%u n%u;", first + CLAMP (a, 0, ROWS - 1),
                              first + CLAMP (b, 0, ROWS - 1), i);
  }
  return lw_sketch ("%s", text->str);
}

static LwProject *
time_tidying (guint n_parts)
{
  g_autoptr (LwProject) project = sketch_logic (n_parts);
  double start = lw_read_cpu_seconds ();
  LwProject *tidied = lw_edit_tidy (project, project->main_chip, NULL);
  double seconds = lw_read_cpu_seconds () - start;
  const LwChip *chip = lw_project_get_main_chip (tidied);
  LwBlemishes found = lw_count_blemishes (tidied, chip, false);

  g_print ("Tidying %u parts with %u wires: %.0f ms; %u stretches shared, %u through parts\n",
           chip->parts->len, chip->wires->len, 1e3 * seconds, found.n_shared, found.n_crossing);
  return tidied;
}

static int
compare_times (const void *a, const void *b)
{
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* Parts from @first on, of which there are @n_parts, each by up to ten squares either way. */
static void
time_dragging (const LwProject *project, const char *name, guint first, guint n_parts, guint n_drags)
{
  const LwChip *chip = lw_project_get_main_chip (project);
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  g_autofree double *times = g_new (double, n_drags);

  for (guint i = 0; i < n_drags; i++) {
    g_autoptr (LwSelection) part = lw_selection_new_one (
        lw_chip_get_part (chip, first + g_rand_int_range (rand, 0, (gint32)n_parts))->id);
    double x = 10.0 * g_rand_int_range (rand, -10, 11);
    LwPoint offset = { x, 10.0 * g_rand_int_range (rand, -10, 11) };
    double start = lw_read_cpu_seconds ();

    lw_project_unref (lw_edit_move (project, chip->id, part, offset));
    times[i] = 1e3 * (lw_read_cpu_seconds () - start);
  }
  qsort (times, n_drags, sizeof (double), compare_times);
  g_print ("Dragging %s: median %.1f ms, 95%% within %.1f ms, slowest %.1f ms\n", name, times[n_drags / 2],
           times[n_drags * 95 / 100], times[n_drags - 1]);
}

int
main (void)
{
  g_print ("CPU time\n");
  lw_project_unref (time_tidying (500));

  g_autoptr (LwProject) project = time_tidying (2000);
  time_dragging (project, "one of 2000 parts", 1, 1999, N_DRAGS);
  time_dragging (project, "the source of their clock", 0, 1, N_DRAGS / 20);
  return 0;
}
