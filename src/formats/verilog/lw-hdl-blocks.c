/* Blocks that Yosys makes something else of than a simulator would, and says nothing. It takes a signal as a
 * starting value for a continuous assignment, and a list of what wakes a block for a complete one. */
#include "lw-hdl-private.h"

static GHashTable *
index_modules (const LwJson *netlist)
{
  GHashTable *places = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  const LwJson *module;

  for (guint i = 0; (module = lw_json_get_member (lw_json_get (netlist, "modules"), i)); i++) {
    g_autofree char *path = NULL;
    guint line =
        lw_place_get_line (lw_json_get_text (lw_json_get (module, "attributes"), "src", NULL), &path);

    g_hash_table_insert (places, g_strdup_printf ("%s:%u", path ? path : "", line), (gpointer)module);
  }
  return places;
}

/* NULL for a constant, and for whatever else is no signal. */
static const LwJson *
find_signal (const LwJson *module, const Token *token)
{
  g_autofree char *name = lw_hdl_token_is_name (token) ? lw_hdl_token_dup (token) : NULL;
  const LwJson *signal = name ? lw_json_get (lw_json_get (module, "netnames"), name) : NULL;
  const LwJson *bits = lw_json_get (signal, "bits");

  for (guint i = 0; i < lw_json_get_length (bits); i++)
    if (lw_json_as_integer (lw_json_get_element (bits, i), 0) != 0)
      return signal;
  return NULL;
}

/* The first token of the value, if @token is the name on the left of an assignment. */
static const Token *
find_value (const Token *token)
{
  for (token++; lw_hdl_token_is (token, "[");)
    token = lw_hdl_token_find_closing (token) + 1;
  token += lw_hdl_token_is (token, "<");
  return lw_hdl_token_is (token, "=") && !lw_hdl_token_is (token + 1, "=") ? token + 1 : NULL;
}

static bool
check_assignment (Job *self, const LwJson *module, const Token *target, GError **error)
{
  const Token *token = find_value (target);
  const LwJson *signal = token ? find_signal (module, target) : NULL;

  if (!signal || lw_json_get (lw_json_get (signal, "attributes"), LW_YOSYS_REGISTER))
    return true;
  for (int depth = 0; token->length > 0 && !lw_hdl_token_is (token, depth > 0 ? ";" : "; , )"); token++) {
    depth += lw_hdl_token_is (token, "( [ {") - lw_hdl_token_is (token, ") ] }");
    if (lw_hdl_token_is (token, "$bits $size $left $right $high $low"))
      token = lw_hdl_token_find_closing (token + 1);
    if (!find_signal (module, token))
      continue;

    g_autofree char *place = lw_hdl_token_format_place (target);
    g_autofree char *name = lw_hdl_token_dup (target);
    g_autofree char *source = lw_hdl_token_dup (token);
    return lw_remarks_fail (
        self->remarks, place, error,
        _ ("“%s” would only start with the value of “%s”, which cannot be synthesised. To "
           "make it follow that, use “assign”"),
        name, source);
  }
  return true;
}

/* Returns the last token of the block. */
static const Token *
check_sensitivity (Job *self, const LwJson *module, const Token *always)
{
  const Token *end = lw_hdl_token_find_end (always);
  const Token *closing = lw_hdl_token_find_closing (always + 2);
  g_autoptr (GHashTable) known = lw_unique_names_new ();
  const Token *target = NULL;

  if (!lw_hdl_token_is (always + 1, "@") || !lw_hdl_token_is (always + 2, "("))
    return end;
  for (const Token *token = always + 3; token < end; token++) {
    g_autofree char *name = find_signal (module, token) ? lw_hdl_token_dup (token) : NULL;

    if (token < closing && lw_hdl_token_is (token, "posedge negedge *"))
      break;
    if (target && lw_hdl_token_is (token, ";"))
      g_hash_table_add (known, lw_hdl_token_dup (g_steal_pointer (&target)));
    if (!name || g_hash_table_contains (known, name))
      continue;
    if (token < closing) {
      g_hash_table_add (known, g_steal_pointer (&name));
    } else if (!target && find_value (token)) {
      target = token;
    } else if (!target && lw_hdl_token_is (token - 1, "{ ,")) {
      g_hash_table_add (known, g_steal_pointer (&name));
    } else {
      g_autofree char *place = lw_hdl_token_format_place (always);

      lw_remarks_warn (self->remarks, place, NULL,
                       _ ("This block follows “%s” too, though its list lacks that. Write “@*”, or “posedge” "
                          "for a clock"),
                       name);
      break;
    }
  }
  return end;
}

/* The last token of the declaration or `initial` block that @token starts, or else @token. */
static const Token *
find_end_of_starts (const Token *token)
{
  if (lw_hdl_token_is (token, "initial"))
    return lw_hdl_token_find_end (token);
  if (lw_hdl_token_is (token, "reg logic bit byte int integer") && !lw_hdl_token_is (token - 1, "wire tri ("))
    while (token[1].length > 0 && !lw_hdl_token_is (token, ";"))
      token++;
  return token;
}

bool
lw_hdl_check_blocks (Job *self, const GArray *tokens, const LwJson *netlist, GError **error)
{
  g_autoptr (GHashTable) modules = index_modules (netlist);
  const LwJson *module = NULL;
  const Token *end = (Token *)tokens->data;

  for (const Token *token = end; token->length > 0; token++) {
    g_autofree char *place = lw_hdl_token_get_module (token) ? lw_hdl_token_format_place (token) : NULL;

    if (place)
      module = g_hash_table_lookup (modules, place);
    else if (token < end && !check_assignment (self, module, token, error))
      return false;
    else if (lw_hdl_token_is (token, "always always_ff always_comb always_latch"))
      token = check_sensitivity (self, module, token);
    else if (lw_hdl_token_is (token, "function task"))
      while (token[1].length > 0 && !lw_hdl_token_is (token, "endfunction endtask"))
        token++;
    else if (module && token >= end)
      end = find_end_of_starts (token);
  }
  return true;
}
