#include "builtin.h"

extern const LwChipType buzzer_type, tone_type, player_type;

BUILTIN_PLUGIN ("audio", N_ ("Sound"), &buzzer_type, &tone_type, &player_type);
