/* A parameter too large for a field: the words of a memory, a truth table, or a sound. */
#pragma once

#include "lw-workspace.h"

typedef struct {
  LwWorkspace *workspace;
  LwId chip;
  LwId part;
  guint param;
} LwContents;

typedef struct {
  guint address_width;
  guint width;
  bool writable;
} LwContentsSize;

/* The index of a part's memory or sound, or -1. */
int lw_contents_find_param (const LwPart *part);
/* NULL if it is gone. */
const LwPart *lw_contents_get_part (const LwContents *self);
/* Fails if the part is gone, or makes no memory of the parameter. */
bool lw_contents_measure (const LwContents *self, LwContentsSize *size);
/* The part's label, or else its type's name. */
const char *lw_contents_get_title (const LwContents *self);

/* The words then differ from any linked file's, so the link goes. */
void lw_contents_set_words (const LwContents *self, guint32 address, const LwValue *words, guint32 n_words);
void lw_contents_clear (const LwContents *self);
/* Loads and links @file. Sets @changed if the project did not have just that already. */
bool lw_contents_load (const LwContents *self, GFile *file, bool *changed, GError **error);

void lw_show_hex_editor (const LwContents *contents);
void lw_show_table_editor (const LwContents *contents);

/* Reloads linked files when they change, for as long as @workspace lives. */
void lw_links_follow (LwWorkspace *workspace);
/* A project from elsewhere may link any file, so only those that the user has chosen are followed. */
void lw_links_allow (LwWorkspace *workspace, GFile *file);

void lw_contents_add_actions (LwWorkspace *workspace);
/* Asks for a file, and loads it. */
void lw_contents_choose_file (const LwContents *self, GtkWindow *parent);
