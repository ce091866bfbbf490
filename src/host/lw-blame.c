/* A signal handler may not allocate or lock, so all that it needs is made ready when a plugin loads. */
#include "lw-blame.h"

#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <link.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>
#include <unwind.h>

#define SPARE_STACK_SIZE ((gsize)128 * 1024)
#define MAX_FRAMES 256

typedef struct Suspect {
  const struct Suspect *next;
  guintptr start, end; /* Of its code and data */
  char *message;
  char *record;
  char *record_text;
} Suspect;

typedef struct {
  const Suspect *culprit;
  guint n_frames;
} Search;

static const int crash_signals[] = { SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP };

static bool started;
static LwBlameAction action;
static int output = -1;
static const char *program;
static struct sigaction earlier_handlers[NSIG];
static const Suspect *suspects; /* Only ever added to, since no plugin is unloaded */

static const Suspect *
find_suspect (guintptr address)
{
  const Suspect *suspect = g_atomic_pointer_get (&suspects);

  while (suspect && (address < suspect->start || address >= suspect->end))
    suspect = suspect->next;
  return suspect;
}

/* It stops at the plugin's frame, since what lies beyond may be overwritten. */
static _Unwind_Reason_Code
inspect_frame (struct _Unwind_Context *frame, void *data)
{
  Search *search = data;

  search->culprit = find_suspect (_Unwind_GetIP (frame));
  return search->culprit || ++search->n_frames == MAX_FRAMES ? _URC_END_OF_STACK : _URC_NO_REASON;
}

static const Suspect *
search_stack (void)
{
  Search search = { 0 };

  _Unwind_Backtrace (inspect_frame, &search);
  return search.culprit;
}

/* A call through a bad pointer leaves no frame to unwind, but its return address is at hand. 0 if the fault
 * is of another kind. */
static guintptr
find_wild_caller (const siginfo_t *fault, const mcontext_t *registers)
{
#if defined(__x86_64__)
  if ((guintptr)fault->si_addr == (guintptr)registers->gregs[REG_RIP])
    return *(const guintptr *)registers->gregs[REG_RSP];
#elif defined(__aarch64__)
  if ((guintptr)fault->si_addr == registers->pc)
    return registers->regs[30];
#endif
  return 0;
}

static bool
write_text (int descriptor, const char *text)
{
  return write (descriptor, text, strlen (text)) >= 0;
}

static void
accuse (const Suspect *culprit)
{
  if (action == LW_BLAME_RECORD) {
    int record = open (culprit->record, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);

    write_text (record, culprit->record_text);
    close (record);
  }
  if (output >= 0) {
    write_text (output, culprit->message);
  } else {
    const char *line[] = { program, ": ", culprit->message, "\n" };

    for (guint i = 0; i < G_N_ELEMENTS (line); i++)
      write_text (STDERR_FILENO, line[i]);
  }
  if (action == LW_BLAME_EXIT)
    _exit (LW_BLAME_STATUS);
}

static void
crashed_cb (int number, siginfo_t *fault, void *context)
{
  const Suspect *culprit = NULL;

  if (number == SIGSEGV)
    culprit = find_suspect (find_wild_caller (fault, &((ucontext_t *)context)->uc_mcontext));
  if (!culprit && g_atomic_pointer_get (&suspects))
    culprit = search_stack ();
  if (culprit)
    accuse (culprit);

  /* On to the sanitizer, or the core dump. A bad access simply happens again, with its details intact. */
  sigaction (number, &earlier_handlers[number], NULL);
  if (fault->si_code <= 0 || number == SIGTRAP)
    (void)raise (number);
}

/* Otherwise a plugin's exit (0) would pass for success. */
static void
exiting_cb (void)
{
  const Suspect *culprit = search_stack ();

  if (culprit)
    accuse (culprit);
}

void
lw_blame_start (LwBlameAction chosen)
{
  struct sigaction handler = { .sa_sigaction = crashed_cb, .sa_flags = SA_SIGINFO | SA_ONSTACK };

  g_return_if_fail (!started);

  started = true;
  action = chosen;
  program = g_get_prgname () ? g_get_prgname () : "latchwork";
  /* The unwinder sets itself up on its first use. */
  search_stack ();
  lw_blame_prepare_thread ();
  for (guint i = 0; i < G_N_ELEMENTS (crash_signals); i++)
    sigaction (crash_signals[i], &handler, &earlier_handlers[crash_signals[i]]);
  (void)atexit (exiting_cb);
}

void
lw_blame_set_output (int descriptor)
{
  output = descriptor;
}

static void
free_spare_stack (gpointer memory)
{
  sigaltstack (&(stack_t){ .ss_flags = SS_DISABLE }, NULL);
  g_free (memory);
}

void
lw_blame_prepare_thread (void)
{
  static GPrivate spare_stack = G_PRIVATE_INIT (free_spare_stack);
  static _Thread_local bool prepared;
  stack_t stack;

  if (!started || prepared)
    return;
  prepared = true;
  /* A sanitizer gives each thread one of its own. */
  if (sigaltstack (NULL, &stack) == 0 && stack.ss_flags & SS_DISABLE) {
    stack = (stack_t){ .ss_sp = g_malloc (SPARE_STACK_SIZE), .ss_size = SPARE_STACK_SIZE };
    g_private_set (&spare_stack, stack.ss_sp);
    sigaltstack (&stack, NULL);
  }
}

/* Widens the suspect from one address to the whole of the module that holds it. */
static int
find_extent (struct dl_phdr_info *module, size_t size, void *data)
{
  Suspect *suspect = data;
  guintptr start = UINTPTR_MAX;
  guintptr end = 0;

  for (guint i = 0; i < module->dlpi_phnum; i++) {
    const ElfW (Phdr) *segment = &module->dlpi_phdr[i];

    if (segment->p_type == PT_LOAD) {
      start = MIN (start, module->dlpi_addr + segment->p_vaddr);
      end = MAX (end, module->dlpi_addr + segment->p_vaddr + segment->p_memsz);
    }
  }
  if (suspect->start < start || suspect->start >= end)
    return 0;
  suspect->start = start;
  suspect->end = end;
  return 1;
}

void
lw_blame_add_suspect (const LwPlugin *plugin, const char *path, const char *record, const char *text)
{
  if (!started)
    return;

  g_autofree char *name = g_filename_display_name (path);
  g_autofree char *record_dir = g_path_get_dirname (record);
  Suspect *suspect = g_new (Suspect, 1);

  *suspect = (Suspect){ .next = suspects,
                        .start = (guintptr)plugin,
                        .message = g_strdup_printf (_ ("The plugin “%s” crashed (%s %s, in %s)"),
                                                    plugin->name, plugin->id, plugin->version, name),
                        .record = g_strdup (record),
                        .record_text = g_strdup (text) };
  dl_iterate_phdr (find_extent, suspect);
  if (action == LW_BLAME_RECORD)
    g_mkdir_with_parents (record_dir, 0700);
  g_atomic_pointer_set (&suspects, suspect);
}
