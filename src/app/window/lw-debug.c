#include "lw-debug.h"

#include "lw-debug-private.h"
#include "lw-signals.h"

void
lw_debug_fill_step_menu (GMenu *menu)
{
  lw_menu_add_commands (menu, "win.step-wave", "win.tick", "win.step-cycle");
  lw_menu_add_commands (menu, "win.step-back('wave')", "win.step-back('tick')", "win.step-back('cycle')");
  lw_menu_add_commands (menu, "win.go-to-latest", "win.drop-future");
  lw_menu_add_commands (lw_menu_add_submenu (lw_menu_add_commands (menu, "win.slow-motion"), _ ("Pace")),
                        "win.pace(1)", "win.pace(3)", "win.pace(10)", "win.pace(30)");
}

void
lw_debug_fill_menu (GMenu *menu)
{
  lw_debug_fill_step_menu (lw_menu_add_submenu (
      lw_menu_add_commands (menu, "win.explain('')", "win.add-waveform('')"), _ ("Step")));
  lw_menu_add_commands (menu, "win.panel('waveforms')", "win.panel('breakpoints')", "win.panel('tests')");
  lw_menu_add_commands (menu, "win.truth-table", "win.chip-from-logic");
}

static char *
word_question (LwWorkspace *workspace, const char *key)
{
  const LwSnapshot *snapshot =
      lw_sheet_view_get_snapshot (lw_page_get_view (lw_workspace_get_page (workspace)));
  const LwFrame *frame = lw_debug_get_frame (workspace);
  /* In a busy circuit the value would be out of date before it was read. */
  bool steady = frame && (frame->idle || !lw_workspace_is_running (workspace));
  const LwValue *value = *key && steady ? lw_snapshot_find_value (snapshot, lw_signal_parse_key (key)) : NULL;
  guint width = value ? lw_nets_get_width (lw_editor_get_sheet (lw_workspace_get_editor (workspace))->nets,
                                           lw_signal_parse_key (key))
                      : 0;
  g_autofree char *text =
      width > 0 ? lw_value_format (*value, width, lw_workspace_get_painter (workspace)->radix) : NULL;

  /* Translators: %s is a value, such as 1, U or 0x2A. */
  return text && strlen (text) <= 18 ? g_strdup_printf (_ ("Why Is This %s?"), text)
                                     : g_strdup (_ ("Why This Value?"));
}

static void
fill_canvas_menu_cb (LwWorkspace *workspace, GMenu *menu)
{
  g_autofree char *key = lw_signal_get_pointed_key (workspace);

  if (!key)
    return;

  g_autoptr (GMenu) section = g_menu_new ();
  g_autofree char *question = word_question (workspace, key);
  lw_menu_add_item (section, question, "win.explain", g_variant_new_string (key));
  lw_menu_add_item (section, _ ("Add to Waveforms"), "win.add-waveform", g_variant_new_string (key));

  GMenu *pauses = lw_menu_add_submenu (section, _ ("Pause"));
  lw_menu_add_item (pauses, _ ("When It Changes"), "win.break-on-change", g_variant_new_string (key));
  lw_menu_add_item (pauses, _ ("When It Takes a Value…"), "win.break-on-value", g_variant_new_string (key));
  g_menu_insert_section (menu, 1, NULL, G_MENU_MODEL (section));
}

static void
add_panel (LwWorkbench *workbench, const char *id, GtkWidget *panel, const char *icon, const char *name)
{
  lw_workbench_add_panel (workbench, id, panel, gtk_image_new_from_icon_name (icon), name);
}

void
lw_debug_attach (LwWorkbench *workbench, LwWorkspace *workspace)
{
  lw_stepping_attach (workspace);
  lw_truth_attach (workspace);
  add_panel (workbench, "waveforms", lw_wave_panel_new (workspace), "lw-waveforms-symbolic", _ ("Waveforms"));
  add_panel (workbench, "why", lw_why_panel_new (workspace), "dialog-question-symbolic", _ ("Explanation"));
  add_panel (workbench, "breakpoints", lw_breakpoint_panel_new (workspace), "lw-breakpoints-symbolic",
             _ ("Breakpoints"));
  add_panel (workbench, "tests", lw_test_panel_new (workspace), "lw-tests-symbolic", _ ("Tests"));
  g_signal_connect (workspace, "fill-menu", G_CALLBACK (fill_canvas_menu_cb), NULL);
}
