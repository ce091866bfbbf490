#include "lw-explanation.h"

#include "lw-deciders.h"
#include "lw-probe.h"
#include "lw-wiring.h"

/* Good values are explained nearest first, until there is more than anyone would read. A fault is followed
 * depth first, and much further, since its origin is what is wanted. */
#define MAX_CAUSES 1000
#define MAX_FAULT_CAUSES 200000
#define MAX_ORIGINS 20
#define MAX_DRIVERS 64

typedef struct {
  LwCause *cause;
  const LwPlace *sheet;
  bool on_fault; /* The way from the root has only undefined values */
} Question;

typedef struct {
  const LwStop *stop;
  LwLevel level;
  bool pulled;
} Driver;

typedef struct {
  const LwEngine *engine;
  LwWiring *wiring;
  LwExplanation *result;
  GQueue questions;
  GHashTable *answered; /* Flat nets */
  LwCause *loop;        /* The first place where a fault came round to itself */
} Explaining;

static void
free_cause (gpointer data)
{
  LwCause *cause = data;

  g_array_unref (cause->path);
  g_ptr_array_unref (cause->causes);
  g_free (cause);
}

static LwCause *
add_cause (Explaining *self, LwCause *effect, LwCauseKind kind, const LwStop *stop, LwLevel level)
{
  LwCause *cause = g_new (LwCause, 1);

  *cause = (LwCause){
    kind, lw_place_get_path (stop->sheet), stop->end, stop->bit, level, effect, g_ptr_array_new ()
  };
  g_ptr_array_add (self->result->all, cause);
  if (effect)
    g_ptr_array_add (effect->causes, cause);
  return cause;
}

/* Adds @stop after the chip pins that lead to it. */
static LwCause *
add_route (Explaining *self, LwCause *effect, LwCauseKind kind, const LwStop *stop, LwLevel level)
{
  if (stop->previous)
    effect = add_route (self, effect, LW_CAUSE_BOUNDARY, stop->previous, level);
  return add_cause (self, effect, kind, stop, level);
}

static guint32
get_net (const LwPlace *sheet, LwEnd end, guint bit)
{
  const LwTemplate *body = sheet->instance.body;

  return lw_template_get_pin_net (body, lw_nets_find_pin (body->sheet, end), bit);
}

/* Returns whether it lies on a fault. */
static bool
ask (Explaining *self, LwCause *effect, const LwStop *stop, bool after_fault)
{
  guint32 net = lw_instance_get_net (&stop->sheet->instance, get_net (stop->sheet, stop->end, stop->bit));
  LwLevel level = lw_engine_read_net (self->engine, net, 0, 0);
  Question question = { add_cause (self, effect, LW_CAUSE_FURTHER, stop, level), stop->sheet,
                        after_fault && level >= LW_UNKNOWN };

  if (question.on_fault)
    g_queue_push_head (&self->questions, g_memdup2 (&question, sizeof question));
  else
    g_queue_push_tail (&self->questions, g_memdup2 (&question, sizeof question));
  return question.on_fault;
}

/* Returns whether a fault comes in by one of its inputs. */
static bool
explain_driver (Explaining *self, LwCause *cause, const LwStop *stop, bool on_fault)
{
  LwDeciders deciders = lw_deciders_find (self->engine, &stop->part->instance, stop->net);
  bool inherited = false;

  cause->kind = deciders.stores            ? LW_CAUSE_STORED
                : deciders.inputs->len > 0 ? LW_CAUSE_PART
                                           : LW_CAUSE_SOURCE;
  for (guint i = 0; i < deciders.inputs->len; i++) {
    LwStop input =
        lw_place_find_pin (stop->part, g_array_index (deciders.inputs, guint32, i), LW_DIRECTION_IN);
    inherited |= ask (self, cause, &input, on_fault);
  }
  g_array_unref (deciders.inputs);
  return inherited;
}

static void
add_origin (Explaining *self, const Question *question, LwCause *cause)
{
  if (question->on_fault && self->result->origins->len < MAX_ORIGINS)
    g_ptr_array_add (self->result->origins, cause);
}

static void
explain_undriven (Explaining *self, const Question *question, guint32 net)
{
  const LwStop *loose = lw_wiring_find_loose_end (self->wiring, question->sheet, net);
  LwCause *cause = question->cause;

  if (loose && (loose->previous || !lw_end_equal (loose->end, cause->end)))
    cause = add_route (self, cause, LW_CAUSE_UNWIRED, loose, cause->level);
  cause->kind = loose ? LW_CAUSE_UNWIRED : LW_CAUSE_UNDRIVEN;
  add_origin (self, question, cause);
}

/* @counts is by level, and leaves out pull resistors. */
static bool
decides (const Driver *driver, const guint counts[4], LwLevel level, bool conflict)
{
  if (driver->pulled)
    return counts[LW_LOW] + counts[LW_HIGH] + counts[LW_ERROR] == 0;
  return conflict ? driver->level < LW_UNKNOWN : driver->level == level;
}

static void
explain_drivers (Explaining *self, const Question *question, const GPtrArray *stops)
{
  g_autofree Driver *drivers = g_new0 (Driver, stops->len);
  LwCause *wire = question->cause;
  guint counts[4] = { 0 };
  guint n_shown[4] = { 0 };
  guint n_switched_off = 0;
  bool inherited = false;

  for (guint i = 0; i < stops->len; i++) {
    const LwStop *stop = drivers[i].stop = stops->pdata[i];

    drivers[i].level =
        lw_deciders_read_output (self->engine, &stop->part->instance, stop->net, &drivers[i].pulled);
    counts[drivers[i].level] += !drivers[i].pulled;
  }

  bool conflict = wire->level == LW_ERROR && counts[LW_ERROR] == 0 && stops->len > 1;
  for (guint i = 0; i < stops->len; i++) {
    if (!decides (&drivers[i], counts, wire->level, conflict) || ++n_shown[drivers[i].level] > MAX_DRIVERS)
      continue;

    LwCause *cause = add_route (self, wire, LW_CAUSE_SOURCE, drivers[i].stop, drivers[i].level);
    if (explain_driver (self, cause, drivers[i].stop, question->on_fault && !conflict)) {
      inherited = true;
    } else if (cause->kind == LW_CAUSE_PART && cause->level == LW_UNKNOWN) {
      n_switched_off++;
    } else if (!conflict) {
      add_origin (self, question, cause);
      inherited = true;
    }
  }

  if (conflict || (question->on_fault && n_switched_off > 0 && !inherited)) {
    wire->kind = conflict ? LW_CAUSE_CONFLICT : LW_CAUSE_FLOATING;
    add_origin (self, question, wire);
  }
}

static void
answer (Explaining *self, const Question *question)
{
  LwCause *cause = question->cause;
  guint32 net = get_net (question->sheet, cause->end, cause->bit);

  if (self->result->all->len >= (question->on_fault ? MAX_FAULT_CAUSES : MAX_CAUSES))
    return;
  if (!g_hash_table_add (self->answered,
                         GUINT_TO_POINTER (lw_instance_get_net (&question->sheet->instance, net) + 1))) {
    cause->kind = LW_CAUSE_REPEATED;
    if (question->on_fault && !self->loop)
      self->loop = cause;
    return;
  }

  g_autoptr (GPtrArray) stops = lw_wiring_list_drivers (self->wiring, question->sheet, net);
  cause->kind = LW_CAUSE_WIRE;
  if (stops->len == 0)
    explain_undriven (self, question, net);
  else
    explain_drivers (self, question, stops);
}

static guint
choose_bit (LwValue value)
{
  guint64 bits = value.bits & value.undefined ? value.bits & value.undefined
                 : value.undefined            ? value.undefined
                                              : value.bits;

  return bits ? __builtin_ctzll (bits) : 0;
}

LwExplanation *
lw_explain (const LwEngine *engine, const GArray *path, LwEnd end, guint bit)
{
  const LwNetlist *netlist = lw_engine_get_netlist (engine);
  g_autoptr (LwWiring) wiring = lw_wiring_new (netlist->top);
  g_autoptr (GHashTable) answered = g_hash_table_new (NULL, NULL);
  LwProbe probe;

  if (!lw_probe_find_end (&probe, netlist, path, end))
    return NULL;

  LwExplanation *result = g_new0 (LwExplanation, 1);
  Explaining self = { engine, wiring, result, G_QUEUE_INIT, answered };
  LwStop start = { NULL, lw_wiring_find_sheet (wiring, path), end,
                   bit < probe.width ? bit : choose_bit (lw_probe_read (&probe, engine)) };

  result->project = lw_project_ref (netlist->project);
  result->chip = netlist->chip;
  result->origins = g_ptr_array_new ();
  result->all = g_ptr_array_new_with_free_func (free_cause);
  if (lw_nets_get_width (start.sheet->instance.body->sheet, end) > 0)
    ask (&self, NULL, &start, true);
  else
    g_ptr_array_add (result->origins, add_cause (&self, NULL, LW_CAUSE_UNDRIVEN, &start, LW_UNKNOWN));
  for (Question *question; (question = g_queue_pop_head (&self.questions)); g_free (question))
    answer (&self, question);

  result->root = result->all->pdata[0];
  /* A latch that has never been set keeps itself unknown. */
  if (result->origins->len == 0 && self.loop)
    g_ptr_array_add (result->origins, self.loop);
  return result;
}

void
lw_explanation_free (LwExplanation *self)
{
  lw_project_unref (self->project);
  g_ptr_array_unref (self->origins);
  g_ptr_array_unref (self->all);
  g_free (self);
}
