/* In Verilog, a register on a divided clock takes the data that the fast clock's edge has just given. With
 * instant timing it would take the data from before. So such a design gets gate delay, in which only storage
 * takes time. A latch passes the new data either way. */
#include "lw-yo-private.h"

static bool
is_clock (const Terminal *terminal)
{
  const Node *node = terminal->node;

  return node->kind == NODE_STORAGE
             ? !node->is_latch && g_str_equal (terminal->pin, "clock")
             : node->module && g_hash_table_contains (node->module->clocks, terminal->pin);
}

void
lw_yo_trace_clocks (Graph *self)
{
  Module *module = self->module;
  g_autoptr (GHashTable) sources = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) stack = g_ptr_array_new ();

  for (guint i = 0; i < self->nodes->len; i++) {
    const Node *node = self->nodes->pdata[i];

    module->stores |= node->is_live && (node->kind == NODE_STORAGE || (node->module && node->module->stores));
    FOR_EACH_TERMINAL (terminal, node) {
      for (guint j = 0; terminal->sinks && j < terminal->sinks->len; j++)
        g_hash_table_insert (sources, terminal->sinks->pdata[j], terminal->node);
      if (is_clock (terminal))
        g_ptr_array_add (stack, terminal);
    }
  }

  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  while (stack->len > 0) {
    Node *node = g_hash_table_lookup (sources, g_ptr_array_steal_index (stack, stack->len - 1));

    if (!node || !g_hash_table_add (seen, node))
      continue;
    if (node->kind == NODE_PORT)
      g_hash_table_add (module->clocks, (char *)lw_chip_format_pin_id (node->part->id));
    self->netlist->divides_clock |= node->kind == NODE_STORAGE || (node->module && node->module->stores);
    FOR_EACH_TERMINAL (terminal, node)
      g_ptr_array_add (stack, terminal);
  }
}

void
lw_yo_use_gate_delay (LwProject *project)
{
  project->settings.timing = LW_TIMING_GATE_DELAY;
  for (guint i = 0; i < project->chips->len; i++) {
    const LwChip *chip = lw_project_get_chip (project, i);

    for (guint j = 0; j < chip->parts->len; j++) {
      LwPart *part = chip->parts->pdata[j];

      if (part->kind == LW_PART_BUILTIN &&
          lw_shape_find_pin (part->shape, g_intern_static_string ("clock")) < 0)
        part->delay = 0;
    }
  }
}
