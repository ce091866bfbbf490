/* On the clipboard, a clip is a line with its document's token and then a .latch file. */
#include "lw-workbench-private.h"

#include "latch/lw-latch.h"
#include "lw-items.h"

#define CLIP_TYPE "application/x-latchwork-clip"

static LwProject *
clip_selection (LwWorkspace *workspace)
{
  LwEditor *editor = lw_workspace_get_editor (workspace);

  return lw_clip_from_selection (lw_workspace_get_project (workspace), lw_editor_get_chip (editor),
                                 lw_editor_get_selection (editor));
}

static void
copy_cb (LwWorkbench *self)
{
  g_autoptr (LwProject) clip = clip_selection (self->workspace);
  g_autoptr (GBytes) file = lw_latch_write (clip);
  GString *text = g_string_append_c (
      g_string_new (lw_document_get_token (lw_workspace_get_document (self->workspace))), '\n');
  g_autoptr (GBytes) contents = g_string_free_to_bytes (
      g_string_append_len (text, g_bytes_get_data (file, NULL), (gssize)g_bytes_get_size (file)));
  g_autoptr (GdkContentProvider) provider = gdk_content_provider_new_for_bytes (CLIP_TYPE, contents);

  gdk_clipboard_set_content (gtk_widget_get_clipboard (GTK_WIDGET (self)), provider);
}

static void
cut_cb (LwWorkbench *self)
{
  copy_cb (self);
  gtk_widget_activate_action (GTK_WIDGET (self), "win.delete", NULL);
}

static LwPoint
get_anchor (LwWorkbench *self)
{
  return lw_viewport_to_sheet (lw_sheet_view_get_viewport (self->sheet),
                               lw_sheet_view_get_anchor (self->sheet));
}

static void
paste_bytes (LwWorkbench *self, GBytes *contents)
{
  const char *token = lw_document_get_token (lw_workspace_get_document (self->workspace));
  gsize start = MIN (strlen (token) + 1, g_bytes_get_size (contents));
  g_autoptr (GBytes) file = g_bytes_new_from_bytes (contents, start, g_bytes_get_size (contents) - start);
  g_autoptr (GPtrArray) problems = lw_problems_new ();
  g_autoptr (GError) error = NULL;
  g_autoptr (LwProject) clip =
      lw_latch_read (file, lw_workspace_get_registry (self->workspace), false, problems, &error);
  LwEditor *editor = lw_workspace_get_editor (self->workspace);

  if (!clip)
    lw_workspace_say (self->workspace, "%s", error->message);
  else if (editor)
    lw_editor_place (editor, clip, memcmp (g_bytes_get_data (contents, NULL), token, strlen (token)) == 0,
                     lw_editor_find_room (editor, clip, get_anchor (self)));
  if (clip && editor)
    lw_page_reveal_selection (self->page);
}

static void
spliced_cb (GObject *buffer, GAsyncResult *result, gpointer data)
{
  g_autoptr (LwWorkbench) self = data;

  if (g_output_stream_splice_finish (G_OUTPUT_STREAM (buffer), result, NULL) > 0) {
    g_autoptr (GBytes) contents = g_memory_output_stream_steal_as_bytes (G_MEMORY_OUTPUT_STREAM (buffer));
    paste_bytes (self, contents);
  }
}

static void
clipboard_opened_cb (GObject *clipboard, GAsyncResult *result, gpointer data)
{
  g_autoptr (LwWorkbench) self = data;
  g_autoptr (GInputStream) stream = gdk_clipboard_read_finish (GDK_CLIPBOARD (clipboard), result, NULL, NULL);
  g_autoptr (GOutputStream) buffer = g_memory_output_stream_new_resizable ();

  if (stream)
    g_output_stream_splice_async (buffer, stream,
                                  G_OUTPUT_STREAM_SPLICE_CLOSE_SOURCE | G_OUTPUT_STREAM_SPLICE_CLOSE_TARGET,
                                  G_PRIORITY_DEFAULT, NULL, spliced_cb, g_steal_pointer (&self));
  else
    lw_workspace_say (self->workspace, _ ("There are no parts on the clipboard"));
}

static void
paste_cb (LwWorkbench *self)
{
  gdk_clipboard_read_async (gtk_widget_get_clipboard (GTK_WIDGET (self)), (const char *[]){ CLIP_TYPE, NULL },
                            G_PRIORITY_DEFAULT, NULL, clipboard_opened_cb, g_object_ref (self));
}

static void
duplicate_cb (LwWorkbench *self)
{
  lw_editor_duplicate (lw_workspace_get_editor (self->workspace));
  lw_page_reveal_selection (self->page);
}

static void
place_cb (LwWorkbench *self, GVariant *parameter)
{
  g_autoptr (LwProject) clip =
      lw_item_make_clip (g_variant_get_string (parameter, NULL), lw_workspace_get_project (self->workspace),
                         lw_workspace_get_registry (self->workspace));
  LwEditor *editor = lw_workspace_get_editor (self->workspace);

  if (!clip)
    return;
  lw_editor_begin_placing (editor, clip, true);
  lw_editor_move (editor, lw_editor_find_room (editor, clip, get_anchor (self)), LW_MODIFIER_NONE);
  lw_page_focus (self->page);
}

static void
add_part_cb (LwWorkbench *self)
{
  lw_page_add_by_name (self->page, "");
}

const LwAction lw_clipboard_actions[] = {
  { "copy", G_CALLBACK (copy_cb), NULL, NEEDS_SELECTION },
  { "cut", G_CALLBACK (cut_cb), NULL, NEEDS_SELECTION },
  { "paste", G_CALLBACK (paste_cb), NULL, LW_NEEDS_TAB },
  { "duplicate", G_CALLBACK (duplicate_cb), NULL, NEEDS_SELECTION },
  { "place", G_CALLBACK (place_cb), "s", LW_NEEDS_TAB },
  { "add-part", G_CALLBACK (add_part_cb), NULL, LW_NEEDS_TAB },
  { 0 },
};
