/* Logisim's parts take time and ours take none. This finds, within one circuit, the two idioms that depend on
 * it. Races that span circuits are found by the simulator as they happen. */
#include "lw-circ-private.h"

#include <glib/gi18n-lib.h>

#define NONE G_MAXUINT32

typedef struct {
  GArray *items;
  GPtrArray **readers; /* By net: the items of logic that read it; may be NULL */
  guint32 n_nets;
} Graph;

#define get_item(graph, index) (&g_array_index ((graph)->items, LwCircItem, index))

static bool
is_input (const LwCircPort *port)
{
  return port->direction == IN && !port->open && !port->hidden;
}

static bool
is_output (const LwCircPort *port)
{
  return port->direction == OUT && !port->hidden;
}

/* NULL if it has none in use. */
static const LwCircPort *
find_clock (const LwCircItem *item)
{
  const LwCircPort *clock = item->type ? lw_circ_find_port (item, "clock") : NULL;

  return clock && !clock->open ? clock : NULL;
}

static bool
is_gate (const LwCircItem *item)
{
  return item->type &&
         (g_str_has_suffix (item->component->name, " Gate") || g_str_equal (item->type, "buffer"));
}

static void
list_readers (Graph *self)
{
  for (guint i = 0; i < self->items->len; i++) {
    LwCircItem *item = get_item (self, i);
    if (!item->type || lw_circ_find_port (item, "clock"))
      continue;

    for (guint j = 0; j < item->ports->len; j++) {
      GPtrArray **readers = &self->readers[lw_circ_port (item, j)->net];

      if (is_input (lw_circ_port (item, j)))
        g_ptr_array_add (*readers ? *readers : (*readers = g_ptr_array_new ()), item);
    }
  }
}

/* Gives each net that has no source yet that of the nearest one behind it that has, through the items that
 * @passes accepts, or with NULL through all logic. */
static void
spread (const Graph *self, guint32 *sources, bool (*passes) (const LwCircItem *item))
{
  g_autoptr (GArray) queue = g_array_new (FALSE, FALSE, sizeof (guint32));

  for (guint32 net = 0; net < self->n_nets; net++)
    if (sources[net] != NONE)
      g_array_append_val (queue, net);

  for (guint next = 0; next < queue->len; next++) {
    guint32 net = g_array_index (queue, guint32, next);

    for (guint i = 0; self->readers[net] && i < self->readers[net]->len; i++) {
      const LwCircItem *item = self->readers[net]->pdata[i];
      if (passes && !passes (item))
        continue;

      for (guint j = 0; j < item->ports->len; j++) {
        const LwCircPort *port = lw_circ_port (item, j);
        if (!is_output (port) || sources[port->net] != NONE)
          continue;
        sources[port->net] = sources[net];
        g_array_append_val (queue, port->net);
      }
    }
  }
}

/* By net: the clock that it follows, or NONE. A clock is a Clock, or a Pin that is wired to a clock input. */
static guint32 *
trace_clocks (const Graph *self)
{
  g_autofree bool *clocks_something = g_new0 (bool, self->n_nets + 1);
  guint32 *sources = g_new (guint32, self->n_nets + 1);

  for (guint32 net = 0; net < self->n_nets; net++)
    sources[net] = NONE;
  for (guint i = 0; i < self->items->len; i++)
    if (find_clock (get_item (self, i)))
      clocks_something[find_clock (get_item (self, i))->net] = true;

  for (guint i = 0; i < self->items->len; i++) {
    const LwCircItem *item = get_item (self, i);
    const LwCircPort *port = item->ports->len == 1 ? lw_circ_port (item, 0) : NULL;

    if (port && is_output (port) &&
        (g_strcmp0 (item->type, "clock") == 0 || (item->part && clocks_something[port->net])))
      sources[port->net] = port->net;
  }
  spread (self, sources, NULL);
  return sources;
}

static void
check_sampling (LwCircItem *item, const guint32 *clocks)
{
  static const char *const unsampled[] = { "clock", "clear", "preset", "output_enable", NULL };
  const LwCircPort *clock = find_clock (item);

  if (!clock || lw_circ_choice (item, "trigger", "- high low") > 0)
    return;
  for (guint i = 0; i < item->ports->len; i++) {
    const LwCircPort *port = lw_circ_port (item, i);

    if (is_input (port) && !g_strv_contains (unsampled, port->id) &&
        (port->net == clock->net || (clocks[port->net] != NONE && clocks[port->net] == clocks[clock->net])))
      lw_circ_report (item,
                      _ ("An input of the %s in “%s” changes with its clock. Here an edge takes the value "
                         "from before, so the result may differ from Logisim’s"),
                      item->component->name, item->owner->chip->name);
  }
}

/* Whether it is a gate that reads one net only. */
static bool
is_delay (const LwCircItem *item)
{
  guint32 net = NONE;

  for (guint i = 0; i < item->ports->len && is_gate (item); i++) {
    const LwCircPort *port = lw_circ_port (item, i);

    if (is_input (port) && net != NONE && port->net != net)
      return false;
    net = is_input (port) ? port->net : net;
  }
  return net != NONE;
}

/* By net: the one at the start of the chain of delays that leads to it. */
static guint32 *
trace_delays (const Graph *self)
{
  guint32 *sources = g_new (guint32, self->n_nets + 1);

  for (guint32 net = 0; net < self->n_nets; net++)
    sources[net] = net;
  for (guint i = 0; i < self->items->len; i++)
    if (is_delay (get_item (self, i)))
      sources[lw_circ_port (get_item (self, i), 0)->net] = NONE;
  spread (self, sources, is_delay);
  return sources;
}

/* A gate that reads a signal and a delayed copy of it is there for the moment in which they differ. */
static void
check_pulse (LwCircItem *item, const guint32 *starts)
{
  for (guint i = 0; i < item->ports->len && is_gate (item); i++)
    for (guint j = 0; j < i && is_input (lw_circ_port (item, i)); j++) {
      const LwCircPort *a = lw_circ_port (item, i);
      const LwCircPort *b = lw_circ_port (item, j);

      if (is_input (b) && a->net != b->net && starts[a->net] != NONE && starts[a->net] == starts[b->net])
        lw_circ_report (item,
                        _ ("The %s in “%s” reads a signal and a delayed copy of it. Gates take no time here, "
                           "so it makes no pulse, and the result may differ from Logisim’s"),
                        item->component->name, item->owner->chip->name);
    }
}

void
lw_circ_check_timing (GArray *items, guint32 n_nets)
{
  g_autofree GPtrArray **readers = g_new0 (GPtrArray *, n_nets + 1);
  Graph self = { items, readers, n_nets };

  list_readers (&self);

  g_autofree guint32 *clocks = trace_clocks (&self);
  g_autofree guint32 *starts = trace_delays (&self);
  for (guint i = 0; i < items->len; i++) {
    check_sampling (get_item (&self, i), clocks);
    check_pulse (get_item (&self, i), starts);
  }
  for (guint32 net = 0; net < n_nets; net++)
    g_clear_pointer (&readers[net], g_ptr_array_unref);
}
