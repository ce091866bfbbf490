/* The expression language. */
#include "lw-bindings.h"
#include "lw-expression.h"

#include <string.h>

static bool
evaluate (const char *text, gint64 *value, GError **error)
{
  g_autoptr (GArray) names = NULL;

  lw_bindings_put (&names, "N", NULL, 8);
  lw_bindings_put (&names, "größe_2", NULL, -3);
  return lw_bindings_evaluate (names, text, value, error);
}

static void
test_values (void)
{
  static const struct {
    const char *text;
    gint64 value;
  } cases[] = {
    { " 42 ", 42 },
    { "010", 10 },
    { "0x2A + 0b11", 45 },
    { "0xffffffffffffffff", -1 },
    { "N * größe_2", -24 },
    { "1 + 2 * 3", 7 },
    { "(1 + 2) * 3", 9 },
    { "10 - 3 - 2", 5 },
    { "-7 / 2", -3 },
    { "-7 % 2", -1 },
    { "1 << N - 1", 128 },
    { "-8 >> 1", -4 },
    { "1 | 6 ^ 3 & 2", 5 },
    { "~0", -1 },
    { "!N", 0 },
    { "N > 7 == N <= 8", 1 },
    { "N = 8", 1 },
    { "N != 8 || N >= 9 || N < 8", 0 },
    { "0 && 1 / 0", 0 },
    { "N || 1 / 0", 1 },
    { "N < 4 ? 1 : N < 16 ? 2 : 1 / 0", 2 },
    { "ite(0, 1, 2)", 2 },
    { "min(N, 3) + max(N, 3)", 11 },
    { "clog2(1)", 0 },
    { "clog2(8)", 3 },
    { "clog2(9)", 4 },
    { "mask(N)", 255 },
    { "mask(64)", -1 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    gint64 value;

    g_test_message ("%s", cases[i].text);
    g_assert_true (evaluate (cases[i].text, &value, NULL));
    g_assert_cmpint (value, ==, cases[i].value);
  }
}

static void
test_refusals (void)
{
  g_autofree char *deep = g_strnfill (100000, '(');
  const char *const cases[][2] = {
    { "", "missing" },
    { "N +", "missing" },
    { "(N", "“)” is missing" },
    { "2 N", "before “N”" },
    { "2N", "not a number" },
    { "n", "no parameter “n”" },
    { "f(1)", "no function “f”" },
    { "min(1)", "“,” is missing" },
    { "1 ? 2", "“:” is missing" },
    { "1 / (N - 8)", "by zero" },
    { "1 % 0", "by zero" },
    { "9223372036854775808", "64 bits" },
    { "9223372036854775807 + 1", "64 bits" },
    { "0x8000000000000000 / -1", "64 bits" },
    { "-0x8000000000000000", "64 bits" },
    { "1 << 63", "64 bits" },
    { "1 << 64", "64 bits" },
    { "1 >> -1", "64 bits" },
    { "clog2(0)", "no value" },
    { "mask(65)", "no value" },
    { deep, "too long" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (GError) error = NULL;
    gint64 value;

    g_test_message ("%.40s", cases[i][0]);
    g_assert_false (evaluate (cases[i][0], &value, &error));
    g_assert_nonnull (strstr (error->message, cases[i][1]));
  }
}

static void
test_inside_other_text (void)
{
  const char *text = "max(a, 1) + 2; next";
  g_autoptr (LwExpression) expression = lw_expression_parse_next (&text, NULL);

  g_assert_nonnull (expression);
  g_assert_cmpstr (text, ==, "; next");
}

static void
test_renaming (void)
{
  g_autofree char *renamed = lw_expression_rename ("max (max,max2)+0xmax*max", "max", "W");

  g_assert_cmpstr (renamed, ==, "max (W,max2)+0xmax*W");
  g_assert_false (lw_expression_mentions ("NN + 0xN", "N"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/expression/values", test_values);
  g_test_add_func ("/expression/refusals", test_refusals);
  g_test_add_func ("/expression/inside-other-text", test_inside_other_text);
  g_test_add_func ("/expression/renaming", test_renaming);
  return g_test_run ();
}
