/* A signal that passes a column takes a slot in it, like a thin block. Sweeps to and fro then sort each
 * column by where its slots' neighbours would have them, and put them as near to there as they fit. */
#include "lw-columns.h"

#include "lw-route.h"

#include <math.h>

#define N_SWEEPS 13
#define N_SORTING_SWEEPS 9
#define MAX_SLOTS 200000
#define MIN_CHANNEL (4 * LW_GRID)
#define LANE_WIDTH (1.5 * LW_GRID)

typedef struct {
  guint column;
  double top, bottom; /* About `y` */
  double y, wanted, weight;
  GArray *ties; /* Tie */
} Slot;

/* Wants its slot at `other`'s height plus `offset`. */
typedef struct {
  const Slot *other;
  double offset, weight;
} Tie;

/* Where a signal has to go up or down, in the channel to the left of a column. */
typedef struct {
  guint column, signal;
  const Slot *slots[2];
  double offsets[2];
} Riser;

typedef struct {
  GPtrArray *slots;   /* Those of the blocks come first */
  GPtrArray *columns; /* A GPtrArray of slots each */
  GArray *risers;
} Layout;

static void
free_slot (gpointer slot)
{
  g_array_unref (((Slot *)slot)->ties);
  g_free (slot);
}

static Slot *
add_slot (Layout *self, guint column, double top, double bottom, double y)
{
  Slot *slot = g_memdup2 (&(Slot){ column, top, bottom, y, .ties = g_array_new (FALSE, FALSE, sizeof (Tie)) },
                          sizeof (Slot));

  while (self->columns->len <= column)
    g_ptr_array_add (self->columns, g_ptr_array_new ());
  g_ptr_array_add (self->columns->pdata[column], slot);
  g_ptr_array_add (self->slots, slot);
  return slot;
}

static void
tie (Layout *self, Slot *a, double a_y, Slot *b, double b_y, double weight, const Riser *riser)
{
  g_array_append_vals (a->ties, &(Tie){ b, b_y - a_y, weight }, 1);
  g_array_append_vals (b->ties, &(Tie){ a, a_y - b_y, weight }, 1);
  if (riser)
    g_array_append_vals (self->risers, &(Riser){ riser->column, riser->signal, { a, b }, { a_y, b_y } }, 1);
}

/* Sets @passes, by column, to the slots in which the signal of @arrows passes from its source to @last. */
static void
lead_signal (Layout *self, const LwArrow *arrow, guint first, guint last, bool forwards, Slot **passes)
{
  Slot *source = self->slots->pdata[arrow->from];
  Slot *previous = source;

  for (guint i = first; i <= last; i++) {
    guint column = forwards ? i : first + last - i;

    passes[column] = add_slot (self, column, -LW_GRID, forwards ? 0 : LW_GRID, source->y + arrow->from_y);
    tie (self, previous, previous == source ? arrow->from_y : 0, passes[column], 0,
         previous == source ? 0.3 : 4, &(Riser){ column + !forwards, arrow->signal });
    previous = passes[column];
  }
}

static void
add_signal (Layout *self, const LwArrow *arrows, guint n_arrows, Slot **passes)
{
  Slot *source = self->slots->pdata[arrows->from];
  guint first = source->column + 1;
  guint last = source->column;
  bool has_room = self->slots->len < MAX_SLOTS;

  for (guint i = 0; has_room && i < n_arrows; i++)
    if (arrows[i].drawn) {
      guint column = ((Slot *)self->slots->pdata[arrows[i].to])->column;

      first = MIN (first, column);
      last = MAX (last + 1, column) - 1;
    }
  lead_signal (self, arrows, source->column + 1, last, true, passes);
  lead_signal (self, arrows, first, source->column, false, passes);

  for (guint i = 0; i < n_arrows; i++) {
    Slot *sink = self->slots->pdata[arrows[i].to];
    bool direct = !has_room || !arrows[i].drawn || sink->column == source->column + 1;

    tie (self, direct ? source : passes[sink->column - (sink->column > source->column)],
         direct ? arrows[i].from_y : 0, sink, arrows[i].to_y, (arrows[i].drawn ? 1.0 : 0.1) / n_arrows,
         arrows[i].drawn ? &(Riser){ sink->column, arrows->signal } : NULL);
  }
}

static int
sign (double number)
{
  return (number > 0) - (number < 0);
}

static double
get_wish (const Tie *tie)
{
  return tie->other->y + tie->offset;
}

/* It heeds the ties to the columns on @side, -1 or 1, or if there are none the others. The mean of their
 * wishes makes for few crossings, and the wish that is nearest to the mean for a straight wire. */
static void
choose_height (Slot *slot, int side, bool straight)
{
  const Tie *ties = (Tie *)slot->ties->data;
  double sum = 0;
  double best = G_MAXDOUBLE;

  slot->weight = 0;
  for (guint round = 0; round < 2 && slot->weight == 0; round++) {
    side = round ? -side : side;
    for (guint i = 0; i < slot->ties->len; i++)
      if (sign ((double)ties[i].other->column - slot->column) != -side) {
        sum += ties[i].weight * get_wish (&ties[i]);
        slot->weight += ties[i].weight;
      }
  }

  double mean = slot->wanted = slot->weight > 0 ? sum / slot->weight : slot->y;
  slot->weight += 0.01;
  for (guint i = 0; straight && i < slot->ties->len; i++) {
    double miss = (fabs (get_wish (&ties[i]) - mean) + 1) / ties[i].weight;

    if (sign ((double)ties[i].other->column - slot->column) == side && miss < best) {
      best = miss;
      slot->wanted = get_wish (&ties[i]);
    }
  }
}

static int
compare_slots (gconstpointer a, gconstpointer b)
{
  return sign ((*(Slot *const *)a)->wanted - (*(Slot *const *)b)->wanted);
}

/* Slots that would overlap form a pile, which stands where they want it on average. */
static void
pack (GPtrArray *column)
{
  typedef struct {
    guint first;
    double shift, weight;
  } Pile;
  g_autofree Pile *piles = g_new0 (Pile, column->len + 1);
  Slot **slots = (Slot **)column->pdata;
  guint n_piles = 0;

  for (guint i = 0; i < column->len; i++) {
    slots[i]->y = i > 0 ? slots[i - 1]->y + slots[i - 1]->bottom - slots[i]->top : 0;

    Pile pile = { i, slots[i]->wanted - slots[i]->y, slots[i]->weight };
    while (n_piles > 0 && piles[n_piles - 1].shift > pile.shift) {
      Pile above = piles[--n_piles];
      double weight = above.weight + pile.weight;

      pile = (Pile){ above.first, (above.shift * above.weight + pile.shift * pile.weight) / weight, weight };
    }
    piles[n_piles++] = pile;
  }
  for (guint i = column->len; i-- > 0;) {
    n_piles -= i < piles[n_piles - 1].first;
    slots[i]->y += lw_snap (piles[n_piles - 1].shift);
  }
}

static void
sweep (Layout *self, guint number)
{
  for (guint i = 0; i < self->columns->len; i++) {
    GPtrArray *column = self->columns->pdata[number % 2 ? self->columns->len - 1 - i : i];

    for (guint j = 0; j < column->len; j++)
      choose_height (column->pdata[j], number % 2 ? 1 : -1, number >= N_SORTING_SWEEPS);
    if (number < N_SORTING_SWEEPS)
      g_ptr_array_sort (column, compare_slots);
    pack (column);
  }
}

static int
compare_risers (gconstpointer a, gconstpointer b)
{
  const Riser *first = a;
  const Riser *second = b;

  return sign (first->column != second->column ? (double)first->column - second->column
                                               : (double)first->signal - second->signal);
}

static int
compare_points (gconstpointer a, gconstpointer b)
{
  const LwPoint *first = a;
  const LwPoint *second = b;

  return sign (first->y != second->y ? first->y - second->y : second->x - first->x);
}

/* How many signals pass the same height at most. Takes the risers of @column from *@next on. */
static guint
count_lanes (const GArray *risers, guint column, guint *next)
{
  const Riser *all = (Riser *)risers->data;
  g_autoptr (GArray) changes = lw_route_new (); /* At each `y`, the count changes by `x` */
  double count = 0;
  double most = 0;

  while (*next < risers->len && all[*next].column == column) {
    const Riser *first = &all[*next];
    LwBox reach = LW_EMPTY_BOX;

    for (; *next < risers->len && compare_risers (first, &all[*next]) == 0; ++*next)
      for (guint end = 0; end < 2; end++)
        lw_box_add_point (&reach, (LwPoint){ 0, all[*next].slots[end]->y + all[*next].offsets[end] });
    if (reach.top < reach.bottom)
      g_array_append_vals (changes, ((LwPoint[]){ { 1, reach.top }, { -1, reach.bottom } }), 2);
  }
  g_array_sort (changes, compare_points);
  for (guint i = 0; i < changes->len; i++) {
    count += g_array_index (changes, LwPoint, i).x;
    most = MAX (most, count);
  }
  return (guint)most;
}

static void
place_blocks (Layout *self, GArray *blocks)
{
  g_autofree LwBox *boxes = g_new0 (LwBox, self->columns->len + 1);
  g_autofree double *places = g_new0 (double, self->columns->len + 1);
  guint next = 0;
  double x = 0;

  for (guint i = 0; i < blocks->len; i++)
    lw_box_add_box (&boxes[((Slot *)self->slots->pdata[i])->column], g_array_index (blocks, LwBlock, i).box);
  g_array_sort (self->risers, compare_risers);
  for (guint i = 0; i < self->columns->len; i++) {
    places[i] = lw_snap (x + MIN_CHANNEL + LANE_WIDTH * count_lanes (self->risers, i, &next) - boxes[i].left);
    x = places[i] + boxes[i].right;
  }
  for (guint i = 0; i < blocks->len; i++) {
    const Slot *slot = self->slots->pdata[i];
    g_array_index (blocks, LwBlock, i).position = (LwPoint){ places[slot->column], slot->y };
  }
}

void
lw_columns_place (GArray *blocks, const GArray *arrows)
{
  g_autofree guint *ranks = lw_rank_blocks (blocks, arrows);
  g_autoptr (GPtrArray) slots = g_ptr_array_new_with_free_func (free_slot);
  g_autoptr (GPtrArray) columns = g_ptr_array_new_with_free_func ((GDestroyNotify)g_ptr_array_unref);
  g_autoptr (GArray) risers = g_array_new (FALSE, FALSE, sizeof (Riser));
  Layout self = { slots, columns, risers };
  const LwArrow *all = (LwArrow *)arrows->data;

  for (guint i = 0; i < blocks->len; i++) {
    const LwBlock *block = &g_array_index (blocks, LwBlock, i);

    add_slot (&self, ranks[i], floor (block->box.top / LW_GRID) * LW_GRID,
              ceil (block->box.bottom / LW_GRID) * LW_GRID, block->position.y);
  }

  g_autofree Slot **passes = g_new0 (Slot *, columns->len + 1);
  for (guint first = 0, end = 0; first < arrows->len; first = end) {
    while (end < arrows->len && all[end].signal == all[first].signal)
      end++;
    add_signal (&self, all + first, end - first, passes);
  }

  /* It starts from the order in which things stood, but not from how far apart. */
  for (guint i = 0; i < columns->len; i++) {
    GPtrArray *column = columns->pdata[i];

    for (guint j = 0; j < column->len; j++) {
      ((Slot *)column->pdata[j])->wanted = ((Slot *)column->pdata[j])->y / 1e6;
      ((Slot *)column->pdata[j])->weight = 1;
    }
    g_ptr_array_sort (column, compare_slots);
    pack (column);
  }
  for (guint i = 0; i < N_SWEEPS; i++)
    sweep (&self, i);
  place_blocks (&self, blocks);
}
