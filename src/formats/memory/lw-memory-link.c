#include "lw-memory-link.h"

#include <string.h>

static const char *const keys[] = { "format", "byte-order", "first-address" };

const char *
lw_memory_link_skip_folders (const char *text)
{
  return strstr (text, "://") ? strrchr (text, '/') + 1 : text;
}

LwMemoryLink *
lw_memory_link_parse (const char *text)
{
  LwMemoryLink *self = g_new0 (LwMemoryLink, 1);
  /* The slash keeps a colon in the name from ending a scheme. */
  g_autofree char *uri = g_strconcat ("/", lw_memory_link_skip_folders (text), NULL);
  g_autofree char *path = NULL;
  g_autofree char *query = NULL;

  g_uri_split (uri, G_URI_FLAGS_PARSE_RELAXED, NULL, NULL, NULL, NULL, &path, &query, &self->id, NULL);
  self->name = g_filename_display_name (path && *path ? path + 1 : text);

  g_autoptr (GHashTable) choices =
      query ? g_uri_parse_params (query, -1, "&", G_URI_PARAMS_NONE, NULL) : NULL;
  for (guint i = 0; choices && i < G_N_ELEMENTS (keys); i++)
    if (g_hash_table_contains (choices, keys[i]))
      lw_memory_choices_set (&self->choices, keys[i], g_hash_table_lookup (choices, keys[i]), NULL);
  return self;
}

char *
lw_memory_link_format (const LwMemoryLink *self)
{
  g_autoptr (GString) query = g_string_new (NULL);
  GString *text = g_string_append_uri_escaped (g_string_new (NULL), self->name, NULL, TRUE);

  if (self->choices.format != LW_MEMORY_AUTOMATIC)
    g_string_append_printf (query, "&format=%s", lw_memory_format_ids[self->choices.format]);
  if (self->choices.big_endian)
    g_string_append (query, "&byte-order=big");
  if (self->choices.first_address)
    g_string_append_printf (query, "&first-address=0x%" G_GINT64_MODIFIER "X", self->choices.first_address);
  if (query->len > 0)
    g_string_append_printf (text, "?%s", query->str + 1);
  if (self->id)
    g_string_append_printf (text, "#%s", self->id);
  return g_string_free (text, FALSE);
}

void
lw_memory_link_free (LwMemoryLink *self)
{
  g_free (self->name);
  g_free (self->id);
  g_free (self);
}
