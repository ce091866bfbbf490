#include "latch/lw-latch.h"
#include "lw-fuzz.h"

/* Allowing truncation lets more of what the fuzzer makes get past the JSON. */
bool
lw_fuzz (GBytes *input, GError **error)
{
  g_autoptr (GPtrArray) problems = lw_problems_new ();

  return lw_fuzz_use_project (lw_latch_read (input, lw_test_registry (), true, problems, error));
}
