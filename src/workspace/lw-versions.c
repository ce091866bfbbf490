#include "lw-versions.h"

#include "latch/lw-latch.h"
#include "lw-file.h"

static char *
get_folder (GFile *file)
{
  g_autofree char *uri = g_file_get_uri (file);
  g_autofree char *hash = g_compute_checksum_for_string (G_CHECKSUM_SHA256, uri, -1);

  hash[24] = '\0';
  return g_build_filename (g_get_user_data_dir (), "latchwork", "versions", hash, NULL);
}

static void
free_version (gpointer data)
{
  LwVersion *version = data;

  g_object_unref (version->file);
  g_date_time_unref (version->time);
  g_free (version);
}

/* Names start with a serial number, since the clock can be set back. */
static int
compare_versions (gconstpointer a, gconstpointer b)
{
  return -g_strcmp0 (g_file_peek_path ((*(LwVersion *const *)a)->file),
                     g_file_peek_path ((*(LwVersion *const *)b)->file));
}

GPtrArray *
lw_versions_list (GFile *file)
{
  g_autofree char *folder = get_folder (file);
  g_autoptr (GDir) listing = g_dir_open (folder, 0, NULL);
  GPtrArray *versions = g_ptr_array_new_with_free_func (free_version);

  for (const char *name; listing && (name = g_dir_read_name (listing));) {
    const char *dash = strchr (name, '-');
    GDateTime *time = dash && g_str_has_suffix (name, LW_LATCH_EXTENSION)
                          ? g_date_time_new_from_unix_local (g_ascii_strtoll (dash + 1, NULL, 10))
                          : NULL;

    if (time)
      g_ptr_array_add (versions,
                       g_memdup2 (&(LwVersion){ g_file_new_build_filename (folder, name, NULL), time },
                                  sizeof (LwVersion)));
  }
  g_ptr_array_sort (versions, compare_versions);
  return versions;
}

void
lw_versions_add (GFile *file, GBytes *contents, gint64 microseconds)
{
  g_autoptr (GPtrArray) versions = lw_versions_list (file);
  GFile *newest = versions->len > 0 ? ((LwVersion *)versions->pdata[0])->file : NULL;
  g_autoptr (GBytes) newest_contents = newest ? lw_file_read (newest, NULL, NULL) : NULL;

  if (newest_contents && g_bytes_equal (newest_contents, contents))
    return;

  g_autofree char *newest_name = newest ? g_file_get_basename (newest) : g_strdup ("0");
  g_autofree char *name =
      g_strdup_printf ("%010" G_GUINT64_FORMAT "-%" G_GINT64_FORMAT LW_LATCH_EXTENSION,
                       g_ascii_strtoull (newest_name, NULL, 10) + 1, microseconds / G_USEC_PER_SEC);
  g_autofree char *folder = get_folder (file);
  g_autoptr (GFile) version = g_file_new_build_filename (folder, name, NULL);

  g_mkdir_with_parents (folder, 0700);
  if (lw_file_write (version, contents, NULL))
    for (guint i = LW_MAX_VERSIONS - 1; i < versions->len; i++)
      g_file_delete (((LwVersion *)versions->pdata[i])->file, NULL, NULL);
}
