/* A processor is run as two twins on the same seeded inputs, taking turns. First both start from a reset,
 * and then one carries on from a copy of the other. Anything kept outside the state makes them differ. */
#include "lw-type-check.h"

#include "lw-failure.h"
#include "lw-io-private.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define N_STEPS 1000
#define MAX_STATE_SIZE (1U << 30)

typedef struct {
  gpointer state;
  LwValue outputs[LW_MAX_PINS];
  guint64 due;
} Twin;

typedef struct {
  const LwChipType *type;
  const LwParams *params;
  const LwShape *shape;
  LwValue now[LW_MAX_PINS];
  LwValue before[LW_MAX_PINS];
  guint64 tick;
  guint64 random;
  Twin twins[2];
} Bench;

static void
run_twin (Bench *self, Twin *twin, const LwEvent *event)
{
  const LwChipType *type = self->type;
  LwIo io = { .params = self->params,
              .n_pins = self->shape->n_pins,
              .now = self->now,
              .before = self->before,
              .sampled = self->shape->late_sampling ? self->now : self->before,
              .outputs = twin->outputs,
              .tick = self->tick,
              .due = twin->due };

  if (self->tick == 0 && type->reset)
    type->reset (twin->state, &io);
  if (io.due && io.due <= self->tick) {
    io.due = 0;
    if (type->timer)
      type->timer (twin->state, &io);
  }
  if (event && type->event)
    type->event (twin->state, &io, event);
  if (type->update)
    type->update (twin->state, &io);
  if (type->evaluate)
    type->evaluate (twin->state, &io);
  twin->due = io.due;
}

/* Changes one pin, now and then to unknown or error. */
static void
change_input (Bench *self)
{
  memcpy (self->before, self->now, self->shape->n_pins * sizeof (LwValue));
  if (self->shape->n_pins == 0)
    return;

  guint pin = lw_random_next (&self->random) % self->shape->n_pins;
  LwValue value = lw_value_from_bits (lw_random_next (&self->random));
  if (lw_random_next (&self->random) % 16 == 0)
    value.undefined = G_MAXUINT64;
  if (self->shape->pins[pin].direction & LW_DIRECTION_IN)
    self->now[pin] = lw_value_truncate (value, self->shape->pins[pin].width);
}

static bool
twins_agree (const Bench *self)
{
  const Twin *twins = self->twins;
  g_autofree char *first = self->type->text ? self->type->text (self->params, twins[0].state) : NULL;
  g_autofree char *second = self->type->text ? self->type->text (self->params, twins[1].state) : NULL;

  return twins[0].due == twins[1].due && g_strcmp0 (first, second) == 0 &&
         memcmp (twins[0].outputs, twins[1].outputs, self->shape->n_pins * sizeof (LwValue)) == 0;
}

static bool
run_twins (Bench *self)
{
  for (guint step = 0; step < N_STEPS; step++) {
    guint64 dice = lw_random_next (&self->random);
    char letter = (char)('a' + (dice >> 8) % 26);
    LwEvent event = {
      dice % 4, (float)(dice >> 16 & 255) / 255, (float)(dice >> 24 & 255) / 255, letter, { letter }
    };
    bool wanted = self->type->flags & (event.kind <= LW_EVENT_RELEASE ? LW_CHIP_POINTER : LW_CHIP_KEYS);

    for (guint i = 0; i < 2; i++)
      run_twin (self, &self->twins[i], wanted ? &event : NULL);
    if (!twins_agree (self))
      return false;

    /* Skipping ahead now and then lets even a slow timer fire. */
    self->tick = (dice >> 32) % 8 == 0 ? MAX (self->twins[0].due, self->tick + 1) : self->tick + 1;
    change_input (self);
  }
  return true;
}

static bool
check_processor (const LwType *type, const LwParams *params, const LwShape *shape, GError **error)
{
  if (shape->state_size > MAX_STATE_SIZE)
    return lw_fail (error, LW_FAILURE_LIMIT, _ ("Chip type “%s” has more than 1 GiB of state"),
                    type->descriptor.id);

  g_autofree Bench *bench = g_new0 (Bench, 1);
  g_autofree gpointer first = g_malloc0 (shape->state_size);
  g_autofree gpointer second = g_malloc0 (shape->state_size);

  bench->type = &type->descriptor;
  bench->params = params;
  bench->shape = shape;
  bench->twins[0].state = first;
  bench->twins[1].state = second;
  if (!run_twins (bench))
    return lw_fail (error, LW_FAILURE_INVALID,
                    _ ("Chip type “%s” is not deterministic: the same inputs gave different results"),
                    type->descriptor.id);

  g_autofree gpointer copy = g_memdup2 (first, shape->state_size);
  bench->twins[1].state = copy;
  return run_twins (bench) ||
         lw_fail (error, LW_FAILURE_INVALID,
                  _ ("The state of chip type “%s” does not survive being copied; does it hold a pointer?"),
                  type->descriptor.id);
}

static bool
builds_equal (const LwBuilder *a, const LwBuilder *b)
{
  if (a->shape->n_pins != b->shape->n_pins || a->shape->n_bits != b->shape->n_bits ||
      a->shape->state_size != b->shape->state_size || a->n_nets != b->n_nets ||
      a->primitives->len != b->primitives->len)
    return false;
  for (guint i = 0; i < a->primitives->len; i++) {
    const LwPrimitive *first = &g_array_index (a->primitives, LwPrimitive, i);
    const LwPrimitive *second = &g_array_index (b->primitives, LwPrimitive, i);

    if (first->kind != second->kind || first->op != second->op || first->n_inputs != second->n_inputs ||
        !lw_value_equal (first->value, second->value))
      return false;
  }
  return true;
}

static bool
check_with (const LwType *self, const LwParams *params, GError **error)
{
  g_autoptr (LwParams) same = lw_params_copy (params);
  g_autoptr (LwBuilder) first = lw_type_build (self, params, error);
  g_autoptr (LwBuilder) second = first ? lw_type_build (self, same, error) : NULL;

  if (!second)
    return false;
  if (!builds_equal (first, second))
    return lw_fail (error, LW_FAILURE_INVALID,
                    _ ("Chip type “%s” is not deterministic: the same parameters gave different parts"),
                    self->descriptor.id);
  return !lw_type_is_processor (self) || check_processor (self, params, first->shape, error);
}

static bool
check_variant (const LwType *self, guint index, gint64 number, GError **error)
{
  g_autoptr (LwParams) params = lw_params_copy (self->initial_params);
  g_autoptr (LwShape) shape = lw_shape_new ();

  if (!lw_params_set (params, index, number) || lw_params_is_initial (params, index))
    return true;
  self->descriptor.shape (params, shape);
  if (shape->refusal || check_with (self, params, error))
    return true;

  g_autofree char *value = lw_params_format (params, index);
  g_prefix_error (error, "%s=%s: ", params->specs[index].id, value);
  return false;
}

bool
lw_type_check (const LwType *self, GError **error)
{
  if (!check_with (self, self->initial_params, error))
    return false;

  for (guint i = 0; i < self->initial_params->n_values; i++) {
    const LwParamSpec *spec = &self->initial_params->specs[i];
    bool is_number = spec->kind == LW_PARAM_NUMBER;

    if (!check_variant (self, i, is_number ? spec->minimum : 0, error) ||
        !check_variant (self, i, is_number ? spec->maximum : 1, error))
      return false;
    for (guint choice = 2; spec->kind == LW_PARAM_CHOICE && spec->choices[choice - 1].id; choice++)
      if (!check_variant (self, i, choice, error))
        return false;
  }
  return true;
}
