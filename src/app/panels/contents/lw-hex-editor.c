/* A window beside the sheet, in which a memory's words are watched and typed over. */
#include "lw-cell-grid.h"
#include "lw-form.h"
#include "lw-live-memory.h"
#include "lw-value-host.h"

#define EDITOR_KEY "lw-editor"

typedef struct {
  LwContents contents;
  LwMemorySize size;
  LwLiveMemory *memory;
  LwCellGrid *grid;
  GtkWidget *follow;
  GtkWidget *status;
  guint n_columns;
  GString *digits; /* Of a word that is half typed */
  guint32 typed_address;
} HexEditor;

static int
count_digits (guint width)
{
  return (int)(width + 3) / 4;
}

static char *
get_row_title (guint32 row, gpointer data)
{
  HexEditor *self = data;

  return g_strdup_printf ("%0*X", count_digits (self->size.address_width), row * self->n_columns);
}

static char *
get_corner (gpointer self)
{
  return g_strnfill (count_digits (((HexEditor *)self)->size.address_width), ' ');
}

static char *
get_column_title (guint column, gpointer self)
{
  return g_strdup_printf ("%X", column);
}

static char *
get_cell (guint32 cell, LwCellStyle *style, gpointer data)
{
  HexEditor *self = data;
  int n_digits = count_digits (self->size.width);
  guint32 address = 0;
  LwValue word = { 0 };

  if (self->digits->len > 0 && cell == self->typed_address)
    return g_strdelimit (g_strdup_printf ("%-*s", n_digits, self->digits->str), " ", '_');
  if (!lw_live_memory_get_word (self->memory, cell, &word))
    return g_strdup ("");
  *style = lw_live_memory_get_address (self->memory, &address) && address == cell ? LW_CELL_MARKED
           : word.bits & ~word.undefined                                          ? LW_CELL_PLAIN
                                                                                  : LW_CELL_DIM;
  /* An E would pass for a digit. */
  if (word.undefined)
    return g_strnfill (n_digits, lw_value_has_error (word) ? '!' : 'U');
  return g_strdup_printf ("%0*" G_GINT64_MODIFIER "X", n_digits,
                          word.bits & lw_width_mask (self->size.width));
}

static bool
parse_hex (const char *text, guint width, LwValue *value)
{
  g_autofree char *number = g_strconcat (g_ascii_strncasecmp (text, "0x", 2) == 0 ? "" : "0x", text, NULL);

  return lw_value_parse (number, width, value) && !value->undefined;
}

static bool
parse_word (HexEditor *self, const char *text, LwValue *word)
{
  bool valid = parse_hex (text, self->size.width, word);
  g_autofree char *objection =
      g_strdup_printf (_ ("“%s” is not a %u-bit hexadecimal number"), text, self->size.width);

  gtk_label_set_text (GTK_LABEL (self->status), valid ? "" : objection);
  return valid;
}

static void
finish_word (HexEditor *self)
{
  LwValue word;

  if (self->digits->len > 0 && parse_word (self, self->digits->str, &word))
    lw_live_memory_write (self->memory, self->typed_address, &word, 1);
  g_string_truncate (self->digits, 0);
}

static bool
typed (guint32 cell, gunichar character, gpointer data)
{
  HexEditor *self = data;

  if (character == '\b' && self->digits->len > 0)
    g_string_truncate (self->digits, self->digits->len - 1);
  else if (character < 128 && g_ascii_isxdigit (character))
    g_string_append_c (self->digits, g_ascii_toupper ((char)character));
  else if (character != ' ')
    return false;

  self->typed_address = cell;
  if ((character == ' ' && self->digits->len > 0) ||
      (int)self->digits->len == count_digits (self->size.width))
    lw_cell_grid_set_cursor (self->grid, cell + 1);
  lw_cell_grid_redraw (self->grid);
  return true;
}

static void
moved (gpointer data)
{
  HexEditor *self = data;
  guint32 first, n_cells;

  finish_word (self);
  lw_cell_grid_get_visible (self->grid, &first, &n_cells);
  lw_live_memory_watch (self->memory, first, n_cells);
}

static HexEditor *
get_editor (gpointer dialog)
{
  return g_object_get_data (dialog, EDITOR_KEY);
}

static void
memory_changed_cb (GtkWidget *dialog)
{
  HexEditor *self = get_editor (dialog);
  guint32 address = 0;

  if (gtk_check_button_get_active (GTK_CHECK_BUTTON (self->follow)) &&
      lw_live_memory_get_address (self->memory, &address))
    lw_cell_grid_reveal (self->grid, address);
  lw_cell_grid_redraw (self->grid);
}

static void
project_changed_cb (GtkWidget *dialog)
{
  if (lw_live_memory_is_current (get_editor (dialog)->memory))
    lw_cell_grid_redraw (get_editor (dialog)->grid);
  else
    gtk_window_destroy (GTK_WINDOW (dialog));
}

G_GNUC_PRINTF (2, 3)
static void
say (HexEditor *self, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *text = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  gtk_label_set_text (GTK_LABEL (self->status), text);
}

static void
paste_text (HexEditor *self, const char *text)
{
  g_autoptr (GBytes) bytes = g_bytes_new_static (text, strlen (text));
  g_autoptr (GError) error = NULL;
  LwMemoryReport report;
  guint32 first, end;

  lw_cell_grid_get_selection (self->grid, &first, &end);
  g_autoptr (LwMemoryImage) image = lw_memory_image_read (
      bytes, _ ("Clipboard"), self->size, (LwMemoryChoices){ .expects_hex = true }, &report, &error);
  if (g_error_matches (error, LW_MEMORY_DOUBT, LW_MEMORY_DOUBT_FORMAT)) {
    say (self, _ ("%s. A first line such as “// format: hex” says how to read it."), error->message);
  } else if (!image) {
    say (self, "%s", error->message);
  } else if (report.has_addresses) {
    say (self, _ ("The pasted words have addresses of their own. Load them from a file."));
  } else if (report.end > (1U << self->size.address_width) - first) {
    say (self, _ ("The pasted words would run past the end"));
  } else {
    g_autofree LwValue *words = g_new (LwValue, report.end);

    for (guint32 i = 0; i < report.end; i++)
      words[i] = lw_value_from_bits (lw_memory_image_get_word (image, i));
    lw_live_memory_write (self->memory, first, words, report.end);
    say (self, g_dngettext (GETTEXT_PACKAGE, "Pasted %u word.", "Pasted %u words.", report.end), report.end);
  }
}

static void
text_read_cb (GObject *clipboard, GAsyncResult *result, gpointer data)
{
  g_autoptr (GtkWidget) dialog = data;
  g_autofree char *text = gdk_clipboard_read_text_finish (GDK_CLIPBOARD (clipboard), result, NULL);

  if (text && gtk_widget_get_visible (dialog))
    paste_text (get_editor (dialog), text);
}

static void
paste (GtkWidget *dialog)
{
  gdk_clipboard_read_text_async (gtk_widget_get_clipboard (dialog), NULL, text_read_cb,
                                 g_object_ref (dialog));
}

static void
undo (GtkWidget *dialog)
{
  lw_live_memory_undo (get_editor (dialog)->memory);
}

static void
redo (GtkWidget *dialog)
{
  lw_live_memory_redo (get_editor (dialog)->memory);
}

static void
load (GtkWidget *dialog)
{
  lw_contents_choose_file (&get_editor (dialog)->contents, GTK_WINDOW (dialog));
}

/* NULL if the window has closed meanwhile. */
static HexEditor *
receive_capture (gpointer dialog, guint32 n_undefined)
{
  HexEditor *self = gtk_widget_get_visible (dialog) ? get_editor (dialog) : NULL;

  if (self && n_undefined > 0)
    say (self,
         g_dngettext (GETTEXT_PACKAGE, "U or E is taken as 0, in %u word of the memory.",
                      "U or E is taken as 0, in %u words of the memory.", n_undefined),
         n_undefined);
  return self;
}

static void
keep_cb (const LwMemoryImage *image, guint32 n_undefined, gpointer dialog)
{
  HexEditor *self = receive_capture (dialog, n_undefined);

  if (self)
    lw_contents_set_image (&self->contents, image);
}

static void
save_cb (const LwMemoryImage *image, guint32 n_undefined, gpointer dialog)
{
  HexEditor *self = receive_capture (dialog, n_undefined);

  if (self)
    lw_contents_save_as (&self->contents, image, dialog);
}

static void
copy_cb (const LwMemoryImage *image, guint32 n_undefined, gpointer dialog)
{
  HexEditor *self = receive_capture (dialog, n_undefined);
  g_autoptr (GError) error = NULL;
  guint32 first, end;

  if (!self)
    return;
  lw_cell_grid_get_selection (self->grid, &first, &end);
  if (end - first == 1) {
    guint64 cursor = 0;

    first = 0;
    end = 1;
    for (const LwMemoryRun *run; (run = lw_memory_image_next_run (image, &cursor));)
      end = MIN (run->address + run->count, 1U << self->size.address_width);
  }

  g_autofree char *text = lw_memory_image_write_range (image, self->size, first, end, &error);
  if (text)
    gdk_clipboard_set_text (gtk_widget_get_clipboard (dialog), text);
  if (!text)
    say (self, "%s", error->message);
  else if (n_undefined == 0)
    say (self, g_dngettext (GETTEXT_PACKAGE, "Copied %u word.", "Copied %u words.", end - first),
         end - first);
}

/* With a word that is half typed. */
static void
capture (GtkWidget *dialog, LwCapturedFunc captured)
{
  finish_word (get_editor (dialog));
  lw_live_memory_capture (get_editor (dialog)->memory, captured, dialog);
}

static void
keep (GtkWidget *dialog)
{
  capture (dialog, keep_cb);
}

static void
save (GtkWidget *dialog)
{
  capture (dialog, save_cb);
}

static void
copy (GtkWidget *dialog)
{
  capture (dialog, copy_cb);
}

static void
go_to_cb (GtkWidget *entry, HexEditor *self)
{
  LwValue address;
  bool valid = parse_hex (gtk_editable_get_text (GTK_EDITABLE (entry)), self->size.address_width, &address);

  lw_form_set_objection (entry, valid ? NULL : _ ("Type a hexadecimal address inside the memory"));
  if (!valid)
    return;
  gtk_check_button_set_active (GTK_CHECK_BUTTON (self->follow), FALSE);
  gtk_editable_set_text (GTK_EDITABLE (entry), "");
  lw_cell_grid_set_cursor (self->grid, (gint64)address.bits);
  lw_cell_grid_focus (self->grid);
}

/* @keys may be NULL. */
static void
add_tool (GtkWidget *bar, GtkWidget *tool, const char *keys)
{
  gtk_box_append (GTK_BOX (bar), tool);
  if (!keys)
    return;

  GtkEventController *shortcuts = gtk_shortcut_controller_new ();
  gtk_shortcut_controller_set_scope (GTK_SHORTCUT_CONTROLLER (shortcuts), GTK_SHORTCUT_SCOPE_GLOBAL);
  gtk_shortcut_controller_add_shortcut (GTK_SHORTCUT_CONTROLLER (shortcuts),
                                        gtk_shortcut_new (gtk_shortcut_trigger_parse_string (keys),
                                                          GTK_IS_BUTTON (tool)
                                                              ? gtk_signal_action_new ("clicked")
                                                              : g_object_ref (gtk_mnemonic_action_get ())));
  gtk_widget_add_controller (tool, shortcuts);
}

static void
add_button (GtkWidget *dialog, GtkWidget *bar, GtkWidget *button, const char *keys,
            void (*clicked) (GtkWidget *dialog))
{
  gtk_widget_set_focus_on_click (button, FALSE);
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (clicked), dialog);
  add_tool (bar, button, keys);
}

static GtkWidget *
make_file_buttons (GtkWidget *dialog)
{
  GtkWidget *bar = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);

  add_button (dialog, bar, lw_icon_button_new ("document-open-symbolic", _ ("Load from File…")), "<Control>o",
              load);
  add_button (dialog, bar, lw_icon_button_new ("document-save-symbolic", _ ("Save to File…")), "<Control>s",
              save);
  return bar;
}

static GtkWidget *
make_tool_bar (HexEditor *self, GtkWidget *dialog)
{
  GtkWidget *bar = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);
  GtkWidget *entry =
      g_object_new (GTK_TYPE_ENTRY, "placeholder-text", _ ("Go to address"), "hexpand", TRUE, NULL);

  gtk_widget_add_css_class (bar, "toolbar");
  add_button (dialog, bar, lw_icon_button_new ("edit-undo-symbolic", _ ("Undo")), "<Control>z", undo);
  add_button (dialog, bar, lw_icon_button_new ("edit-redo-symbolic", _ ("Redo")),
              "<Control><Shift>z|<Control>y", redo);
  add_button (dialog, bar, lw_icon_button_new ("edit-copy-symbolic", _ ("Copy")), "<Control>c", copy);
  add_button (dialog, bar, lw_icon_button_new ("edit-paste-symbolic", _ ("Paste")), "<Control>v", paste);
  lw_widget_set_name (entry, _ ("Go to address"));
  g_signal_connect (entry, "activate", G_CALLBACK (go_to_cb), self);
  add_tool (bar, entry, "<Control>g");
  self->follow = gtk_check_button_new_with_label (_ ("Follow address"));
  g_signal_connect_swapped (self->follow, "toggled", G_CALLBACK (memory_changed_cb), dialog);
  add_tool (bar, self->follow, NULL);
  return bar;
}

static GtkWidget *
make_status_bar (HexEditor *self, GtkWidget *dialog)
{
  GtkWidget *bar = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);

  gtk_widget_add_css_class (bar, "toolbar");
  self->status = lw_caption_new (self->size.writable ? _ ("Type over a word to change the running RAM.")
                                                     : _ ("Type over a word to change it."));
  gtk_widget_set_hexpand (self->status, TRUE);
  gtk_widget_set_margin_start (self->status, 6);
  gtk_box_append (GTK_BOX (bar), self->status);
  if (self->size.writable)
    add_button (dialog, bar, gtk_button_new_with_label (_ ("Keep as Initial Contents")), NULL, keep);
  return bar;
}

static void
free_editor (gpointer data)
{
  HexEditor *self = data;

  g_object_unref (self->memory);
  g_string_free (self->digits, TRUE);
  g_free (self);
}

void
lw_show_hex_editor (const LwContents *contents)
{
  static const LwCellFuncs funcs = {
    get_corner, get_column_title, get_row_title, get_cell, typed, NULL, moved, true
  };
  HexEditor *self = g_new0 (HexEditor, 1);
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  GtkWidget *dialog = lw_dialog_new (lw_workspace_get_window (contents->workspace),
                                     lw_contents_get_title (contents), box, 480, 520);

  g_object_set_data_full (G_OBJECT (dialog), EDITOR_KEY, self, free_editor);
  self->contents = *contents;
  self->memory = lw_live_memory_new (contents);
  self->digits = g_string_new (NULL);
  lw_contents_measure (contents, &self->size);
  self->n_columns = MIN (self->size.width <= 8    ? 16U
                         : self->size.width <= 24 ? 8U
                                                  : 4U,
                         1U << self->size.address_width);
  self->grid = lw_cell_grid_new (_ ("Memory contents"), &funcs, self);
  lw_dialog_add_button (dialog, make_file_buttons (dialog));
  gtk_box_append (GTK_BOX (box), make_tool_bar (self, dialog));
  gtk_box_append (GTK_BOX (box), GTK_WIDGET (self->grid));
  gtk_box_append (GTK_BOX (box), make_status_bar (self, dialog));
  lw_cell_grid_set_size (self->grid, (1U << self->size.address_width) / self->n_columns, self->n_columns,
                         count_digits (self->size.width));

  g_signal_connect_object (self->memory, "changed", G_CALLBACK (memory_changed_cb), dialog,
                           G_CONNECT_SWAPPED);
  lw_workspace_follow (contents->workspace, "project-changed", project_changed_cb, dialog);
  lw_workspace_follow (contents->workspace, "page-changed", project_changed_cb, dialog);
  gtk_window_set_modal (GTK_WINDOW (dialog), FALSE);
  gtk_window_present (GTK_WINDOW (dialog));
  lw_cell_grid_focus (self->grid);
}
