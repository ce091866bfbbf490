#include "lw-logic.h"

static LwLevel
read_input (guint packed, guint input, LwFloating floating)
{
  LwLevel level = packed >> 2 * input & 3;

  return level == LW_UNKNOWN && floating == LW_FLOATING_LOW ? LW_LOW : level;
}

static LwLevel
evaluate_gate (LwGate gate, guint n_inputs, guint packed, LwFloating floating)
{
  bool inverted = gate >= LW_GATE_NAND;
  guint counts[4] = { 0 };

  gate %= LW_GATE_NAND;
  for (guint i = 0; i < n_inputs; i++)
    counts[read_input (packed, i, floating)]++;

  if (gate == LW_GATE_AND && counts[LW_LOW])
    return LW_LOW ^ inverted;
  if (gate == LW_GATE_OR && counts[LW_HIGH])
    return LW_HIGH ^ inverted;
  if (counts[LW_ERROR])
    return LW_ERROR;
  if (counts[LW_UNKNOWN])
    return LW_UNKNOWN;
  return (gate == LW_GATE_XOR ? counts[LW_HIGH] & 1 : gate == LW_GATE_AND) ^ inverted;
}

static LwLevel
evaluate_tri_state (guint packed, LwFloating floating)
{
  LwLevel enable = read_input (packed, 1, floating);

  if (enable == LW_HIGH)
    return packed & 3;
  return enable == LW_ERROR ? LW_ERROR : LW_UNKNOWN;
}

static LwLevel
evaluate_select (guint packed, LwFloating floating)
{
  LwLevel select = read_input (packed, 0, floating);

  return select >= LW_UNKNOWN ? select : read_input (packed, 1 + select, floating);
}

void
lw_logic_fill_tables (LwTruthTable *tables, LwFloating floating)
{
  for (guint packed = 0; packed < sizeof (LwTruthTable); packed++) {
    tables[LW_TABLE_ALWAYS_WAKE][packed] = G_MAXUINT8;
    tables[LW_TABLE_COPY][packed] = packed & 3;
    tables[LW_TABLE_COMPLEMENT][packed] = evaluate_gate (LW_GATE_NAND, 1, packed, LW_FLOATING_UNKNOWN);
    tables[LW_TABLE_TRI_STATE][packed] = evaluate_tri_state (packed, floating);
    tables[LW_TABLE_SELECT][packed] = evaluate_select (packed, floating);
    for (LwLevel level = LW_LOW; level <= LW_ERROR; level++)
      tables[LW_TABLE_CONSTANT + level][packed] = level;
    for (LwGate gate = LW_GATE_AND; gate <= LW_GATE_XNOR; gate++)
      for (guint n_inputs = 1; n_inputs <= LW_CELL_INPUTS; n_inputs++)
        tables[lw_table_for_gate (gate, n_inputs)][packed] = evaluate_gate (gate, n_inputs, packed, floating);
  }
}
