#include "lw-handout.h"

#include "lw-exam.h"
#include "lw-failure.h"
#include "lw-hierarchy.h"
#include "lw-sources.h"
#include "memory/lw-listing.h"
#include "verilog/lw-hdl.h"

#include <glib/gi18n-lib.h>

#define SOLUTION_BEGINS "; solution"
#define SOLUTION_ENDS "; end of solution"
/* Between the ids of a course and those of a learner's own chips, for later editions of the course. */
#define SPARE_IDS 10000
#define MAX_GOAL_ROWS 64

typedef struct {
  const LwProject *source;
  LwAssignment *assignment; /* The one to hand out. Its steps keep their models until the end */
  GHashTable *chips;        /* The drafts to hand out, by id */
  GCancellable *cancellable;
} Handing;

static bool
is_kept (const LwChip *chip, const LwExercise *step, const LwPart *part)
{
  return part->kind == LW_PART_PIN || part == lw_exercise_find_note (step, chip) ||
         (step->start != LW_START_PINS && *part->label && part->kind != LW_PART_TUNNEL);
}

/* Whether any lines were between the marks. */
static bool
cut_solution (const char *text, GString *rest)
{
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);
  bool is_inside = false, has_cut = false;

  for (char **line = lines; *line; line++) {
    g_autofree char *bare = g_strstrip (g_strdup (*line));
    bool begins = g_ascii_strcasecmp (bare, SOLUTION_BEGINS) == 0;

    if (begins || !is_inside)
      g_string_append_printf (rest, "%s%s", line == lines ? "" : "\n", begins ? "    " : *line);
    is_inside = begins || (is_inside && g_ascii_strcasecmp (bare, SOLUTION_ENDS) != 0);
    has_cut |= begins;
  }
  return has_cut;
}

static LwPart *
make_start_of_part (const LwPart *part)
{
  const LwSourceFile *file =
      part->program && part->type ? lw_program_source_get_file (part->program, 0) : NULL;
  g_autofree char *text = file ? lw_source_file_dup_text (file) : NULL;
  g_autoptr (GString) rest = g_string_new (NULL);

  if (!text || !cut_solution (text, rest))
    return lw_part_ref (part);

  LwPart *copy = lw_part_copy (part);
  g_autoptr (LwParams) params = lw_params_copy (part->params);
  lw_program_source_unref (copy->program);
  copy->program = lw_program_source_copy (part->program);
  lw_program_source_put_file (copy->program, lw_source_file_new_text (file->name, rest->str));

  g_autoptr (LwListing) listing = lw_listing_new (copy);
  lw_params_set_memory (params, lw_params_find_kind (params, LW_PARAM_MEMORY), listing->image);
  lw_part_set_params (copy, params, NULL);
  return copy;
}

static char *
remove_marks (const char *text)
{
  g_autoptr (GRegex) mark = g_regex_new ("^[ \\t]*(" SOLUTION_BEGINS "|" SOLUTION_ENDS ")[ \\t]*(\\R|\\z)",
                                         G_REGEX_CASELESS | G_REGEX_MULTILINE, 0, NULL);

  return g_regex_replace_literal (mark, text, -1, 0, "", 0, NULL);
}

LwChip *
lw_handout_make_answer (const LwChip *chip)
{
  LwChip *answer = lw_chip_copy (chip);

  for (guint i = 0; i < chip->parts->len; i++) {
    const LwPart *part = lw_chip_get_part (chip, i);
    const LwSourceFile *file = part->program ? lw_program_source_get_file (part->program, 0) : NULL;
    g_autofree char *text = file ? lw_source_file_dup_text (file) : NULL;
    g_autofree char *bare = text ? remove_marks (text) : NULL;
    if (!bare)
      continue;

    LwPart *copy = lw_part_copy (part);
    lw_program_source_unref (copy->program);
    copy->program = lw_program_source_copy (part->program);
    lw_program_source_put_file (copy->program, lw_source_file_new_text (file->name, bare));
    lw_part_unref (answer->parts->pdata[i]);
    answer->parts->pdata[i] = copy;
  }
  return lw_chip_seal (answer);
}

LwChip *
lw_handout_make_start (const LwChip *chip, const LwExercise *step)
{
  LwChip *start = lw_chip_copy (chip);

  g_ptr_array_set_size (start->parts, 0);
  for (guint i = 0; i < chip->parts->len; i++)
    if (step->start == LW_START_SHEET || is_kept (chip, step, lw_chip_get_part (chip, i)))
      g_ptr_array_add (start->parts, make_start_of_part (lw_chip_get_part (chip, i)));
  if (step->start == LW_START_SHEET)
    return start;

  g_ptr_array_set_size (start->wires, 0);
  g_array_set_size (start->waveforms, 0);
  g_array_set_size (start->watches, 0);
  g_array_set_size (start->breakpoints, 0);
  g_clear_pointer (&start->origin, lw_origin_unref);
  for (guint i = start->face.displays->len; i-- > 0;) {
    const GArray *path = g_array_index (start->face.displays, LwFaceDisplay, i).path;
    const LwPart *shown = lw_chip_find_part (chip, g_array_index (path, LwId, 0));

    start->face.width = chip->shape->width;
    start->face.height = chip->shape->height;
    if (!shown || !is_kept (chip, step, shown))
      g_array_remove_index (start->face.displays, i);
  }
  return start;
}

static void
fix_step (LwExercise *step, const LwChip *start)
{
  g_array_set_size (step->fixed, 0);
  for (guint i = 0; i < start->parts->len; i++)
    if (is_kept (start, step, lw_chip_get_part (start, i)))
      g_array_append_val (step->fixed, lw_chip_get_part (start, i)->id);
  step->n_fixed_tests = start->tests->len;
}

static bool
add_shown_tests (Handing *self, LwChip *draft, const LwChip *chip, LwExercise *step, GError **error)
{
  g_autoptr (LwExam) exam = lw_exam_new (self->source, chip);

  g_ptr_array_set_size (draft->tests, 0);
  if (!lw_exam_load_model (exam, self->source, chip, self->cancellable, error))
    return false;
  for (guint i = 0; i < chip->tests->len; i++) {
    const LwTable *test = chip->tests->pdata[i];
    LwTable *filled = test->is_hidden ? NULL : lw_exam_fill (exam, test, self->cancellable, error);

    if (filled)
      g_ptr_array_add (draft->tests, filled);
    else if (!test->is_hidden)
      return false;
    else if (step)
      step->has_secrets = true;
  }

  /* A learner has to see some goal. */
  g_autoptr (LwTabulation) truth =
      lw_project_is_course (self->source) && exam->model && draft->tests->len == 0
          ? lw_tabulation_from_netlist (exam->model, self->cancellable, NULL)
          : NULL;
  if (truth && truth->n_rows <= MAX_GOAL_ROWS)
    g_ptr_array_add (draft->tests, lw_tabulation_to_table (truth, _ ("Truth table")));
  return true;
}

static bool
add_chip (Handing *self, LwId id, GError **error)
{
  const LwChip *chip = lw_project_find_chip (self->source, id);
  if (!chip || g_hash_table_contains (self->chips, GUINT_TO_POINTER (id)))
    return true;

  int position = lw_assignment_find_step (self->assignment, id);
  LwExercise *step = position >= 0 ? lw_assignment_get_step (self->assignment, position) : NULL;
  bool is_shown = !lw_project_is_course (self->source) && (!step || step->start == LW_START_SHEET);
  for (guint i = 0; is_shown && i < self->assignment->steps->len; i++)
    if (lw_assignment_get_step (self->assignment, i)->model == id)
      return lw_fail (error, LW_FAILURE_INVALID, _ ("“%s” is a model answer, but would be handed out"),
                      chip->name);

  LwChip *draft = step ? lw_handout_make_start (chip, step) : lw_chip_copy (chip);
  g_hash_table_insert (self->chips, GUINT_TO_POINTER (id), draft);
  if (!add_shown_tests (self, draft, chip, step, error)) {
    g_prefix_error (error, "%s: ", chip->name);
    return false;
  }
  if (step)
    fix_step (step, draft);
  for (guint i = 0; i < draft->parts->len; i++)
    if (lw_chip_get_part (draft, i)->kind == LW_PART_CHIP &&
        !add_chip (self, lw_chip_get_part (draft, i)->chip, error))
      return false;
  return true;
}

static void
copy_items (const LwProject *handout, GPtrArray *kept, const GPtrArray *items)
{
  for (guint i = 0; i < items->len; i++) {
    const char *item = items->pdata[i];

    if (g_str_has_prefix (item, LW_ITEM_COLLECTION)
            ? lw_project_find_collection (handout, item + strlen (LW_ITEM_COLLECTION)) >= 0
            : !g_str_has_prefix (item, LW_ITEM_CHIP) ||
                  lw_project_find_chip (handout, lw_item_get_chip (item)))
      g_ptr_array_add (kept, g_strdup (item));
  }
}

static void
copy_library (LwProject *handout, const LwProject *source)
{
  for (guint i = 0; i < source->collections->len; i++) {
    const LwCollection *original = source->collections->pdata[i];
    LwCollection *collection = lw_project_add_collection (handout, original->name);

    collection->open = original->open;
    copy_items (handout, collection->items, original->items);
    if (collection->items->len == 0)
      g_ptr_array_remove_index (handout->collections, handout->collections->len - 1);
  }
  copy_items (handout, handout->stars, source->stars);
}

/* The steps, models and demos with all that they need, and without their tests, which may be hidden. */
static LwProject *
gather_solutions (const LwProject *source)
{
  LwProject *solutions = lw_project_new (LW_PRESET_STANDARD);
  g_autoptr (GHashTable) known = g_hash_table_new (NULL, NULL);

  solutions->settings = source->settings;
  for (guint i = 0; i < 3 * source->assignment->steps->len; i++) {
    const LwExercise *step = lw_assignment_get_step (source->assignment, i / 3);
    const LwChip *root =
        lw_project_find_chip (source, (LwId[]){ step->chip, step->model, step->demo }[i % 3]);
    g_autoptr (GPtrArray) needed =
        root && !g_hash_table_contains (known, root) ? lw_project_list_needed_chips (source, root) : NULL;

    for (guint j = 0; needed && j < needed->len; j++) {
      LwChip *copy = g_hash_table_add (known, needed->pdata[j]) ? lw_chip_copy (needed->pdata[j]) : NULL;

      if (copy) {
        g_ptr_array_set_size (copy->tests, 0);
        lw_project_add_chip (solutions, lw_chip_seal (copy));
      }
    }
  }
  return lw_project_seal (solutions);
}

static bool
is_withheld (const Handing *self, const LwChip *chip)
{
  int step = lw_assignment_find_step (self->assignment, chip->id);

  return step >= 0 ? lw_assignment_get_step (self->assignment, step)->start != LW_START_SHEET
                   : !g_hash_table_contains (self->chips, GUINT_TO_POINTER (chip->id));
}

/* One text of Verilog may have the modules of many chips. */
static bool
has_secret_source (const Handing *self, const LwChip *draft)
{
  const LwOrigin *origin = draft->origin;

  for (guint i = 0; origin && g_str_equal (origin->kind, LW_ORIGIN_VERILOG) && i < self->source->chips->len;
       i++) {
    const LwChip *other = lw_project_get_chip (self->source, i);

    if (is_withheld (self, other) &&
        ((other->origin && lw_hdl_get_family (other) == lw_hdl_get_family (draft)) ||
         lw_hdl_find_module (origin->text, other->name) > 0))
      return true;
  }
  return false;
}

static LwProject *
assemble (Handing *self)
{
  g_autoptr (LwProject) handout = lw_project_new (LW_PRESET_STANDARD);

  handout->settings = self->source->settings;
  handout->main_chip = lw_assignment_get_step (self->assignment, 0)->chip;
  for (guint i = 0; i < self->source->chips->len; i++) {
    LwChip *draft =
        g_hash_table_lookup (self->chips, GUINT_TO_POINTER (lw_project_get_chip (self->source, i)->id));

    if (draft && has_secret_source (self, draft))
      g_clear_pointer (&draft->origin, lw_origin_unref);
    if (draft)
      lw_project_add_chip (handout, lw_chip_ref (lw_chip_seal (draft)));
  }
  if (lw_project_is_course (self->source)) {
    handout->solutions = gather_solutions (self->source);
    handout->next_id = MIN (self->source->next_id + SPARE_IDS, LW_MAX_SAVED_ID);
  }
  for (guint i = 0; !handout->solutions && i < self->assignment->steps->len; i++) {
    LwExercise *step = lw_assignment_get_step (self->assignment, i);

    step->has_secrets |= step->model != LW_NO_ID;
    step->model = step->demo = LW_NO_ID;
  }
  copy_library (lw_project_seal (handout), self->source);
  return lw_project_with_assignment (handout, self->assignment);
}

LwProject *
lw_handout_new (const LwProject *project, GCancellable *cancellable, GError **error)
{
  g_autoptr (LwAssignment) original = lw_project_dup_assignment (project);
  g_autoptr (LwAssignment) assignment = lw_assignment_copy (original, project);
  g_autoptr (GHashTable) chips = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify)lw_chip_unref);
  Handing self = { project, assignment, chips, cancellable };

  if (project->solutions)
    return lw_fail_null (error, LW_FAILURE_INVALID,
                         _ ("This course has been handed out already. Use the file that it was made from"));
  if (assignment->steps->len == 0)
    return lw_fail_null (error, LW_FAILURE_INVALID, _ ("It is no assignment: it has no steps"));
  for (guint i = 0; i < assignment->steps->len; i++)
    if (!add_chip (&self, lw_assignment_get_step (assignment, i)->chip, error))
      return NULL;
  for (guint i = 0; i < assignment->given->len; i++)
    if (!add_chip (&self, g_array_index (assignment->given, LwId, i), error))
      return NULL;
  return assemble (&self);
}
