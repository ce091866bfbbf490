/* Keeps memories and sounds up to date with the files that they were loaded from. */
#include "lw-contents.h"

#define ALLOWED_KEY "linked-files"
#define MAX_ALLOWED 200
/* An assembler writes in several steps. */
#define QUIET_MILLISECONDS 250

typedef struct {
  LwWorkspace *workspace;
  GHashTable *monitors; /* By URI */
  GHashTable *stale;    /* URIs */
  guint timer;
} Links;

typedef void (*LinkFunc) (const LwContents *contents, const char *uri, gpointer data);

static void
for_each_link (LwWorkspace *workspace, LinkFunc func, gpointer data)
{
  g_autoptr (LwProject) project = lw_project_ref (lw_workspace_get_project (workspace));

  for (guint i = 0; i < project->chips->len; i++) {
    const LwChip *chip = project->chips->pdata[i];

    for (guint j = 0; j < chip->parts->len; j++) {
      const LwPart *part = chip->parts->pdata[j];
      int link = part->params ? lw_params_find_kind (part->params, LW_PARAM_LINK) : -1;

      if (link >= 0 && *lw_params_get_text (part->params, link) && lw_contents_find_param (part) >= 0)
        func (&(LwContents){ workspace, chip->id, part->id, lw_contents_find_param (part) },
              lw_params_get_text (part->params, link), data);
    }
  }
}

static void
reload_if_stale (const LwContents *contents, const char *uri, gpointer data)
{
  Links *self = data;
  g_autoptr (GFile) file = g_file_new_for_uri (uri);
  g_autofree char *name = g_file_get_basename (file);
  g_autoptr (GError) error = NULL;
  bool changed = false;

  if (!g_hash_table_contains (self->stale, uri) || !g_file_query_exists (file, NULL))
    return;
  if (!lw_contents_load (contents, file, &changed, &error))
    lw_workspace_say (self->workspace, "%s", error->message);
  else if (changed)
    lw_workspace_say (self->workspace, _ ("Reloaded %s"), name);
}

static gboolean
reload_cb (gpointer data)
{
  Links *self = data;

  self->timer = 0;
  if (lw_workspace_get_window (self->workspace))
    for_each_link (self->workspace, reload_if_stale, self);
  g_hash_table_remove_all (self->stale);
  return G_SOURCE_REMOVE;
}

static void
mark_stale (Links *self, const char *uri)
{
  g_hash_table_add (self->stale, g_strdup (uri));
  g_clear_handle_id (&self->timer, g_source_remove);
  self->timer = g_timeout_add (QUIET_MILLISECONDS, reload_cb, self);
}

static void
file_changed_cb (GFileMonitor *monitor, GFile *file, GFile *other, GFileMonitorEvent event, Links *self)
{
  if (event != G_FILE_MONITOR_EVENT_ATTRIBUTE_CHANGED)
    mark_stale (self, g_object_get_data (G_OBJECT (monitor), "uri"));
}

static void
watch (const LwContents *contents, const char *uri, gpointer data)
{
  Links *self = data;

  if (g_hash_table_contains (self->monitors, uri))
    return;

  g_auto (GStrv) allowed = g_settings_get_strv (lw_workspace_get_settings (self->workspace), ALLOWED_KEY);
  g_autoptr (GFile) file = g_file_new_for_uri (uri);
  GFileMonitor *monitor = g_strv_contains ((const char *const *)allowed, uri)
                              ? g_file_monitor_file (file, G_FILE_MONITOR_NONE, NULL, NULL)
                              : NULL;
  if (!monitor)
    return;
  g_object_set_data_full (G_OBJECT (monitor), "uri", g_strdup (uri), g_free);
  g_signal_connect (monitor, "changed", G_CALLBACK (file_changed_cb), self);
  g_hash_table_insert (self->monitors, g_strdup (uri), monitor);
  /* It may have changed while the project was closed. */
  mark_stale (self, uri);
}

static void
watch_all (Links *self)
{
  for_each_link (self->workspace, watch, self);
}

static void
free_monitor (gpointer monitor)
{
  g_file_monitor_cancel (monitor);
  g_object_unref (monitor);
}

static void
free_links (gpointer data)
{
  Links *self = data;

  g_clear_handle_id (&self->timer, g_source_remove);
  g_hash_table_unref (self->monitors);
  g_hash_table_unref (self->stale);
  g_free (self);
}

void
lw_links_follow (LwWorkspace *workspace)
{
  Links *self = g_new0 (Links, 1);

  self->workspace = workspace;
  self->monitors = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_monitor);
  self->stale = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_object_set_data_full (G_OBJECT (workspace), "lw-links", self, free_links);
  g_signal_connect_swapped (workspace, "project-changed", G_CALLBACK (watch_all), self);
  watch_all (self);
}

void
lw_links_allow (LwWorkspace *workspace, GFile *file)
{
  lw_settings_put_file_first (lw_workspace_get_settings (workspace), ALLOWED_KEY, file, MAX_ALLOWED);
  watch_all (g_object_get_data (G_OBJECT (workspace), "lw-links"));
}
