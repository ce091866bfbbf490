/* Each action's target is a part on screen and the index of one of its parameters. */
#include "lw-contents.h"

#include "widgets/lw-prompts.h"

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

static void
file_chosen_cb (GFile *file, const char *subject, gpointer workspace)
{
  g_autoptr (GVariant) place = g_variant_parse (NULL, subject, NULL, NULL, NULL);
  LwContents contents = { workspace };
  g_autoptr (GError) error = NULL;
  bool changed = false;

  g_variant_get (place, "(uuu)", &contents.chip, &contents.part, &contents.param);
  if (!lw_contents_get_part (&contents))
    return;
  if (lw_contents_load (&contents, file, &changed, &error))
    lw_links_allow (workspace, file);
  else
    lw_show_error (lw_workspace_get_window (workspace), _ ("Could Not Load the File"), error->message);
}

void
lw_contents_choose_file (const LwContents *self, GtkWindow *parent)
{
  bool is_sound = get_spec (self)->kind == LW_PARAM_SOUND;
  g_autoptr (GVariant) place =
      g_variant_ref_sink (g_variant_new ("(uuu)", self->chip, self->part, self->param));
  g_autofree char *subject = g_variant_print (place, TRUE);
  LwFileRequest request = { GTK_FILE_CHOOSER_ACTION_OPEN,
                            is_sound ? _ ("Choose a Sound") : _ ("Load Contents"),
                            is_sound ? _ ("Sounds") : NULL,
                            is_sound ? "*.wav *.ogg *.oga *.flac" : NULL,
                            .near = lw_store_get_source (lw_workspace_get_store (self->workspace)),
                            .subject = subject,
                            .chosen = file_chosen_cb };

  lw_choose_file (parent, &request, self->workspace);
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
  LwContentsSize size;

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
