#include "lw-problem-list.h"

#include "lw-check.h"
#include "lw-form.h"

#define MAX_ROWS 200
/* So that a drag, or a conflict that comes and goes, does not make the list flicker. */
#define REFRESH_MILLISECONDS 250

struct _LwProblemList {
  AdwBin parent_instance;
  LwWorkspace *workspace;
  AdwButtonContent *summary;
  GtkWidget *list;
  GPtrArray *of_sheets; /* NULL when the project has changed */
  GPtrArray *of_engine;
  GPtrArray *shown;
  guint timer;
};

G_DEFINE_FINAL_TYPE (LwProblemList, lw_problem_list, ADW_TYPE_BIN)

static const char *
get_icon (bool error)
{
  return error ? "dialog-error-symbolic" : "dialog-warning-symbolic";
}

static void
add_row (LwProblemList *self, guint index)
{
  const LwProblem *problem = self->shown->pdata[index];
  g_autofree char *place = lw_project_describe_place (lw_workspace_get_project (self->workspace),
                                                      problem->chip, problem->path, LW_NO_ID);
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8);
  GtkWidget *icon = gtk_image_new_from_icon_name (get_icon (lw_problem_is_error (problem)));
  GtkWidget *message = lw_label_new (problem->message, NULL);
  GtkWidget *where = lw_label_new (place, "dim-label");
  GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", box, "tooltip-text", problem->message, NULL);

  gtk_widget_add_css_class (icon, lw_problem_is_error (problem) ? "error" : "warning");
  gtk_widget_set_hexpand (message, TRUE);
  gtk_label_set_max_width_chars (GTK_LABEL (where), 24);
  lw_widget_set_margins (box, 4);
  gtk_box_append (GTK_BOX (box), icon);
  gtk_box_append (GTK_BOX (box), message);
  gtk_box_append (GTK_BOX (box), where);
  lw_widget_set_name (row, problem->message);
  gtk_list_box_append (GTK_LIST_BOX (self->list), row);
}

static void
fill_rows (LwProblemList *self)
{
  for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index (GTK_LIST_BOX (self->list), 0));)
    gtk_list_box_remove (GTK_LIST_BOX (self->list), GTK_WIDGET (row));
  for (guint i = 0; i < MIN (self->shown->len, MAX_ROWS); i++)
    add_row (self, i);
}

static int
compare_severities (gconstpointer a, gconstpointer b)
{
  return lw_problem_is_error (*(LwProblem *const *)b) - lw_problem_is_error (*(LwProblem *const *)a);
}

static gboolean
refresh_cb (gpointer data)
{
  LwProblemList *self = data;
  const LwProject *project = lw_workspace_get_project (self->workspace);
  g_autoptr (GPtrArray) problems = lw_problems_new ();

  self->timer = 0;
  if (!self->of_sheets) {
    self->of_sheets = lw_problems_new ();
    for (guint i = 0; i < project->chips->len; i++)
      lw_check_chip (project, lw_project_get_chip (project, i), self->of_sheets);
  }
  lw_problems_extend (problems, self->of_engine);
  lw_problems_extend (problems, lw_store_get_problems (lw_workspace_get_store (self->workspace)));
  lw_problems_extend (problems, self->of_sheets);
  g_ptr_array_sort (problems, compare_severities);

  g_autofree char *count =
      g_strdup_printf (ngettext ("%u problem", "%u problems", problems->len), problems->len);
  adw_button_content_set_label (self->summary, problems->len > 0 ? count : _ ("No problems"));
  adw_button_content_set_icon_name (self->summary, problems->len > 0
                                                       ? get_icon (lw_problem_is_error (problems->pdata[0]))
                                                       : "object-select-symbolic");
  if (!lw_problems_equal (problems, self->shown)) {
    g_ptr_array_unref (self->shown);
    self->shown = g_steal_pointer (&problems);
    if (gtk_widget_get_mapped (GTK_WIDGET (self)))
      fill_rows (self);
  }
  return G_SOURCE_REMOVE;
}

static void
queue_refresh (LwProblemList *self)
{
  if (!self->timer)
    self->timer = g_timeout_add (REFRESH_MILLISECONDS, refresh_cb, self);
}

static void
project_changed_cb (LwProblemList *self)
{
  g_clear_pointer (&self->of_sheets, g_ptr_array_unref);
  queue_refresh (self);
}

/* Only the tab on screen runs, so the problems of any other are no longer known. */
static void
follow_engine (LwProblemList *self)
{
  LwSimulator *simulator = lw_workspace_get_simulator (self->workspace);
  const LwFrame *frame = simulator ? lw_simulator_get_frame (simulator) : NULL;
  g_autoptr (GPtrArray) problems = frame ? g_ptr_array_ref (frame->problems) : lw_problems_new ();

  if (lw_problems_equal (problems, self->of_engine))
    return;
  g_ptr_array_unref (self->of_engine);
  self->of_engine = g_steal_pointer (&problems);
  queue_refresh (self);
}

static void
row_activated_cb (LwProblemList *self, GtkListBoxRow *row)
{
  const LwProblem *problem = self->shown->pdata[gtk_list_box_row_get_index (row)];

  lw_workspace_reveal (self->workspace, problem->chip, problem->path, problem->item);
}

static void
lw_problem_list_dispose (GObject *object)
{
  g_clear_handle_id (&LW_PROBLEM_LIST (object)->timer, g_source_remove);
  G_OBJECT_CLASS (lw_problem_list_parent_class)->dispose (object);
}

static void
lw_problem_list_finalize (GObject *object)
{
  LwProblemList *self = LW_PROBLEM_LIST (object);

  g_clear_pointer (&self->of_sheets, g_ptr_array_unref);
  g_ptr_array_unref (self->of_engine);
  g_ptr_array_unref (self->shown);
  g_object_unref (self->workspace);
  G_OBJECT_CLASS (lw_problem_list_parent_class)->finalize (object);
}

static void
lw_problem_list_class_init (LwProblemListClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = lw_problem_list_dispose;
  G_OBJECT_CLASS (klass)->finalize = lw_problem_list_finalize;
}

static void
lw_problem_list_init (LwProblemList *self)
{
  self->of_engine = lw_problems_new ();
  self->shown = lw_problems_new ();
  self->list = g_object_new (GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, NULL);
  lw_widget_set_name (self->list, _ ("Problems"));
  gtk_list_box_set_placeholder (GTK_LIST_BOX (self->list),
                                g_object_new (GTK_TYPE_LABEL, "label",
                                              _ ("Nothing is wrong with the circuit."), "margin-top", 24,
                                              NULL));
  adw_bin_set_child (ADW_BIN (self), lw_scroller_new (self->list));
  g_signal_connect_swapped (self->list, "row-activated", G_CALLBACK (row_activated_cb), self);
  g_signal_connect (self, "map", G_CALLBACK (fill_rows), NULL);
}

GtkWidget *
lw_problem_list_new (LwWorkspace *workspace, AdwButtonContent *summary)
{
  LwProblemList *self = g_object_new (LW_TYPE_PROBLEM_LIST, NULL);

  self->workspace = g_object_ref (workspace);
  self->summary = summary;
  lw_workspace_follow (workspace, "project-changed", project_changed_cb, self);
  lw_workspace_follow (workspace, "frame", follow_engine, self);
  lw_workspace_follow (workspace, "page-changed", follow_engine, self);
  lw_workspace_follow (lw_workspace_get_store (workspace), "changed", queue_refresh, self);
  refresh_cb (self);
  return GTK_WIDGET (self);
}
