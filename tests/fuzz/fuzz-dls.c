#include "dls/lw-dls-private.h"
#include "lw-fuzz.h"

#include <string.h>

/* The input is a zip, or else the file of a project's only chip. */
bool
lw_fuzz (GBytes *input, GError **error)
{
  static const char description[] = "{\"AllCustomChipNames\": [\"A\"]}";
  g_autoptr (GPtrArray) problems = lw_problems_new ();

  if (g_bytes_get_size (input) >= 2 && memcmp (g_bytes_get_data (input, NULL), "PK", 2) == 0)
    return lw_fuzz_read ("fuzz.zip", input, error);

  g_auto (LwDlsFiles) files = { g_bytes_new_static (description, strlen (description)),
                                g_hash_table_new (g_str_hash, g_str_equal) };
  g_hash_table_insert (files.chips, (gpointer) "A", input);
  return lw_fuzz_use_project (
      lw_dls_import_files (&files, &(LwSource){ input, "fuzz", lw_test_registry (), problems }, error));
}
