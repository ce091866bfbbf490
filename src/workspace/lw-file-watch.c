#include "lw-file-watch.h"

#define POLL_SECONDS 1
#define QUIET_MILLISECONDS 250
/* The time of the last change of status shows a replacement that kept the size and the time of writing. */
#define STAMP_ATTRIBUTES                                                                                     \
  G_FILE_ATTRIBUTE_ETAG_VALUE "," G_FILE_ATTRIBUTE_STANDARD_SIZE "," G_FILE_ATTRIBUTE_TIME_CHANGED           \
                              "," G_FILE_ATTRIBUTE_TIME_CHANGED_USEC

struct _LwFileWatch {
  GObject parent_instance;
  GFile *file;
  GFileMonitor *monitor; /* Only brings the next look forward; may be NULL */
  GCancellable *looking; /* While a look is under way */
  guint timer;           /* Until the next one */
  char *reported;        /* The stamp at the last signal; NULL stands for no file */
  char *seen;            /* At the last look */
};

G_DEFINE_FINAL_TYPE (LwFileWatch, lw_file_watch, G_TYPE_OBJECT)

static char *
get_stamp (GFileInfo *info)
{
  if (!info)
    return NULL;

  const char *etag = g_file_info_get_attribute_string (info, G_FILE_ATTRIBUTE_ETAG_VALUE);
  return g_strdup_printf ("%s %" G_GUINT64_FORMAT " %" G_GUINT64_FORMAT " %u", etag ? etag : "",
                          g_file_info_get_attribute_uint64 (info, G_FILE_ATTRIBUTE_STANDARD_SIZE),
                          g_file_info_get_attribute_uint64 (info, G_FILE_ATTRIBUTE_TIME_CHANGED),
                          g_file_info_get_attribute_uint32 (info, G_FILE_ATTRIBUTE_TIME_CHANGED_USEC));
}

static gboolean look_cb (gpointer data);

static void
look_soon (LwFileWatch *self)
{
  if (self->looking)
    return;
  g_clear_handle_id (&self->timer, g_source_remove);
  self->timer = g_timeout_add (QUIET_MILLISECONDS, look_cb, self);
}

static void
looked_cb (GObject *file, GAsyncResult *result, gpointer data)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GFileInfo) info = g_file_query_info_finish (G_FILE (file), result, &error);

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;

  LwFileWatch *self = data;
  g_autofree char *before = g_steal_pointer (&self->seen);

  g_clear_object (&self->looking);
  self->seen = get_stamp (info);
  if (g_strcmp0 (self->seen, before) != 0) {
    look_soon (self);
    return;
  }

  /* Timers in whole seconds all wake the program together. */
  self->timer = g_timeout_add_seconds (POLL_SECONDS, look_cb, self);
  if (g_strcmp0 (self->seen, self->reported) != 0) {
    g_free (self->reported);
    self->reported = g_strdup (self->seen);
    g_signal_emit_by_name (self, "changed");
  }
}

/* Off the main thread, since a network may take long to answer. */
static gboolean
look_cb (gpointer data)
{
  LwFileWatch *self = data;

  self->timer = 0;
  self->looking = g_cancellable_new ();
  g_file_query_info_async (self->file, STAMP_ATTRIBUTES, G_FILE_QUERY_INFO_NONE, G_PRIORITY_DEFAULT,
                           self->looking, looked_cb, self);
  return G_SOURCE_REMOVE;
}

static void
lw_file_watch_finalize (GObject *object)
{
  LwFileWatch *self = LW_FILE_WATCH (object);

  g_cancellable_cancel (self->looking);
  g_clear_object (&self->looking);
  g_clear_handle_id (&self->timer, g_source_remove);
  if (self->monitor)
    g_file_monitor_cancel (self->monitor);
  g_clear_object (&self->monitor);
  g_object_unref (self->file);
  g_free (self->reported);
  g_free (self->seen);
  G_OBJECT_CLASS (lw_file_watch_parent_class)->finalize (object);
}

static void
lw_file_watch_class_init (LwFileWatchClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = lw_file_watch_finalize;
  g_signal_new ("changed", LW_TYPE_FILE_WATCH, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
lw_file_watch_init (LwFileWatch *self)
{
}

LwFileWatch *
lw_file_watch_new (GFile *file)
{
  LwFileWatch *self = g_object_new (LW_TYPE_FILE_WATCH, NULL);
  g_autoptr (GFileInfo) info = g_file_query_info (file, STAMP_ATTRIBUTES, G_FILE_QUERY_INFO_NONE, NULL, NULL);

  self->file = g_object_ref (file);
  self->seen = get_stamp (info);
  self->reported = g_strdup (self->seen);
  self->monitor = g_file_monitor_file (file, G_FILE_MONITOR_NONE, NULL, NULL);
  if (self->monitor)
    g_signal_connect_object (self->monitor, "changed", G_CALLBACK (look_soon), self, G_CONNECT_SWAPPED);
  look_soon (self);
  return self;
}

GFile *
lw_file_watch_get_file (LwFileWatch *self)
{
  return self->file;
}
