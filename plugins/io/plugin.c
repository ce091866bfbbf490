#include "builtin.h"

extern const LwChipType clock_type, pulse_type, key_type;

BUILTIN_PLUGIN ("io", N_ ("Input"), &clock_type, &pulse_type, &key_type);
