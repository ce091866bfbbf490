#include "lw-test-monitor.h"

#include "lw-project-assignment.h"
#include "lw-properties.h"
#include "programs/lw-old-words.h"

/* So that a run of edits costs one run of the tests. */
#define QUIET_MILLISECONDS 200

struct _LwTestMonitor {
  GObject parent_instance;
  LwProject *project;
  LwId first;
  GHashTable *runs; /* LwTestRun by chip id */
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

  return chip && lw_chip_is_checked (chip, self->project) &&
         !(run && lw_test_run_is_current (run, self->project));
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
  lw_test_run_reject_old_words (run);
  g_hash_table_insert (self->runs, GUINT_TO_POINTER (run->chip->id), run);
  g_signal_emit_by_name (self, "changed");
  if (!self->timer)
    run_next_cb (self);
}

static gboolean
run_next_cb (gpointer data)
{
  LwTestMonitor *self = data;
  const LwProject *project = self->project;
  const LwChip *chip = lw_project_find_chip (project, self->first);

  self->timer = 0;
  for (guint i = 0; !needs_running (self, chip); i++) {
    if (i == project->chips->len)
      return G_SOURCE_REMOVE;
    chip = lw_project_get_chip (project, i);
  }
  self->running = g_cancellable_new ();
  lw_test_run_async (project, chip, self->running, finished_cb, self);
  return G_SOURCE_REMOVE;
}

void
lw_test_monitor_stop (LwTestMonitor *self)
{
  g_cancellable_cancel (self->running);
  g_clear_object (&self->running);
  g_clear_handle_id (&self->timer, g_source_remove);
}

static gboolean
has_lost_its_tests (gpointer id, gpointer run, gpointer project)
{
  const LwChip *chip = lw_project_find_chip (project, GPOINTER_TO_UINT (id));

  return !chip || !lw_chip_is_checked (chip, project);
}

void
lw_test_monitor_follow (LwTestMonitor *self, const LwProject *project, LwId first)
{
  self->first = first;
  /* A slow test of another chip must not keep that one waiting. */
  if (project == self->project && !needs_running (self, lw_project_find_chip (project, first)))
    return;

  g_autoptr (LwProject) previous = self->project;

  self->project = lw_project_ref (project);
  lw_test_monitor_stop (self);
  self->timer = g_timeout_add (QUIET_MILLISECONDS, run_next_cb, self);
  if (g_hash_table_foreach_remove (self->runs, has_lost_its_tests, self->project) > 0)
    g_signal_emit_by_name (self, "changed");
}

static void
lw_test_monitor_finalize (GObject *object)
{
  lw_test_monitor_stop (LW_TEST_MONITOR (object));
  g_clear_pointer (&LW_TEST_MONITOR (object)->project, lw_project_unref);
  g_hash_table_unref (LW_TEST_MONITOR (object)->runs);
  G_OBJECT_CLASS (lw_test_monitor_parent_class)->finalize (object);
}

static void
lw_test_monitor_class_init (LwTestMonitorClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = lw_test_monitor_finalize;
  lw_class_add_signal (klass, "changed", 0);
}

static void
lw_test_monitor_init (LwTestMonitor *self)
{
  self->runs = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify)lw_test_run_free);
}

LwTestMonitor *
lw_test_monitor_new (void)
{
  return g_object_new (LW_TYPE_TEST_MONITOR, NULL);
}
