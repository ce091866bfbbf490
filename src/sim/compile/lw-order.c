/* The hierarchy order of one sheet: a depth-first search backwards from the output pins, which lists each
 * part after the parts that drive it. It keeps its own stack, since a chain of parts can be any length. */
#include "lw-template.h"

#include "lw-union-find.h"

typedef struct {
  guint32 position;
  guint32 pin;
  guint32 bit;
} Visit;

typedef struct {
  guint32 position;
  guint32 next;
} Driver;

typedef struct {
  const LwTemplate *chip;
  const LwTemplate *const *bodies;
  guint32 *bit_sets;
  guint32 *next_driver; /* By set: the head of a list in `drivers`, which the search uses up */
  GArray *drivers;
  bool *seen;
  GArray *stack;
  GArray *order;
} Search;

static guint32
get_set (Search *self, guint32 position, guint32 pin, guint32 bit)
{
  const LwNets *sheet = self->chip->sheet;

  return lw_sets_find (self->bit_sets,
                       self->chip->first_bits[sheet->pin_nets[sheet->first_pins[position] + pin]] + bit);
}

/* Goes backwards, so that each list is in stored order. */
static void
list_drivers (Search *self)
{
  const LwNets *sheet = self->chip->sheet;

  for (guint32 position = sheet->chip->parts->len; position-- > 0;) {
    const LwTemplate *body = self->bodies[position];
    const LwShape *shape = sheet->shapes[position];

    if (!body || (body->type && body->totals.cells == 0))
      continue;
    for (guint32 pin = 0; pin < shape->n_pins; pin++)
      for (guint32 bit = 0; shape->pins[pin].direction & LW_DIRECTION_OUT && bit < shape->pins[pin].width;
           bit++) {
        guint32 set = get_set (self, position, pin, bit);
        Driver driver = { position, self->next_driver[set] };

        self->next_driver[set] = self->drivers->len;
        g_array_append_val (self->drivers, driver);
      }
  }
}

/* The next part not yet seen that drives an input of @visit, or LW_NONE. */
static guint32
find_next_driver (Search *self, Visit *visit)
{
  const LwShape *shape = self->chip->sheet->shapes[visit->position];

  for (; visit->pin < shape->n_pins; visit->pin++, visit->bit = 0)
    for (; shape->pins[visit->pin].direction & LW_DIRECTION_IN && visit->bit < shape->pins[visit->pin].width;
         visit->bit++) {
      guint32 *next = &self->next_driver[get_set (self, visit->position, visit->pin, visit->bit)];

      while (*next != 0) {
        const Driver *driver = &g_array_index (self->drivers, Driver, *next);
        *next = driver->next;
        if (!self->seen[driver->position])
          return driver->position;
      }
    }
  return LW_NONE;
}

static void
search_from (Search *self, guint32 position)
{
  if (self->seen[position])
    return;

  do {
    if (position != LW_NONE) {
      Visit visit = { .position = position };
      self->seen[position] = true;
      g_array_append_val (self->stack, visit);
    }

    Visit *top = &g_array_index (self->stack, Visit, self->stack->len - 1);
    position = find_next_driver (self, top);
    if (position == LW_NONE) {
      if (self->bodies[top->position])
        g_array_append_val (self->order, top->position);
      g_array_set_size (self->stack, self->stack->len - 1);
    }
  } while (self->stack->len > 0);
}

GArray *
lw_order_parts (const LwTemplate *self, const LwTemplate *const *bodies, guint32 *bit_sets)
{
  const LwChip *chip = self->sheet->chip;
  g_autofree guint32 *next_driver = g_new0 (guint32, self->first_bits[self->sheet->n_nets] + 1);
  g_autofree bool *seen = g_new0 (bool, chip->parts->len + 1);
  g_autoptr (GArray) drivers = g_array_new (FALSE, TRUE, sizeof (Driver));
  g_autoptr (GArray) stack = g_array_new (FALSE, FALSE, sizeof (Visit));
  Search search = { self,    bodies, bit_sets, next_driver,
                    drivers, seen,   stack,    g_array_new (FALSE, FALSE, sizeof (guint32)) };

  /* Entry 0 ends a list. */
  g_array_set_size (drivers, 1);
  list_drivers (&search);

  for (guint i = 0; i < chip->shape->n_pins; i++)
    if (chip->shape->pins[i].direction & LW_DIRECTION_OUT)
      search_from (&search, lw_chip_find_part_position (chip, lw_chip_get_pin_part (chip, i)->id));
  for (guint i = 0; i < chip->parts->len; i++)
    if (bodies[i])
      search_from (&search, i);
  return search.order;
}
