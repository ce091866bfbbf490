/* Yosys runs twice: to check the syntax and show the preprocessed text, and then to synthesise the top
 * modules. It reads copies of the files under names of ours, and the top modules are named in a module of
 * ours. So nothing that the user wrote is ever part of a command. */
#include "lw-hdl-private.h"

#include "lw-failure.h"
#include "lw-file.h"
#include "yosys/lw-yosys.h"

#include <string.h>

/* Yosys takes an assignment to join two nets, so a constant or an input silently replaces any other driver.
 * In a copy of the design each assignment becomes a cell, and then `check` sees them all. */
#define LIST_DRIVERS                                                                                         \
  "design -push-copy\n"                                                                                      \
  "read_verilog -lib <<END\nmodule latchwork_driver (input lw$a, output lw$y); endmodule\nEND\n"             \
  "insbuf -buf \\latchwork_driver \\lw$a \\lw$y w:* w:$* %d\n"                                               \
  "log " LW_DRIVERS_START "\n"                                                                               \
  "check\n"                                                                                                  \
  "log " LW_DRIVERS_END "\n"                                                                                 \
  "design -pop\n"

/* Yosys would shift the other way by a negative constant, which Verilog takes for a huge one. */
#define FOLD "opt_expr -keepdc t:$shl t:$shr t:$sshl t:$sshr %% %n\n"

/* Named signals, instances and memories are kept even if nothing reads them, but for the latch that a loop
 * under an `if` makes of its integer. With -keepdc a register that has no initial value is not taken to have
 * a convenient one. `proc` may take a Z for an X, so `tribuf` comes before it too. It would refuse a latch in
 * `always_comb`, which is listed instead. The Flatpak's manifest builds only the passes that are named here.
 */
#define PASSES                                                                                               \
  "hierarchy -check -top " LW_YOSYS_ROOT "\n"                                                                \
  "setattr -set keep 1 w:* w:$* %d w:*$func$* %d c:* c:$* %d\n"                                              \
  "select -list a:always_latch\n"                                                                            \
  "setattr -unset always_comb p:*\n"                                                                         \
  "tribuf\n"                                                                                                 \
  "proc -noopt\n" LIST_DRIVERS FOLD "tribuf\n"                                                               \
  "setattr -set " LW_YOSYS_REGISTER " 1 t:$*dff* t:$*dlatch* %u %co:+[Q] w:* %i\n"                           \
  "setattr -unset keep t:$dlatch %co:+[Q] s:32 %i\n"                                                         \
  "memory_collect\n"                                                                                         \
  "setattr -set keep 1 t:$mem_v2\n"                                                                          \
  "opt_clean\n"                                                                                              \
  "opt_merge -keepdc\n"                                                                                      \
  "opt_muxtree\n"                                                                                            \
  "opt_reduce\n"                                                                                             \
  "opt_reduce -fine t:$mem_v2 %ci*:+$mem_v2[WR_EN]:+$mux,$pmux[A,B,Y] t:$mem_v2 %d\n"                        \
  "opt_clean\n"                                                                                              \
  "opt_merge -keepdc\n"                                                                                      \
  "opt_dff -keepdc -nosdff -simple-dffe\n" FOLD "opt_clean\n"                                                \
  "wreduce -keepdc t:$add t:$sub t:$mul t:$eq t:$ne t:$lt t:$le t:$gt t:$ge t:$and t:$or t:$xor t:$not\n"    \
  "opt_clean\n"

static bool
write_units (Job *job, GError **error)
{
  for (guint i = 0; i < job->units->len; i++) {
    Unit *unit = job->units->pdata[i];

    unit->path = g_strdup_printf ("%s/%u.v", job->scratch, i);
    g_hash_table_insert (job->remarks->names, unit->path, unit->name);
  }
  lw_hdl_adapt (job->units);
  lw_hdl_trim (job->units, job->remarks);
  for (guint i = 0; i < job->units->len; i++) {
    const Unit *unit = job->units->pdata[i];

    if (!g_file_set_contents_full (unit->path, unit->text, -1, G_FILE_SET_CONTENTS_NONE, 0600, error))
      return false;
  }
  return true;
}

/* With DPI, Verilog could call any function of the C library. */
static GString *
begin_script (const Job *job, const char *options)
{
  GString *script = g_string_new (NULL);

  for (guint i = 0; i < job->units->len; i++) {
    const Unit *unit = job->units->pdata[i];

    if (!unit->is_included)
      g_string_append_printf (script, "read_verilog -nodpi -noblackbox -defer %s %s \"%s\"\n", options,
                              unit->is_plain ? "" : "-sv", unit->path);
  }
  return script;
}

static Unit *
find_unit (const Job *job, const char *path)
{
  for (guint i = 0; i < job->units->len; i++)
    if (g_strcmp0 (((Unit *)job->units->pdata[i])->path, path) == 0)
      return job->units->pdata[i];
  return NULL;
}

/* The first unit from @unit on that Yosys reads by itself. */
static Unit *
find_includer (const Job *job, Unit *unit)
{
  guint index;

  if (g_ptr_array_find (job->units, unit, &index))
    while (unit->is_included)
      unit = job->units->pdata[++index];
  return unit;
}

/* A .v file may be in either language. If neither fits, the error is that of the one that got further. */
static bool
parse (Job *job, GError **error)
{
  g_autofree char *earlier_log = NULL;
  const Unit *retried = NULL;
  guint earlier_line = 0;

  for (;;) {
    g_autoptr (GString) script = begin_script (job, "-ppdump");
    g_autofree char *path = NULL;
    bool refused;

    if (!lw_hdl_job_run (job, script->str, &refused, error))
      return false;
    g_free (job->source);
    job->source = lw_hdl_take_preprocessed (job);
    if (!refused)
      return true;

    guint line = lw_hdl_find_syntax_error (job, &path);
    Unit *unit = find_includer (job, find_unit (job, path));
    if (!unit || !unit->may_be_plain || unit->is_plain) {
      if (unit && unit == retried && line <= earlier_line) {
        g_free (job->log);
        job->log = g_steal_pointer (&earlier_log);
      }
      return lw_hdl_explain_failure (job, error);
    }
    unit->is_plain = true;
    retried = unit;
    earlier_line = line;
    g_free (earlier_log);
    earlier_log = g_steal_pointer (&job->log);
  }
}

/* The modules of the main text that no other uses, and @wanted. If it was only a test bench, then those of
 * all the files. */
static GPtrArray *
list_tops (const Job *job, const GArray *tokens, const char *wanted)
{
  g_autoptr (GHashTable) used = lw_unique_names_new ();
  g_autoptr (GPtrArray) own = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) all = g_ptr_array_new_with_free_func (g_free);
  GPtrArray *tops = g_ptr_array_new_with_free_func (g_free);

  for (const Token *token = (Token *)tokens->data; token->length > 0; token++) {
    const Unit *unit = lw_hdl_token_get_module (token) ? find_unit (job, token->path) : NULL;

    if (lw_hdl_token_get_module (token)) {
      token = lw_hdl_token_get_module (token);
      g_ptr_array_add (all, lw_hdl_token_dup (token));
      if (unit && !*unit->name)
        g_ptr_array_add (own, lw_hdl_token_dup (token));
    } else if (all->len > 0 && lw_hdl_token_is_instance (token)) {
      g_autofree char *name = lw_hdl_token_dup (token);

      if (!g_str_equal (name, all->pdata[all->len - 1]))
        g_hash_table_add (used, g_steal_pointer (&name));
    }
  }

  const GPtrArray *names = own->len > 0 ? own : all;
  for (guint i = 0; i < names->len; i++)
    if (!g_hash_table_contains (used, names->pdata[i]) || g_strcmp0 (names->pdata[i], wanted) == 0 ||
        (tops->len == 0 && i + 1 == names->len))
      g_ptr_array_add (tops, g_strdup (names->pdata[i]));
  return tops;
}

static LwJson *
synthesise (Job *job, const GPtrArray *tops, GError **error)
{
  g_autoptr (GString) root = g_string_new ("module " LW_YOSYS_ROOT ";\n");
  g_autoptr (GString) script = begin_script (job, "");
  g_autofree char *root_path = g_build_filename (job->scratch, "root.v", NULL);
  g_autofree char *netlist_path = g_build_filename (job->scratch, "netlist.json", NULL);
  bool refused;

  for (guint i = 0; i < tops->len; i++)
    g_string_append_printf (root, "  \\%s top%u ();\n", (char *)tops->pdata[i], i);
  g_string_append (root, "endmodule\n");
  g_string_append_printf (script, "read_verilog -nodpi \"%s\"\n%swrite_json -compat-int \"%s\"\n", root_path,
                          PASSES, netlist_path);
  if (!g_file_set_contents_full (root_path, root->str, -1, G_FILE_SET_CONTENTS_NONE, 0600, error) ||
      !lw_hdl_job_run (job, script->str, &refused, error) ||
      (refused && !lw_hdl_explain_failure (job, error)))
    return NULL;

  g_autoptr (GMappedFile) file = g_mapped_file_new (netlist_path, FALSE, error);
  g_autoptr (LwJson) netlist =
      file ? lw_json_parse (g_mapped_file_get_contents (file) ?: "", g_mapped_file_get_length (file), error)
           : NULL;
  if (!netlist || !lw_hdl_check_drivers (job, netlist, error) ||
      !lw_hdl_pass_on_warnings (job, netlist, error))
    return NULL;
  return g_steal_pointer (&netlist);
}

char *
lw_hdl_format_options (guint family, guint made, guint named)
{
  return g_strdup_printf ("family=%u made=%u named=%u", family, made, named);
}

guint
lw_hdl_hash (const char *text)
{
  return g_str_hash (text) % G_MAXINT;
}

guint
lw_hdl_find_module (const char *text, const char *name)
{
  g_autoptr (GArray) tokens = lw_hdl_list_tokens (text);
  g_autofree char *bare = g_strndup (name, strcspn (name, " "));

  for (const Token *token = (Token *)tokens->data; token->length > 0; token++)
    if (lw_hdl_token_get_module (token) && lw_hdl_token_is (lw_hdl_token_get_module (token), bare))
      return token->line;
  return 0;
}

static void
set_origins (LwProject *project, GBytes *contents)
{
  g_autofree char *text = lw_file_dup_text (contents);
  guint hash = lw_hdl_hash (text);

  for (guint i = 0; i < project->chips->len; i++) {
    LwChip *chip = project->chips->pdata[i];
    bool is_main = chip->id == project->main_chip;
    g_autofree char *options = lw_hdl_format_options (hash, hash, lw_hdl_hash (chip->name));

    lw_chip_set_origin (chip, is_main ? LW_ORIGIN_VERILOG : LW_ORIGIN_MODULE, options,
                        is_main ? text : chip->name);
  }
}

LwProject *
lw_hdl_read (const LwSource *source, GArray *list, GError **error)
{
  g_auto (LwImport) import;
  g_autoptr (GHashTable) names = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GFile) parent = source->file && source->reach ? g_file_get_parent (source->file) : NULL;
  LwRemarks remarks = { &import, names, list };

  lw_import_init (&import, LW_PRESET_STANDARD, source);

  GFile *folder = parent && g_file_peek_path (parent) ? parent : NULL;
  g_autoptr (GPtrArray) units = lw_hdl_list_units (source, folder, &import);
  g_auto (Job) job = { &remarks, folder, units };
  if (!lw_hdl_job_begin (&job, error) || !write_units (&job, error) || !parse (&job, error))
    return NULL;

  g_autoptr (GArray) tokens = lw_hdl_list_tokens (job.source);
  g_autoptr (GPtrArray) tops = list_tops (&job, tokens, source->name);
  if (tops->len == 0)
    return lw_fail_null (error, LW_FAILURE_INVALID, _ ("It has no module that could be a chip"));

  g_autoptr (LwJson) netlist =
      lw_hdl_check_tokens (&job, tokens, error) ? synthesise (&job, tops, error) : NULL;
  LwProject *project = netlist && lw_hdl_check_blocks (&job, tokens, netlist, error)
                           ? lw_yosys_read (netlist, source->name, &remarks, error)
                           : NULL;
  if (project)
    set_origins (project, source->contents);
  return project;
}

static LwProject *
read_source (const LwSource *source, GError **error)
{
  return lw_hdl_read (source, NULL, error);
}

/* Only its name tells, so that no other file ever runs Yosys. */
static bool
is_verilog (GBytes *start)
{
  return false;
}

const LwFormat lw_verilog_format = { "Verilog", "*.v *.sv", is_verilog, read_source,
                                     .has_common_names = true };
