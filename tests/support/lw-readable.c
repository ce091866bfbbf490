#include "lw-readable.h"

#include "lw-sheet.h"

#include <math.h>

typedef struct {
  LwBox line;
  guint32 net;
  bool judged;
} Stretch;

static GArray *
list_stretches (const LwSheet *sheet, bool all)
{
  GArray *stretches = g_array_new (FALSE, FALSE, sizeof (Stretch));

  for (guint i = 0; i < sheet->chip->wires->len; i++) {
    const LwWire *wire = lw_chip_get_wire (sheet->chip, i);
    guint n_points;
    const LwPoint *points = lw_sheet_get_route (sheet, i, &n_points);

    for (guint j = 0; j + 1 < n_points && sheet->nets->wire_nets[i] < sheet->nets->n_nets; j++) {
      /* The stretches next to a held bend have no choice but to go there. */
      bool held = wire->n_held > 0 && j >= wire->first_held && j <= wire->first_held + wire->n_held;
      Stretch stretch = { lw_box_span (points[j], points[j + 1]), sheet->nets->wire_nets[i],
                          all || (wire->automatic && !held) };
      g_array_append_val (stretches, stretch);
    }
  }
  return stretches;
}

static bool
is_square (LwBox line)
{
  return line.left == line.right || line.top == line.bottom;
}

static bool
ends_on (LwBox line, LwBox other)
{
  return lw_box_contains (other, (LwPoint){ line.left, line.top }) ||
         lw_box_contains (other, (LwPoint){ line.right, line.bottom });
}

static guint
count_ways (const GArray *stretches, guint32 net, LwPoint point)
{
  guint ways = 0;

  for (guint i = 0; i < stretches->len; i++) {
    const Stretch *stretch = &g_array_index (stretches, Stretch, i);
    LwBox line = stretch->line;

    if (stretch->net == net && is_square (line) && lw_box_contains (line, point))
      ways |= (line.left < point.x) | (line.top < point.y) << 1 | (line.right > point.x) << 2 |
              (line.bottom > point.y) << 3;
  }
  return __builtin_popcount (ways);
}

static guint
count_wrong_dots (const LwSheet *sheet, const GArray *stretches, bool all)
{
  guint count = 0;

  for (guint i = 0; i < sheet->chip->wires->len; i++) {
    const LwWire *wire = lw_chip_get_wire (sheet->chip, i);
    guint n_points;
    const LwPoint *points = lw_sheet_get_route (sheet, i, &n_points);

    for (guint j = 1; j + 1 < n_points && (all || wire->automatic); j++)
      count += lw_sheet_get_forks (sheet, i)[j] !=
               (count_ways (stretches, sheet->nets->wire_nets[i], points[j]) > 2);
  }
  return count;
}

LwBlemishes
lw_count_blemishes (const LwProject *project, const LwChip *chip, bool all)
{
  g_autoptr (LwSheet) sheet = lw_sheet_new (project, chip);
  g_autoptr (GArray) list = list_stretches (sheet, all);
  const Stretch *stretches = (Stretch *)list->data;
  LwBlemishes found = { .n_wrong_dots = count_wrong_dots (sheet, list, all) };

  for (const Stretch *one = stretches; one < stretches + list->len; one++) {
    if (!one->judged)
      continue;
    found.n_askew += !is_square (one->line);
    for (guint i = 0; i < chip->parts->len; i++)
      found.n_crossing += lw_chip_get_part (chip, i)->kind < LW_PART_JUNCTION &&
                          lw_box_overlaps (lw_box_grow (sheet->bodies[i], -0.1), one->line);
    for (const Stretch *other = stretches; other < stretches + list->len; other++)
      found.n_shared += other->net != one->net && lw_box_overlaps (one->line, other->line) &&
                        is_square (other->line) &&
                        (ends_on (one->line, other->line) || ends_on (other->line, one->line));
  }
  return found;
}

void
lw_assert_readable (const LwProject *project, const LwChip *chip)
{
  LwBlemishes found = lw_count_blemishes (project, chip, false);

  g_assert_cmpuint (found.n_askew, ==, 0);
  g_assert_cmpuint (found.n_shared, ==, 0);
  g_assert_cmpuint (found.n_crossing, ==, 0);
  g_assert_cmpuint (found.n_wrong_dots, ==, 0);
}

void
lw_assert_same_nets (const LwProject *project, const LwProject *other, LwId chip)
{
  g_autoptr (LwNets) nets = lw_nets_new (project, lw_project_find_chip (project, chip));
  g_autoptr (LwNets) other_nets = lw_nets_new (other, lw_project_find_chip (other, chip));
  g_autofree guint32 *forwards = g_new0 (guint32, nets->n_nets + 1);
  g_autofree guint32 *backwards = g_new0 (guint32, other_nets->n_nets + 1);

  for (guint i = 0; i < nets->chip->parts->len; i++) {
    const LwPart *part = lw_chip_get_part (nets->chip, i);

    for (guint pin = 0; part->kind != LW_PART_JUNCTION && pin < nets->shapes[i]->n_pins; pin++) {
      int number = lw_nets_find_pin (other_nets, (LwEnd){ part->id, nets->shapes[i]->pins[pin].id });
      g_assert_cmpint (number, >=, 0);

      guint32 net = nets->pin_nets[nets->first_pins[i] + pin];
      guint32 match = other_nets->pin_nets[number];
      if (forwards[net] == 0 && backwards[match] == 0) {
        forwards[net] = match + 1;
        backwards[match] = net + 1;
      }
      g_assert_cmpuint (forwards[net], ==, match + 1);
      g_assert_cmpint (nets->pin_wired[nets->first_pins[i] + pin], ==, other_nets->pin_wired[number]);
    }
  }
}
