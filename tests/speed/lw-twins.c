#include "lw-twins.h"

#include "lw-engine-private.h"
#include "lw-inspect.h"

/* More than a sampler has groups. */
#define N_PROBES 70

static LwProbe *
choose_probes (const LwNetlist *netlist)
{
  LwProbe *probes = g_new0 (LwProbe, N_PROBES);
  guint64 seed = netlist->n_nodes;

  for (guint i = 0; i < N_PROBES; i++)
    for (guint width = i % 8 == 0 ? MIN (i + 3, LW_MAX_WIDTH) : 1; probes[i].width < width;) {
      guint32 node = lw_random_next (&seed) % netlist->n_nodes;
      probes[i].nodes[probes[i].width++] = lw_netlist_get_net (netlist, node);
    }
  return probes;
}

LwTwins
lw_twins_begin (const LwEngine *engine, LwPasses passes)
{
  LwTwins self = { lw_engine_copy (engine), lw_engine_copy (engine), choose_probes (engine->netlist) };

  self.sampler = lw_sampler_new (self.probes, N_PROBES);
  lw_engine_set_passes (self.plain, 0);
  lw_engine_set_passes (self.fast, passes);
  return self;
}

void
lw_twins_clear (LwTwins *self)
{
  lw_engine_free (self->plain);
  lw_engine_free (self->fast);
  lw_sampler_free (self->sampler);
  g_free (self->probes);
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

static void
check_sampler (LwTwins *self)
{
  g_autofree LwValue *before = g_memdup2 (lw_sampler_get_values (self->sampler), N_PROBES * sizeof (LwValue));
  guint changed[N_PROBES];
  guint n_changed = lw_sampler_update (self->sampler, self->fast, changed);
  guint n_expected = 0;

  for (guint i = 0; i < N_PROBES; i++) {
    LwValue value = lw_probe_read (&self->probes[i], self->plain);

    g_assert_true (lw_value_equal (lw_sampler_get_values (self->sampler)[i], value));
    if (!lw_value_equal (value, before[i]))
      g_assert_cmpuint (changed[n_expected++], ==, i);
  }
  g_assert_cmpuint (n_changed, ==, n_expected);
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
  check_sampler (self);
  self->n_checks++;
  self->n_fused_checks += lw_engine_is_fused (self->fast);
}
