/* The verdicts of `test`. Each is a JSON object, as `--json` prints it, since that is also how it gets from
 * the process that grades a file to the one that reports. */
#pragma once

#include "lw-cli.h"
#include "lw-json.h"

typedef struct {
  LwCli *cli;
  char *chip_name;
  char *vectors_path;
  GBytes *vectors; /* Read once for all files, since it may be a pipe */
  GStrv loads;
  GStrv allowed; /* Type ids; NULL allows all */
  LwNetlist *model;
  char *model_name;
  gint64 seed;
} LwGrading;

/* The text of an array of verdicts, never empty. */
char *lw_grade_file (const LwGrading *self, const char *path);
/* Likewise, for a file that gave no result. */
char *lw_grade_without_result (const char *path, const char *verdict, const char *message);
/* Such as “row 3, pin y: expected 1, actual 0”. */
char *lw_grade_describe_mismatch (const LwJson *mismatch);

/* Fails unless the extension of @path is that of a kind of report. */
bool lw_report_check_path (const char *path, GError **error);
/* @verdicts holds const LwJson. */
bool lw_report_write (const char *path, const GPtrArray *verdicts, GError **error);
