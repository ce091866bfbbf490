#include "builtin.h"

extern const LwChipType splitter_type, merger_type, constant_type, pull_up_type, pull_down_type,
    detector_type;

BUILTIN_PLUGIN ("wiring", N_ ("Wiring"), &splitter_type, &merger_type, &constant_type, &pull_up_type,
                &pull_down_type, &detector_type);
