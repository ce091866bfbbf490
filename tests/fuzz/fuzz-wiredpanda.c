#include "lw-fuzz.h"
#include "lw-panda-writer.h"
#include "wiredpanda/lw-panda-file.h"

/* Changing compressed bytes only breaks them, so input with no header is taken as the body of a new file. */
bool
lw_fuzz (GBytes *input, GError **error)
{
  g_autoptr (GBytes) file = lw_panda_is_file (input) ? g_bytes_ref (input) : lw_panda_wrap (input, "101");

  return lw_fuzz_read ("fuzz.panda", file, error);
}
