#include "lw-program-draft.h"

#include <string.h>

/* Costs are in instructions. */
#define MAX_BLOCK 128
#define MAX_STEADY_BLOCK 1024
#define BLOCK_COST 5
#define SLOW_FACTOR 4
#define INSTRUCTIONS_A_WORK 8
/* Logic that has been idle may wake up. With this many causes, a block runs twice as often as it has seemed
 * to. */
#define IDLE_RATE 0.015F
#define DOUBLING_CAUSES 4
#define FIRST_LISTED 3 /* Among the inputs of a statement. It stands for the rest as a cause */
#define BUSY_RATE 0.1F
#define STEADY_RATE 0.5F

static guint
hash_instruction (gconstpointer data)
{
  const LwInstruction *self = data;

  return ((self->a * 0x9e3779b1U + self->b) * 0x9e3779b1U + self->c + self->table) * 67 + self->s * 41 +
         self->operation + self->count;
}

static gboolean
instructions_equal (gconstpointer a, gconstpointer b)
{
  return memcmp (a, b, sizeof (LwInstruction)) == 0;
}

void
lw_program_draft_init (LwProgramDraft *self)
{
  *self = (LwProgramDraft){ g_array_new (FALSE, FALSE, sizeof (LwWord)),
                            g_array_new (FALSE, FALSE, sizeof (guint32)),
                            g_array_new (FALSE, FALSE, sizeof (LwStatement)),
                            g_hash_table_new_full (hash_instruction, instructions_equal, g_free, NULL) };
  lw_program_draft_add_word (self, (LwValue){ 0 }, 0);
}

void
lw_program_draft_clear (LwProgramDraft *self)
{
  g_array_unref (self->words);
  g_array_unref (self->lists);
  g_array_unref (self->statements);
  g_hash_table_unref (self->known);
}

guint32
lw_program_draft_add_word (LwProgramDraft *self, LwValue value, guint64 mask)
{
  LwWord word = { value, mask, .causes = (guint64)(mask != 0) << (self->words->len * 0x9e3779b1U >> 26),
                  .is_doubted = value.undefined != 0 };

  g_array_append_val (self->words, word);
  return self->words->len - 1;
}

static guint32
find_or_add_word (LwProgramDraft *self, const LwInstruction *key, LwValue value, guint64 mask)
{
  guint32 word = GPOINTER_TO_UINT (g_hash_table_lookup (self->known, key));

  if (word == 0) {
    word = lw_program_draft_add_word (self, value, mask);
    g_hash_table_insert (self->known, g_memdup2 (key, sizeof *key), GUINT_TO_POINTER (word));
  }
  return word;
}

guint32
lw_program_draft_add_constant (LwProgramDraft *self, LwValue value)
{
  LwInstruction key = { LW_N_OPERATIONS, .a = value.bits, .b = value.bits >> 32, .c = value.undefined,
                        .table = value.undefined >> 32 };

  return value.bits | value.undefined ? find_or_add_word (self, &key, value, 0) : LW_ZERO;
}

guint32
lw_program_draft_add_list (LwProgramDraft *self, const guint32 *words, guint32 n_words)
{
  for (guint32 i = 0; i < n_words; i++)
    lw_program_draft_get_word (self, words[i])->is_kept = true;
  g_array_append_vals (self->lists, words, n_words);
  return self->lists->len - n_words;
}

/* The word number @index among those whose changes wake @statement, or LW_NONE after the last. */
static guint32
get_input (const LwProgramDraft *self, const LwStatement *statement, guint32 index)
{
  const LwInstruction *step = &statement->instruction;
  bool has_list = statement->call || step->operation == LW_OP_SELECT;

  /* Many registers on one bus sleep until one is enabled, and then keep themselves awake. */
  if (index < 3)
    return index == 0   ? (step->operation == LW_OP_STORE_MANY ? LW_ZERO : step->a)
           : index == 1 ? step->b
                        : step->c;
  return has_list && index - 3 < step->count ? g_array_index (self->lists, guint32, step->table + index - 3)
                                             : LW_NONE;
}

guint32
lw_program_draft_calculate (LwProgramDraft *self, LwInstruction instruction, guint64 mask)
{
  guint32 n_words = self->words->len;

  /* Equal operands may stand for different bits, if those are all 0. */
  if (instruction.operation <= LW_OP_CHOOSE)
    instruction.table = mask, instruction.count = mask >> 32;

  LwStatement statement = { instruction };
  guint32 result = statement.instruction.result = find_or_add_word (self, &instruction, (LwValue){ 0 }, mask);
  LwWord *word = lw_program_draft_get_word (self, result);

  if (result < n_words)
    return result;
  word->causes = 0;
  for (guint32 i = 0, input; (input = get_input (self, &statement, i)) != LW_NONE; i++) {
    const LwWord *operand = lw_program_draft_get_word (self, input);

    word->rate = MAX (word->rate, operand->rate);
    word->causes |= i <= FIRST_LISTED ? operand->causes : 0;
    word->is_busy |= operand->is_busy || operand->rate > BUSY_RATE;
    word->is_doubted |=
        instruction.operation < LW_OP_CHOOSE && !instruction.floats_low && operand->is_doubted;
  }
  statement.is_calm = !word->is_busy;
  g_array_append_val (self->statements, statement);
  word->maker = self->statements->len;
  return result;
}

/* If @word is one of a full set of choices, appends those and returns their index. Else LW_ZERO. */
static guint32
list_choices (const LwProgramDraft *self, guint32 word, guint64 mask, GArray *choices)
{
  const LwWord *facts = lw_program_draft_get_word (self, word);
  const LwInstruction *step =
      facts->maker && facts->mask == mask
          ? &g_array_index (self->statements, LwStatement, facts->maker - 1).instruction
          : &(LwInstruction){ 0 };

  if (step->operation == LW_OP_CHOOSE)
    g_array_append_vals (choices, (guint32[]){ step->b, step->c }, 2);
  else if (step->operation == LW_OP_SELECT &&
           step->count == lw_program_draft_get_word (self, step->a)->mask + 1)
    g_array_append_vals (choices, &g_array_index (self->lists, guint32, step->table), step->count);
  else
    return LW_ZERO;
  return step->a;
}

/* A tree of selectors becomes one, so that only the branch that is taken costs anything. */
guint32
lw_program_draft_select (LwProgramDraft *self, guint32 index, const guint32 *choices, guint32 n_choices,
                         guint64 mask, bool floats_low)
{
  g_autoptr (GArray) leaves = g_array_new (FALSE, FALSE, sizeof (guint32));
  guint32 inner = list_choices (self, choices[0], mask, leaves);
  guint64 index_mask = lw_program_draft_get_word (self, index)->mask;
  guint64 inner_mask = lw_program_draft_get_word (self, inner)->mask;
  LwInstruction step = { LW_OP_SELECT, 0, floats_low, .a = index };

  for (guint32 i = 1; i < n_choices && inner_mask; i++)
    inner_mask = list_choices (self, choices[i], mask, leaves) == inner ? inner_mask : 0;
  if (inner_mask && index_mask && index_mask < n_choices && !(inner_mask & (inner_mask + 1))) {
    guint width = g_bit_storage (inner_mask);

    step.a = lw_program_draft_calculate (
        self, (LwInstruction){ LW_OP_NEST, width, floats_low, .a = index, .b = inner },
        index_mask << width | inner_mask);
    choices = (guint32 *)leaves->data;
    n_choices = leaves->len;
  } else if (n_choices == 2 && index_mask == 1) {
    return lw_program_draft_calculate (
        self, (LwInstruction){ LW_OP_CHOOSE, 0, floats_low, .a = index, .b = choices[0], .c = choices[1] },
        mask);
  }
  step.table = lw_program_draft_add_list (self, choices, n_choices);
  step.count = n_choices;
  return lw_program_draft_calculate (self, step, mask);
}

void
lw_program_draft_add_call (LwProgramDraft *self, guint32 section, LwBlockCode call, guint32 subject,
                           const guint32 *words, guint32 n_words)
{
  LwStatement statement = {
    { .table = lw_program_draft_add_list (self, words, n_words), .count = n_words }, call, subject, section
  };

  g_array_append_val (self->statements, statement);
}

typedef struct {
  guint64 causes;
  float rate;
  bool is_slow;
  int n_crossing; /* The results that are read soon after it, of those up to it */
  double cost;    /* Of the cheapest way to cut all up to it */
  guint32 first;  /* Of the last block in that way */
  bool is_steady; /* That block runs all the time, on two states */
} Place;

static Place *
describe_places (const LwProgramDraft *self, const LwStatement *statements)
{
  Place *places = g_new0 (Place, self->statements->len + 1);
  g_autofree guint32 *last_seen = g_new0 (guint32, self->words->len); /* Counting from 1 */

  for (guint32 i = 0; i < self->statements->len; i++) {
    guint32 result = statements[i].instruction.result;

    for (guint32 n = 0, input; (input = get_input (self, &statements[i], n)) != LW_NONE; n++) {
      const LwWord *word = lw_program_draft_get_word (self, input);

      places[i].causes |= n <= FIRST_LISTED ? word->causes : 0;
      places[i].rate = MAX (places[i].rate, word->rate);
      if (word->mask && last_seen[input] && i - last_seen[input] + 1 < MAX_BLOCK) {
        places[last_seen[input] - 1].n_crossing++;
        places[i].n_crossing--;
      }
      last_seen[input] = i + 1;
    }
    places[i].is_slow = lw_program_draft_get_word (self, result)->is_doubted;
    last_seen[result] = i + 1;
  }
  for (guint32 i = 1; i < self->statements->len; i++)
    places[i].n_crossing += places[i - 1].n_crossing;
  return places;
}

/* The more bits are taken, the more causes share each. */
static float
count_causes (guint64 causes)
{
  float n_bits = (float)__builtin_popcountll (causes);

  return 1 + n_bits * 64 / (66 - n_bits);
}

static bool
may_join_previous (const LwStatement *statements, guint32 first)
{
  return first > 0 && !statements[first].call && !statements[first - 1].call &&
         statements[first - 1].section == statements[first].section;
}

/* In one function the compiler keeps more in registers, and fewer words have to be stored. */
static void
join_steady_blocks (const LwStatement *statements, guint32 n_statements, Place *places)
{
  for (guint32 end = n_statements; end > 0; end = places[end - 1].first)
    for (Place *last = &places[end - 1]; last->is_steady && may_join_previous (statements, last->first) &&
                                         places[last->first - 1].is_steady &&
                                         end - places[last->first - 1].first <= MAX_STEADY_BLOCK;)
      last->first = places[last->first - 1].first;
}

/* Any cuts will do, since the statements are in order. This finds those with the least work expected. */
static void
cut_into_blocks (const LwProgramDraft *self, const LwStatement *statements, LwProgram *program)
{
  g_autofree Place *places = describe_places (self, statements);
  guint32 n_statements = self->statements->len;

  for (guint32 last = 0; last < n_statements; last++) {
    guint64 causes = 0;
    float rate = 0;
    bool is_slow = false;

    places[last].cost = G_MAXDOUBLE;
    for (guint32 first = last, size = 1; size <= MAX_BLOCK; first--, size++) {
      rate = MAX (rate, places[first].rate);
      causes |= places[first].causes;
      is_slow |= places[first].is_slow;

      /* Only what has been seen to run all the time may count as having nothing to lose. */
      float share =
          rate >= STEADY_RATE ? 1 : rate + (rate + IDLE_RATE) * count_causes (causes) / DOUBLING_CAUSES;
      double cost =
          (first > 0 ? places[first - 1].cost : 0) +
          (double)share * (BLOCK_COST + places[last].n_crossing + size * (is_slow ? SLOW_FACTOR : 1));
      if (cost < places[last].cost) {
        places[last].cost = cost;
        places[last].first = first;
        places[last].is_steady = rate >= STEADY_RATE && !is_slow;
      }
      if (!may_join_previous (statements, first))
        break;
    }
  }

  join_steady_blocks (statements, n_statements, places);
  for (guint32 end = n_statements; end > 0; end = places[end - 1].first)
    program->n_blocks++;
  program->blocks = g_new0 (LwBlock, program->n_blocks + 1);
  for (guint32 end = n_statements, index = program->n_blocks; end > 0; end = places[end - 1].first) {
    guint32 first = places[end - 1].first;
    program->blocks[--index] =
        (LwBlock){ lw_program_interpret, first, end, .work = 1 + (end - first) / INSTRUCTIONS_A_WORK };
  }
}

/* With no `wakes` yet, this only counts. @ends has the end of each word's list so far. */
static void
add_wake (LwProgram *program, guint32 *ends, guint32 *last_indices, guint32 word, guint32 block, bool trusts,
          bool floats_low)
{
  ends[word] += last_indices[word] != block / 64 + 1;
  last_indices[word] = block / 64 + 1;
  if (program->wakes) {
    program->wakes[ends[word] - 1].index = block / 64;
    program->wakes[ends[word] - 1].mask |= (guint64)1 << block % 64;
    program->wakes[ends[word] - 1].trusting[false] |= (guint64)(trusts && !floats_low) << block % 64;
    program->wakes[ends[word] - 1].trusting[true] |= (guint64)trusts << block % 64;
  }
}

static void
add_wakes (const LwProgramDraft *self, const LwStatement *statements, LwProgram *program, guint32 *ends)
{
  g_autofree guint32 *last_indices = g_new0 (guint32, program->n_words);
  g_autofree guint32 *makers = g_new0 (guint32, program->n_words); /* Counting from 1 */

  for (guint32 block = 0; block < program->n_blocks; block++)
    for (guint32 i = program->blocks[block].first; i < program->blocks[block].end; i++) {
      for (guint32 n = 0, input; (input = get_input (self, &statements[i], n)) != LW_NONE; n++) {
        const LwWord *word = lw_program_draft_get_word (self, input);
        bool trusts =
            !statements[i].call && n < lw_operation_count_trusted (statements[i].instruction.operation);

        if (word->mask && makers[input] != block + 1)
          add_wake (program, ends, last_indices, input, block, trusts, statements[i].instruction.floats_low);
        if (word->counter)
          add_wake (program, ends, last_indices, word->counter, block, false, false);
      }
      makers[statements[i].instruction.result] = block + 1;
    }
}

static void
connect_blocks (const LwProgramDraft *self, const LwStatement *statements, LwProgram *program)
{
  g_autofree guint32 *ends = g_new0 (guint32, program->n_words);

  add_wakes (self, statements, program, ends);
  program->first_wakes = g_new0 (guint32, program->n_words + 1);
  for (guint32 word = 0; word < program->n_words; word++) {
    program->first_wakes[word + 1] = program->first_wakes[word] + ends[word];
    ends[word] = program->first_wakes[word];
  }
  program->wakes = g_new0 (LwWake, program->first_wakes[program->n_words] + 1);
  add_wakes (self, statements, program, ends);
}

static int
compare_sections (gconstpointer a, gconstpointer b)
{
  const LwStatement *first = a;
  const LwStatement *second = b;

  return 2 * (int)(first->section - second->section) + second->is_calm - first->is_calm;
}

static int
run (LwProgram *self, guint32 first, guint32 end)
{
  return lw_program_run (self, (LwBlocks){ first, end });
}

static void
drop_unread (LwProgramDraft *self)
{
  g_autofree bool *is_read = g_new0 (bool, self->words->len);
  LwStatement *statements = (LwStatement *)self->statements->data;
  guint32 first = self->statements->len;

  for (guint32 i = first; i-- > 0;) {
    const LwInstruction *step = &statements[i].instruction;
    const LwWord *result = lw_program_draft_get_word (self, step->result);

    if (!result->maker || result->is_kept || is_read[step->result]) {
      is_read[step->a] = is_read[step->b] = is_read[step->c] = true;
      statements[--first] = statements[i];
    }
  }
  g_array_remove_range (self->statements, 0, first);
}

void
lw_program_draft_finish (LwProgramDraft *self, guint32 n_sections, LwProgram *program)
{
  drop_unread (self);
  g_array_sort (self->statements, compare_sections);

  const LwStatement *statements = (LwStatement *)self->statements->data;
  program->n_words = self->words->len;
  program->in = program->words = g_new (LwValue, program->n_words);
  program->before = g_new0 (LwValue, program->n_words);
  program->run = run;
  program->find_dirty = lw_program_find_dirty;
  program->doubted = g_new0 (guint64, program->n_words);
  program->masks = g_new (guint64, program->n_words);
  program->lists = g_memdup2 (self->lists->data, self->lists->len * sizeof (guint32));
  for (guint32 word = 0; word < program->n_words; word++) {
    program->words[word] = lw_program_draft_get_word (self, word)->value;
    program->masks[word] = lw_program_draft_get_word (self, word)->mask;
  }
  cut_into_blocks (self, statements, program);
  connect_blocks (self, statements, program);

  program->instructions = g_new0 (LwInstruction, self->statements->len + 1);
  for (guint32 i = 0; i < self->statements->len; i++) {
    LwInstruction *step = &program->instructions[i];
    LwWord *result = lw_program_draft_get_word (self, statements[i].instruction.result);

    *step = statements[i].instruction;
    step->is_special = program->first_wakes[step->result] < program->first_wakes[step->result + 1];
    step->is_kept = result->is_kept |= step->is_special || !result->maker;
  }

  program->sections = g_new0 (guint32, n_sections + 1);
  for (LwBlock *block = program->blocks; block < program->blocks + program->n_blocks; block++) {
    const LwStatement *first = &statements[block->first];
    const LwInstruction *reads = &first->instruction;

    program->sections[first->section + 1]++;
    program->instructions[block->end - 1].is_special = true;
    if (first->call)
      *block = (LwBlock){ first->call,    reads->table, reads->table + reads->count,
                          first->subject, .work = 2,    .is_call = true };
  }
  for (guint32 section = 0; section < n_sections; section++)
    program->sections[section + 1] += program->sections[section];

  program->dirty = g_new0 (guint64, (program->n_blocks >> 6) + 1);
  program->summary = g_new0 (guint64, (program->n_blocks >> 12) + 1);
  lw_program_wake (program, program->n_blocks);
}
