#include "lw-standing.h"

#include "lw-failure.h"
#include "lw-paths.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <string.h>

char *
lw_standing_get_marker (const char *path, LwStanding standing)
{
  static const char *const extensions[] = { NULL, "disabled", "crashed", "just-crashed" };
  g_autofree char *dir = lw_paths_get_user_plugin_dir ();
  g_autofree char *name = g_compute_checksum_for_string (G_CHECKSUM_SHA256, path, -1);

  return g_strdup_printf ("%s/%.16s.%s", dir, name, extensions[standing]);
}

char *
lw_standing_format (const char *checksum, const char *id)
{
  return g_strconcat (checksum, "\n", id, NULL);
}

LwStanding
lw_standing_get (const char *path, const char *checksum, char **id)
{
  for (LwStanding standing = LW_STANDING_JUST_CRASHED; standing != LW_STANDING_ENABLED; standing--) {
    g_autofree char *marker = lw_standing_get_marker (path, standing);
    g_autofree char *text = NULL;

    if (!g_file_get_contents (marker, &text, NULL, NULL) ||
        (standing != LW_STANDING_DISABLED && !g_str_has_prefix (text, checksum)))
      continue;
    if (id && strchr (text, '\n'))
      *id = g_utf8_make_valid (strchr (text, '\n') + 1, -1);
    return standing;
  }
  return LW_STANDING_ENABLED;
}

bool
lw_standing_set (const char *path, const char *checksum, const char *id, LwStanding standing, GError **error)
{
  if (standing != LW_STANDING_ENABLED) {
    g_autofree char *dir = lw_paths_get_user_plugin_dir ();
    g_autofree char *marker = lw_standing_get_marker (path, standing);
    g_autofree char *text = lw_standing_format (checksum, id);

    /* If this fails, so does the writing, which says why. */
    g_mkdir_with_parents (dir, 0700);
    if (!g_file_set_contents (marker, text, -1, error))
      return false;
  }
  for (LwStanding other = LW_STANDING_DISABLED; other <= LW_STANDING_JUST_CRASHED; other++) {
    g_autofree char *marker = lw_standing_get_marker (path, other);
    g_autofree char *name = g_filename_display_name (marker);

    if (other != standing && g_unlink (marker) != 0 && errno != ENOENT)
      return lw_fail (error, LW_FAILURE_INVALID, _ ("“%s” cannot be removed: %s"), name, g_strerror (errno));
  }
  return true;
}
