#include "builtin.h"

extern const LwChipType adder_type, subtractor_type, multiplier_type, divider_type, negator_type,
    comparator_type, shifter_type;

BUILTIN_PLUGIN ("arithmetic", N_ ("Arithmetic"), &adder_type, &subtractor_type, &multiplier_type,
                &divider_type, &negator_type, &comparator_type, &shifter_type);
