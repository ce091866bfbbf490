/* Input past each limit of docs/file-format.md is refused, by name. */
#include "lw-format-test.h"

#include "lw-file.h"
#include "lw-hierarchy.h"
#include "lw-limits.h"

#include <string.h>
#include <unistd.h>

#define EMPTY_DLS_PROJECT "{\"AllCustomChipNames\": []}"

/* Each chip holds @n_copies of the one before; the first holds @leaf. */
static LwProject *
sketch_tower (const char *leaf, guint n_chips, guint n_copies)
{
  g_autoptr (GString) text = g_string_new (NULL);

  g_string_printf (text, "chip Level1; in a; %s;", leaf);
  for (guint level = 2; level <= n_chips; level++) {
    g_string_append_printf (text, "chip Level%u; in a;", level);
    for (guint i = 0; i < n_copies; i++)
      g_string_append_printf (text, "@Level%u a;", level - 1);
  }
  return lw_sketch ("%s", text->str);
}

/* Takes @project. */
static void
assert_not_compiled (LwProject *project, const char *cause)
{
  g_autoptr (GError) error = NULL;

  /* It still opens, so that its author can mend it. */
  lw_assert_round_trip (project);
  g_assert_null (lw_netlist_compile (project, lw_project_get_main_chip (project), NULL, &error));
  lw_assert_contains (error->message, cause);
  lw_project_unref (project);
}

static void
test_file_size (void)
{
  g_autofree char *path = lw_test_write ("large.latch", "{");

  g_assert_cmpint (truncate (path, LW_MAX_FILE_BYTES + 1), ==, 0);
  lw_assert_refused (path, "the limit is 64 MB");
}

static void
test_folder_size (void)
{
  g_autofree char *description = lw_test_write ("large/ProjectDescription.json", EMPTY_DLS_PROJECT);
  g_autofree char *first = lw_test_write ("large/Chips/A.json", "");
  g_autofree char *second = lw_test_write ("large/Chips/B.json", "");

  g_assert_cmpint (truncate (first, LW_MAX_FILE_BYTES / 2), ==, 0);
  g_assert_cmpint (truncate (second, LW_MAX_FILE_BYTES / 2), ==, 0);
  lw_assert_refused (description, "the limit is 64 MB");
}

static void
test_inflated_size (void)
{
  g_autofree char *half = g_strnfill (LW_MAX_FILE_BYTES / 2, ' ');
  g_autofree char *path =
      lw_write_zip ("large.zip", (const char *[]){ "ProjectDescription.json", EMPTY_DLS_PROJECT,
                                                   "Chips/A.json", half, "Chips/B.json", half, NULL });

  lw_assert_refused (path, "the limit is 64 MB");
}

static char *
nest_json (guint depth)
{
  g_autofree char *open = g_strnfill (depth - 1, '[');
  g_autofree char *close = g_strnfill (depth - 1, ']');

  return g_strdup_printf ("{\"format\":\"latchwork\",\"version\":1,\"chips\":[],\"x\":%s%s\n}", open, close);
}

static void
test_json_depth (void)
{
  g_autofree char *deepest = nest_json (LW_MAX_NESTING);
  g_autofree char *too_deep = nest_json (LW_MAX_NESTING + 1);
  g_autofree char *far_too_deep = nest_json (1000000);
  g_autofree char *path = lw_test_write ("deep.latch", too_deep);
  g_autofree char *zip = lw_write_zip ("deep.zip", (const char *[]){ "ProjectDescription.json",
                                                                     "{\"AllCustomChipNames\": [\"A\"]}",
                                                                     "Chips/A.json", far_too_deep, NULL });
  g_autoptr (GPtrArray) problems = lw_problems_new ();
  g_autoptr (LwProject) project = lw_parse_project (deepest, problems);
  g_autofree char *messages = lw_join_problems (problems);

  g_assert_cmpstr (messages, ==, "“x” is not known. It was ignored, and saving drops it\n");
  lw_assert_refused (path, "nested more than 64 deep");
  lw_assert_refused (zip, "Chips/A.json: Its JSON is nested more than 64 deep");
}

/* Each is cut off by a quotation mark, so what follows is inside a string for one reader and not for another.
 */
static void
test_json_depth_behind_broken_escape (void)
{
  static const char *const escapes[] = { "\\u0", "\\ud800", "\\udc00", "\\ud800\\u0" };
  g_autofree char *brackets = g_strnfill (1000000, '[');

  for (guint i = 0; i < G_N_ELEMENTS (escapes); i++) {
    g_autofree char *text = g_strdup_printf ("{\"x\":[\"%s\" \",%s\"]}", escapes[i], brackets);
    g_autofree char *path = lw_test_write ("hidden.latch", text);

    lw_assert_refused (path, "line 1 has an unexpected “\\”");
  }
}

static void
test_chip_depth (void)
{
  g_autoptr (LwRig) deepest = lw_rig_new (sketch_tower ("not a", LW_MAX_CHIP_DEPTH, 1));
  g_autoptr (LwProject) too_deep = sketch_tower ("not a", LW_MAX_CHIP_DEPTH + 1, 1);
  g_autofree char *path = lw_test_save ("tower.latch", too_deep);

  lw_assert_round_trip (deepest->project);
  lw_assert_refused (path, "nested more than 256 deep");
}

static void
test_chip_contains_itself (void)
{
  g_autoptr (LwProject) project = lw_sketch ("chip Leaf; chip A; @Leaf; chip B; @A");
  g_autofree char *text = lw_format_project (project);
  g_autofree char *direct = lw_replace (text, "\"chip\":1", "\"chip\":2");
  g_autofree char *indirect = lw_replace (text, "\"chip\":1", "\"chip\":3");
  g_autofree char *direct_path = lw_test_write ("direct.latch", direct);
  g_autofree char *indirect_path = lw_test_write ("indirect.latch", indirect);
  g_autofree char *zip =
      lw_write_zip ("cycle.zip", (const char *[]){ "ProjectDescription.json",
                                                   "{\"AllCustomChipNames\": [\"A\"]}", "Chips/A.json",
                                                   "{\"SubChips\": [{\"Name\": \"a\", \"ID\": 1}]}", NULL });

  lw_assert_refused (direct_path, "cannot contain itself: A → A");
  lw_assert_refused (indirect_path, "cannot contain itself: A → B → A");
  lw_assert_refused (zip, "cannot contain itself: A → A");
}

/* @start, a list of @count zeros, and @end. */
static char *
wrap_zeros (const char *start, guint count, const char *end)
{
  GString *text = g_string_append (g_string_new (start), "[0");

  for (guint i = 1; i < count; i++)
    g_string_append (text, ",0");
  g_string_append_printf (text, "]%s", end);
  return g_string_free (text, FALSE);
}

static void
test_chips (void)
{
  g_autofree char *text =
      wrap_zeros ("{\"format\":\"latchwork\",\"version\":1,\"chips\":", LW_MAX_CHIPS + 1, "}");
  g_autofree char *names = wrap_zeros ("{\"AllCustomChipNames\":", LW_MAX_CHIPS + 1, "}");
  g_autofree char *path = lw_test_write ("chips.latch", text);
  g_autofree char *zip =
      lw_write_zip ("chips.zip", (const char *[]){ "ProjectDescription.json", names, NULL });

  lw_assert_refused (path, "the limit is 300000 chips");
  lw_assert_refused (zip, "the limit is 300000 chips");
}

static void
test_saved_chips_reach_file_size_first (void)
{
  g_autoptr (LwProject) one = lw_sketch ("chip A");
  g_autoptr (LwProject) two = lw_sketch ("chip A; chip B");
  g_autofree char *shorter = lw_format_project (one);
  g_autofree char *longer = lw_format_project (two);

  g_assert_cmpuint ((strlen (longer) - strlen (shorter)) * LW_MAX_CHIPS, >, LW_MAX_FILE_BYTES);
}

static void
test_imported_parts (void)
{
  g_autofree char *half = wrap_zeros ("{\"SubChips\":", 500001, "}");
  g_autofree char *zip = lw_write_zip (
      "parts.zip", (const char *[]){ "ProjectDescription.json", "{\"AllCustomChipNames\": [\"A\", \"B\"]}",
                                     "Chips/A.json", half, "Chips/B.json", half, NULL });

  lw_assert_refused (zip, "the limit is 1000000 parts and wires");
}

/* None of these two million values is worth more than a few bytes. */
static void
test_tiny_values (void)
{
#define CHIP_START                                                                                           \
  "{\"format\":\"latchwork\",\"version\":1,\"chips\":[{\"id\":1,\"name\":\"A\",\"wires\":[],\"parts\":"
  static const char *const cases[][2] = {
    { CHIP_START, "}]}" },
    { CHIP_START "[],\"face\":{\"pins\":", "}}]}" },
    { CHIP_START "[{\"id\":1,\"type\":\"not\",\"at\":[0,0],\"params\":{\"x\":", "}}]}]}" },
  };

#ifdef __SANITIZE_ADDRESS__
  g_test_skip ("The sanitizer cannot start with its memory limited");
  return;
#endif
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *text = wrap_zeros (cases[i][0], 2000000, cases[i][1]);
    g_autofree char *path = lw_test_write ("tiny.latch", text);
    g_autoptr (LwRun) run = lw_test_spawn ((const char *[]){
        "/bin/sh", "-c", "ulimit -d 120000 && exec \"$LATCHWORK_CLI\" info \"$0\"", path, NULL });

    lw_assert_status (run, 0);
    lw_assert_contains (run->out, "main: A");
  }
}

static void
test_entries (void)
{
  static const struct {
    const char *start, *end;
    guint count;
    const char *cause;
  } cases[] = {
    { CHIP_START "[],\"tests\":", "}]}", LW_MAX_ENTRIES + 1, "the limit is 500000 tests, stars" },
    { CHIP_START "[],\"face\":{\"displays\":", "}}]}", LW_MAX_ENTRIES + 1, "the limit is 500000 tests" },
    { CHIP_START "[]}],\"stars\":", "}", LW_MAX_ENTRIES + 1, "the limit is 500000 tests, stars" },
    { CHIP_START "[],\"tests\":[{\"rows\":", "}]}]}", LW_MAX_TEST_LINES + 1, "the limit is 4 million rows" },
    { CHIP_START, "}]}", LW_MAX_JSON_VALUES, "the limit is 24 million values" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *text = wrap_zeros (cases[i].start, cases[i].count, cases[i].end);
    g_autofree char *path = lw_test_write ("entries.latch", text);

    lw_assert_refused (path, cases[i].cause);
  }
}

static void
test_exhaustion (void)
{
#ifdef __SANITIZE_ADDRESS__
  g_test_skip ("The sanitizer cannot start with its memory limited");
  return;
#endif
  g_autofree char *text = wrap_zeros (CHIP_START, 10000000, "}]}");
  g_autofree char *path = lw_test_write ("roomy.latch", text);
  g_autoptr (LwRun) run = lw_test_spawn ((const char *[]){
      "/bin/sh", "-c", "ulimit -d 120000 && exec \"$LATCHWORK_CLI\" info \"$0\"", path, NULL });

  lw_assert_status (run, 2);
  lw_assert_contains (run->err, "not enough memory");
  lw_assert_contains (run->err, "roomy.latch");
}

static void
test_longest_vectors_fail_within_a_gigabyte (void)
{
#ifdef __SANITIZE_ADDRESS__
  g_test_skip ("The sanitizer cannot start with its memory limited");
  return;
#endif
  g_autoptr (LwProject) project = lw_sketch ("in a; out y; not a y");
  g_autofree char *path = lw_test_save ("not.latch", project);
  const char *script = "ulimit -v 1048576 && (echo a,y; yes 0,0 | head -n 2000000) | "
                       "\"$LATCHWORK_CLI\" test \"$0\" --json --vectors /dev/stdin";
  g_autoptr (LwRun) run = lw_test_spawn ((const char *[]){ "/bin/sh", "-c", script, path, NULL });

  lw_assert_status (run, 1);
  lw_assert_contains (run->err, "of 2000000 mismatches");
}

static void
test_pins (void)
{
  const guint n_pins = 1000;
  g_autoptr (GString) pins = g_string_new ("chip Wide;");
  g_autoptr (GString) instances = g_string_new ("chip Main;");
  g_autoptr (GString) dls_pins = g_string_new ("{\"InputPins\": [{}");
  g_autoptr (GString) dls_instances = g_string_new ("{\"SubChips\": [{}");

  for (guint i = 1; i <= n_pins; i++) {
    g_string_append_printf (pins, "in p%u;", i);
    g_string_append_printf (dls_pins, ", {\"ID\": %u}", i);
  }
  for (guint i = 1; i <= LW_MAX_PLACED_PINS / n_pins + 1; i++) {
    g_string_append (instances, "@Wide;");
    g_string_append_printf (dls_instances, ", {\"ID\": %u, \"Name\": \"A\"}", i);
  }

  g_autoptr (LwProject) project = lw_sketch ("%s%s", pins->str, instances->str);
  g_autofree char *path = lw_test_save ("pins.latch", project);
  g_autofree char *zip = lw_write_zip (
      "pins.zip", (const char *[]){ "ProjectDescription.json", "{\"AllCustomChipNames\": [\"A\", \"B\"]}",
                                    "Chips/A.json", g_string_append (dls_pins, "]}")->str, "Chips/B.json",
                                    g_string_append (dls_instances, "]}")->str, NULL });
  lw_assert_refused (path, "the limit is 5 million pins");
  lw_assert_refused (zip, "the limit is 5 million pins");
}

/* These would fill any memory if they were expanded before they are counted. */
static void
test_cells (void)
{
  assert_not_compiled (sketch_tower ("not a", 9, 10), "“Level9” is too large: the limit is 50 million cells");
  assert_not_compiled (sketch_tower ("not a", 100, 2), "the limit is 50 million cells");
  assert_not_compiled (sketch_tower ("", 100, 2), "the limit is 50 million cells");
}

static void
test_memory (void)
{
  assert_not_compiled (sketch_tower ("ram address_width=24 width=64", 3, 4), "the limit is 1 GiB of memory");
  assert_not_compiled (sketch_tower ("rgb-screen x_bits=8 y_bits=8", 16, 2), "the limit is 1 GiB of memory");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/limits/file-size", test_file_size);
  g_test_add_func ("/limits/folder-size", test_folder_size);
  g_test_add_func ("/limits/inflated-size", test_inflated_size);
  g_test_add_func ("/limits/json-depth", test_json_depth);
  g_test_add_func ("/limits/json-depth-behind-broken-escape", test_json_depth_behind_broken_escape);
  g_test_add_func ("/limits/chip-depth", test_chip_depth);
  g_test_add_func ("/limits/chip-contains-itself", test_chip_contains_itself);
  g_test_add_func ("/limits/chips", test_chips);
  g_test_add_func ("/limits/saved-chips-reach-file-size-first", test_saved_chips_reach_file_size_first);
  g_test_add_func ("/limits/imported-parts", test_imported_parts);
  g_test_add_func ("/limits/tiny-values", test_tiny_values);
  g_test_add_func ("/limits/entries", test_entries);
  g_test_add_func ("/limits/exhaustion", test_exhaustion);
  g_test_add_func ("/limits/longest-vectors", test_longest_vectors_fail_within_a_gigabyte);
  g_test_add_func ("/limits/pins", test_pins);
  g_test_add_func ("/limits/cells", test_cells);
  g_test_add_func ("/limits/memory", test_memory);
  return g_test_run ();
}
