#include "lw-failure.h"

GQuark
lw_failure_quark (void)
{
  return g_quark_from_static_string ("lw-failure");
}
