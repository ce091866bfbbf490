#include "lw-code.h"

#include "lw-failure.h"

#include <glib/gi18n-lib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

GModule *
lw_code_open (const char *path, GError **error)
{
  g_autoptr (GError) cause = NULL;
  GModule *code = g_module_open_full (path, G_MODULE_BIND_LOCAL, &cause);

  if (code)
    return code;

  /* The loader's message starts with the path, maybe twice. */
  g_autofree char *prefix = g_strconcat (path, ": ", NULL);
  const char *message = cause->message;
  while (g_str_has_prefix (message, prefix))
    message += strlen (prefix);
  return lw_fail_null (error, LW_FAILURE_INVALID, _ ("It cannot be loaded as a plugin (%s)"), message);
}

/* Writing into a file that is loaded, as cp does, would crash the program. The copy's descriptor stays open,
 * so that its name is never used twice and a debugger can read it. */
static GModule *
open_copy (const char *path)
{
  g_autofree char *name = g_path_get_basename (path);
  g_autofree char *contents = NULL;
  gsize size = 0;
  int copy = g_file_get_contents (path, &contents, &size, NULL) ? memfd_create (name, MFD_CLOEXEC) : -1;

  if (copy < 0)
    return NULL;

  g_autofree char *copy_path = g_strdup_printf ("/proc/%d/fd/%d", getpid (), copy);
  GModule *code = write (copy, contents, size) == (gssize)size ? lw_code_open (copy_path, NULL) : NULL;
  if (!code)
    close (copy);
  return code;
}

/* The loader answers a name that it has seen with the code that it loaded then, even if the file has been
 * built again. So each time, the path gets one more "./". */
static GModule *
open_in_place (const char *path, GError **error)
{
  static guint n_opened;
  g_autofree char *dir = g_path_get_dirname (path);
  g_autofree char *name = g_path_get_basename (path);
  g_autoptr (GString) spelling = g_string_new (dir);

  for (guint i = 0; i < n_opened; i++)
    g_string_append (spelling, "/.");
  g_string_append_printf (spelling, "/%s", name);
  n_opened++;
  return lw_code_open (spelling->str, error);
}

GModule *
lw_code_open_snapshot (const char *path, GError **error)
{
  GModule *code = open_copy (path);

  /* A copy does not find libraries that lie beside the plugin. */
  return code ? code : open_in_place (path, error);
}
