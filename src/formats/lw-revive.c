#include "lw-revive.h"

#include "latch/lw-latch.h"

/* A chip of the parts of @chip whose types are not those of @registry, or NULL. */
static LwChip *
gather_outdated (const LwChip *chip, LwRegistry *registry)
{
  LwChip *outdated = NULL;

  for (guint i = 0; i < chip->parts->len; i++) {
    const LwPart *part = lw_chip_get_part (chip, i);

    if (part->kind != LW_PART_BUILTIN || part->type == lw_registry_find_type (registry, part->type_id))
      continue;
    if (!outdated)
      outdated = lw_chip_new (chip->name);
    lw_chip_add_part (outdated, lw_part_ref (part));
  }
  return outdated ? lw_chip_seal (outdated) : NULL;
}

/* Takes @chip. */
static LwChip *
save_and_open (LwChip *chip, LwRegistry *registry)
{
  g_autoptr (LwProject) project = lw_project_new (LW_PRESET_STANDARD);
  g_autoptr (GPtrArray) problems = lw_problems_new ();

  lw_project_add_chip (project, chip);

  g_autoptr (GBytes) saved = lw_latch_write (lw_project_seal (project));
  g_autoptr (LwProject) opened = lw_latch_read (saved, registry, false, problems, NULL);
  return opened && opened->chips->len > 0 ? lw_chip_ref (lw_project_get_chip (opened, 0)) : NULL;
}

/* NULL if nothing would change. */
static LwChip *
revive_chip (const LwChip *chip, LwRegistry *registry)
{
  LwChip *outdated = gather_outdated (chip, registry);
  g_autoptr (LwChip) fresh = outdated ? save_and_open (outdated, registry) : NULL;
  LwChip *revived = NULL;

  for (guint i = 0; fresh && i < fresh->parts->len; i++) {
    const LwPart *part = lw_chip_get_part (fresh, i);
    int position = lw_chip_find_part_position (chip, part->id);

    /* A placeholder stays one if its type refuses its parameters. */
    if (position < 0 || part->type == lw_chip_get_part (chip, position)->type)
      continue;
    if (!revived)
      revived = lw_chip_copy (chip);
    lw_part_unref (revived->parts->pdata[position]);
    revived->parts->pdata[position] = lw_part_ref (part);
  }
  return revived ? lw_chip_seal (revived) : NULL;
}

LwProject *
lw_project_revive (const LwProject *project, LwRegistry *registry)
{
  LwProject *revived = NULL;

  for (guint i = 0; i < project->chips->len; i++) {
    LwChip *chip = revive_chip (lw_project_get_chip (project, i), registry);

    if (!chip)
      continue;
    if (!revived)
      revived = lw_project_copy (project);
    lw_chip_unref (revived->chips->pdata[i]);
    revived->chips->pdata[i] = chip;
  }
  return revived ? lw_project_seal (revived) : NULL;
}

static LwProject *
renew_cb (const LwProject *project, gpointer registry)
{
  return lw_project_revive (project, registry);
}

void
lw_document_revive (LwDocument *document, LwRegistry *registry)
{
  lw_document_renew (document, renew_cb, registry);
}
