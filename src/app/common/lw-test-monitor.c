#include "lw-test-monitor.h"

#include "lw-debug-private.h"

#define MONITOR_KEY "lw-test-monitor"
#define CHIP_KEY "lw-chip"
/* So that a run of edits costs one run of the tests. */
#define QUIET_MILLISECONDS 200

struct _LwTestMonitor {
  GObject parent_instance;
  LwWorkspace *workspace; /* Owns this */
  GHashTable *runs;       /* LwTestRun by chip id */
  GCancellable *running;
  guint timer;
};

G_DEFINE_FINAL_TYPE (LwTestMonitor, lw_test_monitor, G_TYPE_OBJECT)

const LwTestRun *
lw_test_monitor_get_run (LwTestMonitor *self, LwId chip)
{
  return g_hash_table_lookup (self->runs, GUINT_TO_POINTER (chip));
}

static bool
needs_running (LwTestMonitor *self, const LwChip *chip)
{
  const LwTestRun *run = chip ? lw_test_monitor_get_run (self, chip->id) : NULL;

  return chip && chip->tests->len > 0 &&
         !(run && lw_test_run_is_current (run, lw_workspace_get_project (self->workspace)));
}

static gboolean run_next_cb (gpointer data);

static void
finished_cb (GObject *source, GAsyncResult *result, gpointer data)
{
  LwTestRun *run = lw_test_run_finish (result, NULL);

  /* It was cancelled, and the monitor may be gone. */
  if (!run)
    return;

  LwTestMonitor *self = data;
  g_clear_object (&self->running);
  g_hash_table_insert (self->runs, GUINT_TO_POINTER (run->chip->id), run);
  g_signal_emit_by_name (self, "changed");
  if (!self->timer)
    run_next_cb (self);
}

static gboolean
run_next_cb (gpointer data)
{
  LwTestMonitor *self = data;
  const LwProject *project = lw_workspace_get_project (self->workspace);
  const LwChip *chip = lw_debug_get_root (self->workspace);

  /* The chip on screen goes first. */
  self->timer = 0;
  for (guint i = 0; !needs_running (self, chip); i++) {
    if (i == project->chips->len)
      return G_SOURCE_REMOVE;
    chip = lw_project_get_chip (project, i);
  }
  if (lw_workspace_get_window (self->workspace)) {
    self->running = g_cancellable_new ();
    lw_test_run_async (project, chip, self->running, finished_cb, self);
  }
  return G_SOURCE_REMOVE;
}

static void
stop (LwTestMonitor *self)
{
  g_cancellable_cancel (self->running);
  g_clear_object (&self->running);
  g_clear_handle_id (&self->timer, g_source_remove);
}

static gboolean
has_lost_its_tests (gpointer id, gpointer run, gpointer project)
{
  const LwChip *chip = lw_project_find_chip (project, GPOINTER_TO_UINT (id));

  return !chip || chip->tests->len == 0;
}

static void
restart (LwTestMonitor *self)
{
  stop (self);
  self->timer = g_timeout_add (QUIET_MILLISECONDS, run_next_cb, self);
  if (g_hash_table_foreach_remove (self->runs, has_lost_its_tests,
                                   (gpointer)lw_workspace_get_project (self->workspace)) > 0)
    g_signal_emit_by_name (self, "changed");
}

/* A slow test of another chip must not keep the one on screen waiting. */
static void
page_changed_cb (LwTestMonitor *self)
{
  if (needs_running (self, lw_debug_get_root (self->workspace)))
    restart (self);
}

static void
lw_test_monitor_finalize (GObject *object)
{
  stop (LW_TEST_MONITOR (object));
  g_hash_table_unref (LW_TEST_MONITOR (object)->runs);
  G_OBJECT_CLASS (lw_test_monitor_parent_class)->finalize (object);
}

static void
lw_test_monitor_class_init (LwTestMonitorClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = lw_test_monitor_finalize;
  g_signal_new ("changed", LW_TYPE_TEST_MONITOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
lw_test_monitor_init (LwTestMonitor *self)
{
  self->runs = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify)lw_test_run_free);
}

LwTestMonitor *
lw_test_monitor_get (LwWorkspace *workspace)
{
  LwTestMonitor *self = g_object_get_data (G_OBJECT (workspace), MONITOR_KEY);

  if (self)
    return self;
  self = g_object_new (LW_TYPE_TEST_MONITOR, NULL);
  self->workspace = workspace;
  g_object_set_data_full (G_OBJECT (workspace), MONITOR_KEY, self, g_object_unref);
  lw_workspace_follow (workspace, "project-changed", restart, self);
  lw_workspace_follow (workspace, "page-changed", page_changed_cb, self);
  restart (self);
  return self;
}

static void
update_mark (GtkWidget *mark)
{
  const LwTestRun *run =
      lw_test_monitor_get_run (g_object_get_data (G_OBJECT (mark), MONITOR_KEY),
                               GPOINTER_TO_UINT (g_object_get_data (G_OBJECT (mark), CHIP_KEY)));

  gtk_widget_set_visible (mark, run != NULL);
  if (!run)
    return;

  g_autofree char *text = g_strdup_printf (
      run->passed ? _ ("“%s” passes its tests") : _ ("“%s” fails its tests"), run->chip->name);
  gtk_image_set_from_icon_name (GTK_IMAGE (mark),
                                run->passed ? "object-select-symbolic" : "process-stop-symbolic");
  gtk_widget_set_css_classes (mark, (const char *[]){ run->passed ? "success" : "error", NULL });
  gtk_widget_set_tooltip_text (mark, text);
  lw_widget_set_name (mark, text);
}

GtkWidget *
lw_test_mark_new (LwWorkspace *workspace)
{
  GtkWidget *mark = g_object_new (GTK_TYPE_IMAGE, "visible", FALSE, NULL);

  g_object_set_data (G_OBJECT (mark), MONITOR_KEY, lw_test_monitor_get (workspace));
  lw_workspace_follow (lw_test_monitor_get (workspace), "changed", update_mark, mark);
  return mark;
}

void
lw_test_mark_set_chip (GtkWidget *mark, LwId chip)
{
  g_object_set_data (G_OBJECT (mark), CHIP_KEY, GUINT_TO_POINTER (chip));
  update_mark (mark);
}
