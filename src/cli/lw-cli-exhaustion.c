/* The limits keep any one thing within reason, but a job may be given less memory than their sum. */
#include "lw-cli-exhaustion.h"

#include "lw-cli.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

static char *message; /* Made while there is memory for it */
static struct sigaction earlier_handler;

static void
give_up (void)
{
  G_GNUC_UNUSED ssize_t n_written = write (STDERR_FILENO, message, strlen (message));

  _exit (LW_EXIT_UNUSABLE);
}

static void
glib_failed_cb (const char *domain, GLogLevelFlags level, const char *text, gpointer unused)
{
  if (strstr (text, "failed to allocate"))
    give_up ();
  g_log_default_handler (domain, level, text, NULL);
}

/* GLib aborts without logging when there is no room even for the text, and so does its slice allocator. */
static void
aborted_cb (int number)
{
  if (errno == ENOMEM)
    give_up ();
  sigaction (number, &earlier_handler, NULL);
  (void)raise (number);
}

void
lw_cli_catch_exhaustion (char **words)
{
  g_autofree char *job = g_strjoinv (" ", words);
  g_autofree char *readable = g_utf8_make_valid (job, -1);
  g_autofree char *cause = g_strdup_printf (_ ("There is not enough memory for “%s”"), readable);

  message = g_strdup_printf ("%s: %s\n", g_get_prgname (), cause);
  g_log_set_handler ("GLib", G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL | G_LOG_FLAG_RECURSION, glib_failed_cb,
                     NULL);
  sigaction (SIGABRT, &(struct sigaction){ .sa_handler = aborted_cb, .sa_flags = SA_ONSTACK },
             &earlier_handler);
}
