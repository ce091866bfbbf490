#include "lw-lesson.h"

#include "edit/lw-edit.h"
#include "lw-hierarchy.h"

#include <glib/gi18n.h>

/* Part of the file, so never translated. */
#define COLLECTION "Lesson"

GPtrArray *
lw_lesson_list_steps (const LwProject *project)
{
  const GPtrArray *items = lw_project_get_list (project, COLLECTION);
  GPtrArray *steps = g_ptr_array_new ();

  for (guint i = 0; items && i < items->len; i++) {
    const LwChip *chip = lw_project_find_chip (project, lw_item_get_chip (items->pdata[i]));
    if (chip)
      g_ptr_array_add (steps, (gpointer)chip);
  }
  return steps;
}

bool
lw_lesson_has_item (const LwProject *project, const char *item)
{
  return lw_project_find_item (project, COLLECTION, item) >= 0;
}

char *
lw_lesson_get_goal (const LwChip *step)
{
  for (guint i = 0; i < step->parts->len; i++) {
    const LwPart *part = lw_chip_get_part (step, i);
    if (part->kind == LW_PART_NOTE)
      return g_strndup (part->label, strcspn (part->label, "\n"));
  }
  return g_strdup (step->name);
}

static bool
limits_parts (const LwProject *project)
{
  const GPtrArray *items = lw_project_get_list (project, COLLECTION);

  for (guint i = 0; items && i < items->len; i++)
    if (g_str_has_prefix (items->pdata[i], LW_ITEM_TYPE))
      return true;
  return false;
}

/* Lamps and probes only look, so they solve nothing. */
static bool
is_allowed (const LwProject *project, const LwPart *part)
{
  g_autofree char *item = g_strconcat (LW_ITEM_TYPE, part->type_id, NULL);
  bool drives = false;

  for (guint i = 0; i < part->shape->n_pins; i++)
    drives |= part->shape->pins[i].direction != LW_DIRECTION_IN;
  return !drives || lw_lesson_has_item (project, item);
}

static const LwPart *
find_forbidden_part (const LwProject *project, const LwChip *step)
{
  g_autoptr (GPtrArray) chips = lw_project_list_needed_chips (project, step);

  for (guint i = 0; i < chips->len; i++) {
    const LwChip *chip = chips->pdata[i];

    for (guint position = 0; position < chip->parts->len; position++) {
      const LwPart *part = lw_chip_get_part (chip, position);
      if (part->kind == LW_PART_BUILTIN && !is_allowed (project, part))
        return part;
    }
  }
  return NULL;
}

static bool
is_input (const LwChip *chip, const char *name)
{
  for (guint i = 0; i < chip->shape->n_pins; i++)
    if (g_str_equal (chip->shape->pins[i].name, name))
      return chip->shape->pins[i].direction == LW_DIRECTION_IN;
  return false;
}

static char *
describe_mismatch (const LwChip *step, const LwTable *table, const LwMismatch *mismatch)
{
  g_autoptr (GString) inputs = g_string_new (NULL);
  g_autofree char *expected = lw_value_format (mismatch->expected, mismatch->width, LW_RADIX_UNSIGNED);
  g_autofree char *actual = lw_value_format (mismatch->actual, mismatch->width, LW_RADIX_UNSIGNED);

  for (guint i = 0; i < table->n_columns; i++) {
    const char *cell = lw_table_get_cell (table, mismatch->row, i);

    if (is_input (step, table->columns[i]) && *cell && !g_str_equal (cell, "-"))
      g_string_append_printf (inputs, ", %s = %s", table->columns[i], g_str_equal (cell, "C") ? "↑↓" : cell);
  }
  /* Translators: such as “Test row 2, A = 0, B = 1: Y should be 1, but is 0.” */
  return g_strdup_printf (_ ("Test row %u%s: %s should be %s, but is %s."), mismatch->row + 1, inputs->str,
                          table->columns[mismatch->column], expected, actual);
}

char *
lw_lesson_find_fault (const LwTestRun *run)
{
  const LwChip *step = run->chip;
  const LwPart *forbidden = limits_parts (run->project) ? find_forbidden_part (run->project, step) : NULL;

  if (forbidden)
    return g_strdup_printf (_ ("This lesson does not allow the built-in part “%s”."),
                            lw_project_get_type_name (run->project, forbidden));
  if (step->tests->len == 0)
    return g_strdup (_ ("This step has no test to check it with."));

  for (guint i = 0; i < step->tests->len; i++) {
    const LwTestOutcome *outcome = &run->outcomes[i];

    if (!outcome->result)
      return g_strdup (outcome->error);
    if (outcome->result->mismatches->len > 0)
      return describe_mismatch (step, step->tests->pdata[i],
                                &g_array_index (outcome->result->mismatches, LwMismatch, 0));
  }
  return NULL;
}
