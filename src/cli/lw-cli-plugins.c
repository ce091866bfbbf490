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
  } else if (module->disabled) {
    g_autofree char *id = lw_plugins_get_id (module);

    lw_json_add_text (json, "disabled", id);
    if (!cli->json)
      lw_cli_print ("%s disabled (%s)\n", id, path);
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
install_plugin (const LwCli *cli, const char *path)
{
  g_autoptr (GError) error = NULL;
  gconstpointer module = lw_plugins_install (cli->registry, path, &error);

  return module ? list_modules (cli, &module, 1) : lw_cli_fail (error);
}

static LwExit
remove_plugin (const LwCli *cli, const char *id)
{
  g_autoptr (GError) error = NULL;
  const LwModule *module = lw_plugins_find (cli->registry, id);

  if (!lw_cli_check_text (id, &error))
    return lw_cli_fail (error);
  if (!module)
    g_set_error (&error, LW_FAILURE, LW_FAILURE_INVALID, _ ("There is no plugin “%s”"), id);
  if (!module || !lw_plugins_remove (cli->registry, module, &error))
    return lw_cli_fail (error);
  print_outcome (cli, "removed", id);
  return LW_EXIT_SUCCESS;
}

static LwExit
check_plugin (const LwCli *cli, const char *path)
{
  g_autofree char *name = g_filename_display_name (path);
  g_autoptr (GError) error = NULL;

  if (!g_file_test (path, G_FILE_TEST_IS_REGULAR)) {
    g_set_error (&error, LW_FAILURE, LW_FAILURE_INVALID, _ ("There is no file “%s”"), name);
    return lw_cli_fail (error);
  }

  g_autofree char *id = lw_trial_run (path, LW_TRIAL_CHECK, &error);
  g_prefix_error (&error, "%s: ", name);
  print_outcome (cli, id ? "passed" : "failed", id ? id : error->message);
  return id ? LW_EXIT_SUCCESS : LW_EXIT_FAILED;
}

LwExit
lw_cli_plugins (LwCli *cli)
{
  const GPtrArray *modules = lw_registry_get_modules (cli->registry);
  g_autoptr (GError) error = NULL;

  if (!lw_cli_parse (cli, NULL, 0, 2, &error))
    return lw_cli_fail (error);

  const char *action = cli->words[0] ? cli->words[0] : "list";
  const char *argument = cli->words[0] ? cli->words[1] : NULL;
  if (!argument && g_str_equal (action, "list"))
    return list_modules (cli, (gconstpointer const *)modules->pdata, modules->len);
  if (argument && g_str_equal (action, "install"))
    return install_plugin (cli, argument);
  if (argument && g_str_equal (action, "remove"))
    return remove_plugin (cli, argument);
  if (argument && g_str_equal (action, "check"))
    return check_plugin (cli, argument);

  g_set_error (&error, LW_FAILURE, LW_FAILURE_INVALID,
               _ ("Usage: latchwork-cli plugins [list | check FILE | install FILE | remove ID]"));
  return lw_cli_fail (error);
}
