/* The rules for single bits, as look-up tables.
 *
 * A cell has up to four inputs, packed two bits each into one byte, which indexes its table. */
#pragma once

#include "lw-project.h"

#define LW_CELL_INPUTS 4

typedef guint8 LwTruthTable[256];

enum {
  LW_TABLE_ALWAYS_WAKE, /* Gives no level at all, so it always differs from the cell's output */
  LW_TABLE_COPY,
  LW_TABLE_COMPLEMENT,
  LW_TABLE_TRI_STATE, /* input, enable */
  LW_TABLE_SELECT,    /* select, first choice, second choice */
  LW_TABLE_CONSTANT,  /* Plus the LwLevel */
  LW_TABLE_GATES = LW_TABLE_CONSTANT + 4,
  LW_N_TABLES = LW_TABLE_GATES + (LW_GATE_XNOR + 1) * LW_CELL_INPUTS,
};

static inline guint8
lw_table_for_gate (LwGate gate, guint n_inputs)
{
  return LW_TABLE_GATES + gate * LW_CELL_INPUTS + n_inputs - 1;
}

/* Fills LW_N_TABLES tables. */
void lw_logic_fill_tables (LwTruthTable *tables, LwFloating floating);

/* The level of a net with @counts drivers at each level, which @pull decides if they all float. */
static inline LwLevel
lw_logic_resolve (const guint32 counts[4], LwLevel pull, LwConflict conflict)
{
  if (counts[LW_HIGH] && conflict == LW_CONFLICT_HIGH_WINS)
    return LW_HIGH;
  if (counts[LW_ERROR] || (counts[LW_HIGH] && counts[LW_LOW]))
    return LW_ERROR;
  return counts[LW_HIGH] ? LW_HIGH : counts[LW_LOW] ? LW_LOW : pull;
}
