#include "lw-markdown.h"

#include <md4c.h>
#include <string.h>

typedef struct {
  GPtrArray *blocks;
  LwBlock *open;   /* NULL between blocks */
  GArray *numbers; /* For each open list, that of its next item, or -1 for bullets */
} Reader;

static const char *const tags[] = {
  [MD_SPAN_EM] = "i", [MD_SPAN_STRONG] = "b", [MD_SPAN_A] = "a", [MD_SPAN_CODE] = "tt"
};

static void
free_string (gpointer string)
{
  g_string_free (string, TRUE);
}

static void
free_block (gpointer data)
{
  LwBlock *block = data;

  g_string_free (block->text, TRUE);
  g_ptr_array_unref (block->cells);
  g_free (block->mark);
  g_free (block);
}

/* Takes @mark. */
static void
open_block (Reader *self, LwBlockKind kind, char *mark)
{
  self->open = g_new (LwBlock, 1);
  *self->open = (LwBlock){ kind, mark, g_string_new (NULL), g_ptr_array_new_with_free_func (free_string) };
  if (kind != LW_BLOCK_TABLE)
    g_ptr_array_add (self->open->cells, g_string_new (NULL));
  g_ptr_array_add (self->blocks, self->open);
}

/* A paragraph opens with its first text, so that one in an item, or around a picture, adds no block. */
static GString *
get_markup (Reader *self)
{
  if (!self->open)
    open_block (self, LW_BLOCK_PARAGRAPH, NULL);
  return self->open->cells->pdata[self->open->cells->len - 1];
}

static int
enter_block (MD_BLOCKTYPE type, void *detail, void *data)
{
  Reader *self = data;

  if (type == MD_BLOCK_UL || type == MD_BLOCK_OL) {
    int first = type == MD_BLOCK_OL ? (int)((MD_BLOCK_OL_DETAIL *)detail)->start : -1;
    g_array_prepend_val (self->numbers, first);
  } else if (type == MD_BLOCK_LI) {
    int *number = &g_array_index (self->numbers, int, 0);
    open_block (self, LW_BLOCK_ITEM, *number < 0 ? g_strdup ("•") : g_strdup_printf ("%d.", (*number)++));
  } else if (type == MD_BLOCK_H) {
    open_block (self, LW_BLOCK_HEADING, g_strnfill (((MD_BLOCK_H_DETAIL *)detail)->level, '#'));
  } else if (type == MD_BLOCK_CODE) {
    open_block (self, LW_BLOCK_CODE, NULL);
  } else if (type == MD_BLOCK_TABLE) {
    open_block (self, LW_BLOCK_TABLE, NULL);
  } else if (type == MD_BLOCK_TH || type == MD_BLOCK_TD) {
    self->open->n_columns += type == MD_BLOCK_TH;
    g_ptr_array_add (self->open->cells, g_string_new (NULL));
  }
  return 0;
}

static int
leave_block (MD_BLOCKTYPE type, void *detail, void *data)
{
  Reader *self = data;

  if (type == MD_BLOCK_UL || type == MD_BLOCK_OL)
    g_array_remove_index (self->numbers, 0);
  if (type == MD_BLOCK_CODE && self->open->text->len > 0)
    g_string_truncate (self->open->text, self->open->text->len - 1);
  if (type == MD_BLOCK_TABLE || (self->open && self->open->kind != LW_BLOCK_TABLE))
    self->open = NULL;
  return 0;
}

static int
enter_span (MD_SPANTYPE type, void *detail, void *data)
{
  Reader *self = data;

  if (type == MD_SPAN_IMG && !self->open) {
    const MD_ATTRIBUTE *path = &((MD_SPAN_IMG_DETAIL *)detail)->src;
    open_block (self, LW_BLOCK_PICTURE, g_strndup (path->text, path->size));
  } else if (type == MD_SPAN_A) {
    const MD_ATTRIBUTE *link = &((MD_SPAN_A_DETAIL *)detail)->href;
    g_autofree char *target = g_markup_escape_text (link->size > 0 ? link->text : "", link->size);
    g_string_append_printf (get_markup (self), "<a href=\"%s\">", target);
  } else if (type != MD_SPAN_IMG) {
    g_string_append_printf (get_markup (self), "<%s>", tags[type]);
  }
  return 0;
}

static int
leave_span (MD_SPANTYPE type, void *detail, void *data)
{
  if (type != MD_SPAN_IMG)
    g_string_append_printf (get_markup (data), "</%s>", tags[type]);
  return 0;
}

static int
add_text (MD_TEXTTYPE type, const MD_CHAR *text, MD_SIZE size, void *data)
{
  Reader *self = data;
  g_autofree char *plain = type == MD_TEXT_SOFTBR ? g_strdup (" ") : g_strndup (text, size);
  g_autofree char *escaped = g_markup_escape_text (plain, -1);

  g_string_append (get_markup (self), escaped);
  g_string_append (self->open->text, plain);
  /* md4c leaves the escape of a cell's | in code. */
  if (type == MD_TEXT_CODE && self->open->kind == LW_BLOCK_TABLE)
    g_string_replace (get_markup (self), "\\|", "|", 0);
  return 0;
}

GPtrArray *
lw_markdown_parse (const char *page)
{
  static const MD_PARSER parser = {
    0, MD_FLAG_TABLES | MD_FLAG_NOHTML, enter_block, leave_block, enter_span, leave_span, add_text
  };
  g_autoptr (GArray) numbers = g_array_new (FALSE, FALSE, sizeof (int));
  Reader reader = { g_ptr_array_new_with_free_func (free_block), NULL, numbers };

  md_parse (page, strlen (page), &parser, &reader);
  return reader.blocks;
}

char *
lw_markdown_get_anchor (const char *heading)
{
  GString *anchor = g_string_new (NULL);

  for (; *heading; heading++)
    if (*heading == ' ' || *heading == '-')
      g_string_append_c (anchor, '-');
    else if (g_ascii_isalnum (*heading) || *heading == '_')
      g_string_append_c (anchor, g_ascii_tolower (*heading));
  return g_string_free (anchor, FALSE);
}
