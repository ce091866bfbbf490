#include "lw-markdown.h"

static void
assert_block (GPtrArray *blocks, guint index, LwBlockKind kind, const char *mark, const char *text)
{
  const LwBlock *block = blocks->pdata[index];

  g_assert_cmpint (block->kind, ==, kind);
  g_assert_cmpstr (block->mark, ==, mark);
  g_assert_cmpstr (block->text->str, ==, text);
}

static void
test_blocks (void)
{
  g_autoptr (GPtrArray) blocks =
      lw_markdown_parse ("## Wires\none\ntwo\n\n1. first\n   more\n\n```sh\n# a\n b\n```\n"
                         "![A latch](images/a.png)\n\n| a | b |\n|---|---|\n| c | d |\n");

  g_assert_cmpuint (blocks->len, ==, 6);
  assert_block (blocks, 0, LW_BLOCK_HEADING, "##", "Wires");
  assert_block (blocks, 1, LW_BLOCK_PARAGRAPH, NULL, "one two");
  assert_block (blocks, 2, LW_BLOCK_ITEM, "1.", "first more");
  assert_block (blocks, 3, LW_BLOCK_CODE, NULL, "# a\n b");
  assert_block (blocks, 4, LW_BLOCK_PICTURE, "images/a.png", "A latch");
  assert_block (blocks, 5, LW_BLOCK_TABLE, NULL, "abcd");

  const LwBlock *table = blocks->pdata[5];
  g_assert_cmpuint (table->n_columns, ==, 2);
  g_assert_cmpuint (table->cells->len, ==, 4);
  g_assert_cmpstr (lw_block_get_markup (table, 2), ==, "c");
}

static void
test_spans (void)
{
  g_autoptr (GPtrArray) blocks =
      lw_markdown_parse ("a < **b** [`x*y*`](p.md#q) & *c*\n\n| `a \\| b` | c |\n|---|---|\n");

  g_assert_cmpstr (lw_block_get_markup (blocks->pdata[0], 0), ==,
                   "a &lt; <b>b</b> <a href=\"p.md#q\"><tt>x*y*</tt></a> &amp; <i>c</i>");
  g_assert_cmpstr (lw_block_get_markup (blocks->pdata[1], 0), ==, "<tt>a | b</tt>");
  g_assert_cmpstr (lw_block_get_markup (blocks->pdata[1], 1), ==, "c");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/markdown/blocks", test_blocks);
  g_test_add_func ("/markdown/spans", test_spans);
  return g_test_run ();
}
