#include "lw-bundled.h"

#include "lw-hierarchy.h"
#include "lw-paths.h"

#include <glib/gi18n.h>

GFile *
lw_bundled_get_file (const char *path)
{
  g_autofree char *dir = lw_paths_get_data_dir ();

  return g_file_new_build_filename (dir, path, NULL);
}

bool
lw_bundled_has_file (GFile *file)
{
  g_autoptr (GFile) examples = lw_bundled_get_file ("examples");
  g_autoptr (GFile) lessons = lw_bundled_get_file ("lessons");

  return g_file_has_prefix (file, examples) || g_file_has_prefix (file, lessons);
}

const char *
lw_bundled_get_title (GFile *file, const LwProject *project)
{
  g_autoptr (GFile) course = lw_bundled_get_file (LW_COURSE_PATH);
  const LwChip *main_chip = lw_project_get_main_chip (project);

  if (g_file_equal (file, course))
    return _ ("Guided Course");
  return main_chip ? _ (main_chip->name) : NULL;
}

static LwPart *
translate_note (const LwPart *note)
{
  LwPart *copy = lw_part_copy (note);

  lw_part_set_label (copy, _ (note->label));
  return copy;
}

static LwChip *
translate_chip (const LwChip *chip)
{
  LwChip *copy = lw_chip_copy (chip);

  lw_chip_set_name (copy, _ (chip->name));
  for (guint i = 0; i < chip->parts->len; i++) {
    const LwPart *part = lw_chip_get_part (chip, i);

    if (part->kind == LW_PART_NOTE && *part->label) {
      lw_part_unref (copy->parts->pdata[i]);
      copy->parts->pdata[i] = translate_note (part);
    }
  }
  /* The wires were drawn for the face that the English name gives. */
  if (!g_str_equal (copy->name, chip->name)) {
    copy->face.width = chip->shape->width;
    copy->face.height = chip->shape->height;
  }
  return copy;
}

LwProject *
lw_bundled_translate (const LwProject *project)
{
  LwProject *translated = lw_project_ref (project);

  for (guint i = 0; i < project->chips->len; i++) {
    g_autoptr (LwProject) previous = translated;

    translated = lw_project_with_chip (previous, translate_chip (lw_project_get_chip (project, i)));
  }
  return translated;
}
