#include "lw-library-private.h"

static void
add_put (GMenu *menu, const char *title, const char *list, const char *item, guint32 position)
{
  lw_menu_add_item (menu, title, "win.put-item", g_variant_new ("(ssu)", list, item, position));
}

static void
add_chip_items (GMenu *menu, LwId chip)
{
  static const char *const items[][2] = {
    { N_ ("Open"), "win.open-chip" },      { N_ ("Edit Face…"), "win.edit-face" },
    { N_ ("Rename…"), "win.rename-chip" }, { N_ ("Duplicate"), "win.duplicate-chip" },
    { N_ ("Export…"), "win.export-chip" }, { N_ ("Delete…"), "win.delete-chip" },
  };
  GMenu *section = lw_menu_add_commands (menu, NULL);

  for (guint i = 0; i < G_N_ELEMENTS (items); i++)
    lw_menu_add_item (section, _ (items[i][0]), items[i][1], g_variant_new_uint32 (chip));
}

static void
add_collection_items (GMenu *menu, const char *name)
{
  GMenu *section = lw_menu_add_commands (menu, NULL);

  lw_menu_add_item (section, _ ("Move Up"), "win.move-collection", g_variant_new ("(si)", name, -1));
  lw_menu_add_item (section, _ ("Move Down"), "win.move-collection", g_variant_new ("(si)", name, 1));
  lw_menu_add_item (section, _ ("Rename…"), "win.rename-collection", g_variant_new_string (name));
  lw_menu_add_item (section, _ ("Delete Collection"), "win.delete-collection", g_variant_new_string (name));
}

static void
add_order_items (GMenu *menu, const LwProject *project, const char *item, const char *list)
{
  GMenu *section = lw_menu_add_commands (menu, NULL);
  int position = lw_project_find_item (project, *list ? list : NULL, item);

  if (position > 0)
    add_put (section, *list ? _ ("Move Up") : _ ("Move Left"), list, item, position - 1);
  if (position + 1 < (int)lw_project_get_list (project, *list ? list : NULL)->len)
    add_put (section, *list ? _ ("Move Down") : _ ("Move Right"), list, item, position + 1);
  if (*list)
    lw_menu_add_item (section, _ ("Remove from Collection"), "win.remove-item",
                      g_variant_new ("(ss)", list, item));
}

GMenu *
lw_library_make_menu (const LwProject *project, const char *item, const char *list)
{
  GMenu *menu = g_menu_new ();
  bool is_collection = g_str_has_prefix (item, LW_ITEM_COLLECTION);

  if (lw_item_get_chip (item) != LW_NO_ID)
    add_chip_items (menu, lw_item_get_chip (item));
  if (is_collection && !list)
    add_collection_items (menu, item + strlen (LW_ITEM_COLLECTION));

  GMenu *section = lw_menu_add_commands (menu, NULL);
  if (lw_project_find_item (project, NULL, item) >= 0)
    lw_menu_add_item (section, _ ("Remove Star"), "win.remove-item", g_variant_new ("(ss)", "", item));
  else
    add_put (section, _ ("Star"), "", item, G_MAXUINT32);

  if (!is_collection) {
    GMenu *collections = lw_menu_add_submenu (section, _ ("Add to Collection"));

    for (guint i = 0; i < project->collections->len; i++) {
      const char *name = ((LwCollection *)project->collections->pdata[i])->name;
      if (lw_project_find_item (project, name, item) < 0)
        add_put (collections, name, name, item, G_MAXUINT32);
    }
    lw_menu_add_item (collections, _ ("New Collection…"), "win.new-collection", g_variant_new_string (item));
  }
  if (g_str_has_prefix (item, LW_ITEM_CHIP) || g_str_has_prefix (item, LW_ITEM_TYPE))
    lw_menu_add_item (section, _ ("Where Is This Used?"), "win.find-uses", g_variant_new_string (item));
  if (list)
    add_order_items (menu, project, item, list);
  return menu;
}
