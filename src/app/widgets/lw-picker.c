#include "lw-picker.h"

#include "lw-items.h"
#include "lw-widgets.h"

#include <glib/gi18n.h>

#define MAX_ROWS 40
#define BEST_SCORE 5

typedef struct {
  char *key;
  char *title;
  char *detail;
  int score;
} Choice;

struct _LwPicker {
  GtkPopover parent_instance;
  GtkWidget *entry;
  GtkListBox *list;
  GtkWidget *scroller;
  GArray *choices;
  LwPickedFunc picked;
  gpointer data;
};

G_DEFINE_FINAL_TYPE (LwPicker, lw_picker, GTK_TYPE_POPOVER)

static void
clear_choice (gpointer data)
{
  Choice *choice = data;

  g_free (choice->key);
  g_free (choice->title);
  g_free (choice->detail);
}

static void
add_row (LwPicker *self, const Choice *choice)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 12);
  GtkWidget *title = lw_label_new (choice->title, NULL);
  GtkWidget *detail = lw_label_new (choice->detail, "dim-label");
  GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", box, "focusable", FALSE, NULL);

  gtk_widget_set_hexpand (title, TRUE);
  gtk_label_set_max_width_chars (GTK_LABEL (title), 1);
  gtk_label_set_max_width_chars (GTK_LABEL (detail), 18);
  gtk_box_append (GTK_BOX (box), title);
  gtk_box_append (GTK_BOX (box), detail);
  g_object_set_data (G_OBJECT (row), "key", choice->key);
  lw_widget_set_name (row, choice->title);
  gtk_list_box_append (self->list, row);
}

static void
filter (LwPicker *self)
{
  const char *query = gtk_editable_get_text (GTK_EDITABLE (self->entry));
  guint n_rows = 0;

  for (guint i = 0; i < self->choices->len; i++) {
    Choice *choice = &g_array_index (self->choices, Choice, i);
    g_autofree char *both = g_strconcat (choice->title, " ", choice->detail, NULL);

    choice->score = lw_search_score (query, choice->title);
    if (choice->score == 0 && lw_search_score (query, both) == 0)
      choice->score = -1;
  }

  lw_box_remove_all (GTK_WIDGET (self->list));
  for (int score = BEST_SCORE; score >= 0; score--)
    for (guint i = 0; i < self->choices->len && n_rows < MAX_ROWS; i++)
      if (g_array_index (self->choices, Choice, i).score == score) {
        add_row (self, &g_array_index (self->choices, Choice, i));
        n_rows++;
      }
  if (n_rows == 0)
    gtk_list_box_append (self->list, g_object_new (GTK_TYPE_LIST_BOX_ROW, "child",
                                                   lw_label_new (_ ("Nothing matches"), "dim-label"),
                                                   "sensitive", FALSE, NULL));
  else
    gtk_list_box_select_row (self->list, gtk_list_box_get_row_at_index (self->list, 0));
}

static void
pick (LwPicker *self, GtkListBoxRow *row)
{
  const char *key = row ? g_object_get_data (G_OBJECT (row), "key") : NULL;
  GtkWidget *parent = gtk_widget_get_parent (GTK_WIDGET (self));

  if (!key)
    return;
  g_object_ref (self);
  gtk_popover_popdown (GTK_POPOVER (self));
  gtk_widget_grab_focus (parent);
  self->picked (key, self->data);
  g_object_unref (self);
}

static void
entry_activated_cb (LwPicker *self)
{
  pick (self, gtk_list_box_get_selected_row (self->list));
}

/* The focus stays in the entry while the arrows move through the list. */
static gboolean
key_pressed_cb (LwPicker *self, guint key)
{
  GtkListBoxRow *selected = gtk_list_box_get_selected_row (self->list);
  graphene_rect_t bounds;

  if (key != GDK_KEY_Up && key != GDK_KEY_Down)
    return FALSE;

  GtkListBoxRow *next =
      selected ? gtk_list_box_get_row_at_index (self->list, gtk_list_box_row_get_index (selected) +
                                                                (key == GDK_KEY_Up ? -1 : 1))
               : NULL;
  if (next)
    gtk_list_box_select_row (self->list, next);
  if (next && gtk_widget_compute_bounds (GTK_WIDGET (next), GTK_WIDGET (self->list), &bounds))
    gtk_adjustment_clamp_page (gtk_scrolled_window_get_vadjustment (GTK_SCROLLED_WINDOW (self->scroller)),
                               bounds.origin.y, bounds.origin.y + bounds.size.height);
  return TRUE;
}

static void
lw_picker_finalize (GObject *object)
{
  g_array_unref (LW_PICKER (object)->choices);
  G_OBJECT_CLASS (lw_picker_parent_class)->finalize (object);
}

static void
lw_picker_class_init (LwPickerClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = lw_picker_finalize;
}

static void
lw_picker_init (LwPicker *self)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 6);
  GtkEventController *keys = gtk_event_controller_key_new ();

  self->choices = g_array_new (FALSE, FALSE, sizeof (Choice));
  g_array_set_clear_func (self->choices, clear_choice);
  self->entry = gtk_search_entry_new ();
  self->list = GTK_LIST_BOX (gtk_list_box_new ());
  self->scroller = lw_scroller_new (GTK_WIDGET (self->list));
  gtk_widget_set_size_request (self->scroller, 380, 240);
  gtk_box_append (GTK_BOX (box), self->entry);
  gtk_box_append (GTK_BOX (box), self->scroller);
  gtk_popover_set_child (GTK_POPOVER (self), box);
  gtk_popover_set_has_arrow (GTK_POPOVER (self), FALSE);
  gtk_widget_add_css_class (GTK_WIDGET (self), "picker");

  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (key_pressed_cb), self);
  gtk_widget_add_controller (self->entry, keys);
  g_signal_connect_swapped (self->entry, "changed", G_CALLBACK (filter), self);
  g_signal_connect_swapped (self->entry, "activate", G_CALLBACK (entry_activated_cb), self);
  g_signal_connect_swapped (self->entry, "stop-search", G_CALLBACK (gtk_popover_popdown), self);
  g_signal_connect_swapped (self->list, "row-activated", G_CALLBACK (pick), self);
}

LwPicker *
lw_picker_new (const char *prompt, LwPickedFunc picked, gpointer data)
{
  LwPicker *self = g_object_new (LW_TYPE_PICKER, NULL);

  self->picked = picked;
  self->data = data;
  g_object_set (self->entry, "placeholder-text", prompt, NULL);
  lw_widget_set_name (self->entry, prompt);
  lw_widget_set_name (GTK_WIDGET (self->list), prompt);
  return self;
}

void
lw_picker_add (LwPicker *self, const char *key, const char *title, const char *detail)
{
  Choice choice = { g_strdup (key), g_strdelimit (g_strdup (title), "\n", ' '),
                    g_strdup (detail ? detail : "") };

  g_array_append_val (self->choices, choice);
}

void
lw_picker_show (LwPicker *self, GtkWidget *parent, double x, double y, const char *typed)
{
  gtk_editable_set_text (GTK_EDITABLE (self->entry), typed);
  if (!*typed)
    filter (self);
  lw_popover_show_at (GTK_WIDGET (self), parent, x, y);
  gtk_widget_grab_focus (self->entry);
  gtk_editable_set_position (GTK_EDITABLE (self->entry), -1);
}

void
lw_picker_show_centered (LwPicker *self, GtkWidget *parent)
{
  lw_picker_show (self, parent, gtk_widget_get_width (parent) / 2.0, 12, "");
}
