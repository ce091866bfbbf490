#include "lw-check.h"

#include "lw-failure.h"
#include "lw-hierarchy.h"
#include "lw-nets.h"

#include <glib/gi18n-lib.h>

/* A project can have millions, which nobody would read. */
#define MAX_LISTED 10000

typedef struct {
  const LwProject *project;
  const LwNets *nets;
  GPtrArray *problems;
  guint n_found[LW_PROBLEM_UNWIRED + 1];
  guint n_unlisted[LW_PROBLEM_UNWIRED + 1];
} Check;

/* Past the limit, only the first of each kind on a sheet is. */
static bool
is_listed (Check *self, LwProblemKind kind)
{
  bool listed = self->n_found[kind]++ == 0 || self->problems->len < MAX_LISTED;

  self->n_unlisted[kind] += !listed;
  return listed;
}

static char *
describe_placeholder (const LwProject *project, const LwPart *part)
{
  const char *name = lw_project_get_type_name (project, part);

  if (part->kind == LW_PART_CHIP)
    return g_strdup_printf (_ ("The chip “%s” is missing"), name);
  if (part->shape->plugin)
    return g_strdup_printf (_ ("No plugin provides “%s” (chip type %s). It came from the plugin %s"), name,
                            part->type_id, part->shape->plugin);
  return g_strdup_printf (_ ("No plugin provides “%s” (chip type %s)"), name, part->type_id);
}

static void
check_wire (const LwProject *project, const LwNets *nets, guint position, GPtrArray *problems)
{
  const LwWire *wire = lw_chip_get_wire (nets->chip, position);
  g_autofree char *from = lw_project_describe_end (project, nets->chip, wire->ends[0]);
  g_autofree char *to = lw_project_describe_end (project, nets->chip, wire->ends[1]);

  if (nets->wire_nets[position] == LW_WIRE_LOST)
    lw_problems_add (problems, LW_PROBLEM_LOST_WIRE, nets->chip->id, wire->id,
                     _ ("The wire from %s to %s has lost its pin"), from, to);
  else
    lw_problems_add (problems, LW_PROBLEM_WIDTH, nets->chip->id, wire->id,
                     _ ("A wire cannot join %s, of width %u, to %s, of width %u"), from,
                     lw_nets_get_width (nets, wire->ends[0]), to, lw_nets_get_width (nets, wire->ends[1]));
}

static void
check_inputs (Check *self, guint position)
{
  const LwNets *nets = self->nets;
  const LwPart *part = lw_chip_get_part (nets->chip, position);
  const LwShape *shape = nets->shapes[position];

  for (guint i = 0; i < shape->n_pins; i++) {
    const LwPin *pin = &shape->pins[i];
    if (pin->direction != LW_DIRECTION_IN || nets->pin_wired[nets->first_pins[position] + i] ||
        pin->flags & (LW_PIN_DEFAULT_LOW | LW_PIN_DEFAULT_HIGH) || !is_listed (self, LW_PROBLEM_UNWIRED))
      continue;

    g_autofree char *name = lw_project_describe_end (self->project, nets->chip, (LwEnd){ part->id, pin->id });
    lw_problems_add (self->problems, LW_PROBLEM_UNWIRED, nets->chip->id, part->id,
                     _ ("%s has no wire, so it is unknown"), name);
  }
}

void
lw_check_chip (const LwProject *project, const LwChip *chip, GPtrArray *problems)
{
  g_autoptr (LwNets) nets = lw_nets_new (project, chip);
  Check check = { project, nets, problems };

  for (guint i = 0; i < chip->parts->len; i++) {
    const LwPart *part = lw_chip_get_part (chip, i);

    if (!lw_project_is_placeholder (project, part)) {
      if (project->settings.floating == LW_FLOATING_UNKNOWN)
        check_inputs (&check, i);
    } else if (is_listed (&check, LW_PROBLEM_PLACEHOLDER)) {
      g_autofree char *message = describe_placeholder (project, part);
      lw_problems_add (problems, LW_PROBLEM_PLACEHOLDER, chip->id, part->id, "%s", message);
    }
  }
  for (guint i = 0; i < chip->wires->len; i++)
    if (nets->wire_nets[i] >= LW_WIRE_MISMATCHED &&
        is_listed (&check, nets->wire_nets[i] == LW_WIRE_LOST ? LW_PROBLEM_LOST_WIRE : LW_PROBLEM_WIDTH))
      check_wire (project, nets, i, problems);

  for (guint kind = 0; kind < G_N_ELEMENTS (check.n_unlisted); kind++)
    if (check.n_unlisted[kind] > 0)
      lw_problems_add (problems, kind, chip->id, LW_NO_ID,
                       _ ("Further problems of this kind here, which are not listed: %u"),
                       check.n_unlisted[kind]);
}

bool
lw_check_complete (const LwProject *project, const LwChip *chip, GError **error)
{
  g_autoptr (GPtrArray) needed = lw_project_list_needed_chips (project, chip);

  for (guint i = 0; i < needed->len; i++) {
    const LwChip *sheet = needed->pdata[i];
    for (guint j = 0; j < sheet->parts->len; j++) {
      const LwPart *part = lw_chip_get_part (sheet, j);
      if (!lw_project_is_placeholder (project, part))
        continue;

      g_autofree char *cause = describe_placeholder (project, part);
      return lw_fail (error, LW_FAILURE_INVALID,
                      _ ("“%s” cannot be simulated, because “%s” holds a placeholder. %s"), chip->name,
                      sheet->name, cause);
    }
  }
  return true;
}
