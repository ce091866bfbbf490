/* Tells which plugin a crash happened in, from the addresses on the stack. So calling a plugin costs nothing
 * extra. Built-in plugins are never blamed, and any other crash takes its usual course. */
#pragma once

#include "latchwork-plugin.h"

/* The exit status after LW_BLAME_EXIT. */
#define LW_BLAME_STATUS 2

/* What follows the message that names the plugin. */
typedef enum {
  LW_BLAME_EXIT,
  LW_BLAME_RECORD, /* A record is left for the next start, and the crash takes its course */
} LwBlameAction;

/* Call it before loading plugins. A plugin that calls exit () counts as crashing. */
void lw_blame_start (LwBlameAction action);
/* Sends the bare message there, in place of a line on standard error. */
void lw_blame_set_output (int descriptor);
/* Without this, the calling thread cannot report that it ran out of stack. It is cheap to call again. */
void lw_blame_prepare_thread (void);
/* A record is @text in the file @record. For the thread that loads. */
void lw_blame_add_suspect (const LwPlugin *plugin, const char *path, const char *record, const char *text);
