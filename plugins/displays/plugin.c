#include "builtin.h"

extern const LwChipType led_type, seven_segment_type, dot_screen_type, rgb_screen_type;

BUILTIN_PLUGIN ("displays", N_ ("Displays"), &led_type, &seven_segment_type, &dot_screen_type,
                &rgb_screen_type);
