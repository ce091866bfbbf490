/* Probes and memories are named by the same rules. */
#include "lw-hierarchy.h"
#include "lw-lookup.h"
#include "lw-sketch.h"

#define STORES                                                                                               \
  "chip Store; in a:8; rom:Boot a; rom:boot a; rom:data a; not:data; chip Main; in x:8; @Store:one x; "      \
  "@Store:two x; @Store:two x"

static bool
is_rom (const LwPart *part)
{
  return g_strcmp0 (part->type_id, "rom") == 0;
}

static void
test_rules (void)
{
  static const struct {
    const char *name;
    LwFound as_rom, as_pin;
    LwId part;
  } cases[] = {
    { "one/Boot", LW_FOUND_ONE, LW_FOUND_ONE, 2 },      { " ONE /boot", LW_FOUND_ONE, LW_FOUND_ONE, 3 },
    { "2/3", LW_FOUND_ONE, LW_FOUND_ONE, 3 },           { "one/BOOT", LW_FOUND_SEVERAL, LW_FOUND_SEVERAL },
    { "two/boot", LW_FOUND_SEVERAL, LW_FOUND_SEVERAL }, { "one/data", LW_FOUND_ONE, LW_FOUND_SEVERAL, 4 },
    { "one/a", LW_FOUND_NONE, LW_FOUND_ONE },           { "boot", LW_FOUND_NONE, LW_FOUND_NONE },
  };
  g_autoptr (LwProject) project = lw_sketch (STORES);
  const LwChip *root = lw_project_get_main_chip (project);

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    LwLookup named;

    g_assert_cmpint (lw_look_up_pin (&named, project, root, cases[i].name), ==, cases[i].as_pin);
    g_assert_cmpint (lw_look_up_part (&named, project, root, cases[i].name, is_rom), ==, cases[i].as_rom);
    if (cases[i].as_rom == LW_FOUND_ONE) {
      g_assert_cmpuint (named.part->id, ==, cases[i].part);
      g_assert_cmpuint (named.depth, ==, 1);
      g_assert_cmpuint (named.path[0], ==, 2);
    }
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/lookup/rules", test_rules);
  return g_test_run ();
}
