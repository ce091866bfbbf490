#include "lw-twins.h"

#include "lw-engine-private.h"
#include "lw-inspect.h"

LwTwins
lw_twins_begin (const LwEngine *engine, LwPasses passes)
{
  LwTwins self = { lw_engine_copy (engine), lw_engine_copy (engine) };

  lw_engine_set_passes (self.plain, 0);
  lw_engine_set_passes (self.fast, passes);
  return self;
}

void
lw_twins_clear (LwTwins *self)
{
  lw_engine_free (self->plain);
  lw_engine_free (self->fast);
}

void
lw_twins_set (LwTwins *self, guint32 unit, LwValue value)
{
  lw_engine_set_input (self->plain, unit, value);
  lw_engine_set_input (self->fast, unit, value);
}

void
lw_twins_step (LwTwins *self, guint64 max_ticks)
{
  g_assert_cmpuint (lw_engine_step (self->fast, max_ticks, true), ==,
                    lw_engine_step (self->plain, max_ticks, true));
}

void
lw_twins_settle (LwTwins *self)
{
  lw_engine_settle (self->plain);
  lw_engine_settle (self->fast);
}

static char *
list_problems (const LwEngine *engine)
{
  g_autoptr (GPtrArray) problems = lw_problems_new ();
  GString *text = g_string_new (NULL);

  lw_engine_list_problems (engine, engine->netlist->project, problems);
  for (guint i = 0; i < problems->len; i++)
    g_string_append (text, ((LwProblem *)problems->pdata[i])->message);
  return g_string_free (text, FALSE);
}

void
lw_twins_check (LwTwins *self)
{
  const LwNetlist *netlist = self->plain->netlist;
  g_autofree char *expected = list_problems (self->plain);
  g_autofree char *actual = list_problems (self->fast);

  g_assert_false (lw_engine_is_fused (self->plain));
  for (guint32 node = 0; node < netlist->n_nodes; node++)
    if (lw_engine_get_level (self->fast, node) != self->plain->cells[node].out)
      g_error ("Node %u differs at tick %" G_GUINT64_FORMAT, node, self->plain->tick);
  for (guint32 unit = 0; unit < netlist->n_units; unit++)
    if (netlist->units[unit].spec->state_size > 0)
      g_assert_cmpmem (lw_engine_get_unit_state (self->fast, unit), netlist->units[unit].spec->state_size,
                       lw_engine_get_unit_state (self->plain, unit), netlist->units[unit].spec->state_size);
  g_assert_cmpstr (actual, ==, expected);
  self->n_checks++;
  self->n_fused_checks += lw_engine_is_fused (self->fast);
}
