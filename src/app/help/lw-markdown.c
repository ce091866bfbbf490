#include "lw-markdown.h"

#include <stdbool.h>
#include <string.h>

static void
free_block (gpointer data)
{
  LwBlock *block = data;

  g_string_free (block->text, TRUE);
  g_free (block->mark);
  g_free (block);
}

/* Takes @mark. */
static LwBlock *
add_block (GPtrArray *blocks, LwBlockKind kind, const char *text, char *mark)
{
  LwBlock *block = g_new (LwBlock, 1);

  *block = (LwBlock){ kind, g_string_new (text), mark };
  g_ptr_array_add (blocks, block);
  return block;
}

static LwBlock *
extend (LwBlock *block, const char *separator, const char *line)
{
  g_string_append_printf (block->text, "%s%s", block->text->len ? separator : "", line);
  return block;
}

/* @open is the block that the line before left open, or NULL. Returns the one that this line does. */
static LwBlock *
parse_line (GPtrArray *blocks, LwBlock *open, const char *line)
{
  size_t hashes = strspn (line, "#");
  size_t digits = strspn (line, "0123456789");
  const char *path =
      g_str_has_prefix (line, "![") && g_str_has_suffix (line, ")") ? strstr (line, "](") : NULL;

  if (g_str_has_prefix (line, "```"))
    return add_block (blocks, LW_BLOCK_CODE, "", NULL);
  if (g_str_has_prefix (line, "- ") || g_str_has_prefix (line, "* "))
    return add_block (blocks, LW_BLOCK_ITEM, line + 2, g_strdup ("•"));
  if (digits > 0 && g_str_has_prefix (line + digits, ". "))
    return add_block (blocks, LW_BLOCK_ITEM, line + digits + 2, g_strndup (line, digits + 1));
  if (*line == '|' && open && open->kind == LW_BLOCK_TABLE)
    return line[strspn (line, "|-: ")] ? extend (open, "\n", line) : open;
  if (*line == '|')
    return add_block (blocks, LW_BLOCK_TABLE, line, NULL);

  if (hashes > 0 && line[hashes] == ' ')
    add_block (blocks, LW_BLOCK_HEADING, line + hashes + 1, g_strndup (line, hashes));
  else if (path)
    g_string_append_len (
        add_block (blocks, LW_BLOCK_PICTURE, "", g_strndup (path + 2, strlen (path + 2) - 1))->text, line + 2,
        path - (line + 2));
  else if (*line)
    return open ? extend (open, " ", line) : add_block (blocks, LW_BLOCK_PARAGRAPH, line, NULL);
  return NULL;
}

GPtrArray *
lw_markdown_parse (const char *page)
{
  GPtrArray *blocks = g_ptr_array_new_with_free_func (free_block);
  g_auto (GStrv) lines = g_strsplit (page, "\n", -1);
  LwBlock *open = NULL;

  for (guint i = 0; lines[i]; i++)
    if (open && open->kind == LW_BLOCK_CODE)
      open =
          g_str_has_prefix (lines[i] + strspn (lines[i], " "), "```") ? NULL : extend (open, "\n", lines[i]);
    else
      open = parse_line (blocks, open, g_strstrip (lines[i]));
  return blocks;
}

static void
append_escaped (GString *markup, const char *text, gssize length)
{
  g_autofree char *escaped = g_markup_escape_text (text, length);

  g_string_append (markup, escaped);
}

static void append_spans (GString *markup, const char *text);

static void
append_span (GString *markup, const GMatchInfo *match) // NOLINT(misc-no-recursion): each span is shorter
{
  static const char *const tags[] = { NULL, "tt", "b", "i", "a" };
  enum { CODE = 1, LINK = 4, TARGET };

  for (int group = CODE; group <= LINK; group++) {
    g_autofree char *inside = g_match_info_fetch (match, group);
    g_autofree char *target = group == LINK ? g_match_info_fetch (match, TARGET) : NULL;
    g_autofree char *attribute = target ? g_markup_printf_escaped (" href=\"%s\"", target) : g_strdup ("");

    if (!inside || !*inside)
      continue;
    g_string_append_printf (markup, "<%s%s>", tags[group], attribute);
    if (group == CODE)
      append_escaped (markup, inside, -1);
    else
      append_spans (markup, inside);
    g_string_append_printf (markup, "</%s>", tags[group]);
  }
}

static void
append_spans (GString *markup, const char *text) // NOLINT(misc-no-recursion)
{
  g_autoptr (GRegex) spans =
      g_regex_new ("`([^`]+)`|\\*\\*(.+?)\\*\\*|\\*(\\w[^*]*)\\*|\\[([^]]+)\\]\\(([^)]+)\\)", 0, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  int done = 0;

  for (g_regex_match (spans, text, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL)) {
    int start;
    int end;

    g_match_info_fetch_pos (match, 0, &start, &end);
    append_escaped (markup, text + done, start - done);
    append_span (markup, match);
    done = end;
  }
  append_escaped (markup, text + done, -1);
}

char *
lw_markdown_to_markup (const char *text)
{
  GString *markup = g_string_new (NULL);

  append_spans (markup, text);
  return g_string_free (markup, FALSE);
}

GStrv
lw_markdown_split_row (const char *row)
{
  g_autoptr (GStrvBuilder) cells = g_strv_builder_new ();
  g_autoptr (GString) cell = g_string_new (NULL);

  for (const char *next = row + (*row == '|'); *next; next++)
    if (*next == '|') {
      g_strv_builder_add (cells, g_strstrip (cell->str));
      g_string_truncate (cell, 0);
    } else {
      next += next[0] == '\\' && next[1] == '|';
      g_string_append_c (cell, *next);
    }
  return g_strv_builder_end (cells);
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
