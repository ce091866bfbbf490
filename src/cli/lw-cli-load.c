#include "lw-cli-load.h"

#include "lw-failure.h"
#include "lw-hierarchy.h"
#include "memory/lw-memory-read.h"

#include <string.h>

typedef struct {
  const LwChip *chip;
  guint position;
  guint n_matches;
} Target;

static int
find_contents_param (const LwPart *part)
{
  for (guint i = 0; part->params && i < part->params->n_values; i++)
    if (part->params->specs[i].kind == LW_PARAM_MEMORY)
      return (int)i;
  return -1;
}

static bool
is_named (const LwPart *part, const char *name)
{
  guint64 id;

  return (*part->label && lw_names_match (part->label, name)) ||
         (g_ascii_string_to_unsigned (name, 10, 1, G_MAXUINT32, &id, NULL) && id == part->id);
}

static void
match_path (const LwProject *project, const LwChip *chip, const char *name, Target *target)
{
  for (guint i = 0; i < chip->parts->len; i++) {
    const LwPart *part = lw_chip_get_part (chip, i);
    const LwChip *inner = lw_project_get_definition (project, part);

    if (find_contents_param (part) >= 0 && is_named (part, name))
      *target = (Target){ chip, i, target->n_matches + 1 };
    for (const char *slash = strchr (name, '/'); inner && slash; slash = strchr (slash + 1, '/')) {
      g_autofree char *head = g_strndup (name, slash - name);
      if (is_named (part, head))
        match_path (project, inner, slash + 1, target);
    }
  }
}

static bool
fail_with_memories (const LwChip *top, const GPtrArray *chips, const char *name, GError **error)
{
  g_autoptr (GString) names = g_string_new (NULL);

  for (guint i = 0; i < chips->len; i++) {
    const LwChip *chip = chips->pdata[i];

    for (guint j = 0; j < chip->parts->len; j++) {
      const LwPart *part = lw_chip_get_part (chip, j);
      g_autofree char *label = *part->label ? g_strdup (part->label) : g_strdup_printf ("%u", part->id);

      if (find_contents_param (part) >= 0)
        g_string_append_printf (names, _ ("%s%s (in “%s”)"), names->len > 0 ? ", " : "", label, chip->name);
    }
  }
  if (names->len == 0)
    return lw_fail (error, LW_FAILURE_INVALID, _ ("“%s” has no ROM or RAM to load"), top->name);
  return lw_fail (error, LW_FAILURE_INVALID, _ ("“%s” has no memory “%s”. Its memories are: %s"), top->name,
                  name, names->str);
}

/* A name that is no path from the top chip may be one from any chip inside it. */
static bool
find_target (const LwProject *project, const LwChip *top, const char *name, Target *target, GError **error)
{
  g_autoptr (GPtrArray) chips = lw_project_list_needed_chips (project, top);

  match_path (project, top, name, target);
  for (guint i = 0, n_chips = target->n_matches == 0 ? chips->len : 0; i < n_chips; i++)
    match_path (project, chips->pdata[i], name, target);
  if (target->n_matches > 1)
    return lw_fail (error, LW_FAILURE_INVALID,
                    _ ("“%s” has several memories that “%s” could mean. Give a path such as PART/%s"),
                    top->name, name, name);
  return target->n_matches == 1 || fail_with_memories (top, chips, name, error);
}

static LwMemoryImage *
read_image (const LwPart *part, const char *path, GError **error)
{
  g_autoptr (LwBuilder) builder = lw_type_build (part->type, part->params, NULL);
  g_autoptr (GBytes) contents = lw_cli_read (path, error);
  g_autofree char *name = g_filename_display_name (path);
  guint address_width = LW_MAX_ADDRESS_WIDTH;
  guint width = LW_MAX_WIDTH;

  if (!contents)
    return NULL;
  for (guint i = 0; builder && i < builder->primitives->len; i++) {
    const LwPrimitive *primitive = &g_array_index (builder->primitives, LwPrimitive, i);

    if (primitive->kind == LW_PRIMITIVE_ROM || primitive->kind == LW_PRIMITIVE_RAM) {
      address_width = lw_build_get_width (
          builder, primitive->inputs[primitive->kind == LW_PRIMITIVE_RAM ? LW_PORT_ADDRESS : 0]);
      width = lw_build_get_width (builder, primitive->output);
    }
  }
  return lw_memory_image_read (contents, name, address_width, width, error);
}

static bool
fill (LwOpened *opened, Target target, const char *path, GError **error)
{
  g_autoptr (LwPart) part = lw_part_copy (lw_chip_get_part (target.chip, target.position));
  g_autoptr (LwParams) params = lw_params_copy (part->params);
  g_autoptr (LwMemoryImage) image = read_image (part, path, error);

  if (!image)
    return false;
  lw_params_set_memory (params, find_contents_param (part), image);
  if (!lw_part_set_params (part, params, error))
    return false;

  g_autoptr (LwProject) previous = opened->project;
  LwChip *chip = lw_chip_copy (target.chip);
  lw_part_unref (chip->parts->pdata[target.position]);
  chip->parts->pdata[target.position] = g_steal_pointer (&part);
  opened->project = lw_project_with_chip (previous, chip);
  return true;
}

static bool
load (LwOpened *opened, const LwChip *top, const char *argument, GError **error)
{
  const char *equals = strchr (argument, '=');
  g_autofree char *name = g_strndup (argument, equals ? equals - argument : 0);
  Target target = { 0 };

  if (!equals)
    return lw_fail (error, LW_FAILURE_INVALID, _ ("--load needs PART=FILE"));
  return lw_cli_check_text (name, error) && find_target (opened->project, top, name, &target, error) &&
         fill (opened, target, equals + 1, error);
}

const LwChip *
lw_cli_load_chip (LwOpened *opened, const char *path, const char *name, char *const *loads, GError **error)
{
  const LwChip *chip = lw_cli_find_chip (opened, path, name, error);

  for (; chip && loads && *loads; loads++) {
    LwId id = chip->id;

    if (!load (opened, chip, *loads, error)) {
      lw_cli_prefix_error (path, error);
      return NULL;
    }
    chip = lw_project_find_chip (opened->project, id);
  }
  return chip;
}

const LwChip *
lw_loads_apply (const LwLoads *self, LwOpened *opened, const char *path, const char *name, GError **error)
{
  return lw_cli_load_chip (opened, path, name, self->files, error);
}

void
lw_loads_clear (LwLoads *self)
{
  g_strfreev (self->files);
}
