/* Reads the part of Markdown that the documentation uses. */
#pragma once

#include <glib.h>

typedef enum {
  LW_BLOCK_PARAGRAPH,
  LW_BLOCK_HEADING,
  LW_BLOCK_ITEM,
  LW_BLOCK_CODE,
  LW_BLOCK_PICTURE,
  LW_BLOCK_TABLE, /* Its text has a line for each row, and | between cells */
} LwBlockKind;

typedef struct {
  LwBlockKind kind;
  GString *text;
  char *mark; /* A heading's #s, an item's bullet or number, or a picture's path */
} LwBlock;

/* The LwBlocks of a page. */
GPtrArray *lw_markdown_parse (const char *page);
/* Pango markup, with a label's links, for the text of a block or a cell. */
char *lw_markdown_to_markup (const char *text);
GStrv lw_markdown_split_row (const char *row);
/* What follows # in a link to this heading. */
char *lw_markdown_get_anchor (const char *heading);
