#include "gates.h"

BUILTIN_PLUGIN ("gates", N_ ("Gates"), &nand_type, &not_type, &and_type, &or_type, &xor_type, &nor_type,
                &xnor_type, &buffer_type, &tri_state_type, &tri_state_inverter_type, &one_way_type,
                &truth_table_type);
