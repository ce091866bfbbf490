#include "lw-machine-code.h"

#include <fcntl.h>
#include <gio/gio.h>
#include <gmodule.h>
#include <signal.h>
#include <sys/mman.h>
#include <unistd.h>

/* The compiler is started once the interpreter has run this many instructions of blocks that have each run
 * this often. By then compiling them costs no more than the time already spent. */
#define MIN_INSTRUCTIONS 30000000
#define MIN_RUNS 30000
#define MAX_BATCH 8000 /* Instructions */

#define AS_TEXT(...) #__VA_ARGS__
#define EXPANDED_AS_TEXT(...) AS_TEXT (__VA_ARGS__)
#define AS_ENTRY(name, ...) #__VA_ARGS__,

/* Files are in memory, so that nothing is left behind. A loaded one stays open, which keeps its name unique.
 */
typedef struct {
  int fd;
  GModule *module;
} Library;

struct _LwMachineCode {
  LwProgram *program;
  bool eager;
  bool failed;
  GSubprocess *compiler;
  GArray *batch;     /* guint32: the blocks that it is compiling */
  GArray *libraries; /* The last is the compiler's output, while there is one */
};

static void
clear_library (gpointer data)
{
  g_clear_pointer (&((Library *)data)->module, g_module_close);
  close (((Library *)data)->fd);
}

LwMachineCode *
lw_machine_code_new (LwProgram *program, bool eager)
{
  LwMachineCode self = { program,
                         eager,
                         !LW_MACHINE_CODE,
                         NULL,
                         g_array_new (FALSE, FALSE, sizeof (guint32)),
                         g_array_new (FALSE, FALSE, sizeof (Library)) };

  g_array_set_clear_func (self.libraries, clear_library);
  return g_memdup2 (&self, sizeof self);
}

void
lw_machine_code_free (LwMachineCode *self)
{
  const char *pid = self->compiler ? g_subprocess_get_identifier (self->compiler) : NULL;

  if (pid)
    kill (-(pid_t)g_ascii_strtoll (pid, NULL, 10), SIGTERM);
  g_clear_object (&self->compiler);
  g_array_unref (self->batch);
  g_array_unref (self->libraries);
  g_free (self);
}

/* @made has the results of the block so far, which are defined and at hand. */
static void
write_operand (GString *text, const LwProgram *program, GHashTable *made, char name, guint32 word)
{
  if (!program->masks[word])
    g_string_append_printf (text, "%c=%" G_GUINT64_FORMAT "U,undefined_%c=%d,", name,
                            program->words[word].bits, name, program->words[word].undefined != 0);
  else if (g_hash_table_contains (made, GUINT_TO_POINTER (word)))
    g_string_append_printf (text, "%c=v%u,undefined_%c=0,", name, word, name);
  else
    g_string_append_printf (text, "%c=in[%u].bits,undefined_%c=in[%u].undefined,", name, word, name, word);
}

static void
write_block (GString *text, const LwProgram *program, guint32 index)
{
  static const char *const expressions[] = { LW_PURE_OPERATIONS (AS_ENTRY) LW_MEMORY_OPERATIONS (AS_ENTRY) };
  const LwBlock *block = &program->blocks[index];
  g_autoptr (GHashTable) made = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) woken = g_hash_table_new (NULL, NULL);
  g_autoptr (GString) ending = g_string_new (NULL);
  bool samples = program->instructions[block->first].operation >= LW_OP_STORE;

  g_string_append_printf (
      text,
      "int block%u(const Memory *m){LwValue *words=m->words;const LwValue *in=%s;"
      "const uint32_t *lists=m->lists;uint8_t *state=m->state;uint64_t doubt=0,again=0;\n",
      index, samples ? "m->in" : "words");
  for (const LwInstruction *step = program->instructions + block->first;
       step < program->instructions + block->end; step++) {
    guint32 result = step->result;

    g_string_append_printf (text, "uint64_t v%u;{enum{s=%u,table=%u,count=%u};uint64_t ", result, step->s,
                            step->table, step->count);
    write_operand (text, program, made, 'a', step->a);
    write_operand (text, program, made, 'b', step->b);
    write_operand (text, program, made, 'c', step->c);
    text->str[text->len - 1] = ';';
    if (step->operation >= LW_OP_STORE)
      g_string_append_printf (text, "LwValue old=words[%u];", result);
    g_string_append_printf (text, "v%u=(%s);}", result, expressions[step->operation]);

    for (guint32 i = program->first_wakes[result]; i < program->first_wakes[result + 1]; i++) {
      guint32 word = program->wakes[i].index;

      if (g_hash_table_add (woken, GUINT_TO_POINTER (word))) {
        g_string_append_printf (text, "uint64_t d%u=0;", word);
        g_string_append_printf (ending, "m->dirty[%u]|=d%u;", word, word);
        if (word > 0)
          g_string_append_printf (ending, "m->summary[%u]|=(uint64_t)1<<%u;", word / 64, word % 64);
      }
      g_string_append_printf (text, "d%u|=%" G_GUINT64_FORMAT "U&-(uint64_t)(v%u!=words[%u].bits);", word,
                              program->wakes[i].mask, result, result);
    }
    g_string_append_printf (text, "words[%u].bits=v%u;\n", result, result);
    g_hash_table_add (made, GUINT_TO_POINTER (result));
  }
  g_string_append_printf (text, "%sreturn (doubt?%d:0)|(again?%d:0);}\n", ending->str, LW_BLOCK_DOUBTS,
                          LW_BLOCK_AGAIN);
}

static GString *
write_source (const LwMachineCode *self)
{
  GString *text = g_string_new ("#include <stdint.h>\ntypedef struct{uint64_t bits,undefined;}LwValue;"
                                "typedef struct{" EXPANDED_AS_TEXT (LW_PROGRAM_MEMORY) "}Memory;\n");

  g_string_append (text, LW_OPERATION_HELPERS (AS_TEXT) "\n");
  for (guint i = 0; i < self->batch->len; i++)
    write_block (text, self->program, g_array_index (self->batch, guint32, i));
  return text;
}

static bool
choose_batch (LwMachineCode *self)
{
  guint64 n_run = 0;
  guint32 size = 0;

  g_array_set_size (self->batch, 0);
  for (guint32 index = 0; index < self->program->n_blocks && size < MAX_BATCH; index++) {
    const LwBlock *block = &self->program->blocks[index];

    if (block->code == lw_program_interpret && block->n_runs >= (self->eager ? 1 : MIN_RUNS)) {
      g_array_append_val (self->batch, index);
      size += block->end - block->first;
      n_run += (guint64)block->n_runs * (block->end - block->first);
    }
  }
  return n_run >= (self->eager ? 1 : MIN_INSTRUCTIONS);
}

/* So that the compiler's own children can be stopped with it. */
static void
lead_group (gpointer data)
{
  setpgid (0, 0);
}

static bool
start_compiler (LwMachineCode *self)
{
  const char *chosen = g_getenv ("LATCHWORK_COMPILER");
  g_autoptr (GSubprocessLauncher) launcher =
      g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDOUT_SILENCE | G_SUBPROCESS_FLAGS_STDERR_SILENCE);
  g_autofree char *compiler = g_find_program_in_path (chosen ? chosen : "cc");

  if (!compiler)
    return false;

  g_autoptr (GString) source = write_source (self);
  Library library = { memfd_create ("latchwork-code", MFD_CLOEXEC) };
  int input = memfd_create ("latchwork-source", MFD_CLOEXEC);
  g_array_append_val (self->libraries, library);
  g_subprocess_launcher_take_stdin_fd (launcher, input);
  if (library.fd < 0 || pwrite (input, source->str, source->len, 0) != (gssize)source->len)
    return false;

  g_subprocess_launcher_take_fd (launcher, fcntl (library.fd, F_DUPFD_CLOEXEC, 0), 3);
  g_subprocess_launcher_set_child_setup (launcher, lead_group, NULL, NULL);
  self->compiler =
      g_subprocess_launcher_spawn (launcher, NULL, compiler, "-O1", "-w", "-pipe", "-ffreestanding", "-fPIC",
                                   "-shared", "-xc", "-", "-o", "/proc/self/fd/3", NULL);
  return self->compiler != NULL;
}

static bool
load_library (LwMachineCode *self)
{
  Library *library = &g_array_index (self->libraries, Library, self->libraries->len - 1);
  g_autofree char *path = g_strdup_printf ("/proc/self/fd/%d", library->fd);

  if (g_subprocess_get_successful (self->compiler))
    library->module = g_module_open (path, G_MODULE_BIND_LOCAL);
  for (guint i = 0; library->module && i < self->batch->len; i++) {
    guint32 index = g_array_index (self->batch, guint32, i);
    g_autofree char *name = g_strdup_printf ("block%u", index);
    gpointer code;

    if (!g_module_symbol (library->module, name, &code))
      return false;
    self->program->blocks[index].code = (LwBlockCode)code;
  }
  return library->module != NULL;
}

void
lw_machine_code_review (LwMachineCode *self)
{
  if (!self->failed && !self->compiler && choose_batch (self))
    self->failed = !start_compiler (self);
  if (self->compiler && self->eager)
    g_subprocess_wait (self->compiler, NULL, NULL);
  if (self->compiler && !g_subprocess_get_identifier (self->compiler)) {
    self->failed = !load_library (self);
    g_clear_object (&self->compiler);
  }
}
