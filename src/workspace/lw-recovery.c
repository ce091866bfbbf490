#include "lw-recovery.h"

#include "latch/lw-latch.h"
#include "lw-file.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>

#define LOCK_EXTENSION ".lock"
#define INFO_EXTENSION ".ini"
#define GROUP "Recovery"

static char *
get_folder (void)
{
  return g_build_filename (g_get_user_data_dir (), "latchwork", "recovery", NULL);
}

static LwRecovery *
new_named (const char *name)
{
  g_autofree char *folder = get_folder ();
  LwRecovery *self = g_new0 (LwRecovery, 1);

  self->stem = g_build_filename (folder, name, NULL);
  self->lock = -1;
  return self;
}

LwRecovery *
lw_recovery_new (void)
{
  g_autofree char *name = g_uuid_string_random ();

  return new_named (name);
}

static void
unlock (LwRecovery *self)
{
  if (self->lock >= 0)
    g_close (self->lock, NULL);
  self->lock = -1;
}

void
lw_recovery_free (LwRecovery *self)
{
  unlock (self);
  g_free (self->stem);
  g_free (self->name);
  g_free (self->etag);
  g_clear_object (&self->origin);
  g_clear_pointer (&self->time, g_date_time_unref);
  g_free (self);
}

static GFile *
get_file (const LwRecovery *self, const char *extension)
{
  g_autofree char *path = g_strconcat (self->stem, extension, NULL);

  return g_file_new_for_path (path);
}

GFile *
lw_recovery_get_file (const LwRecovery *self)
{
  return get_file (self, LW_LATCH_EXTENSION);
}

/* Says whether no other program has it. Where locks do not work at all, the copy still matters more. */
static bool
take_lock (LwRecovery *self)
{
  g_autofree char *path = g_strconcat (self->stem, LOCK_EXTENSION, NULL);

  if (self->lock < 0)
    self->lock = g_open (path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
  return self->lock < 0 || flock (self->lock, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

bool
lw_recovery_write (LwRecovery *self, GBytes *contents, const char *name, GFile *origin, const char *etag,
                   GError **error)
{
  g_autofree char *folder = get_folder ();
  g_autofree char *uri = origin ? g_file_get_uri (origin) : g_strdup ("");
  g_autoptr (GFile) info_file = get_file (self, INFO_EXTENSION);
  g_autoptr (GKeyFile) info = g_key_file_new ();
  g_autoptr (GFile) file = lw_recovery_get_file (self);

  g_mkdir_with_parents (folder, 0700);
  take_lock (self);
  g_key_file_set_string (info, GROUP, "Name", name);
  g_key_file_set_string (info, GROUP, "Origin", uri);
  g_key_file_set_string (info, GROUP, "Etag", etag ? etag : "");

  char *text = g_key_file_to_data (info, NULL, NULL);
  g_autoptr (GBytes) info_contents = g_bytes_new_take (text, strlen (text));
  return lw_file_write (file, contents, error) && lw_file_write (info_file, info_contents, error);
}

void
lw_recovery_discard (LwRecovery *self)
{
  static const char *const extensions[] = { LW_LATCH_EXTENSION, INFO_EXTENSION, LOCK_EXTENSION };

  for (guint i = 0; i < G_N_ELEMENTS (extensions); i++) {
    g_autoptr (GFile) file = get_file (self, extensions[i]);
    g_file_delete (file, NULL, NULL);
  }
  unlock (self);
}

static void
read_info (LwRecovery *self)
{
  g_autofree char *path = g_strconcat (self->stem, INFO_EXTENSION, NULL);
  g_autoptr (GKeyFile) info = g_key_file_new ();
  g_autoptr (GFile) file = lw_recovery_get_file (self);
  g_autoptr (GFileInfo) status =
      g_file_query_info (file, G_FILE_ATTRIBUTE_TIME_MODIFIED, G_FILE_QUERY_INFO_NONE, NULL, NULL);
  g_autoptr (GDateTime) time =
      status ? g_file_info_get_modification_date_time (status) : g_date_time_new_now_utc ();

  g_key_file_load_from_file (info, path, G_KEY_FILE_NONE, NULL);
  g_autofree char *uri = g_key_file_get_string (info, GROUP, "Origin", NULL);
  self->name = g_key_file_get_string (info, GROUP, "Name", NULL);
  self->etag = g_key_file_get_string (info, GROUP, "Etag", NULL);
  self->origin = uri && *uri ? g_file_new_for_uri (uri) : NULL;
  self->time = g_date_time_to_local (time);
}

/* A kill while a copy was first written, or was being discarded, leaves the other files without it. */
static void
discard_if_orphan (const char *name)
{
  g_autofree char *stem = g_strndup (name, strlen (name) - strlen (LOCK_EXTENSION));
  g_autoptr (LwRecovery) recovery = new_named (stem);
  g_autoptr (GFile) file = lw_recovery_get_file (recovery);

  if (!g_file_query_exists (file, NULL) && take_lock (recovery) && !g_file_query_exists (file, NULL))
    lw_recovery_discard (recovery);
}

GPtrArray *
lw_recovery_claim_abandoned (void)
{
  g_autofree char *folder = get_folder ();
  g_autoptr (GDir) listing = g_dir_open (folder, 0, NULL);
  GPtrArray *abandoned = g_ptr_array_new_with_free_func ((GDestroyNotify)lw_recovery_free);

  for (const char *name; listing && (name = g_dir_read_name (listing));) {
    g_autofree char *stem = g_str_has_suffix (name, LW_LATCH_EXTENSION)
                                ? g_strndup (name, strlen (name) - strlen (LW_LATCH_EXTENSION))
                                : NULL;
    g_autoptr (LwRecovery) recovery = stem ? new_named (stem) : NULL;

    if (g_str_has_suffix (name, LOCK_EXTENSION)) {
      discard_if_orphan (name);
    } else if (recovery && take_lock (recovery)) {
      read_info (recovery);
      g_ptr_array_add (abandoned, g_steal_pointer (&recovery));
    }
  }
  return abandoned;
}
