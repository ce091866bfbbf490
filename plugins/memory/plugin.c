#include "builtin.h"

extern const LwChipType d_flip_flop_type, rom_type, ram_type;

BUILTIN_PLUGIN ("memory", N_ ("Storage"), &d_flip_flop_type, &rom_type, &ram_type);
