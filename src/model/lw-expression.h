/* The project's expression language: 64-bit integers, C's operators, names and a few functions.
 * docs/parameters.md describes it. What a name stands for is up to whoever evaluates. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct _LwExpression LwExpression;

/* Gives the value of @name, or fails. */
typedef bool (*LwNameFunc) (const char *name, gint64 *value, gconstpointer data, GError **error);

LwExpression *lw_expression_parse (const char *text, GError **error);
/* For a language around this one: reads the expression at the start of @text, and moves that past it. */
LwExpression *lw_expression_parse_next (const char **text, GError **error);
void lw_expression_free (LwExpression *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwExpression, lw_expression_free)

/* Fails rather than overflow or divide by zero. */
bool lw_expression_evaluate (const LwExpression *self, LwNameFunc look_up, gconstpointer data, gint64 *value,
                             GError **error);

/* These work on the text of an expression. */
bool lw_expression_is_name (const char *text);
bool lw_expression_mentions (const char *text, const char *name);
char *lw_expression_rename (const char *text, const char *name, const char *new_name);
