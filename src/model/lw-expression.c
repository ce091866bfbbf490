#include "lw-expression.h"

#include "lw-failure.h"

#include <glib/gi18n-lib.h>
#include <string.h>

/* It bounds the recursion of parsing and evaluating. */
#define MAX_OPERANDS 256
#define MAX_ARITY 3

typedef enum {
  NUMBER,
  NAME,
  NEGATE,
  INVERT,
  NOT,
  MULTIPLY,
  DIVIDE,
  REMAINDER,
  ADD,
  SUBTRACT,
  SHIFT_LEFT,
  SHIFT_RIGHT,
  LESS,
  AT_MOST,
  GREATER,
  AT_LEAST,
  EQUAL,
  UNEQUAL,
  BIT_AND,
  BIT_XOR,
  BIT_OR,
  AND,
  OR,
  CHOOSE,
  MINIMUM,
  MAXIMUM,
  LOG2,
  MASK,
} Kind;

struct _LwExpression {
  Kind kind;
  gint64 number;
  char *name;
  LwExpression *operands[MAX_ARITY];
};

typedef struct {
  const char *token;
  Kind kind;
  guint rank; /* How tightly an infix operator binds, or how many operands the others take */
} Operator;

/* A token comes before those that begin it. */
static const Operator infixes[] = {
  { "||", OR, 1 },         { "&&", AND, 2 },         { "|", BIT_OR, 3 },     { "^", BIT_XOR, 4 },
  { "&", BIT_AND, 5 },     { "==", EQUAL, 6 },       { "=", EQUAL, 6 },      { "!=", UNEQUAL, 6 },
  { "<<", SHIFT_LEFT, 8 }, { ">>", SHIFT_RIGHT, 8 }, { "<=", AT_MOST, 7 },   { ">=", AT_LEAST, 7 },
  { "<", LESS, 7 },        { ">", GREATER, 7 },      { "+", ADD, 9 },        { "-", SUBTRACT, 9 },
  { "*", MULTIPLY, 10 },   { "/", DIVIDE, 10 },      { "%", REMAINDER, 10 }, { 0 },
};
static const Operator prefixes[] = { { "-", NEGATE, 1 }, { "~", INVERT, 1 }, { "!", NOT, 1 }, { 0 } };
static const Operator functions[] = {
  { "min", MINIMUM, 2 }, { "max", MAXIMUM, 2 }, { "clog2", LOG2, 1 },
  { "mask", MASK, 1 },   { "ite", CHOOSE, 3 },  { 0 },
};

typedef struct {
  const char *next;
  guint n_operands;
  GError **error;
} Parser;

void
lw_expression_free (LwExpression *self)
{
  for (guint i = 0; i < MAX_ARITY; i++)
    g_clear_pointer (&self->operands[i], lw_expression_free);
  g_free (self->name);
  g_free (self);
}

static LwExpression *
new_node (Kind kind, LwExpression *first)
{
  return g_memdup2 (&(LwExpression){ kind, .operands = { first } }, sizeof (LwExpression));
}

/* Past a name or a number. */
static const char *
skip_word (const char *text)
{
  while (*text == '_' || g_unichar_isalnum (g_utf8_get_char (text)))
    text = g_utf8_next_char (text);
  return text;
}

static bool
take (Parser *self, const char *token)
{
  self->next += strspn (self->next, " \t");
  if (!g_str_has_prefix (self->next, token))
    return false;
  self->next += strlen (token);
  return true;
}

static bool
expect (Parser *self, const char *token)
{
  return take (self, token) || lw_fail (self->error, LW_FAILURE_INVALID, _ ("A “%s” is missing"), token);
}

static const Operator *
take_operator (Parser *self, const Operator *choices)
{
  while (choices->token && !take (self, choices->token))
    choices++;
  return choices->token ? choices : NULL;
}

static LwExpression *parse_choice (Parser *self);

/* Hex and binary are patterns, so they may use the sign bit. */
static LwExpression *
parse_number (Parser *self, const char *word)
{
  guint base = g_ascii_strncasecmp (word, "0x", 2) == 0   ? 16
               : g_ascii_strncasecmp (word, "0b", 2) == 0 ? 2
                                                          : 10;
  guint64 number;

  if (!g_ascii_string_to_unsigned (base == 10 ? word : word + 2, base, 0,
                                   base == 10 ? G_MAXINT64 : G_MAXUINT64, &number, NULL))
    return lw_fail_null (self->error, LW_FAILURE_INVALID, _ ("“%s” is not a number of at most 64 bits"),
                         word);

  LwExpression *node = new_node (NUMBER, NULL);
  node->number = (gint64)number;
  return node;
}

static LwExpression *
parse_call (Parser *self, const char *name)
{
  const Operator *function = functions;

  while (function->token && !g_str_equal (function->token, name))
    function++;
  if (!function->token)
    return lw_fail_null (self->error, LW_FAILURE_INVALID, _ ("There is no function “%s”"), name);

  g_autoptr (LwExpression) node = new_node (function->kind, NULL);
  for (guint i = 0; i < function->rank; i++) {
    node->operands[i] = parse_choice (self);
    if (!node->operands[i] || !expect (self, i + 1 < function->rank ? "," : ")"))
      return NULL;
  }
  return g_steal_pointer (&node);
}

static LwExpression *
parse_operand (Parser *self)
{
  if (++self->n_operands > MAX_OPERANDS)
    return lw_fail_null (self->error, LW_FAILURE_LIMIT, _ ("It is too long: the limit is %d terms"),
                         MAX_OPERANDS);

  const Operator *prefix = take_operator (self, prefixes);
  if (prefix) {
    LwExpression *operand = parse_operand (self);
    return operand ? new_node (prefix->kind, operand) : NULL;
  }
  if (take (self, "(")) {
    g_autoptr (LwExpression) inner = parse_choice (self);
    return inner && expect (self, ")") ? g_steal_pointer (&inner) : NULL;
  }

  g_autofree char *word = g_strndup (self->next, skip_word (self->next) - self->next);
  self->next += strlen (word);
  if (!*word)
    return lw_fail_null (self->error, LW_FAILURE_INVALID, _ ("A number or a name is missing"));
  if (g_ascii_isdigit (*word))
    return parse_number (self, word);
  if (take (self, "("))
    return parse_call (self, word);

  LwExpression *node = new_node (NAME, NULL);
  node->name = g_steal_pointer (&word);
  return node;
}

/* Operands joined by the operators that bind more tightly than @rank. */
static LwExpression *
parse_infixes (Parser *self, guint rank)
{
  g_autoptr (LwExpression) left = parse_operand (self);

  while (left) {
    const char *start = self->next;
    const Operator *infix = take_operator (self, infixes);

    if (!infix || infix->rank <= rank) {
      self->next = start;
      break;
    }
    left = new_node (infix->kind, left);
    left->operands[1] = parse_infixes (self, infix->rank);
    if (!left->operands[1])
      return NULL;
  }
  return g_steal_pointer (&left);
}

static LwExpression *
parse_choice (Parser *self)
{
  g_autoptr (LwExpression) node = parse_infixes (self, 0);

  if (!node || !take (self, "?"))
    return g_steal_pointer (&node);
  node = new_node (CHOOSE, node);
  node->operands[1] = parse_choice (self);
  node->operands[2] = node->operands[1] && expect (self, ":") ? parse_choice (self) : NULL;
  return node->operands[2] ? g_steal_pointer (&node) : NULL;
}

LwExpression *
lw_expression_parse_next (const char **text, GError **error)
{
  Parser parser = { *text, 0, error };
  LwExpression *self = parse_choice (&parser);

  *text = parser.next;
  return self;
}

LwExpression *
lw_expression_parse (const char *text, GError **error)
{
  g_autoptr (LwExpression) self = lw_expression_parse_next (&text, error);

  if (self && *text)
    return lw_fail_null (error, LW_FAILURE_INVALID, _ ("An operator is missing before “%s”"), text);
  return g_steal_pointer (&self);
}

/* Fails if the result is no 64-bit integer. */
static bool
calculate (Kind kind, gint64 a, gint64 b, gint64 *result)
{
  switch (kind) {
  case NEGATE:
    return !__builtin_sub_overflow (0, a, result);
  case ADD:
    return !__builtin_add_overflow (a, b, result);
  case SUBTRACT:
    return !__builtin_sub_overflow (a, b, result);
  case MULTIPLY:
    return !__builtin_mul_overflow (a, b, result);
  case DIVIDE:
    return b != 0 && (a != G_MININT64 || b != -1) && (*result = a / b, true);
  case REMAINDER:
    return b != 0 && (*result = b == -1 ? 0 : a % b, true);
  case SHIFT_LEFT:
    return b >= 0 && b < 64 && !__builtin_mul_overflow (a, (guint64)1 << b, result);
  case SHIFT_RIGHT:
    return b >= 0 && (*result = a >> MIN (b, 63), true);
  case LOG2:
    return a > 0 && (*result = a == 1 ? 0 : 64 - __builtin_clzll (a - 1), true);
  case MASK:
    return a >= 0 && a <= 64 && (*result = a == 64 ? -1 : (gint64)(((guint64)1 << a) - 1), true);
  default:
    break;
  }

  /* These cannot fail. */
  const gint64 results[] = {
    [INVERT] = ~a,          [NOT] = !a,        [LESS] = a<b, [AT_MOST] = a <= b, [GREATER] = a> b,
    [AT_LEAST] = a >= b,    [EQUAL] = a == b,  [UNEQUAL] = a != b,
    [BIT_AND] = a & b,      [BIT_XOR] = a ^ b, [BIT_OR] = a | b,
    [AND] = a && b,         [OR] = a || b,     [MINIMUM] = MIN (a, b),
    [MAXIMUM] = MAX (a, b),
  };
  *result = results[kind];
  return true;
}

bool
lw_expression_evaluate (const LwExpression *self, LwNameFunc look_up, gconstpointer data, gint64 *value,
                        GError **error)
{
  gint64 a = 0;
  gint64 b = 0;

  *value = self->number;
  if (!self->operands[0])
    return self->kind == NUMBER || look_up (self->name, value, data, error);
  if (!lw_expression_evaluate (self->operands[0], look_up, data, &a, error))
    return false;
  if (self->kind == CHOOSE)
    return lw_expression_evaluate (self->operands[a ? 1 : 2], look_up, data, value, error);

  bool is_decided = (self->kind == AND && !a) || (self->kind == OR && a);
  if (self->operands[1] && !is_decided &&
      !lw_expression_evaluate (self->operands[1], look_up, data, &b, error))
    return false;
  if (calculate (self->kind, a, b, value))
    return true;
  if ((self->kind == DIVIDE || self->kind == REMAINDER) && b == 0)
    return lw_fail (error, LW_FAILURE_INVALID, _ ("It divides by zero"));
  return lw_fail (error, LW_FAILURE_INVALID, _ ("It has no value that fits in 64 bits"));
}

bool
lw_expression_is_name (const char *text)
{
  return *text && !g_ascii_isdigit (*text) && !*skip_word (text);
}

/* The next place where @name stands as a word, but not as a function; or NULL. */
static const char *
find_name (const char *text, const char *name)
{
  while (*text) {
    const char *end = skip_word (text);

    if (end == text + strlen (name) && g_str_has_prefix (text, name) && end[strspn (end, " \t")] != '(')
      return text;
    text = end > text ? end : g_utf8_next_char (text);
  }
  return NULL;
}

bool
lw_expression_mentions (const char *text, const char *name)
{
  return find_name (text, name) != NULL;
}

char *
lw_expression_rename (const char *text, const char *name, const char *new_name)
{
  GString *result = g_string_new (NULL);

  for (const char *found; (found = find_name (text, name)); text = found + strlen (name))
    g_string_append (g_string_append_len (result, text, found - text), new_name);
  return g_string_free (g_string_append (result, text), FALSE);
}
