/* Why a wire has its value. The list is the trail from the question to the cause that is being looked at, and
 * below that what decides it. */

#include "lw-pending.h"
#include "lw-row.h"
#include "lw-signals.h"
#include "lw-simulator-queries.h"
#include "lw-trail.h"

#define REFRESH_MILLISECONDS 200
#define NEEDS_ORIGIN (LW_NEEDS_TAB << 1)

#define LW_TYPE_WHY_PANEL (lw_why_panel_get_type ())
G_DECLARE_FINAL_TYPE (LwWhyPanel, lw_why_panel, LW, WHY_PANEL, LwPanel)

struct _LwWhyPanel {
  LwPanel panel;
  GtkWidget *bit, *list, *scroller;
  LwWorkspace *workspace;
  LwTab *tab; /* The one that has its highlights */
  char *question;
  bool is_bus, has_answer, has_origin;

  LwPending query; /* Its simulator is the one that the question is for */
  GArray *path;
  LwEnd end;
  bool fresh; /* The answer to come is for a new question */
  LwSnapshot *seen_snapshot;
  guint64 seen_tick;
  guint timer, scroll_idle;

  LwExplanation *explanation;
  const LwCause *current;
  GArray *shown; /* LwTrailStep, by row */
  GListStore *rows;
};

G_DEFINE_FINAL_TYPE (LwWhyPanel, lw_why_panel, LW_TYPE_PANEL)

static bool
needs_asking_again (const LwCause *cause)
{
  return cause->kind == LW_CAUSE_FURTHER || cause->kind == LW_CAUSE_REPEATED;
}

static void
add_row (LwWhyPanel *self, GPtrArray *rows, const LwCause *cause, LwTrailRole role)
{
  static const char *const letters[] = { "0", "1", "U", "E" };
  static const char *const classes[] = { "low", "high", "unknown", "faulty" };
  g_autofree char *text = lw_explanation_describe (self->explanation, cause);
  g_autofree char *place = lw_project_describe_place (self->explanation->project, self->explanation->chip->id,
                                                      cause->path, LW_NO_ID);
  const LwChip *sheet = lw_project_follow_path (self->explanation->project, self->explanation->chip,
                                                (const LwId *)cause->path->data, cause->path->len);
  g_autofree char *tooltip = g_strconcat (text, "\n", place, NULL);
  /* Translators: before a reason for the value in the line above, and before one that is reached by
   * stepping over the inside of a chip. */
  const char *word = role == LW_TRAIL_REASON     ? _ ("because")
                     : role == LW_TRAIL_SHORTCUT ? _ ("skip to")
                                                 : NULL;

  /* The id is 1 if it leads further. */
  lw_rows_add (rows, "prefix", word, "marked", word != NULL, "icon", letters[cause->level], "classes",
               (const char *[]){ "level", classes[cause->level], NULL }, "title", text, "detail",
               sheet ? sheet->name : "", "tooltip", tooltip, "active", role == LW_TRAIL_CURRENT, "id",
               word && (cause->causes->len > 0 || needs_asking_again (cause)), NULL);
}

static GtkWidget *
make_row (gpointer row, gpointer unused)
{
  GtkWidget *widget = lw_row_build (row, LW_RESOURCE ("lw-cause-row.ui"));

  lw_widget_set_css_class (widget, "current", LW_ROW (row)->active);
  return widget;
}

/* The trail glows on the sheet while the panel is open. */
static void
update_highlights (LwWhyPanel *self)
{
  guint count = gtk_widget_get_mapped (GTK_WIDGET (self)) ? self->shown->len : 0;
  g_autofree LwHighlight *highlights = g_new (LwHighlight, count + 1);

  for (guint i = 0; i < count; i++) {
    const LwCause *cause = g_array_index (self->shown, LwTrailStep, i).cause;

    highlights[i] = (LwHighlight){ cause->path, cause->end };
  }
  if (self->tab)
    lw_tab_set_highlights (self->tab, self, highlights, count);
}

static void
update (LwWhyPanel *self, bool take_focus)
{
  g_autoptr (GPtrArray) rows = lw_rows_new ();
  guint index = 0;

  take_focus |= gtk_widget_get_focus_child (self->list) != NULL;
  g_object_set (self, "has-answer", self->current != NULL, "has-origin",
                self->current && self->explanation->origins->len > 0, NULL);
  g_array_unref (self->shown);
  self->shown = lw_trail_list (self->current);
  for (guint i = 0; i < self->shown->len; i++) {
    const LwTrailStep *step = &g_array_index (self->shown, LwTrailStep, i);

    add_row (self, rows, step->cause, step->role);
    index = step->role == LW_TRAIL_CURRENT ? MIN (i + 1, self->shown->len - 1) : index;
  }
  update_highlights (self);
  if (lw_rows_show (self->rows, rows) && take_focus && self->current)
    gtk_widget_grab_focus (
        GTK_WIDGET (gtk_list_box_get_row_at_index (GTK_LIST_BOX (self->list), (int)index)));
}

static void
show_answer (LwWhyPanel *self, LwExplanation *explanation)
{
  g_autoptr (LwExplanation) previous = self->explanation;
  guint width = explanation ? lw_signal_get_width (self->workspace, self->path, self->end) : 0;
  g_autofree char *name = explanation ? lw_signal_describe (self->workspace, self->path, self->end) : NULL;
  bool fresh = self->fresh;

  self->explanation = explanation;
  self->current = !explanation ? NULL
                  : fresh      ? lw_trail_skip_to_driver (explanation->root)
                               : lw_trail_retrace (explanation->root, self->current);
  g_object_set (self, "question", name, "is-bus", width > 1, NULL);
  if (explanation && fresh) {
    gtk_spin_button_set_range (GTK_SPIN_BUTTON (self->bit), 0, MAX (width, 1) - 1);
    gtk_spin_button_set_value (GTK_SPIN_BUTTON (self->bit), explanation->root->bit);
  }
  self->fresh = false;
  update (self, fresh && !gtk_widget_get_focus_child (self->bit));
}

static void
explained_cb (LwExplanation *explanation, gpointer self)
{
  show_answer (self, explanation);
}

static void
ask (LwWhyPanel *self, guint bit)
{
  LwSimulator *simulator = lw_workspace_get_simulator (self->workspace);

  g_clear_handle_id (&self->timer, g_source_remove);
  lw_pending_set (&self->query, simulator,
                  lw_simulator_explain (simulator, self->path, self->end, bit, explained_cb, self));
}

static void
ask_about (LwWhyPanel *self, GArray *path, LwEnd end, guint bit)
{
  g_array_ref (path);
  g_clear_pointer (&self->path, g_array_unref);
  self->path = path;
  self->end = end;
  self->fresh = true;
  ask (self, bit);
}

static gboolean
refresh_cb (gpointer data)
{
  LwWhyPanel *self = data;

  self->timer = 0;
  if (self->explanation && !self->fresh && lw_workspace_get_tab (self->workspace))
    ask (self, self->explanation->root->bit);
  return G_SOURCE_REMOVE;
}

static void
queue_refresh (LwWhyPanel *self)
{
  if (self->explanation && !self->timer && gtk_widget_get_mapped (GTK_WIDGET (self)))
    self->timer = g_timeout_add (REFRESH_MILLISECONDS, refresh_cb, self);
}

/* An answer brings a frame too, so only a frame that differs may ask again. */
static void
frame_cb (LwWhyPanel *self)
{
  const LwFrame *frame = lw_workspace_get_frame (self->workspace);

  if (!self->explanation || (frame->snapshot == self->seen_snapshot && frame->tick == self->seen_tick))
    return;
  g_clear_pointer (&self->seen_snapshot, lw_snapshot_unref);
  self->seen_snapshot = frame->snapshot ? lw_snapshot_ref (frame->snapshot) : NULL;
  self->seen_tick = frame->tick;
  queue_refresh (self);
}

static void
tab_changed_cb (LwWhyPanel *self)
{
  lw_pending_clear (&self->query);
  show_answer (self, NULL);
  g_set_object (&self->tab, lw_workspace_get_tab (self->workspace));
}

static void
go_to (LwWhyPanel *self, const LwCause *cause)
{
  self->current = cause;
  lw_tab_reveal (lw_workspace_get_tab (self->workspace), cause->path, cause->end.part);
  update (self, true);
}

static void
row_activated_cb (LwWhyPanel *self, GtkListBoxRow *row)
{
  LwTrailStep step = g_array_index (self->shown, LwTrailStep, gtk_list_box_row_get_index (row));
  const LwCause *cause = step.cause;

  go_to (self, step.role >= LW_TRAIL_REASON ? lw_trail_skip_to_driver (cause) : cause);
  if (needs_asking_again (cause))
    ask_about (self, cause->path, cause->end, cause->bit);
}

/* Each use goes on to the next, if there are several. */
static void
go_to_origin_cb (LwWhyPanel *self)
{
  GPtrArray *origins = self->explanation->origins;
  guint index;

  lw_panel_show (self);
  go_to (self,
         origins->pdata[g_ptr_array_find (origins, self->current, &index) ? (index + 1) % origins->len : 0]);
}

static void
bit_changed_cb (LwWhyPanel *self)
{
  if (self->explanation && !self->fresh)
    ask_about (self, self->path, self->end, gtk_spin_button_get_value_as_int (GTK_SPIN_BUTTON (self->bit)));
}

static void
signal_chosen_cb (GArray *path, LwEnd end, gpointer data)
{
  LwWhyPanel *self = data;
  const LwFrame *frame = lw_workspace_get_frame (self->workspace);

  /* The answer is for one moment, which must last while it is read. */
  if (frame && !frame->idle)
    lw_workspace_pause (self->workspace);
  lw_panel_show (self);
  ask_about (self, path, end, LW_ANY_BIT);
}

static void
explain_cb (LwWhyPanel *self, GVariant *parameter)
{
  lw_signal_choose (self, g_variant_get_string (parameter, NULL), _ ("Explain the value of"),
                    signal_chosen_cb);
}

/* The current cause goes near the top, with its reasons below. */
static gboolean
scroll_cb (gpointer data)
{
  LwWhyPanel *self = data;
  GtkAdjustment *adjustment = gtk_scrolled_window_get_vadjustment (GTK_SCROLLED_WINDOW (self->scroller));

  self->scroll_idle = 0;
  for (guint i = 0; i < self->shown->len; i++)
    if (g_array_index (self->shown, LwTrailStep, i).role == LW_TRAIL_CURRENT)
      gtk_adjustment_set_value (adjustment,
                                gtk_adjustment_get_upper (adjustment) * (i - 1.0) / self->shown->len);
  return G_SOURCE_REMOVE;
}

/* Not at once, since the list is being laid out. */
static void
queue_scroll (LwWhyPanel *self)
{
  if (!self->scroll_idle && gtk_widget_get_mapped (self->scroller))
    self->scroll_idle = g_idle_add (scroll_cb, self);
}

static void
mapped_cb (LwWhyPanel *self)
{
  update_highlights (self);
  queue_refresh (self);
}

static const LwAction actions[] = {
  { "explain", G_CALLBACK (explain_cb), "s", LW_NEEDS_TAB },
  { "go-to-origin", G_CALLBACK (go_to_origin_cb), NULL, NEEDS_ORIGIN },
  { 0 },
};

static void
update_actions (LwWhyPanel *self)
{
  lw_actions_enable (self, actions, (self->tab ? LW_NEEDS_TAB : 0) | (self->has_origin ? NEEDS_ORIGIN : 0));
}

static void
attach (LwWhyPanel *self)
{
  self->workspace = self->panel.workspace;
  lw_actions_install (self, actions);
  lw_follow (self->workspace, "notify::tab", tab_changed_cb, self);
  lw_follow (self->workspace, "notify::tab", update_actions, self);
  lw_follow (self->workspace, "notify::project", queue_refresh, self);
  lw_follow (self->workspace, "frame", frame_cb, self);
  g_signal_connect (self, "notify::has-origin", G_CALLBACK (update_actions), NULL);
}

static void
lw_why_panel_dispose (GObject *object)
{
  LwWhyPanel *self = LW_WHY_PANEL (object);

  g_clear_handle_id (&self->timer, g_source_remove);
  g_clear_handle_id (&self->scroll_idle, g_source_remove);
  lw_pending_clear (&self->query);
  G_OBJECT_CLASS (lw_why_panel_parent_class)->dispose (object);
}

static void
lw_why_panel_finalize (GObject *object)
{
  LwWhyPanel *self = LW_WHY_PANEL (object);

  g_clear_pointer (&self->path, g_array_unref);
  g_clear_pointer (&self->seen_snapshot, lw_snapshot_unref);
  g_clear_pointer (&self->explanation, lw_explanation_free);
  g_array_unref (self->shown);
  lw_object_finalize (object);
}

static void
lw_why_panel_class_init (LwWhyPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = lw_why_panel_dispose;
  G_OBJECT_CLASS (klass)->finalize = lw_why_panel_finalize;
  lw_class_add_state (klass, LwWhyPanel, tab, LW_TYPE_TAB);
  lw_class_add_property (klass, LwWhyPanel, question, G_TYPE_STRING);
  lw_class_add_property (klass, LwWhyPanel, is_bus, G_TYPE_BOOLEAN);
  lw_class_add_property (klass, LwWhyPanel, has_answer, G_TYPE_BOOLEAN);
  lw_class_add_property (klass, LwWhyPanel, has_origin, G_TYPE_BOOLEAN);
  gtk_widget_class_set_template_from_resource (widget_class, LW_RESOURCE ("lw-why-panel.ui"));
  gtk_widget_class_bind_template_child (widget_class, LwWhyPanel, bit);
  gtk_widget_class_bind_template_child (widget_class, LwWhyPanel, list);
  gtk_widget_class_bind_template_child (widget_class, LwWhyPanel, scroller);
  gtk_widget_class_bind_template_callback (widget_class, attach);
  gtk_widget_class_bind_template_callback (widget_class, mapped_cb);
  gtk_widget_class_bind_template_callback (widget_class, bit_changed_cb);
  gtk_widget_class_bind_template_callback (widget_class, queue_scroll);
  gtk_widget_class_bind_template_callback (widget_class, row_activated_cb);
}

static void
lw_why_panel_init (LwWhyPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->shown = lw_trail_list (NULL);
  self->rows = lw_rows_bind (self->list, make_row, NULL);
}
