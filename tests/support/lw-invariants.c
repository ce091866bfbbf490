#include "lw-invariants.h"

#include "latch/lw-latch.h"
#include "lw-edit.h"
#include "lw-hierarchy.h"
#include "lw-route.h"
#include "lw-test.h"

static void
assert_new_id (LwSelection *seen, LwId id, LwId next_id)
{
  g_assert_cmpuint (id, !=, LW_NO_ID);
  g_assert_cmpuint (id, <, next_id);
  g_assert_false (lw_selection_has (seen, id));
  lw_selection_add (seen, id);
}

static void
assert_valid_chip (const LwProject *project, const LwChip *chip)
{
  g_autoptr (LwSelection) seen = lw_selection_new ();
  guint n_pins = 0;

  for (guint i = 0; i < chip->parts->len; i++) {
    const LwPart *part = lw_chip_get_part (chip, i);

    assert_new_id (seen, part->id, chip->next_id);
    g_assert_true (lw_chip_find_part (chip, part->id) == part);
    g_assert_false (lw_project_is_placeholder (project, part));
    g_assert_false (part->kind == LW_PART_PIN && lw_chip_has_pin_named (chip, part->label, part->id));
    n_pins += part->kind == LW_PART_PIN;
  }
  g_assert_cmpuint (chip->shape->n_pins, ==, n_pins);

  for (guint i = 0; i < chip->wires->len; i++) {
    const LwWire *wire = lw_chip_get_wire (chip, i);

    assert_new_id (seen, wire->id, chip->next_id);
    g_assert_nonnull (lw_chip_find_part (chip, wire->ends[0].part));
    g_assert_nonnull (lw_chip_find_part (chip, wire->ends[1].part));
    g_assert_false (lw_end_equal (wire->ends[0], wire->ends[1]));
  }
}

static void
assert_valid_items (const LwProject *project, const GPtrArray *items)
{
  for (guint i = 0; i < items->len; i++) {
    LwId chip = lw_item_get_chip (items->pdata[i]);
    g_assert_true (chip == LW_NO_ID || lw_project_find_chip (project, chip));
  }
}

void
lw_assert_valid (const LwProject *project)
{
  g_autoptr (LwSelection) seen = lw_selection_new ();

  g_assert_true (lw_project_check_hierarchy (project, NULL));
  g_assert_true (project->main_chip == LW_NO_ID || lw_project_find_chip (project, project->main_chip));
  for (guint i = 0; i < project->chips->len; i++) {
    const LwChip *chip = lw_project_get_chip (project, i);

    assert_new_id (seen, chip->id, project->next_id);
    g_assert_true (lw_project_check_chip_name (project, chip->name, chip->id, NULL));
    assert_valid_chip (project, chip);
  }
  assert_valid_items (project, project->stars);
  for (guint i = 0; i < project->collections->len; i++)
    assert_valid_items (project, ((LwCollection *)project->collections->pdata[i])->items);
}

static char **
write_lines (const LwProject *project)
{
  g_autoptr (GBytes) bytes = lw_latch_write (project);
  g_autofree char *text = g_strndup (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));

  return g_strsplit (text, "\n", -1);
}

/* Line by line, so that a failure shows the place. */
void
lw_assert_same_bytes (const LwProject *project, const LwProject *other)
{
  g_auto (GStrv) lines = write_lines (project);
  g_auto (GStrv) other_lines = write_lines (other);

  for (guint i = 0; lines[i] || other_lines[i]; i++)
    g_assert_cmpstr (lines[i], ==, other_lines[i]);
}

void
lw_assert_reopens (const LwProject *project)
{
  g_autoptr (GBytes) bytes = lw_latch_write (project);
  g_autoptr (GPtrArray) problems = lw_problems_new ();
  g_autoptr (GError) error = NULL;
  g_autoptr (LwProject) reopened = lw_latch_read (bytes, lw_test_registry (), false, problems, &error);

  g_assert_no_error (error);
  if (problems->len > 0)
    g_error ("It opens with a problem: %s", ((LwProblem *)problems->pdata[0])->message);
  g_assert_true (lw_project_same_circuit (project, reopened));
  lw_assert_same_bytes (project, reopened);
}

static void
assert_leaves_outwards (LwRouteEnd end, LwPoint next)
{
  if ((end.outward.x != 0 || end.outward.y != 0) && lw_point_distance (end.point, next) > 0)
    g_assert_cmpfloat ((next.x - end.point.x) * end.outward.x + (next.y - end.point.y) * end.outward.y, >, 0);
}

void
lw_assert_tidy (const LwProject *project, const LwChip *chip)
{
  g_autoptr (GArray) route = g_array_new (FALSE, FALSE, sizeof (LwPoint));

  for (guint i = 0; i < chip->wires->len; i++) {
    const LwWire *wire = lw_chip_get_wire (chip, i);

    lw_project_get_route (project, chip, wire, route);
    g_assert_true (lw_route_is_square ((LwPoint *)route->data, route->len));
    assert_leaves_outwards (lw_route_end_at_pin (project, chip, wire->ends[0]),
                            g_array_index (route, LwPoint, 1));
    assert_leaves_outwards (lw_route_end_at_pin (project, chip, wire->ends[1]),
                            g_array_index (route, LwPoint, route->len - 2));
    lw_route_simplify (route);
    g_assert_cmpuint (route->len, ==, wire->n_bends + 2);
  }
}
