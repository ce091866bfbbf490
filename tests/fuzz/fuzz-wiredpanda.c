#include "lw-fuzz.h"
#include "lw-panda-writer.h"
#include "wiredpanda/lw-panda.h"

/* Changing compressed bytes only breaks them, so input with no header is taken as the body of a new file. */
bool
lw_fuzz (GBytes *input, GError **error)
{
  g_autoptr (GPtrArray) problems = lw_problems_new ();
  g_autoptr (GBytes) file = lw_panda_is_file (input) ? g_bytes_ref (input) : lw_panda_wrap (input, "101");

  return lw_fuzz_use_project (
      lw_panda_import (file, NULL, NULL, "fuzz", lw_test_registry (), problems, NULL, error));
}
