#include "lw-contents.h"

#include "lw-clip.h"
#include "lw-file.h"
#include "memory/lw-memory-read.h"

int
lw_contents_find_param (const LwPart *part)
{
  return part->params ? MAX (lw_params_find_kind (part->params, LW_PARAM_MEMORY),
                             lw_params_find_kind (part->params, LW_PARAM_SOUND))
                      : -1;
}

const LwPart *
lw_contents_get_part (const LwContents *self)
{
  const LwChip *chip = lw_project_find_chip (lw_workspace_get_project (self->workspace), self->chip);
  const LwPart *part = chip ? lw_chip_find_part (chip, self->part) : NULL;

  return part && part->params && self->param < part->params->n_values ? part : NULL;
}

bool
lw_contents_measure (const LwContents *self, LwContentsSize *size)
{
  const LwPart *part = lw_contents_get_part (self);
  g_autoptr (LwBuilder) builder = part ? lw_type_build (part->type, part->params, NULL) : NULL;

  for (guint i = 0; builder && i < builder->primitives->len; i++) {
    const LwPrimitive *primitive = &g_array_index (builder->primitives, LwPrimitive, i);

    bool writable = primitive->kind == LW_PRIMITIVE_RAM;

    if (writable || primitive->kind == LW_PRIMITIVE_ROM) {
      *size =
          (LwContentsSize){ lw_build_get_width (builder, primitive->inputs[writable ? LW_PORT_ADDRESS : 0]),
                            lw_build_get_width (builder, primitive->output), writable };
      return true;
    }
  }
  return false;
}

const char *
lw_contents_get_title (const LwContents *self)
{
  const LwPart *part = lw_contents_get_part (self);

  return *part->label ? part->label : lw_type_translate (part->type, part->type->descriptor.name);
}

static bool
set_params (LwPart *part, gconstpointer params)
{
  return lw_part_set_params (part, params, NULL);
}

static bool
commit (const LwContents *self, LwParams *params, const char *uri, const char *label)
{
  g_autoptr (LwSelection) selection = lw_selection_new_one (self->part);
  int link = lw_params_find_kind (params, LW_PARAM_LINK);

  if (link >= 0)
    lw_params_set_text (params, link, uri);
  return !lw_params_equal (params, lw_contents_get_part (self)->params) &&
         lw_workspace_commit (self->workspace,
                              lw_edit_change_parts (lw_workspace_get_project (self->workspace), self->chip,
                                                    selection, set_params, params),
                              label, self->chip, NULL);
}

void
lw_contents_set_words (const LwContents *self, guint32 address, const LwValue *words, guint32 n_words)
{
  g_autoptr (LwParams) params = lw_params_copy (lw_contents_get_part (self)->params);
  g_autoptr (LwMemoryImage) image =
      lw_memory_image_patch (lw_params_get_memory (params, self->param), address, words, n_words);

  lw_params_set_memory (params, self->param, image);
  commit (self, params, "", _ ("Edit Contents"));
}

void
lw_contents_clear (const LwContents *self)
{
  g_autoptr (LwParams) params = lw_params_copy (lw_contents_get_part (self)->params);

  lw_params_set_memory (params, self->param, NULL);
  lw_params_set_sound (params, self->param, NULL);
  commit (self, params, "", _ ("Clear Contents"));
}

static bool
read_param (const LwContents *self, GFile *file, LwParams *params, GError **error)
{
  bool is_sound = params->specs[self->param].kind == LW_PARAM_SOUND;
  g_autofree char *name = g_file_get_basename (file);
  g_autoptr (GBytes) bytes = lw_file_read (file, NULL, error);
  g_autoptr (LwClip) clip = bytes && is_sound ? lw_clip_decode (bytes, error) : NULL;
  LwContentsSize size = { LW_MAX_ADDRESS_WIDTH, LW_MAX_WIDTH };

  if (!bytes || (is_sound && !clip)) {
    lw_file_prefix_error (file, error);
    return false;
  }
  if (is_sound) {
    lw_params_set_sound (params, self->param, bytes);
    return true;
  }

  lw_contents_measure (self, &size);
  g_autoptr (LwMemoryImage) image = lw_memory_image_read (bytes, name, size.address_width, size.width, error);
  if (image)
    lw_params_set_memory (params, self->param, image);
  return image != NULL;
}

bool
lw_contents_load (const LwContents *self, GFile *file, bool *changed, GError **error)
{
  g_autoptr (LwParams) params = lw_params_copy (lw_contents_get_part (self)->params);
  g_autofree char *uri = g_file_get_uri (file);

  if (!read_param (self, file, params, error))
    return false;
  *changed |= commit (self, params, uri, _ ("Load Contents"));
  return true;
}
