#include "lw-latch-private.h"

const char *const lw_latch_kinds[] = { "builtin", "chip", "pin", "tunnel", "junction", "note", NULL };
const char *const lw_latch_directions[] = { "", "in", "out", "both", NULL };
const char *const lw_latch_sides[] = { "left", "top", "right", "bottom", NULL };
const char *const lw_latch_radixes[] = { "hex", "unsigned", "signed", "binary", NULL };
const char *const lw_latch_wire_colors[] = { "plain",  "orange", "yellow", "green", "blue",
                                             "violet", "pink",   "white",  NULL };
const char *const lw_latch_name_positions[] = { "center", "top", "hidden", NULL };

int
lw_latch_find_word (const char *const *words, const LwJson *node, int absent)
{
  const char *word = lw_json_as_text (node, "");

  for (int i = 0; *word && words[i]; i++)
    if (g_str_equal (words[i], word))
      return i;
  return node ? -1 : absent;
}

char *
lw_latch_format_chip_shape_id (LwId chip)
{
  return g_strdup_printf ("chip-%u", chip);
}
