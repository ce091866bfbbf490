/* A program that is being written. */
#pragma once

#include "lw-program.h"

/* Word 0 is the constant 0. */
#define LW_ZERO 0

typedef struct {
  LwValue value;
  guint64 mask;    /* As in the program */
  guint32 counter; /* For a register in a list, the result of what stores it; else 0 */
  guint32 maker;   /* The statement that calculates it, counting from 1 */
  guint64 causes;  /* A bit, chosen by hashing, for each word that it is worked out from in the end */
  float rate;      /* Roughly the share of cycles in which it changes */
  bool is_doubted; /* It is likely to be undefined */
  bool is_busy;    /* It is worked out in most cycles, whether or not it changes */
  bool is_kept;    /* Something reads it without being woken by it; in the end, whether it is stored at all */
  bool is_stored;  /* It changes when storage does, not as the gates settle */
} LwWord;

typedef struct {
  LwInstruction instruction; /* Of a call, only the words that it reads: `count` in `lists`, from `table` */
  LwBlockCode call;
  guint32 subject;
  guint32 section;
  bool is_calm; /* It goes before the others, so that it can sleep while they run */
} LwStatement;

/* Statements are in an order in which they can run. Sections are run one after another. */
typedef struct {
  GArray *words;      /* LwWord */
  GArray *lists;      /* guint32 */
  GArray *statements; /* LwStatement */
  GHashTable *known;  /* The word for each LwInstruction, less its result */
} LwProgramDraft;

void lw_program_draft_init (LwProgramDraft *self);
void lw_program_draft_clear (LwProgramDraft *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LwProgramDraft, lw_program_draft_clear)

static inline LwWord *
lw_program_draft_get_word (const LwProgramDraft *self, guint32 word)
{
  return &g_array_index (self->words, LwWord, word);
}

guint32 lw_program_draft_add_word (LwProgramDraft *self, LwValue value, guint64 mask);
guint32 lw_program_draft_add_constant (LwProgramDraft *self, LwValue value);
/* Keeps them, and returns where they start in `lists`. */
guint32 lw_program_draft_add_list (LwProgramDraft *self, const guint32 *words, guint32 n_words);
/* Returns the word for the result of @instruction, which uses the bits @mask. Unless that is a constant or is
 * there already, this adds a statement to section 0. */
guint32 lw_program_draft_calculate (LwProgramDraft *self, LwInstruction instruction, guint64 mask);
/* Likewise, for the one of @choices at @index. */
guint32 lw_program_draft_select (LwProgramDraft *self, guint32 index, const guint32 *choices,
                                 guint32 n_choices, guint64 mask, bool floats_low);
void lw_program_draft_add_call (LwProgramDraft *self, guint32 section, LwBlockCode call, guint32 subject,
                                const guint32 *words, guint32 n_words);
/* Cuts the statements into blocks, none of them dirty. */
void lw_program_draft_finish (LwProgramDraft *self, guint32 n_sections, LwProgram *program);
