/* Flip-flops and latches. */
#include "lw-yo-private.h"

#include <string.h>

/* As wide as the variable of a `for` loop. */
#define INTEGER_BITS 32

/* Each letter is a control of `controls`, but for "v", the value of a reset. A cell of one bit has its
 * polarities and that value in its type, as in $_DFF_PN0_. */
static const struct {
  const char *word, *bit, *roles;
} kinds[] = {
  { "$dff", "$_DFF_", "c" },          { "$dffe", "$_DFFE_", "ce" },
  { "$adff", "$_DFF_", "cav" },       { "$adffe", "$_DFFE_", "cave" },
  { "$sdff", "$_SDFF_", "csv" },      { "$sdffe", "$_SDFFE_", "csve" },
  { "$sdffce", "$_SDFFCE_", "csve" }, { "$aldff", "$_ALDFF_", "cl" },
  { "$aldffe", "$_ALDFFE_", "cle" },  { "$dffsr", "$_DFFSR_", "cSR" },
  { "$dffsre", "$_DFFSRE_", "cSRe" }, { "$dlatch", "$_DLATCH_", "g" },
  { "$adlatch", "$_DLATCH_", "gav" }, { "$dlatchsr", "$_DLATCHSR_", "gSR" },
  { "$sr", "$_SR_", "SR" },
};

static const struct {
  char role;
  const char *word_port, *bit_port;
} controls[] = {
  { 'c', "CLK", "C" },  { 'g', "EN", "E" },    { 'e', "EN", "E" },  { 'a', "ARST", "R" },
  { 's', "SRST", "R" }, { 'l', "ALOAD", "L" }, { 'S', "SET", "S" }, { 'R', "CLR", "R" },
};

typedef struct {
  Graph *graph;
  const LwJson *json;
  const char *roles;
  const char *letters; /* NULL in a cell of words */
  guint width;
} Cell;

/* Empty if it has none. */
static Word
read_control (const Cell *cell, char role, bool *is_high)
{
  const char *at = strchr (cell->roles, role);

  for (guint i = 0; at && i < G_N_ELEMENTS (controls); i++)
    if (controls[i].role == role) {
      g_autofree char *polarity = g_strconcat (controls[i].word_port, "_POLARITY", NULL);
      Word word = lw_yo_get_port (cell->graph, cell->json,
                                  cell->letters ? controls[i].bit_port : controls[i].word_port);

      *is_high = cell->letters ? cell->letters[at - cell->roles] == 'P'
                               : lw_yo_get_number (cell->json, polarity) != 0;
      return lw_yo_resize (cell->graph, word, g_ascii_isupper (role) ? cell->width : 1, false);
    }
  return (Word){ 0 };
}

static Word
read_active (const Cell *cell, char role)
{
  bool is_high = true;
  Word word = read_control (cell, role, &is_high);
  Bit *bits = lw_yo_new_bits (cell->graph, word.n);

  for (guint i = 0; i < word.n; i++)
    bits[i] = is_high ? word.bits[i] : lw_yo_invert (cell->graph, word.bits[i]);
  return (Word){ bits, word.n };
}

static Word
read_value (const Cell *cell, const char *name)
{
  return cell->letters
             ? lw_yo_number (cell->graph, cell->letters[strchr (cell->roles, 'v') - cell->roles] == '1',
                             cell->width)
             : lw_yo_read_constant (cell->graph, lw_yo_get_param (cell->json, name), cell->width);
}

void
lw_yo_set_reset (Graph *self, Register *inputs, Bit reset, Word value)
{
  Bit *set = lw_yo_new_bits (self, value.n);
  Bit *clear = lw_yo_new_bits (self, value.n);

  for (guint i = 0; i < value.n; i++) {
    Bit bit = lw_yo_resolve (self, value.bits[i]);

    set[i] = lw_yo_both (self, reset, bit >= FIRST_NET ? bit : bit == BIT_1);
    clear[i] = lw_yo_both (self, reset, bit >= FIRST_NET ? lw_yo_invert (self, bit) : bit != BIT_1);
  }
  inputs->set = (Word){ set, value.n };
  inputs->clear = (Word){ clear, value.n };
}

static Word
add_register (Graph *self, const Register *inputs, Word d, guint64 initial, Bit set, Bit clear)
{
  bool has_enable = lw_yo_resolve (self, inputs->enable) != BIT_1;
  g_autofree char *settings =
      g_strdup_printf ("width=%u trigger=%s value=0x%" G_GINT64_MODIFIER "x", d.n, inputs->trigger, initial);
  Node *node =
      d.n > 1 && set == BIT_0
          ? lw_yo_add (self, NODE_STORAGE, "register", "%s", settings)
          : lw_yo_add (self, NODE_STORAGE, "d-flip-flop", "%s enable_pin=%s control_pins=%s", settings,
                       has_enable ? "true" : "false", set != BIT_0 || clear != BIT_0 ? "true" : "false");

  node->is_scratch = d.n == INTEGER_BITS && lw_yo_is_constant (self, d);
  node->is_latch = g_str_equal (inputs->trigger, "high") || g_str_equal (inputs->trigger, "low");
  lw_yo_feed (self, node, "d", d);
  lw_yo_feed_bit (self, node, "clock", inputs->clock);
  if (has_enable)
    lw_yo_feed_bit (self, node, "enable", inputs->enable);
  if (set != BIT_0)
    lw_yo_feed_bit (self, node, "preset", set);
  if (clear != BIT_0)
    lw_yo_feed_bit (self, node, "clear", clear);
  return lw_yo_tap (self, node, "q", d.n);
}

static Bit
get_control (Graph *self, Word word, guint index)
{
  return index < word.n ? lw_yo_resolve (self, word.bits[index]) : BIT_0;
}

/* One reset may set some bits and clear others. Then the former are stored inverted, and it stays a word. */
static Word
store_run (Graph *self, const Register *inputs, guint first, guint *n)
{
  Bit set = get_control (self, inputs->set, first);
  Bit clear = get_control (self, inputs->clear, first);
  guint64 swapped = 0;

  for (*n = 1; *n < LW_MAX_WIDTH && first + *n < inputs->d.n; ++*n) {
    Bit next_set = get_control (self, inputs->set, first + *n);
    Bit next_clear = get_control (self, inputs->clear, first + *n);

    if (next_set == set && next_clear == clear)
      continue;
    if (MIN (set, clear) != BIT_0 || next_set != clear || next_clear != set)
      break;
    swapped |= (guint64)1 << *n;
  }

  Word d = lw_yo_slice (inputs->d, first, *n);
  guint64 initial = lw_yo_get_value (self, lw_yo_slice (inputs->initial, first, *n));
  if (swapped == 0)
    return add_register (self, inputs, d, initial, set, clear);

  guint64 ones = set == BIT_0 ? swapped : ~swapped & lw_width_mask (*n);
  Word mask = lw_yo_number (self, ones, *n);
  Word q =
      add_register (self, inputs, lw_yo_gate (self, "xor", d, mask), initial ^ ones, BIT_0, MAX (set, clear));
  return lw_yo_gate (self, "xor", q, mask);
}

Word
lw_yo_store (Graph *self, const Register *inputs)
{
  Word q = lw_yo_new_nets (self, inputs->d.n);

  for (guint first = 0, n = 0; first < q.n && !self->error; first += n) {
    Word run = store_run (self, inputs, first, &n);

    lw_yo_join (self, lw_yo_slice (q, first, n), run);
  }
  return q;
}

static void
add_cell (const Cell *cell, Word q, bool enable_wins)
{
  Graph *graph = cell->graph;
  bool is_latch = !strchr (cell->roles, 'c'), is_high = true;
  Word clock = read_control (cell, is_latch ? 'g' : 'c', &is_high);
  Word enable = read_active (cell, 'e');
  Bit *initial = lw_yo_new_bits (graph, q.n);
  Register inputs = {
    .d = lw_yo_resize (graph, clock.n > 0 ? lw_yo_get_port (graph, cell->json, "D") : clock, q.n, false),
    .initial = { initial, q.n },
    .clock = clock.n > 0 ? clock.bits[0] : BIT_0,
    .enable = enable.n > 0 ? enable.bits[0] : BIT_1,
    .trigger = is_latch  ? is_high ? "high" : "low"
               : is_high ? "rising"
                         : "falling",
    .set = read_active (cell, 'S'),
    .clear = read_active (cell, 'R'),
  };

  for (guint i = 0; i < q.n; i++)
    initial[i] = g_hash_table_contains (graph->initials, GUINT_TO_POINTER (q.bits[i]));
  if (strchr (cell->roles, 's')) {
    Bit reset = read_active (cell, 's').bits[0];

    inputs.d = lw_yo_choose (graph, reset, inputs.d, read_value (cell, "SRST_VALUE"));
    inputs.enable = enable_wins ? inputs.enable : lw_yo_either (graph, inputs.enable, reset);
  }
  if (strchr (cell->roles, 'a'))
    lw_yo_set_reset (graph, &inputs, read_active (cell, 'a').bits[0], read_value (cell, "ARST_VALUE"));
  if (strchr (cell->roles, 'l')) {
    Word loaded = lw_yo_resize (graph, lw_yo_get_port (graph, cell->json, "AD"), q.n, false);

    if (!lw_yo_is_constant (graph, loaded))
      lw_remarks_warn (
          graph->netlist->remarks, graph->place, graph->module->chip,
          _ ("This register follows a signal for as long as its reset is active. If that is not meant, "
             "check that “negedge” goes with “if (!reset)”, and “posedge” with “if (reset)”"));
    lw_yo_set_reset (graph, &inputs, read_active (cell, 'l').bits[0], loaded);
  }
  lw_yo_join (graph, q, lw_yo_store (graph, &inputs));
}

bool
lw_yo_add_storage (Graph *self, const char *type, const LwJson *json)
{
  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++) {
    bool is_bit = g_str_has_prefix (type, kinds[i].bit) &&
                  strlen (type) == strlen (kinds[i].bit) + strlen (kinds[i].roles) + 1;
    if (!is_bit && !g_str_equal (type, kinds[i].word))
      continue;

    Word q = lw_yo_get_port (self, json, "Q");
    add_cell (&(Cell){ self, json, kinds[i].roles, is_bit ? type + strlen (kinds[i].bit) : NULL, q.n }, q,
              g_str_equal (kinds[i].word, "$sdffce"));
    return true;
  }
  return false;
}
