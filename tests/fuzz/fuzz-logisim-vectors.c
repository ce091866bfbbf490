#include "logisim-vectors/lw-logisim-vectors.h"
#include "lw-fuzz.h"

bool
lw_fuzz (GBytes *input, GError **error)
{
  return lw_fuzz_use_vectors (lw_logisim_read_vectors (input, "fuzz", lw_fuzz_get_netlist (), error), error);
}
