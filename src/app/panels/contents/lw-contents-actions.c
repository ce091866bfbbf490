/* Each action's target is a part on screen and the index of one of its parameters. */
#include "lw-contents.h"

#include "lw-file.h"
#include "lw-image-dialog.h"
#include "lw-prompts.h"

static bool
find_contents (LwWorkspace *workspace, GVariant *target, LwContents *contents)
{
  const LwChip *chip = lw_workspace_get_chip (workspace);

  *contents = (LwContents){ workspace, chip ? chip->id : LW_NO_ID };
  g_variant_get (target, "(uu)", &contents->part, &contents->param);
  return lw_contents_get_part (contents) != NULL;
}

static const LwParamSpec *
get_spec (const LwContents *contents)
{
  return &lw_contents_get_part (contents)->params->specs[contents->param];
}

/* What waits for a file chooser. Its parent keeps it, since the chooser does not tell of being cancelled. */
typedef struct {
  LwContents contents;
  GtkWindow *parent;
  LwMemoryImage *image; /* To save */
} Choosing;

static void
free_choosing (gpointer data)
{
  g_clear_pointer (&((Choosing *)data)->image, lw_memory_image_unref);
  g_free (data);
}

static void
choose (const Choosing *choosing, LwFileRequest request)
{
  Choosing *kept = g_memdup2 (choosing, sizeof (Choosing));

  request.near = lw_store_get_source (lw_workspace_get_store (kept->contents.workspace));
  g_object_set_data_full (G_OBJECT (kept->parent), "lw-choosing", kept, free_choosing);
  lw_choose_file (kept->parent, &request, kept->parent);
}

/* NULL if the part has gone meanwhile. */
static const Choosing *
get_choosing (gpointer parent)
{
  const Choosing *choosing = g_object_get_data (parent, "lw-choosing");

  return lw_contents_get_part (&choosing->contents) ? choosing : NULL;
}

static bool
load_file (const Choosing *self, GFile *file, GError **error)
{
  g_autoptr (GBytes) bytes = lw_file_read (file, NULL, error);
  g_autofree char *uri = g_file_get_uri (file);
  g_autoptr (LwMemoryLink) link = lw_memory_link_parse (uri);

  if (!bytes) {
    lw_file_prefix_error (file, error);
    return false;
  }
  if (get_spec (&self->contents)->kind == LW_PARAM_MEMORY) {
    lw_show_load_dialog (self->parent, &self->contents, file, bytes);
    return true;
  }

  g_autoptr (LwParams) params = lw_contents_read (&self->contents, bytes, link, error);
  if (params)
    lw_links_add (&self->contents, params, file, link->choices);
  return params != NULL;
}

static void
source_chosen_cb (GFile *file, const char *subject, gpointer parent)
{
  const Choosing *self = get_choosing (parent);
  g_autoptr (GError) error = NULL;

  if (self && !load_file (self, file, &error))
    lw_show_error (parent, _ ("Could Not Load the File"), error->message);
}

void
lw_contents_choose_file (const LwContents *self, GtkWindow *parent)
{
  bool is_sound = get_spec (self)->kind == LW_PARAM_SOUND;

  choose (&(Choosing){ *self, parent },
          (LwFileRequest){ GTK_FILE_CHOOSER_ACTION_OPEN,
                           is_sound ? _ ("Choose a Sound") : _ ("Load Contents"),
                           is_sound ? _ ("Sounds") : NULL, is_sound ? "*.wav *.ogg *.oga *.flac" : NULL,
                           .chosen = source_chosen_cb });
}

static void
target_chosen_cb (GFile *file, const char *subject, gpointer parent)
{
  const Choosing *self = get_choosing (parent);

  if (self)
    lw_show_save_dialog (parent, &self->contents, file, self->image);
}

void
lw_contents_save_as (const LwContents *self, const LwMemoryImage *image, GtkWindow *parent)
{
  g_autofree char *name = g_strconcat (lw_contents_get_title (self), ".hex", NULL);

  choose (&(Choosing){ *self, parent, image ? lw_memory_image_ref (image) : NULL },
          (LwFileRequest){ GTK_FILE_CHOOSER_ACTION_SAVE, _ ("Save Contents"), .name = name,
                           .chosen = target_chosen_cb });
}

static void
load_cb (GSimpleAction *action, GVariant *target, gpointer workspace)
{
  LwContents contents;

  if (find_contents (workspace, target, &contents))
    lw_contents_choose_file (&contents, lw_workspace_get_window (workspace));
}

static void
edit_cb (GSimpleAction *action, GVariant *target, gpointer workspace)
{
  LwContents contents;
  LwMemorySize size;

  if (!find_contents (workspace, target, &contents) || get_spec (&contents)->kind != LW_PARAM_MEMORY ||
      !lw_contents_measure (&contents, &size))
    load_cb (action, target, workspace);
  else if (get_spec (&contents)->unit == LW_UNIT_TRUTH_TABLE)
    lw_show_table_editor (&contents);
  else
    lw_show_hex_editor (&contents);
}

static void
clear_cb (GSimpleAction *action, GVariant *target, gpointer workspace)
{
  LwContents contents;

  if (find_contents (workspace, target, &contents))
    lw_contents_clear (&contents);
}

void
lw_contents_add_actions (LwWorkspace *workspace)
{
  static const GActionEntry entries[] = {
    { "edit-contents", edit_cb, "(uu)" },
    { "load-contents", load_cb, "(uu)" },
    { "clear-contents", clear_cb, "(uu)" },
  };

  lw_workspace_add_actions (workspace, entries, G_N_ELEMENTS (entries));
  lw_links_follow (workspace);
}
