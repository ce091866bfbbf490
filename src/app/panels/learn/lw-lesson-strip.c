#include "lw-learn.h"

#include "lw-lesson.h"
#include "lw-page.h"
#include "lw-widgets.h"

#define LW_TYPE_LESSON_STRIP (lw_lesson_strip_get_type ())
G_DECLARE_FINAL_TYPE (LwLessonStrip, lw_lesson_strip, LW, LESSON_STRIP, GtkBox)

struct _LwLessonStrip {
  GtkBox parent_instance;
  GtkWidget *goal;
  GtkWidget *verdict;
  GtkWidget *next_button;

  LwWorkspace *workspace; /* The window's */
  LwId step;              /* Stays while the learner works on a chip that is no step */
  GCancellable *checking;
};

G_DEFINE_FINAL_TYPE (LwLessonStrip, lw_lesson_strip, GTK_TYPE_BOX)

static int
find_step (const GPtrArray *steps, LwId chip)
{
  for (guint i = 0; i < steps->len; i++)
    if (((const LwChip *)steps->pdata[i])->id == chip)
      return (int)i;
  return -1;
}

static void
checked_cb (GObject *unused, GAsyncResult *result, gpointer data)
{
  g_autoptr (LwLessonStrip) self = data;
  g_autoptr (LwTestRun) run = lw_test_run_finish (result, NULL);

  if (!run || !self->checking)
    return;

  g_autoptr (GPtrArray) steps = lw_lesson_list_steps (run->project);
  g_autofree char *fault = lw_lesson_find_fault (run);
  bool is_last = find_step (steps, run->chip->id) + 1 == (int)steps->len;

  gtk_label_set_text (GTK_LABEL (self->verdict), fault     ? fault
                                                 : is_last ? _ ("Solved. That was the last step!")
                                                           : _ ("Solved. Every test passes."));
  lw_widget_set_css_class (GTK_WIDGET (self), "solved", !fault);
  lw_widget_set_css_class (self->next_button, "suggested-action", !fault);
}

static void
stop_checking (LwLessonStrip *self)
{
  g_cancellable_cancel (self->checking);
  g_clear_object (&self->checking);
}

static void
update (LwLessonStrip *self)
{
  const LwProject *project = lw_workspace_get_project (self->workspace);
  LwPage *page = lw_workspace_get_page (self->workspace);
  g_autoptr (GPtrArray) steps = lw_lesson_list_steps (project);

  if (page && find_step (steps, lw_page_get_root (page)) >= 0)
    self->step = lw_page_get_root (page);

  int index = MAX (find_step (steps, self->step), 0);
  stop_checking (self);
  gtk_widget_set_visible (GTK_WIDGET (self), steps->len > 0);
  lw_workspace_enable_action (self->workspace, "previous-step", index > 0);
  lw_workspace_enable_action (self->workspace, "next-step", index + 1 < (int)steps->len);
  if (steps->len == 0)
    return;

  const LwChip *step = steps->pdata[index];
  g_autofree char *goal = lw_lesson_get_goal (step);
  g_autofree char *heading = g_strdup_printf (_ ("Step %d of %u: %s"), index + 1, steps->len, goal);

  self->step = step->id;
  gtk_label_set_text (GTK_LABEL (self->goal), heading);
  self->checking = g_cancellable_new ();
  lw_test_run_async (project, step, self->checking, checked_cb, g_object_ref (self));
}

static void
go_to_step_cb (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  LwLessonStrip *self = data;
  g_autoptr (GPtrArray) steps = lw_lesson_list_steps (lw_workspace_get_project (self->workspace));
  bool forward = g_str_equal (g_action_get_name (G_ACTION (action)), "next-step");
  const LwChip *step = steps->pdata[find_step (steps, self->step) + (forward ? 1 : -1)];

  lw_page_focus (lw_workspace_open_chip (self->workspace, step->id));
}

static void
lw_lesson_strip_dispose (GObject *object)
{
  stop_checking (LW_LESSON_STRIP (object));
  G_OBJECT_CLASS (lw_lesson_strip_parent_class)->dispose (object);
}

static void
lw_lesson_strip_class_init (LwLessonStripClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = lw_lesson_strip_dispose;
}

static GtkWidget *
add_line (GtkWidget *box)
{
  GtkWidget *label =
      g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "lines",
                    3, "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", 1, "hexpand", TRUE, NULL);

  gtk_box_append (GTK_BOX (box), label);
  return label;
}

static void
lw_lesson_strip_init (LwLessonStrip *self)
{
  GtkWidget *lines = gtk_box_new (GTK_ORIENTATION_VERTICAL, 2);
  GtkWidget *back_button = lw_icon_button_new ("go-previous-symbolic", _ ("Previous Step"));

  self->goal = add_line (lines);
  self->verdict = add_line (lines);
  self->next_button = g_object_new (GTK_TYPE_BUTTON, "label", _ ("Next Step"), "valign", GTK_ALIGN_CENTER,
                                    "action-name", "win.next-step", NULL);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (back_button), "win.previous-step");
  gtk_widget_add_css_class (self->goal, "heading");
  gtk_widget_add_css_class (GTK_WIDGET (self), "banner");
  gtk_box_append (GTK_BOX (self), lines);
  gtk_box_append (GTK_BOX (self), back_button);
  gtk_box_append (GTK_BOX (self), self->next_button);
}

GtkWidget *
lw_lesson_strip_new (LwWorkspace *workspace)
{
  static const GActionEntry entries[] = { { "previous-step", go_to_step_cb },
                                          { "next-step", go_to_step_cb } };
  LwLessonStrip *self = g_object_new (LW_TYPE_LESSON_STRIP, "spacing", 6, NULL);

  self->workspace = workspace;
  g_action_map_add_action_entries (G_ACTION_MAP (lw_workspace_get_window (workspace)), entries,
                                   G_N_ELEMENTS (entries), self);
  lw_workspace_follow (workspace, "project-changed", update, self);
  lw_workspace_follow (workspace, "page-changed", update, self);
  update (self);
  return GTK_WIDGET (self);
}
