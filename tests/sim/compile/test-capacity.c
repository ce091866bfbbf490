/* A circuit within the limits, but too large for the memory at hand, is refused. */
#include "lw-rig.h"

#include <sys/resource.h>

static LwProject *
sketch_nested_gates (guint depth)
{
  g_autoptr (GString) text = g_string_new ("chip c0; in a; out y; not a y");

  for (guint i = 0; i < depth; i++)
    g_string_append_printf (text, "; chip c%u; in a; out y; @c%u a m; @c%u m y", i + 1, i, i);
  return lw_sketch ("%s", text->str);
}

static void
assert_refused (LwProject *taken)
{
  g_autoptr (LwProject) project = taken;
  g_autoptr (GError) error = NULL;

  g_assert_null (
      lw_netlist_compile (project, lw_project_find_chip (project, project->main_chip), NULL, &error));
  lw_assert_contains (error->message, "of memory to run");
}

static void
test_too_large (void)
{
#ifdef __SANITIZE_ADDRESS__
  g_test_skip ("The sanitizer cannot run with its memory limited");
  return;
#endif
  g_assert_no_errno (setrlimit (RLIMIT_AS, &(struct rlimit){ 1000000000, 1000000000 }));
  assert_refused (sketch_nested_gates (25));
#define RAM "ram width=64 address_width=24;"
  assert_refused (lw_sketch (RAM RAM RAM RAM RAM RAM));

  g_autoptr (LwRig) rig = lw_rig_new (sketch_nested_gates (18));
  lw_assert_values (rig, "y", "0");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/capacity/too-large", test_too_large);
  return g_test_run ();
}
