/* What a script's init, memory and program statements do before power-on. */
#include "lw-vectors-private.h"

#include "lw-failure.h"
#include "lw-memory-image-host.h"
#include "lw-value-host.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define PROGRAM_MARK "PROGRAM MEMORY"

static bool
is_any (const LwPart *part)
{
  return part->kind == LW_PART_BUILTIN || part->kind == LW_PART_CHIP;
}

static bool
is_no_display (const LwPart *part)
{
  return part->shape->n_pins > 1;
}

static bool
is_memory (const LwPart *part)
{
  return part->params && lw_params_find_kind (part->params, LW_PARAM_MEMORY) >= 0;
}

static bool
is_rom (const LwPart *part)
{
  return g_strcmp0 (part->type_id, "rom") == 0;
}

static bool
is_marked_as_program (const LwPart *part)
{
  return strstr (part->label, PROGRAM_MARK) && is_memory (part);
}

static LwFound
find_program (const LwNetlist *netlist, LwLookup *place)
{
  const LwPartFilter filters[] = { is_marked_as_program, is_rom, is_memory };
  LwFound found = LW_FOUND_NONE;

  for (guint i = 0; found == LW_FOUND_NONE && i < G_N_ELEMENTS (filters); i++)
    found = lw_find_part_anywhere (place, netlist, NULL, filters[i]);
  return found;
}

static bool
find_part (const LwVectors *self, const LwSetup *setup, LwLookup *place, GError **error)
{
  const LwNetlist *netlist = self->netlist;
  const char *alias = g_hash_table_lookup (self->script->aliases, setup->name);
  const char *name = alias ? alias : setup->name;

  if (!alias && setup->kind == LW_SETUP_PROGRAM)
    return find_program (netlist, place) == LW_FOUND_ONE ||
           lw_fail (error, LW_FAILURE_INVALID,
                    _ ("Say which memory holds the program, as in “alias program = LABEL;”"));

  LwFound found = lw_find_part_anywhere (place, netlist, name, is_no_display);
  if (found == LW_FOUND_NONE)
    found = lw_look_up_part (place, netlist->project, netlist->chip, name, is_any);
  if (found == LW_FOUND_SEVERAL)
    return lw_fail (error, LW_FAILURE_INVALID, _ ("“%s” has several pins or parts that “%s” could mean"),
                    netlist->chip->name, name);
  return found == LW_FOUND_ONE ||
         lw_fail (error, LW_FAILURE_INVALID, _ ("“%s” has no input, register or memory “%s”"),
                  netlist->chip->name, name);
}

static bool
bind_input (LwVectors *self, const LwSetup *setup)
{
  g_autofree char *header = lw_vectors_translate (self, setup->name, NULL);
  g_auto (LwColumn) column = lw_column_parse (header ? header : "");
  LwProbe probe;

  if (!lw_probe_find (&probe, self->netlist, column.name, NULL) || probe.input == LW_NONE)
    return false;
  g_array_append_vals (self->starts,
                       &(LwStart){ LW_START_INPUT, { probe.input, .width = probe.width }, setup }, 1);
  return true;
}

static bool
enter_part (const LwVectors *self, const LwLookup *place, LwInstance *instance)
{
  return lw_instance_find (instance, self->netlist->top, place->path, place->depth) &&
         lw_instance_enter (instance, place->part->id, instance);
}

static bool
fail_with_array (const LwSetup *setup, GError **error)
{
  return lw_fail (error, LW_FAILURE_INVALID,
                  _ ("“%1$s” is an array. Name one of its copies, such as \"%1$s[0]\""), setup->name);
}

/* One flip-flop of the part's may keep the complement of another. */
static bool
bind_register (LwVectors *self, const LwSetup *setup, const LwLookup *place, GError **error)
{
  g_auto (LwInstance) instance = { 0 };
  bool found = enter_part (self, place, &instance);
  guint n_registers = 0;

  for (guint32 i = 0; found && i < instance.body->totals.units; i++) {
    const LwUnitSpec *spec = self->netlist->units[instance.first_unit + i].spec;

    if (!lw_unit_is (spec, LW_PRIMITIVE_FLIP_FLOP))
      continue;
    n_registers += !(spec->primitive->flags & LW_STORAGE_COMPLEMENT);
    g_array_append_vals (
        self->starts,
        &(LwStart){ LW_START_FLIP_FLOP, { instance.first_unit + i, .width = spec->n_outputs }, setup }, 1);
  }
  if (n_registers > 1 && place->part->array)
    return fail_with_array (setup, error);
  return n_registers == 1 || lw_fail (error, LW_FAILURE_INVALID,
                                      _ ("“%s” is no input, flip-flop, register or counter"), setup->name);
}

static LwValue
get_value (const LwSetup *setup, guint index, guint width)
{
  if (setup->kind == LW_SETUP_FLOATING)
    return lw_value_filled (LW_UNKNOWN, width);
  return lw_value_truncate (lw_value_from_bits (g_array_index (setup->values, gint64, index)), width);
}

LwValue
lw_start_get_value (const LwStart *self)
{
  return get_value (self->setup, 0, self->memory.width);
}

/* A program replaces all that the memory held. A ROM's words are part of the netlist. */
static void
load_program (LwVectors *self, const LwMemory *memory, const LwSetup *setup, const LwLookup *place)
{
  g_autoptr (LwNetlist) before = self->netlist;
  g_autoptr (LwMemoryImage) image = lw_memory_image_new ();
  g_auto (LwInstance) instance = { 0 };
  LwStart *starts = (LwStart *)self->starts->data;
  guint n_kept = 0;

  for (guint i = 0; i < setup->values->len; i++)
    lw_memory_image_append (image, i, 1, get_value (setup, i, memory->width).bits);
  for (guint i = 0; i < self->starts->len; i++)
    if (starts[i].memory.unit != memory->unit)
      starts[n_kept++] = starts[i];
  g_array_set_size (self->starts, n_kept);
  enter_part (self, place, &instance);
  self->netlist = lw_netlist_with_contents (before, instance.first_unit, instance.body->totals.units, image);
}

static bool
bind_memory (LwVectors *self, const LwSetup *setup, const LwLookup *place, GError **error)
{
  LwMemory memory;

  if (!lw_memory_find (&memory, self->netlist, place->path, place->depth, place->part->id))
    return place->part->array ? fail_with_array (setup, error)
                              : lw_fail (error, LW_FAILURE_INVALID, _ ("“%s” is no memory"), setup->name);
  if (setup->address < 0 ||
      (guint64)setup->address + setup->values->len - 1 > lw_width_mask (memory.address_width))
    return lw_fail (error, LW_FAILURE_INVALID, _ ("That goes past the memory’s last address, which is %u"),
                    (guint)lw_width_mask (memory.address_width));
  if (setup->kind == LW_SETUP_WORD && !memory.writable)
    return lw_fail (error, LW_FAILURE_INVALID, _ ("“%s” is a ROM, which only “program” can fill"),
                    setup->name);

  if (setup->kind == LW_SETUP_WORD)
    g_array_append_vals (self->starts, &(LwStart){ LW_START_WORD, memory, setup }, 1);
  else
    load_program (self, &memory, setup, place);
  return true;
}

bool
lw_vectors_bind_starts (LwVectors *self, GError **error)
{
  const GArray *setups = self->script->setups;
  const LwSetup *previous = NULL;
  LwLookup place;

  for (guint i = 0; i < setups->len; i++) {
    const LwSetup *setup = &g_array_index (setups, LwSetup, i);
    bool is_init = setup->kind == LW_SETUP_VALUE || setup->kind == LW_SETUP_FLOATING;
    bool is_found = previous && previous->kind == setup->kind && g_str_equal (previous->name, setup->name);

    if (is_init && bind_input (self, setup))
      continue;
    if ((!is_found && !find_part (self, setup, &place, error)) ||
        !(is_init ? bind_register : bind_memory) (self, setup, &place, error))
      return lw_script_blame (error, setup->line);
    previous = setup;
  }
  return true;
}

bool
lw_vectors_loads_program (const LwVectors *self)
{
  return self->script && self->script->has_program;
}

void
lw_vectors_apply_starts (const LwVectors *self, LwEngine *engine)
{
  for (guint i = 0; i < self->starts->len; i++) {
    const LwStart *start = &g_array_index (self->starts, LwStart, i);
    LwValue value = lw_start_get_value (start);

    if (start->kind == LW_START_INPUT)
      lw_engine_set_input (engine, start->memory.unit, value);
    else if (start->kind == LW_START_FLIP_FLOP)
      lw_engine_preset_flip_flop (engine, start->memory.unit, value);
    else
      lw_memory_write (&start->memory, engine, start->setup->address, &value, 1);
  }
}
