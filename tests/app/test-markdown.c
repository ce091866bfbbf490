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
                         "![A latch](images/a.png)\n| a | b |\n|---|---|\n| c | d |\n");

  g_assert_cmpuint (blocks->len, ==, 6);
  assert_block (blocks, 0, LW_BLOCK_HEADING, "##", "Wires");
  assert_block (blocks, 1, LW_BLOCK_PARAGRAPH, NULL, "one two");
  assert_block (blocks, 2, LW_BLOCK_ITEM, "1.", "first more");
  assert_block (blocks, 3, LW_BLOCK_CODE, NULL, "# a\n b");
  assert_block (blocks, 4, LW_BLOCK_PICTURE, "images/a.png", "A latch");
  assert_block (blocks, 5, LW_BLOCK_TABLE, NULL, "| a | b |\n| c | d |");
}

static void
test_spans (void)
{
  g_autofree char *markup = lw_markdown_to_markup ("a < **b** [`x*y*`](p.md#q) & *c*");
  g_auto (GStrv) cells = lw_markdown_split_row ("| `a \\| b` | c |");

  g_assert_cmpstr (markup, ==, "a &lt; <b>b</b> <a href=\"p.md#q\"><tt>x*y*</tt></a> &amp; <i>c</i>");
  g_assert_cmpstrv (cells, ((const char *[]){ "`a | b`", "c", NULL }));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/markdown/blocks", test_blocks);
  g_test_add_func ("/markdown/spans", test_spans);
  return g_test_run ();
}
