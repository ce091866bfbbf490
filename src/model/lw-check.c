#include "lw-check.h"

#include "lw-failure.h"
#include "lw-hierarchy.h"
#include "lw-nets.h"
#include "lw-plain.h"
#include "lw-tunnel-names.h"

#include <glib/gi18n-lib.h>

/* A project can have millions, which nobody would read. */
#define MAX_LISTED 10000
/* On one sheet. Other people's circuits often have rows of spare ones. */
#define MAX_TUNNELS_LISTED 3
/* Looking for a near miss reads every name. */
#define MAX_TUNNELS_COMPARED 100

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
                     lw_nets_get_width (nets, wire->ends[0]), to, lw_nets_get_width (nets, wire->ends[1]))
        ->fixable = true;
}

/* By pin: whether it has a wire of the wrong width, which is a problem of its own. */
static bool *
find_mismatched_pins (const LwNets *nets)
{
  bool *found = g_new0 (bool, nets->first_pins[nets->chip->parts->len] + 1);

  for (guint i = 0; i < 2 * nets->chip->wires->len; i++) {
    int pin = nets->wire_nets[i / 2] == LW_WIRE_MISMATCHED
                  ? lw_nets_find_pin (nets, lw_chip_get_wire (nets->chip, i / 2)->ends[i % 2])
                  : -1;

    if (pin >= 0)
      found[pin] = true;
  }
  return found;
}

/* As are the gates of a package that a design does not need. */
static bool
is_spare (const LwShape *shape, const bool *wired, guint section)
{
  for (guint i = 0; section > 0 && i < shape->n_pins; i++)
    if (shape->pins[i].section == section && wired[i])
      return false;
  return section > 0;
}

static void
check_inputs (Check *self, guint position, const bool *mismatched)
{
  const LwNets *nets = self->nets;
  const LwPart *part = lw_chip_get_part (nets->chip, position);
  const LwShape *shape = nets->shapes[position];

  for (guint i = 0; i < shape->n_pins; i++) {
    const LwPin *pin = &shape->pins[i];
    guint number = nets->first_pins[position] + i;
    if (pin->direction != LW_DIRECTION_IN || nets->pin_wired[number] || mismatched[number] ||
        pin->flags & (LW_PIN_DEFAULT_LOW | LW_PIN_DEFAULT_HIGH) ||
        is_spare (shape, nets->pin_wired + nets->first_pins[position], pin->section) ||
        !is_listed (self, LW_PROBLEM_UNWIRED))
      continue;

    g_autofree char *name = lw_project_describe_end (self->project, nets->chip, (LwEnd){ part->id, pin->id });
    lw_problems_add (self->problems, LW_PROBLEM_UNWIRED, nets->chip->id, part->id,
                     _ ("%s has no wire, so it is unknown"), name);
  }
}

static void
report_tunnel (Check *self, const LwPart *part, bool alone, const char *near)
{
  g_autofree char *fault = g_strdup_printf (alone ? _ ("No other tunnel is called “%s”")
                                                  : _ ("Nothing drives the tunnels called “%s”"),
                                            part->label);
  g_autofree char *message = near ? g_strdup_printf (_ ("%s. Did you mean “%s”?"), fault, near) : NULL;

  lw_problems_add (self->problems, LW_PROBLEM_TUNNEL, self->nets->chip->id, part->id, "%s",
                   near ? message : fault)
      ->fixable = near != NULL;
}

/* Each name counts once. A lone tunnel on a net that is both driven and read is only its label, unless it
 * differs from another by no more than case. */
static void
check_tunnels (Check *self)
{
  const LwNets *nets = self->nets;
  g_autoptr (GHashTable) counts = g_hash_table_new (g_str_hash, g_str_equal);
  g_autofree guint8 *directions = lw_nets_list_directions (nets);
  guint n_compared = 0;
  guint n_plain = 0;

  for (guint i = 0; i < nets->chip->parts->len; i++) {
    const LwPart *part = lw_chip_get_part (nets->chip, i);
    if (part->kind == LW_PART_TUNNEL && *part->label)
      g_hash_table_insert (
          counts, part->label,
          GUINT_TO_POINTER (GPOINTER_TO_UINT (g_hash_table_lookup (counts, part->label)) + 1));
  }
  for (guint i = 0; i < nets->chip->parts->len; i++) {
    const LwPart *part = lw_chip_get_part (nets->chip, i);
    guint count =
        part->kind == LW_PART_TUNNEL ? GPOINTER_TO_UINT (g_hash_table_lookup (counts, part->label)) : 0;
    guint direction = count > 0 ? directions[nets->pin_nets[nets->first_pins[i]]] : 0;
    if (count == 0 || !g_hash_table_remove (counts, part->label) ||
        (count > 1 && direction & LW_DIRECTION_OUT))
      continue;

    const char *near =
        n_compared++ < MAX_TUNNELS_COMPARED ? lw_nets_find_near_tunnel (nets, part->label) : NULL;
    if (direction == LW_DIRECTION_BOTH && !(near && lw_names_match (near, part->label)))
      continue;
    if (!near && n_plain++ >= MAX_TUNNELS_LISTED)
      self->n_unlisted[LW_PROBLEM_TUNNEL]++;
    else if (is_listed (self, LW_PROBLEM_TUNNEL))
      report_tunnel (self, part, count == 1, near);
  }
}

static void
check_expressions (const LwProject *project, const LwChip *chip, const LwPart *part, GPtrArray *problems)
{
  g_autofree char *fault = lw_project_find_fault (project, part);

  if (fault && lw_problems_may_list (problems, MAX_LISTED, chip->id))
    lw_problems_add (problems, LW_PROBLEM_EXPRESSION, chip->id, part->id, "%s", fault);
}

void
lw_check_chip (const LwProject *project, const LwChip *chip, GPtrArray *problems)
{
  g_autoptr (LwNets) nets = lw_nets_new (project, chip);
  g_autofree bool *mismatched = find_mismatched_pins (nets);
  Check check = { project, nets, problems };

  for (guint i = 0; i < chip->parts->len; i++) {
    const LwPart *part = lw_chip_get_part (chip, i);

    check_expressions (project, chip, part, problems);
    if (!lw_project_is_placeholder (project, part)) {
      if (project->settings.floating == LW_FLOATING_UNKNOWN)
        check_inputs (&check, i, mismatched);
    } else if (is_listed (&check, LW_PROBLEM_PLACEHOLDER)) {
      g_autofree char *message = describe_placeholder (project, part);
      lw_problems_add (problems, LW_PROBLEM_PLACEHOLDER, chip->id, part->id, "%s", message);
    }
  }
  for (guint i = 0; i < chip->wires->len; i++)
    if (nets->wire_nets[i] >= LW_WIRE_MISMATCHED &&
        is_listed (&check, nets->wire_nets[i] == LW_WIRE_LOST ? LW_PROBLEM_LOST_WIRE : LW_PROBLEM_WIDTH))
      check_wire (project, nets, i, problems);
  check_tunnels (&check);

  for (guint kind = 0; kind < G_N_ELEMENTS (check.n_unlisted); kind++)
    if (check.n_unlisted[kind] > 0)
      lw_problems_add (problems, kind, chip->id, LW_NO_ID,
                       _ ("Further problems of this kind here, which are not listed: %u"),
                       check.n_unlisted[kind]);
}

static void
check_variant (const LwProject *project, const LwChip *variant, const LwChip *definition, GPtrArray *problems)
{
  g_autoptr (GPtrArray) found = lw_problems_new ();
  g_autoptr (GHashTable) known = g_hash_table_new (NULL, NULL);
  g_autofree char *values = lw_bindings_format (variant->parameters);

  lw_check_chip (project, variant, found);

  guint n_found = found->len;
  if (n_found > 0)
    lw_check_chip (project, definition, found);
  for (guint i = n_found; i < found->len; i++)
    if (lw_problem_is_error (found->pdata[i]))
      g_hash_table_add (known, GUINT_TO_POINTER (((LwProblem *)found->pdata[i])->item));
  for (guint i = 0; i < n_found; i++) {
    const LwProblem *problem = found->pdata[i];

    if (lw_problem_is_error (problem) && !g_hash_table_contains (known, GUINT_TO_POINTER (problem->item)))
      /* Translators: the values of parameters, such as “N = 8”, and a problem. */
      lw_problems_add (problems, problem->kind, problem->chip, problem->item, _ ("With %s: %s"), values,
                       problem->message);
  }
}

void
lw_check_variants (const LwProject *project, const LwChip *root, GPtrArray *problems)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) chips = lw_project_list_plain_chips (project, root, &error);

  if (error)
    lw_problems_add (problems, LW_PROBLEM_EXPRESSION, LW_NO_ID, LW_NO_ID, "%s", error->message);
  for (guint i = 0; chips && i < chips->len && problems->len < MAX_LISTED; i++) {
    const LwChip *chip = chips->pdata[i];
    const LwChip *definition = lw_project_find_chip (project, chip->id);

    if (definition && definition != chip)
      check_variant (project, chip, definition, problems);
  }
}

/* Such a part, a display for one, cannot change a value. With no pins at all, its pins are not known. */
static bool
only_reads (const LwShape *shape)
{
  for (guint i = 0; shape && i < shape->n_pins; i++)
    if (shape->pins[i].direction != LW_DIRECTION_IN)
      return false;
  return shape && shape->n_pins > 0;
}

bool
lw_check_complete (const LwProject *project, const LwChip *chip, GError **error)
{
  g_autoptr (GPtrArray) needed = lw_project_list_needed_chips (project, chip);

  for (guint i = 0; i < needed->len; i++) {
    const LwChip *sheet = needed->pdata[i];
    for (guint j = 0; j < sheet->parts->len; j++) {
      const LwPart *part = lw_chip_get_part (sheet, j);
      if (!lw_project_is_placeholder (project, part) || only_reads (part->shape))
        continue;

      g_autofree char *cause = describe_placeholder (project, part);
      return lw_fail (error, LW_FAILURE_INVALID,
                      _ ("“%s” cannot be simulated, because “%s” holds a placeholder. %s"), chip->name,
                      sheet->name, cause);
    }
  }
  return true;
}
