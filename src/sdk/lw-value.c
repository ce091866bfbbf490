#include "lw-value-host.h"

#include <inttypes.h>
#include <string.h>

static const char level_letters[] = "01UE";

static char *
format_binary (LwValue value, unsigned width)
{
  GString *text = g_string_new ("0b");

  for (unsigned bit = width; bit-- > 0;)
    g_string_append_c (text, level_letters[lw_value_get_level (value, bit)]);
  return g_string_free (text, FALSE);
}

char *
lw_value_format (LwValue value, unsigned width, LwRadix radix)
{
  value = lw_value_truncate (value, width);

  LwLevel first = lw_value_get_level (value, 0);
  if (width == 1 || (first >= LW_UNKNOWN && lw_value_equal (value, lw_value_filled (first, width))))
    return g_strndup (&level_letters[first], 1);
  if (value.undefined || radix == LW_RADIX_BINARY)
    return format_binary (value, width);
  if (radix == LW_RADIX_UNSIGNED)
    return g_strdup_printf ("%" PRIu64, value.bits);
  if (radix == LW_RADIX_SIGNED)
    return g_strdup_printf ("%" PRId64, lw_sign_extend (value.bits, width));
  return g_strdup_printf ("0x%0*" PRIX64, (int)(width + 3) / 4, value.bits);
}

static bool
parse_binary (const char *digits, LwValue *value)
{
  size_t length = strlen (digits);

  *value = (LwValue){ 0 };
  for (size_t i = 0; i < length; i++) {
    const char *letter = strchr (level_letters, g_ascii_toupper (digits[length - 1 - i]));
    if (!letter || (i >= LW_MAX_WIDTH && *letter != '0'))
      return false;
    if (i < LW_MAX_WIDTH)
      lw_value_put_level (value, i, (LwLevel)(letter - level_letters));
  }
  return length > 0;
}

static bool
parse_negative (const char *text, unsigned width, LwValue *value)
{
  gint64 number;

  if (!g_ascii_string_to_signed (text, 10, G_MININT64, 0, &number, NULL) ||
      lw_sign_extend (number, width) != number)
    return false;
  *value = lw_value_from_bits (number & lw_width_mask (width));
  return true;
}

bool
lw_value_parse (const char *text, unsigned width, LwValue *value)
{
  guint64 number = 0;

  if (g_ascii_strcasecmp (text, "U") == 0 || g_ascii_strcasecmp (text, "E") == 0) {
    *value = lw_value_filled (g_ascii_toupper (*text) == 'U' ? LW_UNKNOWN : LW_ERROR, width);
    return true;
  }
  if (*text == '-')
    return parse_negative (text, width, value);
  if (g_ascii_strncasecmp (text, "0b", 2) == 0)
    return parse_binary (text + 2, value) && lw_value_equal (*value, lw_value_truncate (*value, width));

  bool hex = g_ascii_strncasecmp (text, "0x", 2) == 0;
  if (!g_ascii_string_to_unsigned (hex ? text + 2 : text, hex ? 16 : 10, 0, lw_width_mask (width), &number,
                                   NULL))
    return false;
  *value = lw_value_from_bits (number);
  return true;
}
