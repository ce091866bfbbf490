/* What every test program needs. */
#pragma once

#include "lw-open.h"

/* With the built-in plugins. It lasts as long as the program. */
LwRegistry *lw_test_registry (void);

/* A path below $LATCHWORK_CORPUS. If that is not set, marks the test as skipped and gives NULL. */
char *lw_test_corpus_path (const char *relative);
/* A path below tests/fixtures. */
char *lw_test_fixture_path (const char *relative);
/* A path in a folder that is removed when the program ends. */
char *lw_test_scratch_path (const char *relative);
/* Writes a scratch file, making its folders, and returns its path. */
char *lw_test_write (const char *relative, const char *contents);
char *lw_test_save (const char *relative, const LwProject *project);
LwOpened *lw_test_open (const char *path);

typedef struct {
  int status;
  char *out;
  char *err;
} LwRun;

/* Runs latchwork-cli with these arguments, and asserts that it exits rather than crashes. */
#define lw_test_cli(...) lw_test_cli_argv ((const char *[]){ __VA_ARGS__, NULL })
LwRun *lw_test_cli_argv (const char *const *arguments);
/* Runs any program likewise. */
LwRun *lw_test_spawn (const char *const *argv);
void lw_run_free (LwRun *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwRun, lw_run_free)

#define lw_assert_contains(text, part) lw_assert_contains_at (G_STRLOC, (text), (part))
void lw_assert_contains_at (const char *place, const char *text, const char *part);
#define lw_assert_status(run, expected) lw_assert_status_at (G_STRLOC, (run), (expected))
void lw_assert_status_at (const char *place, const LwRun *run, int expected);
