#include "lw-import-test.h"

#include "latch/lw-latch.h"

#include <glib/gstdio.h>
#include <string.h>

static void
append_component (GString *xml, GStrv words)
{
  bool is_pin = g_str_equal (words[0], "in") || g_str_equal (words[0], "out");
  guint n_marks = strspn (words[0], "@");
  GStrv rest = words + 1 + is_pin;

  g_string_append_printf (xml, "<comp %s name='%s' loc='(%s,%s)'>",
                          n_marks == 0   ? "lib='0'"
                          : n_marks == 2 ? "lib='1'"
                                         : "",
                          is_pin ? "Pin" : g_strdelimit (words[0] + n_marks, "_", ' '), rest[0], rest[1]);
  if (is_pin) {
    g_auto (GStrv) label = g_strsplit (words[1], ":", 2);
    g_string_append_printf (
        xml, "<a name='label' val='%s'/><a name='width' val='%s'/>%s", label[0], label[1] ? label[1] : "1",
        *words[0] == 'o' ? "<a name='output' val='true'/><a name='facing' val='west'/>" : "");
  }
  for (rest += 2; *rest; rest++) {
    g_auto (GStrv) pair = g_strsplit (*rest, "=", 2);
    g_string_append_printf (xml, "<a name='%s'>%s</a>", pair[0], g_strdelimit (pair[1], ",", '\n'));
  }
  g_string_append (xml, "</comp>\n");
}

char *
lw_circ_write (const char *source, const char *circuits)
{
  g_auto (GStrv) statements = g_strsplit (circuits, ";", -1);
  GString *xml = g_string_new (NULL);
  bool in_circuit = false;

  g_string_printf (xml, "<project source='%s' version='1.0'><lib name='0' desc='#Wiring'/>\n", source);
  for (guint i = 0; statements[i]; i++) {
    g_auto (GStrv) words = g_strsplit (g_strstrip (statements[i]), " ", -1);
    bool starts = g_str_equal (words[0], "circuit");

    if (g_str_equal (words[0], "library")) {
      g_string_append_printf (xml, "<lib name='1' desc='file#%s'/>\n", words[1]);
      continue;
    }
    if (starts || !in_circuit)
      g_string_append_printf (xml, "%s<circuit name='%s'>\n", in_circuit ? "</circuit>" : "",
                              starts ? words[1] : "main");
    in_circuit = true;
    if (g_str_equal (words[0], "wire"))
      g_string_append_printf (xml, "<wire from='(%s,%s)' to='(%s,%s)'/>\n", words[1], words[2], words[3],
                              words[4]);
    else if (!starts)
      append_component (xml, words);
  }
  g_string_append (xml, "</circuit></project>\n");
  return g_string_free (xml, FALSE);
}

char *
lw_circ_save (const char *name, const char *source, const char *circuits)
{
  g_autofree char *xml = lw_circ_write (source, circuits);

  g_autoptr (GBytes) contents = g_bytes_new (xml, strlen (xml));

  return lw_test_write_bytes (name, contents);
}

char *
lw_test_write_bytes (const char *name, GBytes *contents)
{
  char *path = lw_test_scratch_path (name);

  g_unlink (path);
  g_assert_true (g_file_set_contents_full (
      path, g_bytes_get_data (contents, NULL), (gssize)g_bytes_get_size (contents),
      G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING, 0600, NULL));
  return path;
}

char *
lw_assert_import_at (const char *place, const char *path, const char *vectors)
{
  g_autoptr (LwOpened) imported = lw_test_open (path);
  g_autoptr (GBytes) contents = lw_latch_write (imported->project);
  g_autofree char *saved_path = lw_test_write_bytes ("saved.latch", contents);
  g_autoptr (LwOpened) saved = lw_test_open (saved_path);
  const LwOpened *const both[] = { imported, saved };
  GString *problems = g_string_new (NULL);

  g_assert_true (imported->imported);
  g_assert_cmpuint (saved->problems->len, ==, 0);
  for (guint i = 0; vectors && i < G_N_ELEMENTS (both); i++) {
    g_autoptr (LwRig) rig = lw_rig_new (lw_project_ref (both[i]->project));
    lw_assert_vectors_at (place, rig, vectors);
  }
  for (guint i = 0; i < imported->problems->len; i++)
    g_string_append_printf (problems, "%s\n", ((LwProblem *)imported->problems->pdata[i])->message);
  return g_string_free (problems, FALSE);
}

guint
lw_count_parts_of_type (const LwProject *project, const char *type_id)
{
  guint count = 0;

  for (guint i = 0; i < project->chips->len; i++)
    for (guint j = 0; j < lw_project_get_chip (project, i)->parts->len; j++)
      count += g_strcmp0 (lw_chip_get_part (lw_project_get_chip (project, i), j)->type_id, type_id) == 0;
  return count;
}
