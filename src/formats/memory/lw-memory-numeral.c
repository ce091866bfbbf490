#include "lw-memory-numeral.h"

bool
lw_span_take_token (LwSpan *self, LwSpan *token)
{
  while (self->start < self->end && g_ascii_isspace (*self->start))
    self->start++;
  token->start = self->start;
  while (self->start < self->end && !g_ascii_isspace (*self->start))
    self->start++;
  token->end = self->start;
  return token->start < token->end;
}

bool
lw_span_take_until (LwSpan *self, char separator, LwSpan *piece)
{
  const char *found = memchr (self->start, separator, self->end - self->start);

  *piece = (LwSpan){ self->start, found ? found : self->end };
  self->start = found ? found + 1 : self->end;
  return piece->start < self->end;
}

static bool
take_prefix (LwSpan *text, const char *prefix)
{
  gssize length = (gssize)strlen (prefix);
  bool found = text->end - text->start > length && g_ascii_strncasecmp (text->start, prefix, length) == 0;

  text->start += found ? length : 0;
  return found;
}

static bool
take_suffix (LwSpan *text, char suffix)
{
  bool found = text->end - text->start > 1 && g_ascii_tolower (text->end[-1]) == suffix;

  text->end -= found;
  return found;
}

static guint
take_base (LwSpan *text)
{
  static const struct {
    const char *prefix;
    guint base;
  } marks[] = { { "0x", 16 }, { "$", 16 },  { "&h", 16 }, { "0o", 8 }, { "%", 2 },
                { "'h", 16 }, { "'d", 10 }, { "'o", 8 },  { "'b", 2 } };
  LwSpan rest = *text;

  /* Verilog puts a width first. */
  while (rest.start < rest.end && g_ascii_isdigit (*rest.start))
    rest.start++;
  if (rest.start == rest.end)
    return 0;
  if (*rest.start != '\'')
    rest = *text;
  for (guint i = 0; i < G_N_ELEMENTS (marks); i++)
    if (g_ascii_tolower (*rest.start) == *marks[i].prefix && take_prefix (&rest, marks[i].prefix)) {
      *text = rest;
      return marks[i].base;
    }
  return take_suffix (text, 'h') ? 16 : 0;
}

/* Of a string in a program, or the apostrophe that keeps a spreadsheet's cell as text. */
static void
take_quotes (LwSpan *text)
{
  if (text->end - text->start > 2 && (*text->start == '"' || *text->start == '\'') &&
      text->end[-1] == *text->start)
    *text = (LwSpan){ text->start + 1, text->end - 1 };
  else if (text->end - text->start > 1 && *text->start == '\'' && g_ascii_isdigit (text->start[1]))
    text->start++;
}

bool
lw_numeral_scan (LwNumeral *self, LwSpan text)
{
  guint n_above_one = 0;

  *self = (LwNumeral){ text };
  take_quotes (&text);
  if (text.start == text.end)
    return false;
  self->negative = *text.start == '-' && take_prefix (&text, "-");
  self->base = take_base (&text);
  /* C's suffixes, but not the end of a word such as “full”. */
  while (g_ascii_isdigit (*self->text.start) && (take_suffix (&text, 'l') || take_suffix (&text, 'u')))
    self->base = self->base || *text.start == '0' ? self->base : 10;
  if (!self->base && text.end < self->text.end && g_ascii_isalpha (*text.end) && text.end - text.start > 1)
    return false;
  /* Spreadsheets and data frames put this after whole numbers. More zeros might be thousands. */
  for (int n = 2; n <= 3 && !self->base; n++)
    if (text.end - text.start > n && strncmp (text.end - n, ".00", n) == 0)
      text.end -= n;
  self->digits = text;

  for (const char *c = text.start; c < text.end; c++) {
    int digit = g_ascii_xdigit_value (*c);

    if (digit < 0 && *c != '_')
      return false;
    self->n_digits += digit >= 0;
    self->highest = MAX ((int)self->highest, digit);
    n_above_one += digit > 1;
  }
  if (!self->base && n_above_one == 1 && self->highest == 0xb) {
    self->has_b_before = take_prefix (&text, "0b");
    self->has_b_after = take_suffix (&text, 'b');
  }
  return self->n_digits > 0 && (!self->base || self->highest < self->base);
}

bool
lw_numeral_evaluate (const LwNumeral *self, guint base, guint64 *number)
{
  bool is_marked = (self->has_b_before || self->has_b_after) && base != 16;
  guint64 value = 0;

  base = self->base ? self->base : is_marked ? 2 : base;
  for (const char *c = self->digits.start; c < self->digits.end; c++) {
    int digit = g_ascii_xdigit_value (*c);

    if (digit < 0 || (is_marked && digit == 0xb))
      continue;
    if (digit >= (int)base || !g_uint64_checked_mul (&value, value, base) ||
        !g_uint64_checked_add (&value, value, digit))
      return false;
  }
  *number = value;
  return true;
}

bool
lw_numeral_is_one_digit (const LwNumeral *self)
{
  for (const char *c = self->digits.start; c < self->digits.end - 1; c++)
    if (*c != '0' && *c != '_')
      return false;
  return true;
}
