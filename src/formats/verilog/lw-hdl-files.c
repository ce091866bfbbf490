/* What Yosys is given to read. */
#include "lw-hdl-private.h"

#include "lw-file.h"
#include "lw-sorting.h"

#include <string.h>

#define MAX_FILES 2000
#define MAX_FOLDERS 200
#define MAX_INCLUDE_DEPTH 16
#define MAX_LOOP_TOKENS 64

/* These look like macros or the modules of instances. */
#define RESERVED                                                                                             \
  "`ifdef `ifndef `elsif `else `endif `undef `include `timescale `default_nettype `resetall always and "     \
  "assign automatic begin buf else end endcase function generate initial inout input int integer "           \
  "localparam logic nand nor not or output parameter reg signed task typedef void wire xnor xor"

/* A module is known by its name, a macro by its backtick too, and a package by "::" before it. A macro
 * that is tested counts as defined, with "?" for its backtick. */
typedef struct {
  Unit unit;
  const char *folder;
  GHashTable *defined;
  GPtrArray *used;
  bool is_taken;
} File;

typedef struct {
  LwImport *import;
  GFile *folder;
  const char *own_name; /* Of the file that the main text stands for */
  GPtrArray *folders;   /* Paths: its own and the libraries, and then those below them */
  guint n_tops, n_opened;
  GPtrArray *others[2]; /* File, in the top folders and below them; NULL until one is wanted */
  GHashTable *included; /* Unit, by path */
  GHashTable *defined;  /* By those taken, or else looked for in vain */
  GPtrArray *units;
} Search;

static void
free_unit (gpointer data)
{
  g_free (((Unit *)data)->name);
  g_free (((Unit *)data)->text);
  g_free (((Unit *)data)->path);
  g_clear_pointer (&((Unit *)data)->includes, g_hash_table_unref);
  g_clear_pointer (&((Unit *)data)->redirections, g_hash_table_unref);
  g_free (data);
}

static void
free_file (gpointer data)
{
  g_hash_table_unref (((File *)data)->defined);
  g_ptr_array_unref (((File *)data)->used);
  free_unit (data);
}

/* Bytes in strings must stay as they are, in whatever encoding. */
static char *
dup_text (GBytes *contents)
{
  gsize length;
  const char *start = lw_file_peek_text (contents, &length);
  char *text = g_malloc0 (length + 1);

  for (gsize i = 0; i < length; i++)
    text[i] = start[i] ? start[i] : ' ';
  return text;
}

static bool
can_read (Search *self, GFile *file)
{
  return lw_reach_includes (self->import->reach, file) &&
         g_file_query_file_type (file, G_FILE_QUERY_INFO_NONE, NULL) == G_FILE_TYPE_REGULAR;
}

/* NULL if it is missing or out of reach, of which Yosys will complain if it matters. */
static char *
read_file (Search *self, const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GBytes) contents = can_read (self, file) ? lw_import_read_file (self->import, file, NULL) : NULL;

  return contents ? dup_text (contents) : NULL;
}

static GPtrArray *
list_names (const char *folder)
{
  g_autoptr (GDir) listing = g_dir_open (folder, 0, NULL);
  GPtrArray *names = g_ptr_array_new_with_free_func (g_free);

  for (const char *name; listing && (name = g_dir_read_name (listing));)
    g_ptr_array_add (names, g_strdup (name));
  g_ptr_array_sort (names, lw_compare_strings);
  return names;
}

/* The nearest come first. */
static GPtrArray *
get_all_folders (Search *self)
{
  for (; self->n_opened < self->folders->len && self->folders->len < MAX_FOLDERS; self->n_opened++) {
    const char *folder = self->folders->pdata[self->n_opened];
    g_autoptr (GPtrArray) names = list_names (folder);

    for (guint i = 0; i < names->len && self->folders->len < MAX_FOLDERS; i++) {
      g_autofree char *path = g_build_filename (folder, names->pdata[i], NULL);

      if (*(char *)names->pdata[i] != '.' && g_file_test (path, G_FILE_TEST_IS_DIR) &&
          !g_file_test (path, G_FILE_TEST_IS_SYMLINK))
        g_ptr_array_add (self->folders, g_steal_pointer (&path));
    }
  }
  return self->folders;
}

static char *
find_in (Search *self, const char *folder, const char *name)
{
  g_autoptr (GFile) parent = g_file_new_for_path (folder);
  g_autoptr (GFile) file = g_file_resolve_relative_path (parent, name);

  return can_read (self, file) ? g_file_get_path (file) : NULL;
}

/* The path of the file, if @token is an `include in a text from @folder. */
static char *
find_included (Search *self, const Token *token, const char *folder)
{
  if (!self->folder || !lw_hdl_token_is (token, "`include") || token[1].length <= 2 || *token[1].start != '"')
    return NULL;

  g_autofree char *name = g_strndup (token[1].start + 1, token[1].length - 2);
  char *path = find_in (self, g_file_peek_path (self->folder), name) ?: find_in (self, folder, name);

  /* From further down, a name that climbs would mean another file. */
  for (guint i = 0; !path && !strstr (name, "..") && i < get_all_folders (self)->len; i++)
    path = find_in (self, self->folders->pdata[i], name);
  return path;
}

static char *
name_with (const char *prefix, const Token *token)
{
  g_autofree char *name = lw_hdl_token_dup (token);

  return g_strconcat (prefix, name, NULL);
}

static void
scan (Search *self, File *file, const char *text, const char *folder, guint depth)
{
  g_autoptr (GArray) tokens = lw_hdl_list_tokens (text);

  for (const Token *token = (Token *)tokens->data; token->length > 0; token++) {
    if (lw_hdl_token_get_module (token)) {
      token = lw_hdl_token_get_module (token);
      g_hash_table_add (file->defined, name_with ("", token));
    } else if (lw_hdl_token_is (token, "`define package interface")) {
      g_hash_table_add (file->defined, name_with (*token->start == '`'   ? "`"
                                                  : *token->start == 'p' ? "::"
                                                                         : "",
                                                  token + 1));
    } else if (lw_hdl_token_is (token, "`ifdef `ifndef `elsif")) {
      g_hash_table_add (file->defined, name_with ("?", token + 1));
    } else if (lw_hdl_token_is (token, "`include") && depth < MAX_INCLUDE_DEPTH) {
      g_autofree char *path = find_included (self, token, folder);
      g_autofree char *included =
          path && g_hash_table_add (file->defined, g_strdup (path)) ? read_file (self, path) : NULL;
      g_autofree char *parent = included ? g_path_get_dirname (path) : NULL;

      if (included)
        scan (self, file, included, parent, depth + 1);
    } else if (lw_hdl_token_is (token + 1, ":") && lw_hdl_token_is (token + 2, ":")) {
      g_ptr_array_add (file->used, name_with ("::", token));
    } else if ((*token->start == '`' || lw_hdl_token_is_instance (token)) &&
               !lw_hdl_token_is (token, RESERVED)) {
      g_ptr_array_add (file->used, name_with ("", token));
    }
  }
}

/* Takes @text. */
static File *
make_file (Search *self, const char *name, char *text, const char *folder, bool may_be_plain)
{
  File *file = g_new0 (File, 1);

  *file = (File){ { g_strdup (name), text, may_be_plain },
                  folder,
                  lw_unique_names_new (),
                  g_ptr_array_new_with_free_func (g_free) };
  scan (self, file, text, folder, 0);
  return file;
}

static void
list_folder (Search *self, const char *folder, GPtrArray *files)
{
  g_autoptr (GPtrArray) names = list_names (folder);

  for (guint i = 0; i < names->len && files->len < MAX_FILES; i++) {
    if (!lw_file_has_extension (names->pdata[i], ".v .sv .vh .svh") ||
        g_strcmp0 (names->pdata[i], self->own_name) == 0)
      continue;

    g_autofree char *path = g_build_filename (folder, names->pdata[i], NULL);
    g_autofree char *name = g_filename_display_name (names->pdata[i]);
    char *text = read_file (self, path);
    if (text)
      g_ptr_array_add (files, make_file (self, name, text, folder, lw_file_has_extension (name, ".v .vh")));
  }
}

/* The file that is named after it, or else the shortest, which is the likeliest to hold nothing else. */
static File *
find_definition (Search *self, const char *name, bool is_below)
{
  File *best = NULL;

  if (!self->others[is_below]) {
    guint end = is_below ? get_all_folders (self)->len : self->n_tops;

    self->others[is_below] = g_ptr_array_new_with_free_func (free_file);
    for (guint i = is_below ? self->n_tops : 0; i < end; i++)
      list_folder (self, self->folders->pdata[i], self->others[is_below]);
  }
  for (guint i = 0; i < self->others[is_below]->len; i++) {
    File *file = self->others[is_below]->pdata[i];

    if (!g_hash_table_contains (file->defined, name))
      continue;
    if (g_str_has_prefix (file->unit.name, name) && file->unit.name[strlen (name)] == '.')
      return file;
    best = !best || strlen (file->unit.text) < strlen (best->unit.text) ? file : best;
  }
  return best;
}

/* A folder below may hold another design, so the user is told, and no option is switched on from there. */
static File *
find_below (Search *self, const char *name)
{
  g_autofree char *tested = g_strconcat ("?", name + 1, NULL);
  File *file = *name == '`' && g_hash_table_contains (self->defined, tested)
                   ? NULL
                   : find_definition (self, name, true);

  if (file) {
    g_autoptr (GFile) folder = g_file_new_for_path (file->folder);
    g_autofree char *path = g_file_get_relative_path (self->folder, folder);
    g_autofree char *shown = g_filename_display_name (path ? path : file->folder);

    lw_import_report (self->import, NULL, LW_NO_ID, _ ("Verilog files were also taken from the folder “%s”"),
                      shown);
  }
  return file;
}

/* Yosys reads a copy, so it would miss the contents of a memory that lie beside a file in another folder. */
static void
redirect_contents (Search *self, Unit *unit, const Token *token, const char *folder)
{
  if (!self->folder || !lw_hdl_token_is (token, "$readmemh $readmemb") || token[2].length <= 2 ||
      *token[2].start != '"')
    return;

  g_autofree char *name = g_strndup (token[2].start + 1, token[2].length - 2);
  g_autofree char *usual = find_in (self, g_file_peek_path (self->folder), name);
  g_autofree char *path = usual ? NULL : find_in (self, folder, name);

  if (path && !strpbrk (path, "\"\\\n"))
    g_hash_table_insert (unit->redirections, lw_hdl_token_dup (token + 2), g_strdup_printf ("\"%s\"", path));
}

/* What it includes comes first. Yosys gets copies of those too, so that it finds them, and finds them
 * adapted. */
static void
add_unit (Search *self, Unit *unit, const char *folder)
{
  g_autoptr (GArray) tokens = lw_hdl_list_tokens (unit->text);

  unit->includes = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  unit->redirections = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  for (const Token *token = (Token *)tokens->data; token->length > 0; token++) {
    g_autofree char *path = find_included (self, token, folder);
    Unit *other = path ? g_hash_table_lookup (self->included, path) : NULL;
    char *text =
        path && !other && g_hash_table_size (self->included) < MAX_FILES ? read_file (self, path) : NULL;

    if (text) {
      g_autofree char *parent = g_path_get_dirname (path);

      lw_reach_note_read (self->import->reach, path);
      other =
          g_memdup2 (&(Unit){ g_filename_display_basename (path), text, .is_included = true }, sizeof (Unit));
      g_hash_table_insert (self->included, g_steal_pointer (&path), other);
      add_unit (self, other, parent);
    }
    if (other)
      g_hash_table_insert (unit->includes, lw_hdl_token_dup (token + 1), other);
    redirect_contents (self, unit, token, folder);
  }
  g_ptr_array_add (self->units, unit);
}

/* Macros and packages must come before what uses them. Modules come after, since they may use its macros. */
static void
take (Search *self, File *file)
{
  GHashTableIter each;
  gpointer name;

  file->is_taken = true;
  for (g_hash_table_iter_init (&each, file->defined); g_hash_table_iter_next (&each, &name, NULL);)
    g_hash_table_add (self->defined, name);
  for (guint wants_modules = 0; wants_modules < 2; wants_modules++) {
    if (wants_modules)
      add_unit (self,
                g_memdup2 (&(Unit){ g_strdup (file->unit.name), g_strdup (file->unit.text),
                                    file->unit.may_be_plain },
                           sizeof (Unit)),
                file->folder);
    for (guint i = 0; i < file->used->len; i++) {
      char *used = file->used->pdata[i];

      if ((strchr ("`:", *used) == NULL) != wants_modules || !g_hash_table_add (self->defined, used))
        continue;

      File *other = find_definition (self, used, false) ?: find_below (self, used);
      if (other && !other->is_taken) {
        g_autofree char *path = g_build_filename (other->folder, other->unit.name, NULL);

        lw_reach_note_read (self->import->reach, path);
        take (self, other);
      }
    }
  }
}

GPtrArray *
lw_hdl_list_units (const LwSource *source, GFile *folder, LwImport *import)
{
  g_autoptr (GHashTable) defined = g_hash_table_new (g_str_hash, g_str_equal);
  g_autofree char *name = source->file ? g_file_get_basename (source->file) : NULL;
  g_autoptr (GPtrArray) folders = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GHashTable) included = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; folder && lw_reach_get_folder (import->reach, i); i++)
    if (g_file_peek_path (lw_reach_get_folder (import->reach, i)))
      g_ptr_array_add (folders, g_file_get_path (lw_reach_get_folder (import->reach, i)));

  Search self = { import,
                  folder,
                  name,
                  folders,
                  folders->len,
                  .included = included,
                  .defined = defined,
                  .units = g_ptr_array_new_with_free_func (free_unit) };
  File *file = make_file (&self, "", dup_text (source->contents), folder ? g_file_peek_path (folder) : NULL,
                          !name || !lw_file_has_extension (name, ".sv"));
  take (&self, file);
  free_file (file);
  for (guint i = 0; i < G_N_ELEMENTS (self.others); i++)
    g_clear_pointer (&self.others[i], g_ptr_array_unref);
  return self.units;
}

static void
blank (const Token *first, const Token *last)
{
  for (char *c = (char *)first->start; c < last->start + last->length; c++)
    *c = *c == '\n' ? *c : ' ';
}

/* The last token of “for (…) name[i] = 0;”, or NULL if @token starts anything else. */
static const Token *
match_zero_loop (const Token *token, const Token **name)
{
  const Token *limit = token + MAX_LOOP_TOKENS;
  int depth = 0;

  do {
    token++;
    depth += lw_hdl_token_is (token, "(") - lw_hdl_token_is (token, ")");
  } while (depth > 0 && token->length > 0 && token < limit);

  bool has_block = lw_hdl_token_is (++token, "begin");
  *name = token += has_block;
  if (depth > 0 || !lw_hdl_token_is (token + 1, "[") || !lw_hdl_token_is (token + 3, "]"))
    return NULL;
  token += 4 + lw_hdl_token_is (token + 4, "<");
  if (!lw_hdl_token_is (token++, "="))
    return NULL;

  /* Such as 0, 8'h00 or {WIDTH{1'b0}} */
  bool repeats = lw_hdl_token_is (token, "{") && lw_hdl_token_is (token + 2, "{");
  token += repeats ? 3 : 0;
  token += token[1].length > 0 && *token[1].start == '\'' && g_ascii_isdigit (*token->start);

  guint prefix = *token->start == '\'' ? 1 + g_ascii_isalpha (token->start[1]) : 0;
  if (token->length <= prefix || prefix + strspn (token->start + prefix, "0_") != token->length)
    return NULL;
  token += repeats ? 3 : 1;
  return !lw_hdl_token_is (token, ";")        ? NULL
         : !has_block                         ? token
         : lw_hdl_token_is (token + 1, "end") ? token + 1
                                              : NULL;
}

/* Yosys unrolls a loop in time by the square of its length, so filling 64K words with zeros would take
 * minutes. Where nothing has been put in an array yet that changes nothing, since memories start at 0 here.
 */
static void
drop_zero_loops (const Token *token, const Token *end)
{
  g_autoptr (GHashTable) untouched = lw_unique_names_new ();
  bool is_initial = false;

  for (const Token *each = token; each < end; each++)
    if (lw_hdl_token_is (each, "task `include"))
      return;
  for (; token < end; token++) {
    const Token *name = token;
    const Token *last = is_initial && lw_hdl_token_is (token, "for") ? match_zero_loop (token, &name) : NULL;
    g_autofree char *text = lw_hdl_token_is_name (name) ? lw_hdl_token_dup (name) : NULL;

    if (lw_hdl_token_is (token, "initial always always_ff always_comb always_latch function generate assign"))
      is_initial = lw_hdl_token_is (token, "initial");
    if (last && text && g_hash_table_contains (untouched, text)) {
      blank (token, last);
      *(char *)token->start = ';';
      token = last;
    } else if (text && name == token && lw_hdl_token_is (token - 1, "] reg logic") &&
               lw_hdl_token_is (token + 1, "[")) {
      g_hash_table_add (untouched, g_steal_pointer (&text));
    } else if (text && is_initial) {
      g_hash_table_remove (untouched, text);
    }
  }
}

/* Yosys would give an x whatever value suits it. Simulators of two states make it 0, and so do we wherever it
 * is plainly a value, and not a pattern for `casex` or `===`. */
static void
clear_unknowns (const Token *token, const Token *end)
{
  bool is_parameter = false;

  for (; token < end; token++) {
    is_parameter = lw_hdl_token_is (token, "parameter localparam enum `define") ||
                   (is_parameter && *token->start != ';');
    if (is_parameter || !lw_hdl_token_is (token, "= ? :") || lw_hdl_token_is (token - 1, "= !"))
      continue;

    const Token *value =
        token + (lw_hdl_token_is (token + 1, "{") && lw_hdl_token_is (token + 3, "{") ? 4 : 1);
    value += g_ascii_isdigit (*value->start);
    if (*value->start != '\'')
      continue;

    /* The digits may stand apart from the base. */
    value += value->length == 2 && strchr ("bodhBODH", value->start[1]);
    for (char *c = (char *)value->start; c < value->start + value->length; c++)
      if (*c == 'x' || *c == 'X')
        *c = '0';
  }
}

static void
list_instances (const char *text, GHashTable *used)
{
  g_autoptr (GArray) tokens = lw_hdl_list_tokens (text);

  for (const Token *token = (Token *)tokens->data; token->length > 0; token++)
    if (lw_hdl_token_get_module (token))
      token = lw_hdl_token_get_module (token);
    else if (lw_hdl_token_is_instance (token))
      g_hash_table_add (used, lw_hdl_token_dup (token));
}

/* A test bench has no ports, runs an `initial` block or waits, and is used by nothing. */
static void
trim (Unit *unit, GHashTable *used, LwRemarks *remarks)
{
  g_autoptr (GArray) tokens = lw_hdl_list_tokens (unit->text);

  for (const Token *token = (Token *)tokens->data; token->length > 0; token++) {
    const Token *name = lw_hdl_token_get_module (token), *end = name;
    bool runs = false;

    if (!name)
      continue;
    for (; end->length > 0 && !lw_hdl_token_is (end, "endmodule"); end++)
      runs = runs || lw_hdl_token_is (end, "initial") ||
             (lw_hdl_token_is (end, "always") && *end[1].start == '#');
    if (end->length == 0)
      return;

    g_autofree char *text = lw_hdl_token_dup (name);
    g_autofree char *place = g_strdup_printf ("%s:%u", unit->path, token->line);
    if (runs && !g_hash_table_contains (used, text) &&
        (lw_hdl_token_is (name + 1, ";") ||
         (lw_hdl_token_is (name + 1, "(") && lw_hdl_token_is (name + 2, ")")))) {
      if (!*unit->name)
        lw_remarks_warn (remarks, place, NULL, _ ("“%s” is a test bench, and was left out"), text);
      blank (token, lw_hdl_token_is (end + 1, ":") ? end + 2 : end);
    } else {
      clear_unknowns (name, end);
      drop_zero_loops (name, end);
    }
    token = end;
  }
}

void
lw_hdl_trim (GPtrArray *units, LwRemarks *remarks)
{
  g_autoptr (GHashTable) used = lw_unique_names_new ();

  for (guint i = 0; i < units->len; i++)
    list_instances (((Unit *)units->pdata[i])->text, used);
  for (guint i = 0; i < units->len; i++)
    trim (units->pdata[i], used, remarks);
}
