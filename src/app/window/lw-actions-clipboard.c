/* On the clipboard, a clip is a line with its document's token and then a .latch file. */
#include "lw-actions.h"

#include "latch/lw-latch.h"
#include "lw-items.h"

#define CLIP_TYPE "application/x-latchwork-clip"

static GdkClipboard *
get_clipboard (LwWorkspace *workspace)
{
  return gtk_widget_get_clipboard (GTK_WIDGET (lw_workspace_get_window (workspace)));
}

static LwProject *
clip_selection (LwWorkspace *workspace)
{
  LwEditor *editor = lw_workspace_get_editor (workspace);

  return lw_clip_from_selection (lw_workspace_get_project (workspace), lw_editor_get_chip (editor),
                                 lw_editor_get_selection (editor));
}

static void
copy_cb (GSimpleAction *action, GVariant *parameter, gpointer workspace)
{
  g_autoptr (LwProject) clip = clip_selection (workspace);
  g_autoptr (GBytes) file = lw_latch_write (clip);
  GString *text =
      g_string_append_c (g_string_new (lw_document_get_token (lw_workspace_get_document (workspace))), '\n');
  g_autoptr (GBytes) contents = g_string_free_to_bytes (
      g_string_append_len (text, g_bytes_get_data (file, NULL), (gssize)g_bytes_get_size (file)));
  g_autoptr (GdkContentProvider) provider = gdk_content_provider_new_for_bytes (CLIP_TYPE, contents);

  gdk_clipboard_set_content (get_clipboard (workspace), provider);
}

static void
cut_cb (GSimpleAction *action, GVariant *parameter, gpointer workspace)
{
  copy_cb (action, parameter, workspace);
  g_action_group_activate_action (G_ACTION_GROUP (lw_workspace_get_window (workspace)), "delete", NULL);
}

static LwPoint
get_anchor (LwWorkspace *workspace)
{
  LwSheetView *view = lw_page_get_view (lw_workspace_get_page (workspace));

  return lw_viewport_to_sheet (lw_sheet_view_get_viewport (view), lw_sheet_view_get_anchor (view));
}

static void
paste_bytes (LwWorkspace *workspace, GBytes *contents)
{
  const char *token = lw_document_get_token (lw_workspace_get_document (workspace));
  gsize start = MIN (strlen (token) + 1, g_bytes_get_size (contents));
  g_autoptr (GBytes) file = g_bytes_new_from_bytes (contents, start, g_bytes_get_size (contents) - start);
  g_autoptr (GPtrArray) problems = lw_problems_new ();
  g_autoptr (GError) error = NULL;
  g_autoptr (LwProject) clip =
      lw_latch_read (file, lw_workspace_get_registry (workspace), false, problems, &error);
  LwEditor *editor = lw_workspace_get_editor (workspace);

  if (!clip)
    lw_workspace_say (workspace, "%s", error->message);
  else if (editor)
    lw_editor_place (editor, clip, memcmp (g_bytes_get_data (contents, NULL), token, strlen (token)) == 0,
                     lw_editor_find_room (editor, clip, get_anchor (workspace)));
}

static void
spliced_cb (GObject *buffer, GAsyncResult *result, gpointer data)
{
  g_autoptr (LwWorkspace) workspace = data;

  if (g_output_stream_splice_finish (G_OUTPUT_STREAM (buffer), result, NULL) > 0) {
    g_autoptr (GBytes) contents = g_memory_output_stream_steal_as_bytes (G_MEMORY_OUTPUT_STREAM (buffer));
    paste_bytes (workspace, contents);
  }
}

static void
clipboard_opened_cb (GObject *clipboard, GAsyncResult *result, gpointer data)
{
  g_autoptr (LwWorkspace) workspace = data;
  g_autoptr (GInputStream) stream = gdk_clipboard_read_finish (GDK_CLIPBOARD (clipboard), result, NULL, NULL);
  g_autoptr (GOutputStream) buffer = g_memory_output_stream_new_resizable ();

  if (stream)
    g_output_stream_splice_async (buffer, stream,
                                  G_OUTPUT_STREAM_SPLICE_CLOSE_SOURCE | G_OUTPUT_STREAM_SPLICE_CLOSE_TARGET,
                                  G_PRIORITY_DEFAULT, NULL, spliced_cb, g_steal_pointer (&workspace));
  else
    lw_workspace_say (workspace, _ ("There are no parts on the clipboard"));
}

static void
paste_cb (GSimpleAction *action, GVariant *parameter, gpointer workspace)
{
  gdk_clipboard_read_async (get_clipboard (workspace), (const char *[]){ CLIP_TYPE, NULL },
                            G_PRIORITY_DEFAULT, NULL, clipboard_opened_cb, g_object_ref (workspace));
}

static void
duplicate_cb (GSimpleAction *action, GVariant *parameter, gpointer workspace)
{
  LwEditor *editor = lw_workspace_get_editor (workspace);
  g_autoptr (LwProject) clip = clip_selection (workspace);
  LwBox box = lw_selection_get_box (lw_workspace_get_project (workspace), lw_workspace_get_chip (workspace),
                                    lw_editor_get_selection (editor));

  lw_editor_place (editor, clip, true, lw_editor_find_room (editor, clip, lw_box_get_center (box)));
}

static void
place_cb (GSimpleAction *action, GVariant *parameter, gpointer workspace)
{
  g_autoptr (LwProject) clip =
      lw_item_make_clip (g_variant_get_string (parameter, NULL), lw_workspace_get_project (workspace),
                         lw_workspace_get_registry (workspace));
  LwEditor *editor = lw_workspace_get_editor (workspace);

  if (!clip)
    return;
  lw_editor_begin_placing (editor, clip, true);
  lw_editor_move (editor, lw_editor_find_room (editor, clip, get_anchor (workspace)), LW_MODIFIER_NONE);
  lw_page_focus (lw_workspace_get_page (workspace));
}

static void
add_part_cb (GSimpleAction *action, GVariant *parameter, gpointer workspace)
{
  lw_page_add_by_name (lw_workspace_get_page (workspace), "");
}

void
lw_actions_add_clipboard (LwWorkspace *workspace)
{
  static const GActionEntry entries[] = {
    { "copy", copy_cb },           { "cut", cut_cb },          { "paste", paste_cb },
    { "duplicate", duplicate_cb }, { "place", place_cb, "s" }, { "add-part", add_part_cb },
  };

  lw_workspace_add_actions (workspace, entries, G_N_ELEMENTS (entries));
}
