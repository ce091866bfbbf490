#include "lw-cli.h"

#include "lw-failure.h"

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
  } else {
    lw_json_add_text (json, "refused", module->refusal);
    lw_cli_warn ("%s: %s", path, module->refusal);
  }
  json_builder_end_object (json);
}

LwExit
lw_cli_plugins (LwCli *cli)
{
  g_autoptr (GError) error = NULL;

  if (!lw_cli_parse (cli, NULL, 0, 1, &error) ||
      (cli->words[0] && !g_str_equal (cli->words[0], "list") &&
       !lw_fail (&error, LW_FAILURE_INVALID, _ ("Usage: latchwork-cli plugins [list]"))))
    return lw_cli_fail (error);

  g_autoptr (JsonBuilder) json = json_builder_begin_object (json_builder_new ());
  const GPtrArray *modules = lw_registry_get_modules (cli->registry);
  lw_json_begin_array (json, "plugins");
  for (guint i = 0; i < modules->len; i++)
    list_module (cli, json, modules->pdata[i]);
  json_builder_end_array (json);
  if (cli->json)
    lw_cli_print_json (json);
  return LW_EXIT_SUCCESS;
}
