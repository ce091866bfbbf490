#include "lw-actions.h"

void
lw_actions_install (gpointer owner, const LwAction *actions)
{
  for (; actions->name; actions++) {
    g_autoptr (GVariant) state =
        actions->state ? g_variant_parse (NULL, actions->state, NULL, NULL, NULL) : NULL;
    g_autoptr (GSimpleAction) action = g_simple_action_new_stateful (
        actions->name, actions->parameter_type ? G_VARIANT_TYPE (actions->parameter_type) : NULL, state);

    lw_follow (action, "activate", actions->activate, owner);
    g_action_map_add_action (G_ACTION_MAP (gtk_widget_get_root (owner)), G_ACTION (action));
  }
}

static GSimpleAction *
look_up (gpointer owner, const char *name)
{
  return G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (gtk_widget_get_root (owner)), name));
}

void
lw_actions_enable (gpointer owner, const LwAction *actions, guint met)
{
  for (; actions->name && gtk_widget_get_root (owner); actions++)
    if (actions->needs)
      g_simple_action_set_enabled (look_up (owner, actions->name), (actions->needs & ~met) == 0);
}

void
lw_actions_set_state (gpointer owner, const char *name, GVariant *state)
{
  g_autoptr (GVariant) held = g_variant_ref_sink (state);

  if (gtk_widget_get_root (owner))
    g_simple_action_set_state (look_up (owner, name), held);
}
