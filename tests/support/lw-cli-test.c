#include "lw-cli-test.h"

#include <string.h>

char *
lw_save_sketch (const char *relative, const char *sketch)
{
  g_autoptr (LwProject) project = lw_sketch ("%s", sketch);

  return lw_test_save (relative, project);
}

LwJson *
lw_parse_output (const LwRun *run)
{
  g_autoptr (GError) error = NULL;
  LwJson *root = lw_json_parse (run->out, strlen (run->out), &error);

  g_assert_no_error (error);
  g_assert_true (lw_json_is_object (root));
  return root;
}

void
lw_assert_unusable_at (const char *place, LwRun *run, const char *cause)
{
  lw_assert_status_at (place, run, 2);
  lw_assert_contains_at (place, run->err, cause);
  g_assert_cmpstr (run->out, ==, "");
  lw_run_free (run);
}
