#include "lw-cli.h"

#include "lw-failure.h"
#include "lw-plugins.h"
#include "lw-trial.h"

static void
list_types (const LwCli *cli, JsonBuilder *json, const LwModule *module)
{
  lw_json_begin_array (json, "types");
  for (guint i = 0; i < module->types->len; i++) {
    const LwChipType *type = &((const LwType *)module->types->pdata[i])->descriptor;

    json_builder_begin_object (json);
    lw_json_add_text (json, "id", type->id);
    lw_json_add_text (json, "name", type->name);
    lw_json_add_text (json, "category", type->category);
    lw_json_add_text (json, "description", type->description);
    json_builder_end_object (json);
    if (!cli->json)
      lw_cli_print ("  %-20s %s\n", type->id, type->name);
  }
  json_builder_end_array (json);
}

static void
list_module (const LwCli *cli, JsonBuilder *json, const LwModule *module)
{
  g_autofree char *path = g_filename_display_name (module->path);

  json_builder_begin_object (json);
  lw_json_add_text (json, "path", path);
  if (module->plugin) {
    lw_json_add_text (json, "id", module->plugin->id);
    lw_json_add_text (json, "name", module->plugin->name);
    lw_json_add_text (json, "version", module->plugin->version);
    lw_json_add_text (json, "author", module->plugin->author);
    if (!cli->json)
      lw_cli_print ("%s %s (%s)\n", module->plugin->id, module->plugin->version, path);
    list_types (cli, json, module);
  } else if (module->standing != LW_STANDING_ENABLED) {
    lw_json_add_text (json, "disabled", module->id);
    lw_json_add_flag (json, "crashed", lw_plugins_has_crashed (module));
    if (!cli->json)
      lw_cli_print ("%s disabled%s (%s)\n", module->id,
                    lw_plugins_has_crashed (module) ? " after a crash" : "", path);
  } else {
    lw_json_add_text (json, "refused", module->refusal);
    lw_cli_warn ("%s: %s", path, module->refusal);
  }
  json_builder_end_object (json);
}

static LwExit
list_modules (const LwCli *cli, gconstpointer const *modules, guint n_modules)
{
  g_autoptr (JsonBuilder) json = json_builder_begin_object (json_builder_new ());

  lw_json_begin_array (json, "plugins");
  for (guint i = 0; i < n_modules; i++)
    list_module (cli, json, modules[i]);
  json_builder_end_array (json);
  if (cli->json)
    lw_cli_print_json (json);
  return LW_EXIT_SUCCESS;
}

static void
print_outcome (const LwCli *cli, const char *outcome, const char *detail)
{
  g_autoptr (JsonBuilder) json = json_builder_begin_object (json_builder_new ());

  lw_json_add_text (json, outcome, detail);
  if (cli->json)
    lw_cli_print_json (json);
  else
    lw_cli_print ("%s: %s\n", outcome, detail);
}

static LwExit
install_plugin (const LwCli *cli, const char *path, GError **error)
{
  gconstpointer module = lw_plugins_install (cli->registry, path, error);

  return module ? list_modules (cli, &module, 1) : LW_EXIT_UNUSABLE;
}

static const LwModule *
find_plugin (const LwCli *cli, const char *id, GError **error)
{
  if (!lw_cli_check_text (id, error))
    return NULL;

  const LwModule *module = lw_plugins_find (cli->registry, id);
  if (!module)
    g_set_error (error, LW_FAILURE, LW_FAILURE_INVALID, _ ("There is no plugin “%s”"), id);
  return module;
}

static LwExit
remove_plugin (const LwCli *cli, const char *id, GError **error)
{
  const LwModule *module = find_plugin (cli, id, error);

  if (!module || !lw_plugins_remove (cli->registry, module, error))
    return LW_EXIT_UNUSABLE;
  print_outcome (cli, "removed", id);
  return LW_EXIT_SUCCESS;
}

/* Every file with that id, so that no other version takes over from one that is disabled. */
static LwExit
switch_plugin (const LwCli *cli, const char *id, LwStanding standing, GError **error)
{
  g_autoptr (GPtrArray) modules = g_ptr_array_new ();

  if (!find_plugin (cli, id, error))
    return LW_EXIT_UNUSABLE;
  g_ptr_array_extend (modules, (GPtrArray *)lw_registry_get_modules (cli->registry), NULL, NULL);
  for (guint i = 0; i < modules->len; i++) {
    const LwModule *module = modules->pdata[i];

    if (g_str_equal (module->id, id) && !lw_plugins_set_standing (cli->registry, module, standing, error))
      return LW_EXIT_UNUSABLE;
  }
  print_outcome (cli, standing == LW_STANDING_ENABLED ? "enabled" : "disabled", id);
  return LW_EXIT_SUCCESS;
}

static LwExit
check_plugin (const LwCli *cli, const char *path, GError **error)
{
  g_autofree char *name = g_filename_display_name (path);

  if (!g_file_test (path, G_FILE_TEST_IS_REGULAR)) {
    g_set_error (error, LW_FAILURE, LW_FAILURE_INVALID, _ ("There is no file “%s”"), name);
    return LW_EXIT_UNUSABLE;
  }

  g_autoptr (GError) fault = NULL;
  g_autofree char *id = lw_trial_run (path, LW_TRIAL_CHECK, &fault);
  g_prefix_error (&fault, "%s: ", name);
  print_outcome (cli, id ? "passed" : "failed", id ? id : fault->message);
  return id ? LW_EXIT_SUCCESS : LW_EXIT_FAILED;
}

LwExit
lw_cli_plugins (LwCli *cli, GError **error)
{
  const GPtrArray *modules = lw_registry_get_modules (cli->registry);

  if (!lw_cli_parse (cli, NULL, 0, 2, error))
    return LW_EXIT_UNUSABLE;

  const char *action = cli->words[0] ? cli->words[0] : "list";
  const char *argument = cli->words[0] ? cli->words[1] : NULL;
  if (!argument && g_str_equal (action, "list"))
    return list_modules (cli, (gconstpointer const *)modules->pdata, modules->len);
  if (argument && g_str_equal (action, "install"))
    return install_plugin (cli, argument, error);
  if (argument && g_str_equal (action, "remove"))
    return remove_plugin (cli, argument, error);
  if (argument && g_str_equal (action, "enable"))
    return switch_plugin (cli, argument, LW_STANDING_ENABLED, error);
  if (argument && g_str_equal (action, "disable"))
    return switch_plugin (cli, argument, LW_STANDING_DISABLED, error);
  if (argument && g_str_equal (action, "check"))
    return check_plugin (cli, argument, error);

  g_set_error (error, LW_FAILURE, LW_FAILURE_INVALID,
               _ ("Usage: latchwork-cli plugins [list | check FILE | install FILE | remove ID | enable ID | "
                  "disable ID]"));
  return LW_EXIT_UNUSABLE;
}
