/* Puts explanations into words. */
#include "lw-explanation.h"

#include <glib/gi18n-lib.h>

static const LwChip *
get_sheet (const LwExplanation *self, const LwCause *cause)
{
  return lw_project_follow_path (self->project, self->chip, (LwId *)cause->path->data, cause->path->len);
}

static char *
name_bit (const LwExplanation *self, const LwCause *cause)
{
  const LwChip *sheet = get_sheet (self, cause);
  const LwPin *pin = lw_project_find_pin (self->project, sheet, cause->end, NULL);
  g_autofree char *name = lw_project_describe_end (self->project, sheet, cause->end);

  return pin->width > 1 || cause->bit > 0 ? g_strdup_printf ("%s[%u]", name, cause->bit)
                                          : g_steal_pointer (&name);
}

static const char *
name_level (LwLevel level)
{
  return level == LW_LOW       ? "0"
         : level == LW_HIGH    ? "1"
         : level == LW_UNKNOWN ? _ ("unknown")
                               : _ ("an error");
}

char *
lw_explanation_describe (const LwExplanation *self, const LwCause *cause)
{
  /* Translators: the first %s is a pin, and the second is 0, 1, “unknown” or “an error”. */
  static const char *const formats[] = {
    [LW_CAUSE_WIRE] = N_ ("%s is %s"),
    [LW_CAUSE_CONFLICT] = N_ ("%s is %s, because its drivers disagree"),
    [LW_CAUSE_FLOATING] = N_ ("%s is %s, because every driver is switched off"),
    [LW_CAUSE_UNDRIVEN] = N_ ("%s is %s, because nothing drives its wire"),
    [LW_CAUSE_UNWIRED] = N_ ("%s has no wire, so it is %s"),
    [LW_CAUSE_REPEATED] = N_ ("%s is %s, as explained elsewhere"),
    [LW_CAUSE_FURTHER] = N_ ("%s is %s"),
    [LW_CAUSE_BOUNDARY] = N_ ("%s passes on %s"),
    [LW_CAUSE_PART] = N_ ("%s gives %s"),
    [LW_CAUSE_STORED] = N_ ("%s holds %s"),
    [LW_CAUSE_SOURCE] = N_ ("%s is set to %s"),
  };
  g_autofree char *name = name_bit (self, cause);
  bool is_loop = cause->kind == LW_CAUSE_REPEATED && g_ptr_array_find (self->origins, cause, NULL);

  return g_strdup_printf (is_loop ? _ ("%s is %s, and a loop keeps it so") : _ (formats[cause->kind]), name,
                          name_level (cause->level));
}

static void
add_origin (const LwExplanation *explanation, const LwCause *origin, const char *output, GPtrArray *problems)
{
  g_autofree char *text = lw_explanation_describe (explanation, origin);
  g_autofree char *message = g_strdup_printf (_ ("%s. That reaches the output “%s”"), text, output);
  LwId definition = get_sheet (explanation, origin)->id;
  LwProblem *problem = NULL;

  for (guint i = 0; i < problems->len; i++) {
    LwProblem *known = problems->pdata[i];
    bool same_part = known->item == origin->end.part && g_str_has_prefix (known->message, text);

    if (same_part && known->chip == explanation->chip->id && lw_path_equal (known->path, origin->path) &&
        !g_str_equal (known->message, text))
      return;
    if (same_part && known->chip == definition && known->path->len == 0 && g_str_equal (known->message, text))
      problem = known;
  }

  if (!problem)
    problem = lw_problems_add (problems,
                               origin->kind == LW_CAUSE_UNWIRED ? LW_PROBLEM_UNWIRED : LW_PROBLEM_UNDEFINED,
                               LW_NO_ID, origin->end.part, "%s", text);
  problem->chip = explanation->chip->id;
  g_array_append_vals (problem->path, origin->path->data, origin->path->len);
  g_free (problem->message);
  problem->message = g_steal_pointer (&message);
}

/* Conflicts are listed anyway, and a bus or a two-way pin that nothing drives just now is no fault. */
static bool
is_worth_listing (const LwCause *origin)
{
  return origin->kind != LW_CAUSE_CONFLICT && origin->kind != LW_CAUSE_FLOATING &&
         origin->kind != LW_CAUSE_SOURCE;
}

void
lw_engine_list_origins (const LwEngine *engine, GPtrArray *problems)
{
  const LwChip *chip = lw_engine_get_netlist (engine)->chip;
  g_autoptr (GArray) path = lw_path_new ();

  for (guint i = 0; i < chip->shape->n_pins; i++) {
    if (chip->shape->pins[i].direction != LW_DIRECTION_OUT)
      continue;

    const LwPart *pin = lw_chip_get_pin_part (chip, i);
    g_autoptr (LwExplanation) explanation =
        lw_explain (engine, path, (LwEnd){ pin->id, lw_part_sole_pin () }, LW_ANY_BIT);
    for (guint j = 0; j < explanation->origins->len; j++)
      if (is_worth_listing (explanation->origins->pdata[j]))
        add_origin (explanation, explanation->origins->pdata[j], pin->label, problems);
  }
}
