/* Turns Markdown into a flat list of blocks to show. */
#pragma once

#include <glib.h>

typedef enum {
  LW_BLOCK_PARAGRAPH,
  LW_BLOCK_HEADING,
  LW_BLOCK_ITEM,
  LW_BLOCK_CODE,
  LW_BLOCK_PICTURE,
  LW_BLOCK_TABLE,
} LwBlockKind;

typedef struct {
  LwBlockKind kind;
  char *mark;       /* A heading's #s, an item's bullet or number, or a picture's path */
  GString *text;    /* With no markup */
  GPtrArray *cells; /* GStrings of a label's markup: a table's row by row, and otherwise one */
  guint n_columns;
} LwBlock;

/* The LwBlocks of a page. */
GPtrArray *lw_markdown_parse (const char *page);
/* What follows # in a link to this heading. */
char *lw_markdown_get_anchor (const char *heading);

static inline const char *
lw_block_get_markup (const LwBlock *self, guint cell)
{
  return ((GString *)self->cells->pdata[cell])->str;
}
