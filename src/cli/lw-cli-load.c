#include "lw-cli-load.h"

#include "lw-engine-memory.h"
#include "lw-failure.h"
#include "lw-file.h"
#include "lw-hierarchy.h"
#include "lw-lookup.h"
#include "lw-replacement.h"
#include "memory/lw-memory-assembly.h"

#include <string.h>

static int
find_contents_param (const LwPart *part)
{
  return part->params ? lw_params_find_kind (part->params, LW_PARAM_MEMORY) : -1;
}

static bool
is_memory (const LwPart *part)
{
  return find_contents_param (part) >= 0;
}

static bool
fail_with_several (const LwChip *top, const char *name, GError **error)
{
  return lw_fail (error, LW_FAILURE_INVALID,
                  _ ("“%s” has several memories that “%s” could mean. Give a path such as PART/%s"),
                  top->name, name, name);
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

      if (is_memory (part))
        g_string_append_printf (names, _ ("%s%s (in “%s”)"), names->len > 0 ? ", " : "", label, chip->name);
    }
  }
  if (names->len == 0)
    return lw_fail (error, LW_FAILURE_INVALID, _ ("“%s” has no ROM or RAM"), top->name);
  return lw_fail (error, LW_FAILURE_INVALID, _ ("“%s” has no memory “%s”. Its memories are: %s"), top->name,
                  name, names->str);
}

/* A name that is no path from the top chip may be one from any chip inside it. Returns that chip. */
static const LwChip *
find_target (const LwProject *project, const LwChip *top, const char *name, LwLookup *target, GError **error)
{
  g_autoptr (GPtrArray) chips = lw_project_list_needed_chips (project, top);
  guint n_found = lw_look_up_part (target, project, top, name, is_memory);
  const LwChip *root = top;

  for (guint i = 0, n_chips = n_found == 0 ? chips->len : 0; i < n_chips; i++) {
    LwLookup named;
    LwFound found = lw_look_up_part (&named, project, chips->pdata[i], name, is_memory);

    n_found += found;
    if (found == LW_FOUND_ONE) {
      *target = named;
      root = chips->pdata[i];
    }
  }
  if (n_found > 1)
    fail_with_several (top, name, error);
  else if (n_found == 0)
    fail_with_memories (top, chips, name, error);
  return n_found == 1 ? root : NULL;
}

/* The part that an option such as PART=FILE names. */
static char *
take_part (const char *option, const char *argument, const char **rest, GError **error)
{
  const char *equals = strchr (argument, '=');
  g_autofree char *name = equals ? g_strndup (argument, equals - argument) : NULL;

  *rest = equals ? equals + 1 : argument;
  if (!name)
    g_set_error (error, LW_FAILURE, LW_FAILURE_INVALID, _ ("--%s needs PART=FILE"), option);
  return name && lw_cli_check_text (name, error) ? g_steal_pointer (&name) : NULL;
}

static bool
is_for_part (const char *argument, const char *part)
{
  const char *rest;
  g_autofree char *name = take_part ("", argument, &rest, NULL);

  return name && lw_names_match (name, part);
}

static bool
names_part (char *const *arguments, const char *part)
{
  for (; arguments && *arguments; arguments++)
    if (!part || is_for_part (*arguments, part))
      return true;
  return false;
}

/* A value for one part counts for more than a value for all. */
static bool
choose (LwMemoryChoices *choices, const char *key, char *const *arguments, const char *part, GError **error)
{
  const char *for_all = NULL, *for_part = NULL;

  for (; arguments && *arguments; arguments++) {
    const char *equals = strchr (*arguments, '=');
    const char **value = equals ? &for_part : &for_all;

    if (equals && !is_for_part (*arguments, part))
      continue;
    if (*value)
      return lw_fail (error, LW_FAILURE_INVALID,
                      _ ("--%s is given twice. Say which memory each is for, as PART=…"), key);
    *value = equals ? equals + 1 : *arguments;
  }
  return !(for_part || for_all) ||
         (lw_cli_check_text (for_part ? for_part : for_all, error) &&
          lw_memory_choices_set (choices, key, for_part ? for_part : for_all, error));
}

static bool
choose_all (const LwLoads *self, char *const *formats, const char *part, LwMemoryChoices *choices,
            GError **error)
{
  return choose (choices, "format", formats, part, error) &&
         choose (choices, "byte-order", self->byte_orders, part, error) &&
         choose (choices, "first-address", self->addresses, part, error);
}

/* An option that applies to no file is a mistake that would otherwise pass unseen. */
static bool
check_applies (const char *option, char *const *arguments, char *const *files, char *const *more_files,
               GError **error)
{
  for (; arguments && *arguments; arguments++) {
    const char *value;
    g_autofree char *part = take_part (option, *arguments, &value, NULL);

    if (!names_part (files, part) && !names_part (more_files, part))
      return lw_fail (error, LW_FAILURE_INVALID, _ ("--%s %s applies to no memory’s file"), option,
                      *arguments);
  }
  return true;
}

static LwMemoryImage *
read_image (const LwPart *part, const char *path, LwMemoryChoices choices, GPtrArray *reads, GError **error)
{
  g_autoptr (GBytes) contents = lw_cli_read (path, error);
  g_autofree char *name = g_filename_display_name (path);
  g_autoptr (GError) cause = NULL;
  LwMemorySize size = { LW_MAX_ADDRESS_WIDTH, LW_MAX_WIDTH };

  if (!contents)
    return NULL;
  lw_memory_measure (part, &size);
  if (choices.format == LW_MEMORY_AUTOMATIC && lw_file_has_extension (path, LW_ASSEMBLY_EXTENSIONS)) {
    g_autoptr (LwAssembly) assembly = lw_assemble_files (&(LwAsmSource){ path, contents }, 1, NULL, reads);

    return lw_memory_image_from_assembly (assembly, size, choices, error);
  }

  LwMemoryImage *image = lw_memory_image_read (contents, name, size, choices, NULL, &cause);
  if (g_error_matches (cause, LW_MEMORY_DOUBT, LW_MEMORY_DOUBT_FORMAT))
    g_set_error (
        error, LW_FAILURE, LW_FAILURE_INVALID,
        _ ("%s\n--format says how to read it: hex, binary, decimal, hex-bytes, raw, intel or intel-words"),
        cause->message);
  else if (g_error_matches (cause, LW_MEMORY_DOUBT, LW_MEMORY_DOUBT_ADDRESS))
    g_set_error (error, LW_FAILURE, LW_FAILURE_INVALID,
                 _ ("%s\n--first-address says which address is the memory’s first"), cause->message);
  else if (cause)
    g_propagate_error (error, g_steal_pointer (&cause));
  return image;
}

static bool
fill (LwOpened *opened, const LwLookup *target, const char *path, LwMemoryChoices choices, GError **error)
{
  /* The target may be in a variant of this. */
  const LwChip *definition = lw_project_find_chip (opened->project, target->chip->id);

  if (!definition)
    return lw_fail (error, LW_FAILURE_INVALID,
                    _ ("The copies in an array have the same contents. Name the array"));

  g_autoptr (LwPart) part = lw_part_copy (lw_chip_find_part (definition, target->part->id));
  g_autoptr (LwParams) params = lw_params_copy (part->params);
  g_autoptr (LwMemoryImage) image = read_image (target->part, path, choices, opened->reads, error);

  if (!image)
    return false;
  g_clear_pointer (&part->program, lw_program_source_unref);
  lw_params_set_memory (params, find_contents_param (part), image);
  if (!lw_part_set_params (part, params, error))
    return false;

  g_autoptr (LwProject) previous = opened->project;
  LwChip *chip = lw_chip_copy (definition);
  int position = lw_chip_find_part_position (definition, part->id);
  lw_part_unref (chip->parts->pdata[position]);
  chip->parts->pdata[position] = g_steal_pointer (&part);
  opened->project = lw_project_with_chip (previous, chip);
  return true;
}

static bool
load (const LwLoads *self, LwOpened *opened, const LwChip *top, const char *argument, GHashTable *filled,
      GError **error)
{
  const char *path;
  g_autofree char *name = take_part ("load", argument, &path, error);
  LwMemoryChoices choices = { 0 };
  LwLookup target;

  if (!name || !choose_all (self, self->formats, name, &choices, error) ||
      !find_target (opened->project, top, name, &target, error))
    return false;
  if (!g_hash_table_add (filled, g_strdup_printf ("%u/%u", target.chip->id, target.part->id)))
    return lw_fail (error, LW_FAILURE_INVALID,
                    _ ("“%s” is loaded twice. A memory has one image, which all instances of “%s” share"),
                    name, target.chip->name);
  return fill (opened, &target, path, choices, error);
}

const LwChip *
lw_loads_apply (const LwLoads *self, LwCli *cli, LwOpened *opened, const char *path, const char *name,
                GError **error)
{
  g_autoptr (GHashTable) filled = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  if (!check_applies ("format", self->formats, self->files, NULL, error) ||
      !check_applies ("save-format", self->save_formats, self->saves, NULL, error) ||
      !check_applies ("byte-order", self->byte_orders, self->files, self->saves, error) ||
      !check_applies ("first-address", self->addresses, self->files, self->saves, error))
    return NULL;

  const LwChip *chip = lw_cli_find_chip (opened, path, name, error);
  for (char **argument = self->files; chip && argument && *argument; argument++) {
    LwId id = chip->id;

    if (!load (self, opened, chip, *argument, filled, error)) {
      lw_cli_prefix_error (path, error);
      return NULL;
    }
    chip = lw_project_find_chip (opened->project, id);
  }
  return chip && lw_guard_check_reads (cli->guard, opened->reads, error) ? chip : NULL;
}

/* Starts the path of @target with the one instance of @root among @chips, and returns the chip that holds
 * it; or NULL if there are several. */
static const LwChip *
climb (const GPtrArray *chips, const LwChip *root, LwLookup *target)
{
  const LwChip *user = NULL;

  memmove (target->path + 1, target->path, target->depth++ * sizeof (LwId));
  for (guint i = 0; i < chips->len; i++) {
    const LwChip *chip = chips->pdata[i];

    for (guint j = 0; j < chip->parts->len; j++) {
      const LwPart *part = lw_chip_get_part (chip, j);

      if (part->kind != LW_PART_CHIP || part->chip != root->id)
        continue;
      if (user || part->array)
        return NULL;
      target->path[0] = part->id;
      user = chip;
    }
  }
  return user;
}

static bool
find_instance (const LwNetlist *netlist, const char *name, LwMemory *memory, GError **error)
{
  g_autoptr (GPtrArray) chips = lw_project_list_needed_chips (netlist->project, netlist->chip);
  LwLookup target;
  const LwChip *root = find_target (netlist->project, netlist->chip, name, &target, error);

  if (!root)
    return false;
  while (root && root->id != netlist->chip->id)
    root = climb (chips, root, &target);
  if (!root)
    return fail_with_several (netlist->chip, name, error);
  if (lw_memory_find (memory, netlist, target.path, target.depth, target.part->id))
    return true;
  return target.part->array
             ? lw_fail (error, LW_FAILURE_INVALID,
                        _ ("“%1$s” is an array. Name one of its copies, such as %1$s[0]"), name)
             : lw_fail (error, LW_FAILURE_INVALID, _ ("“%s” is no ROM or RAM"), name);
}

static bool
write_memory (const LwMemory *memory, const LwEngine *engine, const char *path, LwMemoryChoices choices,
              GError **error)
{
  guint32 n_undefined;
  g_autoptr (LwMemoryImage) image = lw_memory_capture (memory, engine, &n_undefined);
  g_autofree char *name = g_filename_display_name (path);
  g_autoptr (GBytes) contents = lw_memory_image_write (
      image, name, (LwMemorySize){ memory->address_width, memory->width }, choices, error);

  if (!contents)
    lw_cli_prefix_error (path, error);
  if (!contents || !lw_cli_write (path, contents, error))
    return false;
  if (n_undefined > 0)
    lw_cli_warn (g_dngettext (GETTEXT_PACKAGE, "%s: %u word had bits that were U or E, which are saved as 0",
                              "%s: %u words had bits that were U or E, which are saved as 0", n_undefined),
                 name, n_undefined);
  return true;
}

static bool
check_writable (const char *path, GError **error)
{
  g_autoptr (LwReplacement) trial = lw_replacement_new (path, error);

  if (!trial)
    lw_cli_prefix_error (path, error);
  return trial != NULL;
}

bool
lw_loads_save (const LwLoads *self, const LwNetlist *netlist, const LwEngine *engine, GError **error)
{
  for (char **argument = self->saves; argument && *argument; argument++) {
    const char *path;
    g_autofree char *name = take_part ("save", *argument, &path, error);
    LwMemoryChoices choices = { 0 };
    LwMemory memory;

    if (!name || !choose_all (self, self->save_formats, name, &choices, error) ||
        !find_instance (netlist, name, &memory, error) ||
        !(engine ? write_memory (&memory, engine, path, choices, error) : check_writable (path, error)))
      return false;
  }
  return true;
}

LwNetlist *
lw_loads_compile (const LwLoads *self, LwCli *cli, const char *path, const char *name, GError **error)
{
  g_autoptr (LwOpened) opened = lw_cli_open (cli, path, LW_OPEN_DEFAULT, error);
  const LwChip *chip = opened ? lw_loads_apply (self, cli, opened, path, name, error) : NULL;

  return chip ? lw_cli_compile (opened, path, chip, error) : NULL;
}
