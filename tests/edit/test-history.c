/* What the steps of undo cost, and how many are kept. */
#include "lw-document.h"
#include "lw-edit.h"
#include "lw-sketch.h"
#include "lw-test.h"

#define N_WORDS (1U << 20)

static const LwChip *
get_chip (LwDocument *document)
{
  return lw_project_get_chip (lw_document_get_project (document), 0);
}

static const LwMemoryImage *
get_image (LwDocument *document)
{
  const LwParams *params = lw_chip_get_part (get_chip (document), 0)->params;

  return lw_params_get_memory (params, lw_params_find_kind (params, LW_PARAM_MEMORY));
}

static bool
set_image (LwPart *part, gconstpointer image)
{
  g_autoptr (LwParams) params = lw_params_copy (part->params);

  lw_params_set_memory (params, lw_params_find_kind (params, LW_PARAM_MEMORY), image);
  return lw_part_set_params (part, params, NULL);
}

static void
commit_image (LwDocument *document, LwMemoryImage *taken)
{
  g_autoptr (LwMemoryImage) image = taken;
  g_autoptr (LwSelection) rom = lw_selection_new_one (1);
  LwId chip = get_chip (document)->id;

  lw_document_commit (document,
                      lw_edit_change_parts (lw_document_get_project (document), chip, rom, set_image, image),
                      "Edit", chip);
}

static void
type_word (LwDocument *document, guint32 address, guint64 bits)
{
  commit_image (document, lw_memory_image_patch (get_image (document), address, &(LwValue){ bits }, 1));
}

static LwMemoryImage *
make_program (guint64 first, guint64 others)
{
  LwMemoryImage *image = lw_memory_image_new ();

  for (guint32 i = 0; i < N_WORDS; i++)
    lw_memory_image_append (image, i, 1, i == 0 ? first : others + i);
  return image;
}

static LwDocument *
new_document (void)
{
  g_autoptr (LwProject) project = lw_sketch ("rom address_width=20 width=32");

  return lw_document_new (project);
}

static guint
undo_all (LwDocument *document)
{
  guint n_steps = 0;

  for (; lw_document_get_undo_label (document); n_steps++)
    lw_document_undo (document);
  return n_steps;
}

static void
test_a_step_costs_what_it_changed (void)
{
  g_autoptr (LwDocument) document = new_document ();

  commit_image (document, make_program (1, 1));
  for (guint i = 0; i <= 48; i++) {
    g_autoptr (LwMemoryImage) before = lw_memory_image_ref (get_image (document));

    /* The first is a file that is read again with one word less. */
    if (i == 0)
      commit_image (document, make_program (0, 1));
    else
      type_word (document, i * 20000, 7);
    g_assert_cmpuint (lw_memory_image_count_own_bytes (get_image (document), NULL), >, 15 << 20);
    g_assert_cmpuint (lw_memory_image_count_own_bytes (get_image (document), before), <, 64 << 10);
  }
  g_assert_cmpuint (undo_all (document), ==, 50);
  g_assert_null (get_image (document));
}

static void
test_large_steps_are_forgotten (void)
{
  g_autoptr (LwDocument) document = new_document ();

  for (guint i = 1; i <= 18; i++)
    commit_image (document, make_program (i, i));
  g_assert_cmpuint (undo_all (document), ==, 15);
  g_assert_cmpuint (lw_memory_image_get_word (get_image (document), 0), ==, 3);
  g_assert_true (lw_document_is_modified (document));
}

static void
test_old_steps_are_forgotten (void)
{
  g_autoptr (LwDocument) document = new_document ();

  for (guint i = 1; i <= LW_MAX_UNDO_STEPS + 5; i++)
    type_word (document, 0, i);
  g_assert_cmpuint (undo_all (document), ==, LW_MAX_UNDO_STEPS);
  g_assert_cmpuint (lw_memory_image_get_word (get_image (document), 0), ==, 5);
  lw_document_redo (document);
  g_assert_cmpuint (lw_memory_image_get_word (get_image (document), 0), ==, 6);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/history/a-step-costs-what-it-changed", test_a_step_costs_what_it_changed);
  g_test_add_func ("/history/large-steps-are-forgotten", test_large_steps_are_forgotten);
  g_test_add_func ("/history/old-steps-are-forgotten", test_old_steps_are_forgotten);
  return g_test_run ();
}
