#include "logisim/lw-logisim.h"
#include "lw-fuzz.h"

bool
lw_fuzz (GBytes *input, GError **error)
{
  g_autoptr (GPtrArray) problems = lw_problems_new ();

  return lw_fuzz_use_project (
      lw_logisim_import (input, NULL, NULL, lw_test_registry (), problems, NULL, error));
}
