/* Yosys does all the parsing. The text is only searched for words, to tell which files it needs, which
 * modules are test benches, and what Yosys would refuse without need or pass over in silence. */
#pragma once

#include "import/lw-import.h"
#include "lw-hdl.h"
#include "lw-json.h"

#include <glib/gi18n-lib.h>

typedef struct {
  const char *start;
  guint length;
  guint line;
  const char *path; /* In text that Yosys has preprocessed. Interned */
} Token;

/* Without comments and attributes. A few empty tokens follow the last, so looking ahead is safe. */
GArray *lw_hdl_list_tokens (const char *text);
/* @words has a space between each two. */
bool lw_hdl_token_is (const Token *self, const char *words);
bool lw_hdl_token_is_name (const Token *self);
/* Without the backslash of an escaped name. */
char *lw_hdl_token_dup (const Token *self);
/* Whether it is the name of the module in an instance. */
bool lw_hdl_token_is_instance (const Token *self);
/* The name of the module that it starts, or NULL. */
const Token *lw_hdl_token_get_module (const Token *self);
/* The bracket that closes it, or else the last token. One that opens nothing gives itself. */
const Token *lw_hdl_token_find_closing (const Token *self);
/* The last token of the statement that it starts. */
const Token *lw_hdl_token_find_end (const Token *token);
char *lw_hdl_token_format_place (const Token *token);

typedef struct {
  char *name; /* For people; empty for the main text */
  char *text;
  bool may_be_plain, is_plain; /* Verilog, in which SystemVerilog's keywords are names */
  char *path;                  /* Of the copy that Yosys reads */
  bool is_included;            /* It is read only through an `include */
  GHashTable *includes;        /* Units, by their quoted names in the text */
  GHashTable *redirections;    /* Likewise, quoted paths for $readmemh */
} Unit;

/* The main text, and those of the other files that it needs, in the order for reading them. */
GPtrArray *lw_hdl_list_units (const LwSource *source, GFile *folder, LwImport *import);
/* Takes out test benches, and what only wastes Yosys's time. Lines stay where they are. */
void lw_hdl_trim (GPtrArray *units, LwRemarks *remarks);

typedef struct {
  GString *text;
  const char *rest; /* Of the old text, from where it is not yet copied */
} Rewrite;

/* It gets the first token, and may look at the empty one before that. */
typedef void (*RewriteFunc) (Rewrite *rewrite, const Token *token, gpointer data);

void lw_hdl_rewrite (Unit *unit, RewriteFunc func, gpointer data);
/* Calls must come in the order of the text. */
void lw_hdl_replace (Rewrite *self, const Token *first, const Token *last, const char *text);
/* The units must have their paths. */
void lw_hdl_adapt (GPtrArray *units);
/* Replaces packages by their items. */
void lw_hdl_unpack (GPtrArray *units);

/* Yosys passes over these two wherever they are, so they stand for all the tasks that print or stop. */
#define LW_PRINTING_TASK "$monitor"
#define LW_STOPPING_TASK "$strobe"

typedef struct {
  LwRemarks *remarks;
  GFile *folder; /* Of the source, or NULL */
  GPtrArray *units;
  char *program;
  char *scratch; /* A folder for Yosys to write in */
  guint seconds; /* The limit for all runs together */
  gint64 deadline;
  char *log;    /* Of the latest run */
  char *source; /* All the text, preprocessed */
} Job;

bool lw_hdl_job_begin (Job *self, GError **error);
void lw_hdl_job_clear (Job *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Job, lw_hdl_job_clear)
/* Fails unless Yosys may read @path. */
bool lw_hdl_job_check_path (const Job *self, const char *path, GError **error);
/* Runs @script, which holds no word of the user's. If Yosys itself reports an error, this succeeds and
 * *@refused is set. */
bool lw_hdl_job_run (Job *self, const char *script, bool *refused, GError **error);

/* Lines of the log, around what `check` says. */
#define LW_DRIVERS_START "-- Drivers --"
#define LW_DRIVERS_END "-- End of drivers --"

/* lw-hdl-log.c. The first is false. */
bool lw_hdl_explain_failure (Job *self, GError **error);
/* 0 if the error is not one of syntax. */
guint lw_hdl_find_syntax_error (const Job *self, char **path);
/* Takes what lies between the two marks out of the log. */
char *lw_hdl_take_from_log (Job *self, const char *opening, const char *closing);
bool lw_hdl_check_drivers (Job *self, const LwJson *netlist, GError **error);
bool lw_hdl_check_blocks (Job *self, const GArray *tokens, const LwJson *netlist, GError **error);
/* Fails on one that means wrong values. */
bool lw_hdl_pass_on_warnings (Job *self, const LwJson *netlist, GError **error);
/* Takes it out of the log. */
char *lw_hdl_take_preprocessed (Job *self);
/* Reports delays and other things that only a simulator has, or refuses them where they are the point. */
bool lw_hdl_check_tokens (Job *self, const GArray *tokens, GError **error);
