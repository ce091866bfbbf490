#pragma once

/* From now on, running out of memory ends the program with a message that quotes @words and the status for
 * unusable input, where GLib would abort. Call it after lw_blame_start (), so that no plugin is blamed. */
void lw_cli_catch_exhaustion (char **words);
