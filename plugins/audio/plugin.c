#include "builtin.h"

extern const LwChipType buzzer_type;

BUILTIN_PLUGIN ("audio", N_ ("Sound"), &buzzer_type);
