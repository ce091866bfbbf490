#include "lw-ranking.h"

typedef struct {
  guint first, next; /* Arrows from it: the first, and the one to follow next. Each is a position plus 1. */
  guint n_in, n_out;
  guint finished; /* Its place in the order, from 1 */
  bool seen;
} Node;

typedef struct {
  const LwBlock *blocks;
  const LwArrow *arrows;
  Node *nodes;
  guint *siblings; /* By arrow: the next from the same block */
  GArray *order;   /* Blocks, each after all that it leads to, loops aside */
} Graph;

/* Starting from the busiest source, which is likely a clock, enters each loop at its storage part. */
static int
compare_starts (gconstpointer a, gconstpointer b, gpointer data)
{
  const Node *first = &((Graph *)data)->nodes[*(const guint *)a];
  const Node *second = &((Graph *)data)->nodes[*(const guint *)b];
  int difference = (first->n_in > 0) - (second->n_in > 0);

  return difference ? difference : (int)second->n_out - (int)first->n_out;
}

static void
visit (Graph *self, guint start, GArray *stack)
{
  self->nodes[start].seen = true;
  g_array_append_val (stack, start);
  while (stack->len > 0) {
    guint top = g_array_index (stack, guint, stack->len - 1);
    Node *node = &self->nodes[top];

    if (node->next == 0) {
      node->finished = g_array_append_val (self->order, top)->len;
      g_array_set_size (stack, stack->len - 1);
      continue;
    }

    guint to = self->arrows[node->next - 1].to;
    node->next = self->siblings[node->next - 1];
    if (!self->nodes[to].seen)
      g_array_append_val (stack, to);
    self->nodes[to].seen = true;
  }
}

static void
sort_blocks (Graph *self, guint n_blocks)
{
  g_autoptr (GArray) starts = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autoptr (GArray) stack = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < n_blocks; i++)
    g_array_append_val (starts, i);
  g_array_sort_with_data (starts, compare_starts, self);
  for (guint i = 0; i < n_blocks; i++)
    if (!self->nodes[g_array_index (starts, guint, i)].seen)
      visit (self, g_array_index (starts, guint, i), stack);
}

/* Returns the last column. */
static guint
push_right (const Graph *self, guint *columns)
{
  guint last = 0;

  for (guint i = self->order->len; i-- > 0;) {
    guint block = g_array_index (self->order, guint, i);

    columns[block] = self->blocks[block].wish == LW_FIRST_COLUMN ? 0 : MAX (columns[block], 1);
    last = MAX (last, columns[block] + (self->blocks[block].wish != LW_LAST_COLUMN));
    for (guint arrow = self->nodes[block].first; arrow > 0; arrow = self->siblings[arrow - 1]) {
      guint to = self->arrows[arrow - 1].to;
      if (self->nodes[to].finished <= i)
        columns[to] = MAX (columns[to], columns[block] + 1);
    }
  }
  return last;
}

/* What has no input, such as a constant, goes up to the first block that it feeds. */
static void
pull_right (const Graph *self, guint *columns, guint last)
{
  for (guint i = 0; i < self->order->len; i++) {
    guint block = g_array_index (self->order, guint, i);
    const Node *node = &self->nodes[block];
    guint limit = G_MAXUINT;

    for (guint arrow = node->first; arrow > 0; arrow = self->siblings[arrow - 1])
      if (self->nodes[self->arrows[arrow - 1].to].finished <= i)
        limit = MIN (limit, MAX (columns[self->arrows[arrow - 1].to], 1) - 1);
    if (self->blocks[block].wish == LW_LAST_COLUMN)
      columns[block] = last;
    else if (self->blocks[block].wish == LW_ANY_COLUMN && limit != G_MAXUINT && node->n_in == 0)
      columns[block] = limit;
  }
}

guint *
lw_rank_blocks (const GArray *blocks, const GArray *arrows)
{
  g_autofree Node *nodes = g_new0 (Node, blocks->len + 1);
  g_autofree guint *siblings = g_new0 (guint, arrows->len + 1);
  g_autoptr (GArray) order = g_array_new (FALSE, FALSE, sizeof (guint));
  Graph self = { (LwBlock *)blocks->data, (LwArrow *)arrows->data, nodes, siblings, order };
  guint *columns = g_new0 (guint, blocks->len + 1);

  for (guint i = arrows->len; i-- > 0;) {
    Node *from = &nodes[self.arrows[i].from];

    siblings[i] = from->first;
    from->first = from->next = i + 1;
    from->n_out++;
    nodes[self.arrows[i].to].n_in++;
  }
  sort_blocks (&self, blocks->len);
  pull_right (&self, columns, push_right (&self, columns));
  return columns;
}
