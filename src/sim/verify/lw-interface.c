#include "lw-interface.h"

#include "lw-failure.h"

#include <glib/gi18n-lib.h>

static LwDirection
get_direction (const LwProbe *probe)
{
  return probe->two_way ? LW_DIRECTION_BOTH : probe->input != LW_NONE ? LW_DIRECTION_IN : LW_DIRECTION_OUT;
}

bool
lw_standard_find (const LwStandard *self, const LwProbe *wanted, const LwNetlist *netlist, const char *name,
                  LwProbe *found, GError **error)
{
  const char *const kinds[] = { [LW_DIRECTION_IN] = _ ("an input"),
                                [LW_DIRECTION_OUT] = _ ("an output"),
                                [LW_DIRECTION_BOTH] = _ ("a two-way pin") };

  if (!lw_probe_find (found, netlist, name, error))
    return false;
  if (found->width != wanted->width)
    return lw_fail (error, LW_FAILURE_INVALID, _ ("“%s” has width %u, but width %u in %s"), name,
                    found->width, wanted->width, self->title);
  /* Translators: such as ““carry” is an input, but an output in the model answer” */
  return get_direction (found) == get_direction (wanted) ||
         lw_fail (error, LW_FAILURE_INVALID, _ ("“%s” is %s, but %s in %s"), name,
                  kinds[get_direction (found)], kinds[get_direction (wanted)], self->title);
}

bool
lw_standard_check_pins (const LwStandard *self, const LwNetlist *netlist, GError **error)
{
  const LwShape *shape = self->netlist->chip->shape;

  for (guint i = 0; i < shape->n_pins; i++) {
    LwProbe wanted;
    LwProbe found;

    lw_probe_init_pin (&wanted, self->netlist, i);
    if (*shape->pins[i].name &&
        !lw_standard_find (self, &wanted, netlist, shape->pins[i].name, &found, error))
      return false;
  }
  return true;
}

guint64
lw_netlist_get_clock_ratio (const LwNetlist *self)
{
  guint64 slowest = 0;
  guint64 fastest = G_MAXUINT64;

  for (const LwUnit *unit = self->units; unit < self->units + self->n_units; unit++)
    if (lw_unit_is (unit->spec, LW_PRIMITIVE_CLOCK)) {
      guint64 period = (guint64)unit->spec->primitive->high_ticks + unit->spec->primitive->low_ticks;
      slowest = MAX (slowest, period);
      fastest = MIN (fastest, period);
    }
  return slowest > 0 ? (slowest + fastest - 1) / fastest : 0;
}

bool
lw_standard_check_clocks (const LwStandard *self, const LwNetlist *netlist, GError **error)
{
  return lw_netlist_get_clock_ratio (netlist) <= MAX (lw_netlist_get_clock_ratio (self->netlist), 1) ||
         lw_fail (error, LW_FAILURE_INVALID,
                  _ ("Its clocks differ more in speed than those in %s, which changes what a cycle is"),
                  self->title);
}
