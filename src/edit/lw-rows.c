#include "lw-rows.h"

#include "lw-failure.h"
#include "lw-fixes.h"
#include "lw-plugs.h"
#include "lw-room.h"
#include "lw-route.h"
#include "lw-widths.h"

#include <glib/gi18n-lib.h>
#include <string.h>

/* From a row to the middle of its splitter, at the least. */
#define JOINT_DISTANCE 80.0

typedef enum { SELECTED, ON_PART, IN_COLUMN, IN_LINE, N_KINDS } Kind;

/* Without the number at its end. Single letters count as numbers, as in A, B, C. */
static gsize
measure_stem (const char *name)
{
  gsize length = strlen (name);

  if (length == 1)
    return 0;
  while (length > 0 && (g_ascii_isdigit (name[length - 1]) || name[length - 1] == '-'))
    length--;
  return length;
}

static bool
have_same_stem (const char *a, const char *b)
{
  return measure_stem (a) == measure_stem (b) && strncmp (a, b, measure_stem (a)) == 0;
}

static bool
belongs (Kind kind, const LwPart *first, const LwPin *first_pin, const LwPart *part, const LwPin *pin,
         LwSelection *selection)
{
  if (pin->width != first_pin->width || pin->direction != first_pin->direction)
    return false;
  if (kind == ON_PART)
    return part == first && pin->side == first_pin->side && have_same_stem (pin->name, first_pin->name);
  if (part->kind != first->kind || part->type_id != first->type_id || part->chip != first->chip ||
      pin->id != first_pin->id || part->kind == LW_PART_JUNCTION)
    return false;
  if (kind == SELECTED)
    return selection && lw_selection_has (selection, first->id) && lw_selection_has (selection, part->id);
  return have_same_stem (part->label, first->label) &&
         (kind == IN_COLUMN ? part->position.x == first->position.x : part->position.y == first->position.y);
}

static int
compare_places (gconstpointer a, gconstpointer b)
{
  LwPoint first = ((const LwRowPin *)a)->point;
  LwPoint second = ((const LwRowPin *)b)->point;
  double difference = first.y != second.y ? first.y - second.y : first.x - second.x;

  return (difference > 0) - (difference < 0);
}

GArray *
lw_sheet_find_row (const LwSheet *sheet, LwEnd pin, LwSelection *selection)
{
  GArray *row = g_array_new (FALSE, FALSE, sizeof (LwRowPin));
  const LwNets *nets = sheet->nets;
  const LwPart *first;
  const LwPin *first_pin = lw_project_find_pin (sheet->project, sheet->chip, pin, &first);

  for (Kind kind = 0; first_pin && row->len < 2 && kind < N_KINDS; kind++) {
    g_array_set_size (row, 0);
    for (guint i = 0; i < sheet->chip->parts->len; i++)
      for (guint j = 0; j < nets->shapes[i]->n_pins; j++) {
        const LwPart *part = lw_chip_get_part (sheet->chip, i);
        const LwPin *other = &nets->shapes[i]->pins[j];
        LwEnd end = { part->id, other->id };
        if (!lw_end_equal (end, pin) &&
            (!belongs (kind, first, first_pin, part, other, selection) ||
             (other->direction == LW_DIRECTION_IN && nets->pin_wired[nets->first_pins[i] + j])))
          continue;

        const char *name = kind == ON_PART ? other->name : part->label;
        const char *digits = name + measure_stem (name);
        LwRowPin member = { end, lw_part_get_pin_point (part, other),
                            g_ascii_isdigit (*digits) ? g_ascii_strtoll (digits, NULL, 10) : -1 };
        g_array_append_val (row, member);
      }
  }
  g_array_sort (row, compare_places);
  return row;
}

static LwEnd
get_end (const GArray *row, guint index)
{
  return g_array_index (row, LwRowPin, index).end;
}

/* -1 if it is not there. */
static int
find_index (const GArray *row, LwEnd end)
{
  int index = (int)row->len - 1;

  while (index >= 0 && !lw_end_equal (get_end (row, index), end))
    index--;
  return index;
}

/* Whether its highest number comes first. */
static bool
descends (const GArray *row)
{
  gint64 last = g_array_index (row, LwRowPin, row->len - 1).number;

  return last >= 0 && g_array_index (row, LwRowPin, 0).number > last;
}

static void
join_unless_joined (LwDraft *draft, const LwNets *nets, LwEnd from, LwEnd to)
{
  if (lw_nets_find_net (nets, from, LW_NO_ID) != lw_nets_find_net (nets, to, LW_NO_ID))
    lw_draft_join (draft, from, to);
}

/* Pin @held goes to pin @target, and its neighbours to those @step further. With no @draft it only counts. */
static guint
pair_up (LwDraft *draft, const LwNets *nets, const GArray *row, int held, const GArray *other, int target,
         int step)
{
  guint count = 0;

  for (int i = 0; i < (int)row->len; i++) {
    int match = target + (i - held) * step;
    if (match < 0 || match >= (int)other->len)
      continue;

    count++;
    if (draft)
      join_unless_joined (draft, nets, get_end (row, i), get_end (other, match));
  }
  return count;
}

/* The rows run whichever way pairs more pins. */
static bool
join_rows (LwDraft *draft, const LwSheet *sheet, const GArray *row, LwEnd pin, LwEnd to, bool all,
           char **effect)
{
  g_autoptr (GArray) other = lw_sheet_find_row (sheet, to, NULL);
  int held = find_index (row, pin);
  int target = find_index (other, to);

  if (other->len < 2)
    return false;

  guint along = pair_up (NULL, NULL, row, held, other, target, 1);
  guint against = pair_up (NULL, NULL, row, held, other, target, -1);
  guint count = MAX (along, against);
  if (count < (all ? row->len : 2))
    return false;
  pair_up (draft, sheet->nets, row, held, other, target,
           against > along || (against == along && descends (row) != descends (other)) ? -1 : 1);
  *effect = g_strdup_printf (ngettext ("Wire %u pin to its partner", "Wire %u pins to their partners", count),
                             count);
  return true;
}

/* It stands before the row, with its branches in the row's order so that no wires cross. */
static void
place_joint (LwPart *joint, const LwSheet *sheet, const GArray *row, LwSide side)
{
  const LwPin *high = &joint->shape->pins[1];
  const LwPin *low = &joint->shape->pins[joint->shape->n_pins - 1];
  LwBox span = LW_EMPTY_BOX;

  lw_part_face (joint, low->side, lw_side_get_opposite (side));

  LwRowPin ends[] = { { .point = lw_part_get_pin_point (joint, high) },
                      { .point = lw_part_get_pin_point (joint, low) } };
  if ((compare_places (&ends[0], &ends[1]) < 0) != descends (row)) {
    joint->flipped = !joint->flipped;
    joint->rotation = (joint->rotation + 2) % 4;
  }
  for (guint i = 0; i < row->len; i++)
    lw_box_add_point (&span, g_array_index (row, LwRowPin, i).point);

  LwPoint wish = lw_point_step (lw_box_get_center (span), side, MAX (JOINT_DISTANCE, 40 + 5.0 * row->len));
  joint->position =
      lw_snap_point (lw_sheet_find_room (sheet, lw_part_get_box (joint, joint->shape), wish, LW_EMPTY_BOX));
}

/* Takes @joint. The lowest number, or else the first pin, gets the lowest bits. */
static void
join_bus (LwDraft *draft, const LwSheet *sheet, const GArray *row, LwPart *joint, LwEnd bus, char **effect)
{
  const LwPart *part;
  const LwPin *pin = lw_project_find_pin (sheet->project, sheet->chip, get_end (row, 0), &part);
  const LwShape *shape = joint->shape;
  guint count = MIN (row->len, shape->pins[0].width / shape->pins[shape->n_pins - 1].width);

  place_joint (joint, sheet, row, lw_part_get_pin_side (part, pin));

  LwId id = lw_chip_add_part (draft->chip, joint);
  lw_draft_join (draft, bus, (LwEnd){ id, shape->pins[0].id });
  for (guint i = 0; i < count; i++)
    lw_draft_join (draft, (LwEnd){ id, shape->pins[shape->n_pins - 1 - i].id },
                   get_end (row, descends (row) ? row->len - 1 - i : i));
  *effect = g_strdup_printf (
      ngettext ("Wire %u pin to the bits of the bus", "Wire %u pins to the bits of the bus", count), count);
}

LwProject *
lw_edit_connect_row (const LwSheet *sheet, const GArray *row, LwEnd pin, const LwAttachment *to,
                     LwRegistry *registry, char **effect, GError **error)
{
  g_auto (LwDraft) draft = lw_draft_begin (sheet->project, sheet->chip->id);
  LwEnd target = lw_attachment_get_end (sheet->project, sheet->chip, to);

  if (find_index (row, target) >= 0 || lw_nets_find_pin (sheet->nets, target) < 0)
    return lw_fail_null (error, LW_FAILURE_INVALID, _ ("A row must end at another pin, or at a wire"));

  guint width = MAX (lw_nets_get_width (sheet->nets, pin), 1);
  guint whole = width * row->len;
  guint offered = lw_nets_get_width (sheet->nets, target);
  const LwPart *part;
  const LwPin *held = lw_project_find_pin (sheet->project, sheet->chip, pin, &part);
  bool drives = lw_part_get_pin_role (part, held) == LW_DIRECTION_OUT;

  if (to->wire != LW_NO_ID || offered == whole ||
      !join_rows (&draft, sheet, row, pin, target, offered > width, effect)) {
    /* Outputs are gathered into a new part, rather than set against each other. */
    g_autoptr (LwPart) widened =
        drives ? lw_nets_fit_new_part (sheet->nets, sheet->project, target, whole) : NULL;
    guint bus = widened ? whole : offered;
    LwPart *joint = bus > width ? lw_part_new_joint (registry, drives, bus, width) : NULL;

    if (joint)
      join_bus (&draft, sheet, row, joint, target, effect);
    for (guint i = 0; !joint && i < row->len; i++)
      join_unless_joined (&draft, sheet->nets, target, get_end (row, i));
    if (!joint)
      *effect =
          g_strdup_printf (ngettext ("Join %u pin to this", "Join all %u pins to this", row->len), row->len);
  }

  g_autoptr (LwProject) result =
      lw_edit_adapt_widths (sheet->project, lw_draft_finish (&draft), sheet->chip->id);
  if (lw_edit_find_new_mismatch (sheet->project, result, sheet->chip->id) == LW_NO_ID)
    return g_steal_pointer (&result);
  g_clear_pointer (effect, g_free);
  return lw_fail_null (error, LW_FAILURE_INVALID, _ ("The widths of the row do not fit here"));
}
