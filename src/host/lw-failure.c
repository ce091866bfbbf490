#include "lw-failure.h"

G_DEFINE_QUARK (lw_failure, lw_failure)
