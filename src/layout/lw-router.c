/* Routes wires on the grid. The links from one pin form a tree, and each further end is joined to it by an
 * A* search that pays for corners, crossings and, dearly, for parts and for running along other wires. */
#include "lw-plan.h"

#include "lw-lines.h"

#include <math.h>

#define MARGIN_CELLS 16
#define MAX_CELLS 8000000
#define APPROACH_CELLS 2
#define NOBODY 0
#define ANYBODY G_MAXUINT32

enum { COST_STEP = 4, COST_CROSSING = 4, COST_CORNER = 18, COST_LABEL = 24, COST_CLASH = 250 };

/* A state of the search is a cell's index times 2, plus 1 if the wire arrives upright. */
typedef struct {
  guint32 owner; /* The tree that runs through the cell this way */
  guint32 search;
  guint32 cost;
  guint32 previous;
} State;

typedef struct {
  guint32 priority, state;
} Entry;

typedef struct {
  LwPlan *plan;
  LwPoint origin;
  int width, height;
  guint8 *tolls;  /* By cell */
  guint32 *trees; /* By cell: the last tree to reach it */
  State *states;
  GArray *heap;    /* Entry */
  GArray *reached; /* guint32: the cells of this tree */
  guint32 tree, search;
  guint32 greed; /* The guessed cost of a cell of the way that is left */
} Router;

static guint32
find_cell (const Router *self, LwPoint point)
{
  return lround ((point.y - self->origin.y) / LW_GRID) * self->width +
         lround ((point.x - self->origin.x) / LW_GRID);
}

static LwPoint
locate_cell (const Router *self, guint32 cell)
{
  guint32 row = cell / self->width;

  return (LwPoint){ self->origin.x + cell % self->width * LW_GRID, self->origin.y + row * LW_GRID };
}

static guint32
get_distance (const Router *self, int a, int b)
{
  return abs (a % self->width - b % self->width) + abs (a / self->width - b / self->width);
}

static void
push (GArray *heap, Entry entry)
{
  guint index = heap->len;
  Entry *entries = (Entry *)g_array_set_size (heap, index + 1)->data;

  for (; index > 0 && entries[(index - 1) / 2].priority >= entry.priority; index = (index - 1) / 2)
    entries[index] = entries[(index - 1) / 2];
  entries[index] = entry;
}

static Entry
pop (GArray *heap)
{
  Entry *entries = (Entry *)heap->data;
  Entry first = entries[0];
  Entry last = entries[heap->len - 1];
  guint length = g_array_set_size (heap, heap->len - 1)->len;
  guint index = 0;

  for (guint child = 1; child < length; index = child, child = 2 * child + 1) {
    child += child + 1 < length && entries[child + 1].priority < entries[child].priority;
    if (entries[child].priority >= last.priority)
      break;
    entries[index] = entries[child];
  }
  entries[index] = last;
  return first;
}

static bool
is_foreign (const Router *self, guint32 state)
{
  return self->states[state].owner != NOBODY && self->states[state].owner != self->tree;
}

static guint32
get_step_cost (const Router *self, guint32 from, guint32 to)
{
  bool starts = self->states[from].previous == from;
  guint32 cost = COST_STEP;

  if (from % 2 != to % 2 && !starts)
    cost += is_foreign (self, from) || is_foreign (self, from ^ 1) ? COST_CLASH : COST_CORNER;
  if (to / 2 == g_array_index (self->reached, guint32, 0))
    return cost;
  return cost + self->tolls[to / 2] + (is_foreign (self, to) ? COST_CLASH : 0) +
         (!is_foreign (self, to ^ 1)          ? 0
          : self->trees[to / 2] == self->tree ? COST_CLASH
                                              : COST_CROSSING);
}

static void
offer (Router *self, guint32 state, guint32 previous, guint32 cost, guint32 goal)
{
  State *known = &self->states[state];

  if (known->search == self->search && known->cost <= cost)
    return;
  *known = (State){ known->owner, self->search, cost, previous };
  push (self->heap, (Entry){ cost + self->greed * get_distance (self, state / 2, goal), state });
}

/* The state in which the best way from @start meets the tree, or ANYBODY if it takes too long to find. */
static guint32
search (Router *self, guint32 start, guint max_steps)
{
  guint32 goal = g_array_index (self->reached, guint32, 0);
  gint64 *budget = self->plan->budget;

  for (guint i = 0; i < self->reached->len; i++)
    if (get_distance (self, start, g_array_index (self->reached, guint32, i)) <
        get_distance (self, start, goal))
      goal = g_array_index (self->reached, guint32, i);
  *budget -= self->reached->len;

  self->search++;
  g_array_set_size (self->heap, 0);
  offer (self, 2 * start, 2 * start, 0, goal);
  for (guint steps = 0; self->heap->len > 0 && steps < max_steps && --*budget > 0; steps++) {
    guint32 state = pop (self->heap).state;
    int cell = (int)(state / 2);
    int x = cell % self->width;
    int y = cell / self->width;
    int neighbours[] = { x > 0 ? cell - 1 : -1, y > 0 ? cell - self->width : -1,
                         x + 1 < self->width ? cell + 1 : -1,
                         y + 1 < self->height ? cell + self->width : -1 };

    if (self->trees[cell] == self->tree)
      return state;
    for (guint side = 0; side < 4; side++) {
      guint32 next = 2 * neighbours[side] + side % 2;
      if (neighbours[side] >= 0)
        offer (self, next, state, self->states[state].cost + get_step_cost (self, state, next), goal);
    }
  }
  return ANYBODY;
}

/* A careful search floods the sheet wherever it is crowded, so it soon gives way to greedier ones. */
static guint32
find_way (Router *self, guint32 start)
{
  static const struct {
    guint32 greed;
    guint max_steps;
  } attempts[] = { { 5, 1500 }, { 10, 3000 }, { 24, 6000 }, { 2 * COST_CLASH, 50000 } };
  guint32 meeting = ANYBODY;

  for (guint i = 0; i < G_N_ELEMENTS (attempts) && meeting == ANYBODY; i++) {
    self->greed = attempts[i].greed;
    meeting = search (self, start, attempts[i].max_steps);
  }
  return meeting;
}

static void
reach (Router *self, guint32 cell)
{
  self->trees[cell] = self->tree;
  g_array_append_val (self->reached, cell);
}

static void
lay_path (Router *self, guint32 state, LwLines *lines)
{
  guint32 corner = state / 2;

  while (self->states[state].previous != state) {
    guint32 previous = self->states[state].previous;

    self->states[state].owner = self->states[previous / 2 * 2 + state % 2].owner = self->tree;
    reach (self, previous / 2);
    if (previous % 2 != state % 2 || self->states[previous].previous == previous) {
      lw_lines_add (lines, locate_cell (self, corner), locate_cell (self, previous / 2));
      corner = previous / 2;
    }
    state = previous;
  }
}

static void
attach (const Router *self, LwLines *lines, LwPlanPin pin)
{
  LwOutlet outlet = lw_plan_get_outlet (pin);

  lw_lines_attach (lines, lw_lines_add_point (lines, locate_cell (self, find_cell (self, outlet.point))),
                   outlet);
}

/* For when searching would take too long: two corners, whatever is in the way. */
static void
draw_blindly (LwChip *chip, const LwLink *link)
{
  LwOutlet from = lw_plan_get_outlet (link->from);
  LwOutlet to = lw_plan_get_outlet (link->to);

  lw_route_lay_across (chip, from, lw_round_coordinate ((from.point.x + to.point.x) / 2), to);
}

static void
route_tree (Router *self, const LwTree *tree)
{
  g_autoptr (LwLines) lines = lw_lines_new ();
  guint32 n_points;

  g_array_set_size (self->reached, 0);
  reach (self, find_cell (self, lw_plan_locate (tree->links[0].from)));
  attach (self, lines, tree->links[0].from);
  for (guint i = 0; i < tree->n_links; i++) {
    guint32 meeting = find_way (self, find_cell (self, lw_plan_locate (tree->links[i].to)));

    if (meeting == ANYBODY) {
      draw_blindly (self->plan->chip, &tree->links[i]);
      continue;
    }
    lay_path (self, meeting, lines);
    attach (self, lines, tree->links[i].to);
  }
  g_free (lw_lines_join (lines, &n_points));
  lw_lines_draw (lines, self->plan->chip);
}

static void
charge_box (Router *self, LwBox box, guint8 toll)
{
  guint32 first = find_cell (self, (LwPoint){ box.left, box.top });
  guint32 last = find_cell (self, (LwPoint){ box.right, box.bottom });

  for (guint32 row = first / self->width; row <= last / self->width && *self->plan->budget > 0; row++)
    for (guint32 cell = row * self->width + first % self->width;
         cell <= row * self->width + last % self->width; cell++) {
      self->tolls[cell] = MAX (self->tolls[cell], toll);
      --*self->plan->budget;
    }
}

/* Keeps the way into a pin free for its own wire, and other wires off a junction. */
static void
reserve_pin (Router *self, LwPlanPin pin, guint32 tree)
{
  LwSide side = lw_part_get_pin_side (pin.part, pin.pin);
  if (pin.part->kind == LW_PART_JUNCTION) {
    self->tolls[find_cell (self, lw_plan_locate (pin))] = COST_CLASH;
    return;
  }
  for (guint i = 1; i <= APPROACH_CELLS; i++) {
    guint32 cell = find_cell (self, lw_point_step (lw_plan_locate (pin), side, i * LW_GRID));
    State *state = &self->states[2 * cell + !lw_side_is_vertical (side)];

    if (i == 1 || state->owner == NOBODY)
      state->owner = tree;
  }
}

static void
route_all (Router *self)
{
  LwPlan *plan = self->plan;
  g_autoptr (GArray) trees = lw_plan_list_trees (plan);

  for (guint i = 0; i < plan->shapes->len; i++) {
    const LwPart *part = lw_chip_get_part (plan->chip, i);
    LwBox extent = lw_part_get_extent (part, plan->shapes->pdata[i]);

    /* A junction has no body, and its label is just above it. */
    if (part->kind == LW_PART_JUNCTION && *part->label)
      charge_box (
          self, (LwBox){ extent.left, part->position.y - LW_GRID, extent.right, part->position.y - LW_GRID },
          2 * COST_LABEL);
    if (part->kind == LW_PART_JUNCTION)
      continue;
    charge_box (self, lw_box_grow (extent, -2), COST_LABEL);
    charge_box (self, lw_part_get_box (part, plan->shapes->pdata[i]), COST_CLASH);
  }
  for (guint i = 0; i < trees->len; i++) {
    const LwTree *tree = &g_array_index (trees, LwTree, i);

    reserve_pin (self, tree->links[0].from, i + 1);
    for (guint link = 0; link < tree->n_links; link++)
      reserve_pin (self, tree->links[link].to, i + 1);
  }
  for (self->tree = 1; self->tree <= trees->len; self->tree++)
    route_tree (self, &g_array_index (trees, LwTree, self->tree - 1));
}

static LwBox
measure (const LwPlan *self)
{
  LwBox bounds = LW_EMPTY_BOX;

  for (guint i = 0; i < self->shapes->len; i++)
    lw_box_add_box (&bounds, lw_part_get_extent (lw_chip_get_part (self->chip, i), self->shapes->pdata[i]));
  for (guint i = 0; i < self->links->len; i++) {
    lw_box_add_point (&bounds, lw_plan_locate (g_array_index (self->links, LwLink, i).from));
    lw_box_add_point (&bounds, lw_plan_locate (g_array_index (self->links, LwLink, i).to));
  }
  return lw_box_grow (bounds, MARGIN_CELLS * LW_GRID);
}

void
lw_plan_route (LwPlan *self)
{
  if (self->links->len == 0)
    return;

  LwBox bounds = measure (self);
  LwPoint origin = { floor (bounds.left / LW_GRID) * LW_GRID, floor (bounds.top / LW_GRID) * LW_GRID };
  double width = ceil ((bounds.right - origin.x) / LW_GRID);
  double height = ceil ((bounds.bottom - origin.y) / LW_GRID);

  if (width * height > MAX_CELLS || *self->budget <= 0) {
    for (guint i = 0; i < self->links->len; i++)
      draw_blindly (self->chip, &g_array_index (self->links, LwLink, i));
    return;
  }

  gsize n_cells = (gsize)(width * height);
  g_autofree guint8 *tolls = g_new0 (guint8, n_cells);
  g_autofree guint32 *trees = g_new0 (guint32, n_cells);
  g_autofree State *states = g_new0 (State, 2 * n_cells);
  g_autoptr (GArray) heap = g_array_new (FALSE, FALSE, sizeof (Entry));
  g_autoptr (GArray) reached = g_array_new (FALSE, FALSE, sizeof (guint32));

  *self->budget -= (gint64)n_cells / 8;
  route_all (&(Router){ self, origin, (int)width, (int)height, tolls, trees, states, heap, reached });
}
