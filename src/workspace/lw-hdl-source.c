#include "lw-hdl-source.h"

#include "lw-hierarchy.h"
#include "lw-properties.h"

#include <string.h>

#define PAUSE_MS 700

G_DEFINE_FINAL_TYPE (LwHdlSource, lw_hdl_source, G_TYPE_OBJECT)

typedef struct {
  LwChip *head;
  GFile *file;
  LwRegistry *registry;
  GArray *remarks;
} Check;

static void
free_check (gpointer data)
{
  Check *self = data;

  lw_chip_unref (self->head);
  g_clear_object (&self->file);
  g_object_unref (self->registry);
  g_array_unref (self->remarks);
  g_free (self);
}

static void
run_check (GTask *task, gpointer object, gpointer data, GCancellable *cancellable)
{
  Check *self = data;
  g_autoptr (GBytes) text = g_bytes_new_static (self->head->origin->text, strlen (self->head->origin->text));
  g_autoptr (GFile) folder = self->file ? g_file_get_parent (self->file) : NULL;
  g_autoptr (LwReach) reach = folder ? lw_reach_new (folder, NULL) : NULL;
  g_autoptr (GPtrArray) problems = lw_problems_new ();
  g_autoptr (GError) error = NULL;
  LwSource source = { text, self->head->name, self->registry, problems, self->file, reach, cancellable };
  LwProject *made = lw_hdl_read (&source, self->remarks, &error);

  if (error && (self->remarks->len == 0 || !g_array_index (self->remarks, LwRemark, 0).is_error))
    g_array_prepend_vals (self->remarks, &(LwRemark){ 0, true, g_strdup (error->message) }, 1);
  g_task_return_pointer (task, made, (GDestroyNotify)lw_project_unref);
}

static void
stop (LwHdlSource *self)
{
  g_cancellable_cancel (self->running);
  g_clear_object (&self->running);
  g_clear_handle_id (&self->timer, g_source_remove);
  self->wants_chip = false;
}

/* The step shows on the sheet that is on screen, so undoing it stays there. */
static void
commit (LwHdlSource *self, LwProject *project, const char *label, const char *gesture)
{
  lw_document_amend (lw_workspace_get_document (self->workspace), project, label,
                     lw_workspace_get_chip (self->workspace)->id, gesture);
}

/* The user may have put the chip inside one of its own modules. */
static void
apply (LwHdlSource *self, const LwProject *made)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (LwProject) project =
      lw_edit_remake_hdl (lw_workspace_get_project (self->workspace), self->head, made);

  if (!lw_project_check_hierarchy (project, &error)) {
    lw_workspace_say (self->workspace, "%s", error->message);
    return;
  }
  commit (self, g_steal_pointer (&project), _ ("Update Chip"), NULL);
  g_signal_emit_by_name (self, "made");
}

static void
checked_cb (GObject *unused, GAsyncResult *result, gpointer data)
{
  LwHdlSource *self = data;

  /* It may be gone. */
  if (g_cancellable_is_cancelled (g_task_get_cancellable (G_TASK (result))))
    return;

  bool wants_chip = self->wants_chip;
  g_clear_object (&self->running);
  stop (self);
  if (lw_workspace_is_closed (self->workspace))
    return;

  g_autoptr (LwProject) made = g_task_propagate_pointer (G_TASK (result), NULL);
  g_array_unref (self->remarks);
  self->remarks = g_array_ref (((Check *)g_task_get_task_data (G_TASK (result)))->remarks);
  if (made && wants_chip)
    apply (self, made);
  g_signal_emit_by_name (self, "checked");
  g_signal_emit_by_name (self, "changed");
}

static void
check (LwHdlSource *self)
{
  LwStore *store = lw_workspace_get_store (self->workspace);
  GFile *file = lw_store_get_file (store) ? lw_store_get_file (store) : lw_store_get_source (store);
  Check job = { lw_chip_ref (self->head), file ? g_object_ref (file) : NULL,
                g_object_ref (lw_workspace_get_registry (self->workspace)), lw_remark_list_new () };

  stop (self);
  self->running = g_cancellable_new ();

  g_autoptr (GTask) task = g_task_new (NULL, self->running, checked_cb, self);
  g_task_set_task_data (task, g_memdup2 (&job, sizeof job), free_check);
  g_task_run_in_thread (task, run_check);
  g_signal_emit_by_name (self, "changed");
}

static gboolean
paused_cb (gpointer data)
{
  LwHdlSource *self = data;

  self->timer = 0;
  if (!lw_workspace_is_closed (self->workspace))
    check (self);
  return G_SOURCE_REMOVE;
}

void
lw_hdl_source_edit (LwHdlSource *self, const char *text, const char *gesture)
{
  self->is_editing = true;
  commit (self, lw_edit_set_hdl_text (lw_workspace_get_project (self->workspace), self->head, text),
          _ ("Edit Verilog"), gesture);
  self->is_editing = false;
  g_clear_handle_id (&self->timer, g_source_remove);
  self->timer = g_timeout_add (PAUSE_MS, paused_cb, self);
}

/* It runs afresh, since a file that the text reads may have changed. */
void
lw_hdl_source_make (LwHdlSource *self)
{
  if (!self->running)
    check (self);
  self->wants_chip = true;
}

static void
follow_workspace (LwHdlSource *self)
{
  const LwChip *head = lw_project_find_hdl_head (lw_workspace_get_project (self->workspace),
                                                 lw_workspace_get_chip (self->workspace));
  g_autoptr (LwChip) previous = self->head;
  bool is_other = !head != !previous || (head && head->id != previous->id);

  self->head = head ? lw_chip_ref (head) : NULL;
  if (is_other || (head && head != previous && !g_str_equal (head->origin->text, previous->origin->text))) {
    stop (self);
    /* While the user types, what was said stays until there is something newer to say. */
    if (!self->is_editing) {
      g_array_set_size (self->remarks, 0);
      g_signal_emit_by_name (self, "checked");
    }
  }
  if (is_other)
    g_signal_emit_by_name (self, "replaced");
  g_signal_emit_by_name (self, "changed");
}

LwHdlSource *
lw_hdl_source_new (LwWorkspace *workspace)
{
  LwHdlSource *self = g_object_new (LW_TYPE_HDL_SOURCE, NULL);

  self->workspace = g_object_ref (workspace);
  lw_follow (workspace, "notify::project", follow_workspace, self);
  lw_follow (workspace, "notify::tab", follow_workspace, self);
  lw_follow (workspace, "selection-changed", follow_workspace, self);
  follow_workspace (self);
  return self;
}

static void
lw_hdl_source_finalize (GObject *object)
{
  LwHdlSource *self = LW_HDL_SOURCE (object);

  stop (self);
  g_clear_pointer (&self->head, lw_chip_unref);
  g_array_unref (self->remarks);
  g_object_unref (self->workspace);
  G_OBJECT_CLASS (lw_hdl_source_parent_class)->finalize (object);
}

static void
lw_hdl_source_class_init (LwHdlSourceClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = lw_hdl_source_finalize;
  lw_class_add_signal (klass, "replaced", 0);
  lw_class_add_signal (klass, "changed", 0);
  lw_class_add_signal (klass, "checked", 0);
  lw_class_add_signal (klass, "made", 0);
}

static void
lw_hdl_source_init (LwHdlSource *self)
{
  self->remarks = lw_remark_list_new ();
}
