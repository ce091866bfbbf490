/* Says why a chip may not give what was expected of it. */
#pragma once

#include "lw-cli.h"

/* Opens the member "problems", with all that @log holds, and leaves that array open. */
void lw_cli_begin_problems (JsonBuilder *json, const LwProject *project, const LwTestResult *log);
/* Adds a warning that has no place to such an array. */
void lw_cli_add_warning (JsonBuilder *json, const char *kind, const char *message);
/* Adds the whole member to @json unless that is NULL, and without --json prints each problem to standard
 * error. */
void lw_cli_report_problems (const LwCli *cli, const char *path, const LwProject *project,
                             const LwTestResult *log, JsonBuilder *json);
