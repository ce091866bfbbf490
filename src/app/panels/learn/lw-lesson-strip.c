/* Shows a step's goal, and checks the answer after each edit. Hidden while the project is no lesson. */
#include "lw-lesson.h"
#include "lw-panel.h"

enum { NEEDS_PREVIOUS = LW_NEEDS_TAB << 1, NEEDS_NEXT = LW_NEEDS_TAB << 2 };

#define LW_TYPE_LESSON_STRIP (lw_lesson_strip_get_type ())
G_DECLARE_FINAL_TYPE (LwLessonStrip, lw_lesson_strip, LW, LESSON_STRIP, LwPanel)

struct _LwLessonStrip {
  LwPanel panel;
  GtkWidget *next_button;
  LwWorkspace *workspace;
  char *goal, *verdict;
  LwId step; /* Stays while the learner works on a chip that is no step */
  GCancellable *checking;
};

G_DEFINE_FINAL_TYPE (LwLessonStrip, lw_lesson_strip, LW_TYPE_PANEL)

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

  g_object_set (self, "verdict",
                fault     ? fault
                : is_last ? _ ("Solved. That was the last step!")
                          : _ ("Solved. Every test passes."),
                NULL);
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
go_to_step_cb (LwLessonStrip *self, GVariant *parameter, GAction *action)
{
  g_autoptr (GPtrArray) steps = lw_lesson_list_steps (lw_workspace_get_project (self->workspace));
  bool forward = g_str_equal (g_action_get_name (action), "next-step");
  const LwChip *step = steps->pdata[find_step (steps, self->step) + (forward ? 1 : -1)];

  lw_workspace_open_chip (self->workspace, step->id);
}

static const LwAction actions[] = {
  { "previous-step", G_CALLBACK (go_to_step_cb), NULL, NEEDS_PREVIOUS },
  { "next-step", G_CALLBACK (go_to_step_cb), NULL, NEEDS_NEXT },
  { 0 },
};

static void
update (LwLessonStrip *self)
{
  const LwProject *project = lw_workspace_get_project (self->workspace);
  const LwChip *root = lw_workspace_get_root (self->workspace);
  g_autoptr (GPtrArray) steps = lw_lesson_list_steps (project);

  if (root && find_step (steps, root->id) >= 0)
    self->step = root->id;

  int index = MAX (find_step (steps, self->step), 0);
  stop_checking (self);
  gtk_widget_set_visible (GTK_WIDGET (self), steps->len > 0);
  lw_actions_enable (self, actions,
                     (index > 0 ? NEEDS_PREVIOUS : 0) | (index + 1 < (int)steps->len ? NEEDS_NEXT : 0));
  if (steps->len == 0)
    return;

  const LwChip *step = steps->pdata[index];
  g_autofree char *goal = lw_lesson_get_goal (step);
  g_autofree char *heading = g_strdup_printf (_ ("Step %d of %u: %s"), index + 1, steps->len, goal);

  self->step = step->id;
  g_object_set (self, "goal", heading, NULL);
  self->checking = g_cancellable_new ();
  lw_test_run_async (project, step, self->checking, checked_cb, g_object_ref (self));
}

static void
attach (LwLessonStrip *self)
{
  self->workspace = self->panel.workspace;
  lw_actions_install (self, actions);
  lw_follow (self->workspace, "notify::project", update, self);
  lw_follow (self->workspace, "notify::tab", update, self);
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
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = lw_lesson_strip_dispose;
  lw_class_add_property (klass, LwLessonStrip, goal, G_TYPE_STRING);
  lw_class_add_property (klass, LwLessonStrip, verdict, G_TYPE_STRING);
  gtk_widget_class_set_template_from_resource (widget_class, LW_RESOURCE ("lw-lesson-strip.ui"));
  gtk_widget_class_bind_template_child (widget_class, LwLessonStrip, next_button);
  gtk_widget_class_bind_template_callback (widget_class, attach);
}

static void
lw_lesson_strip_init (LwLessonStrip *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
