#include "lw-image-dialog.h"

#include "lw-prompts.h"

#define PREVIEW_ROWS 6
#define PREVIEW_COLUMNS 44

/* A conversion, one way or the other. A large one takes seconds, so it is done in a thread. */
typedef struct {
  bool saves;
  char *name;
  LwMemorySize size;
  LwMemoryChoices choices;
  GBytes *bytes;
  LwMemoryImage *image;
  LwMemoryReport report;
  GError *error;
} Conversion;

struct _LwImageDialog {
  AdwWindow parent_instance;
  AdwComboRow *format_row, *order_row;
  GtkEditable *address_entry;
  GtkButton *accept_button;

  LwContents contents;
  GFile *file;
  Conversion given; /* Has only the input */
  Conversion shown;
  bool is_busy, is_outdated;

  char *summary, *preview, *problem;
  bool ready;
};

G_DEFINE_FINAL_TYPE (LwImageDialog, lw_image_dialog, ADW_TYPE_WINDOW)

static void
clear_conversion (Conversion *self)
{
  g_clear_pointer (&self->name, g_free);
  g_clear_pointer (&self->bytes, g_bytes_unref);
  g_clear_pointer (&self->image, lw_memory_image_unref);
  g_clear_error (&self->error);
}

static void
free_conversion (gpointer self)
{
  clear_conversion (self);
  g_free (self);
}

static void
convert (GTask *task, gpointer dialog, gpointer data, GCancellable *cancellable)
{
  Conversion *self = data;

  if (self->saves)
    self->report.format =
        self->choices.format ? self->choices.format : lw_memory_format_for_name (self->name);
  if (!self->error && self->saves)
    self->bytes = lw_memory_image_write (self->image, self->name, self->size, self->choices, &self->error);
  else if (!self->error)
    self->image = lw_memory_image_read (self->bytes, self->name, self->size, self->choices, &self->report,
                                        &self->error);
  g_task_return_boolean (task, TRUE);
}

static char *
show_words (const Conversion *self)
{
  int address_digits = (int)(self->size.address_width + 3) / 4;
  int digits = (int)(self->size.width + 3) / 4;
  guint n_columns = digits <= 4 ? 8 : digits <= 8 ? 4 : 2;
  GString *text = g_string_new (NULL);

  for (guint32 i = 0; i < MIN (self->report.end - self->report.start, PREVIEW_ROWS * n_columns); i++) {
    if (i % n_columns == 0)
      g_string_append_printf (text, "%s%0*X:", i > 0 ? "\n" : "", address_digits, self->report.start + i);
    g_string_append_printf (text, " %0*" G_GINT64_MODIFIER "X", digits,
                            lw_memory_image_get_word (self->image, self->report.start + i));
  }
  return g_string_free (text, FALSE);
}

/* Its first lines if it is text, or else its first bytes in hex. */
static char *
show_file (GBytes *bytes, bool is_raw)
{
  gsize size;
  const guint8 *data = g_bytes_get_data (bytes, &size);
  GString *text = g_string_new (NULL);
  guint n_rows = 0, column = 0;

  for (gsize i = 0; i < MIN (size, 4096); i++)
    is_raw |= g_ascii_iscntrl (data[i]) && !g_ascii_isspace (data[i]);
  for (gsize i = 0; i < size && n_rows < PREVIEW_ROWS; i++) {
    bool ends_row = is_raw ? i % 8 == 7 : data[i] == '\n';

    if (is_raw)
      g_string_append_printf (text, "%02X ", data[i]);
    else if (!ends_row && data[i] != '\r' && column++ <= PREVIEW_COLUMNS)
      g_string_append_printf (text, column > PREVIEW_COLUMNS ? "…" : "%c", data[i]);
    if (ends_row) {
      g_string_append_c (text, '\n');
      n_rows++;
      column = 0;
    }
  }

  g_autofree char *shown = g_strchomp (g_string_free (text, FALSE));
  return g_utf8_make_valid (shown, -1);
}

static char *
summarise (const Conversion *self)
{
  guint32 n_words = self->report.end - self->report.start;
  g_autofree char *size = self->bytes ? g_format_size (g_bytes_get_size (self->bytes)) : NULL;

  if (self->saves || self->error)
    return size ? g_strdup_printf (_ ("The start of the file, which has %s"), size) : g_strdup ("");
  return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%u word of %u bits, from address 0x%X",
                                       "%u words of %u bits, from address 0x%X", n_words),
                          n_words, self->size.width, self->report.start);
}

static char *
explain (const GError *error)
{
  if (g_error_matches (error, LW_MEMORY_DOUBT, LW_MEMORY_DOUBT_FORMAT))
    return g_strdup_printf (_ ("%s. Choose a format to say how to read it."), error->message);
  if (g_error_matches (error, LW_MEMORY_DOUBT, LW_MEMORY_DOUBT_ADDRESS))
    return g_strdup_printf (_ ("%s. Give the file’s first address."), error->message);
  return g_strdup (error ? error->message : "");
}

static void
show_conversion (LwImageDialog *self, const Conversion *done)
{
  LwMemoryFormat format = done->report.format;
  bool is_found = done->choices.format == LW_MEMORY_AUTOMATIC && !done->error;
  g_autofree char *summary = summarise (done);
  g_autofree char *problem = explain (done->error);
  g_autofree char *preview = !done->saves && done->image ? show_words (done)
                             : done->bytes               ? show_file (done->bytes, format == LW_MEMORY_RAW)
                                                         : g_strdup ("");

  adw_action_row_set_subtitle (ADW_ACTION_ROW (self->format_row),
                               is_found ? lw_memory_format_get_name (format) : "");
  gtk_widget_set_sensitive (GTK_WIDGET (self->order_row),
                            done->size.width > 8 && lw_memory_format_has_byte_order (format));
  gtk_widget_set_sensitive (GTK_WIDGET (self->address_entry), !done->saves || format == LW_MEMORY_INTEL ||
                                                                  format == LW_MEMORY_INTEL_WORDS ||
                                                                  done->error);
  g_object_set (self, "summary", summary, "problem", problem, "preview", preview, "ready", !done->error,
                NULL);
}

static void choice_changed_cb (LwImageDialog *self);

static void
converted_cb (GObject *object, GAsyncResult *result, gpointer data)
{
  LwImageDialog *self = LW_IMAGE_DIALOG (object);

  self->is_busy = false;
  if (!gtk_widget_get_visible (GTK_WIDGET (self)))
    return;
  if (self->is_outdated) {
    choice_changed_cb (self);
    return;
  }

  Conversion *done = g_task_get_task_data (G_TASK (result));
  bool is_first = !self->shown.name;

  clear_conversion (&self->shown);
  self->shown = *done;
  *done = (Conversion){ 0 };
  show_conversion (self, &self->shown);
  if (is_first)
    gtk_widget_grab_focus (self->ready ? GTK_WIDGET (self->accept_button) : GTK_WIDGET (self->format_row));
}

static void
choice_changed_cb (LwImageDialog *self)
{
  g_object_set (self, "ready", FALSE, NULL);
  self->is_outdated = self->is_busy;
  if (self->is_busy || !self->file)
    return;

  g_autofree char *address = g_strstrip (g_strdup (gtk_editable_get_text (self->address_entry)));
  g_autoptr (GTask) task = g_task_new (self, NULL, converted_cb, NULL);
  Conversion *next = g_memdup2 (&self->given, sizeof (Conversion));

  next->name = g_strdup (next->name);
  next->bytes = next->bytes ? g_bytes_ref (next->bytes) : NULL;
  next->image = next->image ? lw_memory_image_ref (next->image) : NULL;
  next->choices.format = adw_combo_row_get_selected (self->format_row);
  next->choices.big_endian = adw_combo_row_get_selected (self->order_row) == 1;
  lw_memory_choices_set (&next->choices, "first-address", *address ? address : "0", &next->error);
  self->is_busy = true;
  g_task_set_task_data (task, next, free_conversion);
  g_task_run_in_thread (task, convert);
}

/* New contents restart a RAM. The same ones again change no project, so they go straight to the circuit. */
static void
write_to_running_ram (const LwContents *contents, const Conversion *done)
{
  const LwChip *on_screen = lw_workspace_get_chip (contents->workspace);
  guint32 n_words = done->report.end - done->report.start;

  if (!on_screen || on_screen->id != contents->chip)
    return;

  g_autofree LwValue *words = g_new (LwValue, n_words);
  for (guint32 i = 0; i < n_words; i++)
    words[i] = lw_value_from_bits (lw_memory_image_get_word (done->image, done->report.start + i));
  lw_simulator_write_memory (lw_workspace_get_simulator (contents->workspace),
                             lw_workspace_get_path (contents->workspace), contents->part, done->report.start,
                             words, n_words);
}

static void
load (const LwContents *contents, GFile *file, const Conversion *done)
{
  g_autoptr (LwParams) params = lw_params_copy (lw_contents_get_part (contents)->params);

  if (done->size.writable &&
      lw_memory_image_equal (lw_params_get_memory (params, contents->param), done->image))
    write_to_running_ram (contents, done);
  lw_params_set_memory (params, contents->param, done->image);
  lw_links_add (contents, params, file, done->choices);
}

static void
accept_cb (LwImageDialog *self)
{
  if (!self->ready ||
      (self->given.saves && !lw_write_for_user (GTK_WINDOW (self), self->file, self->shown.bytes)))
    return;
  if (!self->given.saves && lw_contents_get_part (&self->contents))
    load (&self->contents, self->file, &self->shown);
  gtk_window_close (GTK_WINDOW (self));
}

static void
lw_image_dialog_finalize (GObject *object)
{
  LwImageDialog *self = LW_IMAGE_DIALOG (object);

  g_clear_object (&self->contents.workspace);
  g_clear_object (&self->file);
  clear_conversion (&self->given);
  clear_conversion (&self->shown);
  lw_object_finalize (object);
}

static void
lw_image_dialog_class_init (LwImageDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = lw_image_dialog_finalize;
  lw_class_add_property (klass, LwImageDialog, summary, G_TYPE_STRING);
  lw_class_add_property (klass, LwImageDialog, preview, G_TYPE_STRING);
  lw_class_add_property (klass, LwImageDialog, problem, G_TYPE_STRING);
  lw_class_add_property (klass, LwImageDialog, ready, G_TYPE_BOOLEAN);
  gtk_widget_class_set_template_from_resource (widget_class, LW_RESOURCE ("lw-image-dialog.ui"));
  gtk_widget_class_bind_template_child (widget_class, LwImageDialog, format_row);
  gtk_widget_class_bind_template_child (widget_class, LwImageDialog, order_row);
  gtk_widget_class_bind_template_child (widget_class, LwImageDialog, address_entry);
  gtk_widget_class_bind_template_child (widget_class, LwImageDialog, accept_button);
  gtk_widget_class_bind_template_callback (widget_class, choice_changed_cb);
  gtk_widget_class_bind_template_callback (widget_class, accept_cb);
  gtk_widget_class_bind_template_callback (widget_class, lw_has_text);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void
lw_image_dialog_init (LwImageDialog *self)
{
  g_autoptr (GtkStringList) formats = gtk_string_list_new (NULL);

  gtk_widget_init_template (GTK_WIDGET (self));
  for (guint i = 0; lw_memory_format_ids[i]; i++)
    gtk_string_list_append (formats, lw_memory_format_get_name (i));
  adw_combo_row_set_model (self->format_row, G_LIST_MODEL (formats));
}

/* Takes the input in @given. */
static void
present (GtkWindow *parent, const LwContents *contents, GFile *file, Conversion given)
{
  LwImageDialog *self = g_object_new (LW_TYPE_IMAGE_DIALOG, "transient-for", parent, NULL);
  g_autofree char *name = g_file_get_basename (file);
  g_autoptr (LwMemoryLink) link = lw_memory_link_parse (lw_contents_get_link (contents));

  given.name = g_filename_display_name (name);
  given.size = (LwMemorySize){ LW_MAX_ADDRESS_WIDTH, LW_MAX_WIDTH };
  lw_contents_measure (contents, &given.size);
  /* Loading the same file again, or saving over it, starts from how it was read. */
  if (g_str_equal (link->name, given.name)) {
    g_autofree char *address = g_strdup_printf ("0x%" G_GINT64_MODIFIER "X", link->choices.first_address);

    adw_combo_row_set_selected (self->format_row, link->choices.format);
    adw_combo_row_set_selected (self->order_row, link->choices.big_endian);
    gtk_editable_set_text (self->address_entry, address);
  }

  g_autofree char *title = g_strdup_printf (given.saves ? _ ("Save %s") : _ ("Load %s"), given.name);
  self->contents = *contents;
  g_object_ref (contents->workspace);
  self->file = g_object_ref (file);
  self->given = given;
  gtk_window_set_title (GTK_WINDOW (self), title);
  gtk_button_set_label (self->accept_button, given.saves ? _ ("_Save") : _ ("_Load"));
  gtk_window_present (GTK_WINDOW (self));
  choice_changed_cb (self);
}

void
lw_show_load_dialog (GtkWindow *parent, const LwContents *contents, GFile *file, GBytes *bytes)
{
  present (parent, contents, file, (Conversion){ .bytes = g_bytes_ref (bytes) });
}

void
lw_show_save_dialog (GtkWindow *parent, const LwContents *contents, GFile *file, const LwMemoryImage *image)
{
  present (parent, contents, file,
           (Conversion){ .saves = true, .image = image ? lw_memory_image_ref (image) : NULL });
}
