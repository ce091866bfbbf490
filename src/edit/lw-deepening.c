#include "lw-deepening.h"

#include "lw-column.h"
#include "lw-hierarchy.h"
#include "lw-lookup.h"
#include "lw-table-edits.h"

#include <string.h>

static bool
leads_to_base (const LwDeepening *self, const LwChip *root, const LwId *path, guint depth)
{
  const LwChip *chip = lw_project_follow_path (self->before, root, path, depth);

  return chip && chip->id == self->parent;
}

/* @path, which leads from @root, with the new instance in it if it or the part @last at its end has moved. */
static GArray *
deepen_path (const LwDeepening *self, const LwChip *root, const GArray *path, LwId last)
{
  const LwId *ids = (LwId *)path->data;
  GArray *deeper = g_array_append_vals (lw_path_new (), ids, path->len);

  for (guint depth = 0; depth <= path->len; depth++)
    if (leads_to_base (self, root, ids, depth) &&
        lw_selection_has (self->inside, depth < path->len ? ids[depth] : last))
      g_array_insert_val (deeper, depth, self->instance->id);
  return deeper;
}

static void
deepen_waveforms (const LwDeepening *self, const LwChip *root, const GArray *old, GArray *deeper)
{
  g_array_set_size (deeper, 0);
  for (guint i = 0; i < old->len; i++) {
    LwWaveform waveform = g_array_index (old, LwWaveform, i);

    waveform.path = deepen_path (self, root, waveform.path, waveform.end.part);
    g_array_append_val (deeper, waveform);
  }
}

/* What leads in @after where @name did from @root, or NULL if @name still does or nothing can. */
static char *
deepen_name (const LwDeepening *self, const LwProject *after, const LwChip *root, const char *name)
{
  const LwChip *new_root = lw_project_find_chip (after, root->id);
  LwLookup old, now;

  if (lw_look_up_pin (&old, self->before, root, name) != LW_FOUND_ONE)
    return NULL;

  g_autoptr (GArray) path = g_array_append_vals (lw_path_new (), old.path, old.depth);
  g_autoptr (GArray) deeper = deepen_path (self, root, path, old.part->id);
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GString) ids = g_string_new (NULL);

  /* Ids alone are the last resort, for a label that a new pin hides. */
  g_ptr_array_add (names, g_strdup (name));
  for (int i = 0; name[i]; i++)
    if (i == 0 || name[i - 1] == '/')
      g_ptr_array_add (names, g_strdup_printf ("%.*s%u/%s", i, name, self->instance->id, name + i));
  for (guint i = 0; i < deeper->len; i++)
    g_string_append_printf (ids, "%u/", g_array_index (deeper, LwId, i));
  g_ptr_array_add (names, g_strdup_printf ("%s%u", ids->str, old.part->id));

  for (guint i = 0; i < names->len; i++)
    if (lw_look_up_pin (&now, after, new_root, names->pdata[i]) == LW_FOUND_ONE &&
        now.part->id == old.part->id && now.pin == old.pin && now.depth == deeper->len &&
        (now.depth == 0 || memcmp (now.path, deeper->data, now.depth * sizeof (LwId)) == 0))
      return i > 0 ? g_ptr_array_steal_index (names, i) : NULL;
  return NULL;
}

static const char *
deepen_condition (const LwDeepening *self, const LwProject *after, const LwChip *root, const char *text)
{
  g_autoptr (GString) result = g_string_new (NULL);

  for (const char *end; *text; text = end) {
    g_autofree char *name = NULL;

    end = lw_skip_piece_of_condition (text, &name) ?: strchr (text, '\0');

    g_autofree char *deeper = name ? deepen_name (self, after, root, name) : NULL;
    if (deeper)
      g_string_append_printf (result, "\"%s\"", deeper);
    else
      g_string_append_len (result, text, end - text);
  }
  return g_intern_string (result->str);
}

/* The path of a counter starts at a chip that it does not name. That is one from which it leads to a pin. */
static void
deepen_counter (const LwDeepening *self, LwProject *after, const LwChip *holder, const LwPart *memory)
{
  const LwProject *before = self->before;
  const LwProgramSource *program = memory->program;

  for (guint i = 0; i < before->chips->len; i++) {
    const LwChip *root = lw_project_get_chip (before, i);
    const LwChip *sheet = lw_project_follow_path (before, root, (LwId *)program->counter_path->data,
                                                  program->counter_path->len);
    g_autoptr (GArray) path = sheet && lw_project_find_pin (before, sheet, program->counter, NULL)
                                  ? lw_project_find_instance (before, root, holder->id)
                                  : NULL;

    if (!path || path->len != program->counter_up)
      continue;

    g_autoptr (GArray) memory_path = deepen_path (self, root, path, memory->id);
    g_autoptr (GArray) counter_path = deepen_path (self, root, program->counter_path, program->counter.part);
    if (memory_path->len == path->len && counter_path->len == program->counter_path->len)
      continue;

    bool has_moved = holder->id == self->parent && lw_selection_has (self->inside, memory->id);
    const LwChip *home = lw_project_find_chip (after, has_moved ? self->instance->chip : holder->id);
    int position = lw_chip_find_part_position (home, memory->id);
    LwChip *chip = lw_chip_copy (home);
    g_autoptr (LwPart) old = chip->parts->pdata[position];
    LwPart *part = chip->parts->pdata[position] = lw_part_copy (old);

    lw_program_source_unref (part->program);
    part->program = lw_program_source_copy (program);
    lw_program_source_set_counter (part->program, memory_path, counter_path, program->counter);
    lw_project_put_chip (after, lw_chip_seal (chip));
    return;
  }
}

/* A header with no slash is a pin's, which stays, or a switch's, which no path could set. */
static void
deepen_columns (const LwDeepening *self, const LwProject *after, const LwChip *root, LwTable **table)
{
  for (guint i = 0; i < (*table)->n_columns; i++) {
    g_auto (LwColumn) column = lw_column_parse ((*table)->columns[i]);
    g_autofree char *deeper = strchr (column.name, '/') ? deepen_name (self, after, root, column.name) : NULL;

    if (!deeper)
      continue;

    g_autoptr (LwTable) old = *table;
    g_autoptr (GString) header = g_string_new (old->columns[i]);
    g_string_replace (header, column.name, deeper, 1);
    *table = lw_table_with_header (old, i, header->str);
  }
}

static bool
names_parts (const LwChip *chip)
{
  for (guint i = 0; i < chip->tests->len; i++) {
    const LwTable *table = chip->tests->pdata[i];

    for (guint j = 0; j < table->n_columns; j++)
      if (strchr (table->columns[j], '/'))
        return true;
  }
  return chip->face.displays->len + chip->waveforms->len + chip->watches->len + chip->breakpoints->len > 0;
}

LwProject *
lw_deepening_apply (const LwDeepening *self, LwProject *after)
{
  const LwProject *before = self->before;

  for (guint i = 0; i < before->chips->len; i++) {
    const LwChip *old = lw_project_get_chip (before, i);

    for (guint j = 0; j < old->parts->len; j++)
      if (lw_chip_get_part (old, j)->program && lw_chip_get_part (old, j)->program->counter_path)
        deepen_counter (self, after, old, lw_chip_get_part (old, j));
    if (!names_parts (old))
      continue;

    LwChip *chip = lw_chip_copy (lw_project_find_chip (after, old->id));
    for (guint j = 0; j < chip->tests->len; j++)
      deepen_columns (self, after, old, (LwTable **)&chip->tests->pdata[j]);
    g_array_set_size (chip->face.displays, 0);

    for (guint j = 0; j < old->face.displays->len; j++) {
      const LwFaceDisplay *display = &g_array_index (old->face.displays, LwFaceDisplay, j);
      g_autoptr (GArray) path = deepen_path (self, old, display->path, LW_NO_ID);
      lw_chip_add_display (chip, (LwId *)path->data, path->len, display->position, display->scale);
    }
    deepen_waveforms (self, old, old->waveforms, chip->waveforms);
    deepen_waveforms (self, old, old->watches, chip->watches);
    for (guint j = 0; j < chip->breakpoints->len; j++) {
      LwBreakpoint *breakpoint = &g_array_index (chip->breakpoints, LwBreakpoint, j);
      g_autoptr (GArray) path = breakpoint->path;

      breakpoint->path = deepen_path (self, old, path, breakpoint->end.part);
      if (breakpoint->condition)
        breakpoint->condition = deepen_condition (self, after, old, breakpoint->condition);
    }
    lw_project_put_chip (after, lw_chip_seal (chip));
  }
  return after;
}
