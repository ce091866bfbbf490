#include "lw-program-edits.h"

#include "lw-file.h"
#include "lw-hierarchy.h"
#include "lw-line-breakpoints.h"
#include "memory/lw-memory-link.h"

#include <glib/gi18n-lib.h>

bool
lw_part_takes_program (const LwPart *part)
{
  int param = part && part->params ? lw_params_find_kind (part->params, LW_PARAM_MEMORY) : -1;

  return param >= 0 && part->params->specs[param].unit != LW_UNIT_TRUTH_TABLE;
}

bool
lw_part_has_program (const LwPart *part)
{
  return part && part->program && lw_part_takes_program (part);
}

const LwMemoryImage *
lw_part_get_contents (const LwPart *part)
{
  return lw_params_get_memory (part->params, lw_params_find_kind (part->params, LW_PARAM_MEMORY));
}

const char *
lw_part_get_link (const LwPart *part)
{
  int param = lw_params_find_kind (part->params, LW_PARAM_LINK);

  return param >= 0 ? lw_params_get_text (part->params, param) : "";
}

bool
lw_part_has_linked_program (const LwPart *part)
{
  g_autoptr (LwMemoryLink) link =
      lw_part_has_program (part) ? lw_memory_link_parse (lw_part_get_link (part)) : NULL;

  return link && lw_file_has_extension (link->name, LW_ASSEMBLY_EXTENSIONS);
}

/* @project is not shared yet. It has no change of shape, so no wire moves. */
static void
put_memory (LwProject *project, LwId chip, const LwPart *part, const LwProgramSource *source,
            const LwMemoryImage *contents, const char *link)
{
  LwChip *changed = lw_chip_copy (lw_project_find_chip (project, chip));
  int position = lw_chip_find_part_position (lw_project_find_chip (project, chip), part->id);
  g_autoptr (LwParams) params = lw_params_copy (part->params);
  LwPart *copy = lw_part_copy (part);

  if (contents)
    lw_params_set_memory (params, lw_params_find_kind (params, LW_PARAM_MEMORY), contents);
  if (link && lw_params_find_kind (params, LW_PARAM_LINK) >= 0)
    lw_params_set_text (params, lw_params_find_kind (params, LW_PARAM_LINK), link);
  if (!lw_params_equal (params, part->params))
    lw_part_set_params (copy, params, NULL);
  lw_program_source_unref (copy->program);
  copy->program = lw_program_source_ref (source);
  lw_part_unref (changed->parts->pdata[position]);
  changed->parts->pdata[position] = copy;
  lw_project_put_chip (project, lw_chip_seal (changed));
}

/* A copy of @other with what @after has for the files that it shares with @before; or NULL if those are the
 * same. */
static LwProgramSource *
share_changes (const LwProgramSource *other, const LwProgramSource *before, const LwProgramSource *after)
{
  LwProgramSource *copy = NULL;

  for (guint i = 1; before && after && i < other->files->len; i++) {
    const LwSourceFile *file = lw_program_source_get_file (other, i);
    int old = lw_program_source_find_file (before, file->name);
    int new = lw_program_source_find_file (after, file->name);

    if (old < 1 || new < 1 || lw_source_file_equal (before->files->pdata[old], after->files->pdata[new]) ||
        !lw_source_file_equal (file, before->files->pdata[old]))
      continue;
    copy = copy ? copy : lw_program_source_copy (other);
    lw_program_source_put_file (copy, lw_source_file_ref (after->files->pdata[new]));
  }
  return copy;
}

LwProject *
lw_edit_set_program (const LwProject *project, LwId chip, LwId part, const LwProgramSource *source,
                     const char *link, LwStrayedFunc has_strayed, gpointer data)
{
  const LwChip *owner = lw_project_find_chip (project, chip);
  const LwPart *memory = owner ? lw_chip_find_part (owner, part) : NULL;

  if (!lw_part_takes_program (memory))
    return NULL;

  LwProject *result = lw_project_seal (lw_project_copy (project));
  for (guint i = 0; i < project->chips->len; i++) {
    const LwChip *sheet = lw_project_get_chip (project, i);

    for (guint j = 0; j < sheet->parts->len; j++) {
      const LwPart *other = lw_chip_get_part (sheet, j);
      bool is_edited = sheet == owner && other == memory;
      g_autoptr (LwProgramSource) changed = is_edited && source ? lw_program_source_copy (source)
                                            : lw_part_has_program (other)
                                                ? share_changes (other->program, memory->program, source)
                                                : NULL;

      if (!changed && !is_edited)
        continue;
      if (changed && !(is_edited && link))
        changed->is_patched |= other->program ? has_strayed (sheet->id, other, data)
                                              : !lw_memory_image_equal (lw_part_get_contents (other), NULL);

      /* A shared file that was read again is as good for the others' links. */
      bool keeps_link =
          link || !other->program || (changed && lw_program_source_same_text (changed, other->program));
      put_memory (result, sheet->id, other, changed, NULL, is_edited && link ? link : keeps_link ? NULL : "");
    }
  }
  return result;
}

LwProject *
lw_edit_load_listing (const LwProject *project, LwId chip, LwId part, const LwListing *listing,
                      const LwListing *previous)
{
  const LwPart *memory = lw_chip_find_part (lw_project_find_chip (project, chip), part);
  g_autoptr (LwProject) result = lw_project_seal (lw_project_copy (project));
  bool differs = listing->source != memory->program ||
                 !lw_memory_image_equal (listing->image, lw_part_get_contents (memory));

  if (differs)
    put_memory (result, chip, memory, listing->source, listing->image, NULL);
  differs |= lw_project_move_line_breakpoints (result, chip, part, listing, previous);
  return differs ? g_steal_pointer (&result) : NULL;
}
