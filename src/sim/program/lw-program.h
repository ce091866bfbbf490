/* Word-wide logic as straight-line code over a flat array of words, cut into blocks that run only when a word
 * that they read has changed. A block may also be a call to C, such as a plugin's processor.
 *
 * A block whose operands are all 0s and 1s runs the plain expressions of lw-operations.h, interpreted or as
 * machine code. If it doubts its result, or is handed U or E, it runs by the four-state rules until all is
 * defined again. Both use the same memory, so there is nothing to undo. */
#pragma once

#include "lw-operations.h"
#include "lw-waiting.h"

typedef struct {
  guint8 operation;
  guint8 s;
  guint8 floats_low : 1; /* It reads U as 0 */
  guint8 hold : 7;
  bool wakes; /* Another block reads its result */
  guint32 result, a, b, c;
  guint32 table, count;
} LwInstruction;

/* Which stored bits undefined data leaves alone. */
enum { LW_HOLD_NONE, LW_HOLD_WORD, LW_HOLD_BITS };

typedef enum {
  LW_BLOCK_DOUBTS = 1 << 0,
  LW_BLOCK_AGAIN = 1 << 1, /* It is to run next time too */
  LW_BLOCK_STOPS = 1 << 2, /* No other may run after it */
} LwOutcome;

typedef struct _LwProgram LwProgram;
typedef struct _LwBlock LwBlock;
typedef LwOutcome (*LwBlockCode) (LwProgram *program, LwBlock *block);

struct _LwBlock {
  LwBlockCode code;
  guint32 first, end; /* Instructions; or, for a call, the words that it reads, in `lists` */
  guint32 subject;    /* What a call is about */
  guint32 n_runs;     /* In the interpreter */
  guint16 work;
  guint8 is_call;
  guint8 is_slow;
  guint8 is_blocked;
};

/* Some blocks, as their bits in one word of `dirty`. */
typedef struct {
  guint64 mask;
  guint32 index;
} LwWake;

typedef struct {
  guint32 first, end;
} LwBlocks;

/* What machine code knows of a program. Instructions read from `in`, which for storage may be `before`. */
#define LW_PROGRAM_MEMORY                                                                                    \
  LwValue *words;                                                                                            \
  const LwValue *in;                                                                                         \
  uint32_t *lists;                                                                                           \
  uint8_t *state;                                                                                            \
  uint64_t *dirty;                                                                                           \
  uint64_t *summary;

struct _LwProgram {
  LW_PROGRAM_MEMORY
  LwValue *before; /* What storage samples, as it was when the gates had last settled */
  guint32 n_words;
  guint64 *masks;       /* By word: the bits that it uses, or 0 if it is a constant */
  guint32 *first_wakes; /* By word, and one past the last */
  LwWake *wakes;
  LwInstruction *instructions;
  guint32 n_blocks;
  LwBlock *blocks;
  guint32 *sections; /* The first block of each, and one past the last */
  guint64 work;
};

void lw_program_clear (LwProgram *self);
LwOutcome lw_program_interpret (LwProgram *self, LwBlock *block);
LwOutcome lw_program_run_slowly (LwProgram *self, LwBlock *block);
/* Gives a word a new value from outside any block's code. */
void lw_program_set (LwProgram *self, guint32 word, LwValue value);

static inline LwBlocks
lw_program_get_span (const LwProgram *self, guint32 first_section, guint32 end_section)
{
  return (LwBlocks){ self->sections[first_section], self->sections[end_section] };
}

static inline void
lw_program_wake (LwProgram *self, guint32 block)
{
  lw_waiting_add (self->dirty, self->summary, block, true);
}

/* The first dirty block from @from on. The bit after the last block is always set. */
static inline guint32
lw_program_find_dirty (const LwProgram *self, guint32 from)
{
  return lw_find_waiting (self->dirty, self->summary, from, self->n_blocks);
}

/* Runs a dirty block, which stays so if @again. Fails if it stops the rest. */
static inline G_ALWAYS_INLINE bool
lw_program_run_block (LwProgram *self, guint32 index, bool again)
{
  LwBlock *block = &self->blocks[index];
  LwOutcome outcome = LW_BLOCK_DOUBTS;

  self->work += block->work;
  if (G_LIKELY (!(block->is_slow | block->is_blocked)))
    outcome = block->code (self, block);
  if (G_UNLIKELY (outcome & LW_BLOCK_DOUBTS))
    outcome = block->is_blocked ? 0 : lw_program_run_slowly (self, block);
  self->dirty[index >> 6] &= ~((guint64)(!again && outcome != LW_BLOCK_AGAIN) << (index & 63));
  return outcome != LW_BLOCK_STOPS;
}

static inline G_ALWAYS_INLINE bool
lw_program_run (LwProgram *self, LwBlocks blocks)
{
  for (guint32 index = blocks.first; (index = lw_program_find_dirty (self, index)) < blocks.end; index++)
    if (!lw_program_run_block (self, index, false))
      return false;
  return true;
}
