/* Moving through time by hand or in slow motion, and the marks that show a wave on the sheet. */
#include "lw-debug-private.h"

#include "lw-overlay.h"

static void
step_wave_cb (GSimpleAction *action, GVariant *parameter, gpointer workspace)
{
  lw_simulator_step (lw_debug_pause (workspace), LW_STEP_WAVE);
}

static void
step_cycle_cb (GSimpleAction *action, GVariant *parameter, gpointer workspace)
{
  lw_simulator_step (lw_debug_pause (workspace), LW_STEP_CYCLE);
}

static void
step_back_cb (GSimpleAction *action, GVariant *parameter, gpointer workspace)
{
  const char *size = g_variant_get_string (parameter, NULL);

  lw_simulator_step_back (lw_debug_pause (workspace), g_str_equal (size, "wave")    ? LW_STEP_WAVE
                                                      : g_str_equal (size, "cycle") ? LW_STEP_CYCLE
                                                                                    : LW_STEP_TICK);
}

static void
go_to_latest_cb (GSimpleAction *action, GVariant *parameter, gpointer workspace)
{
  lw_simulator_seek (lw_debug_pause (workspace), lw_debug_get_frame (workspace)->last_tick);
}

static void
drop_future_cb (GSimpleAction *action, GVariant *parameter, gpointer workspace)
{
  lw_simulator_drop_future (lw_workspace_get_simulator (workspace));
}

static GActionGroup *
get_actions (LwWorkspace *workspace)
{
  return G_ACTION_GROUP (lw_workspace_get_window (workspace));
}

static void
apply_pace (LwWorkspace *workspace)
{
  g_autoptr (GVariant) slow = g_action_group_get_action_state (get_actions (workspace), "slow-motion");
  g_autoptr (GVariant) pace = g_action_group_get_action_state (get_actions (workspace), "pace");

  if (lw_workspace_get_simulator (workspace))
    lw_simulator_set_slow_motion (lw_workspace_get_simulator (workspace),
                                  g_variant_get_boolean (slow) ? MAX (g_variant_get_int32 (pace), 1) : 0);
}

static void
slow_motion_cb (GSimpleAction *action, GVariant *state, gpointer workspace)
{
  g_simple_action_set_state (action, state);
  apply_pace (workspace);
  lw_workspace_set_running (workspace, g_variant_get_boolean (state) || lw_workspace_is_running (workspace));
}

static void
pace_cb (GSimpleAction *action, GVariant *state, gpointer workspace)
{
  g_simple_action_set_state (action, state);
  g_action_group_change_action_state (get_actions (workspace), "slow-motion", g_variant_new_boolean (TRUE));
}

static const GActionEntry page_entries[] = {
  { "step-wave", step_wave_cb },       { "step-cycle", step_cycle_cb },
  { "step-back", step_back_cb, "s" },  { "slow-motion", NULL, NULL, "false", slow_motion_cb },
  { "pace", NULL, "i", "3", pace_cb }, { 0 },
};

static const GActionEntry rewound_entries[] = {
  { "go-to-latest", go_to_latest_cb },
  { "drop-future", drop_future_cb },
  { 0 },
};

static void
update_availability (LwWorkspace *workspace)
{
  const LwFrame *frame = lw_debug_get_frame (workspace);

  lw_debug_enable_actions (workspace, rewound_entries, frame && frame->tick < frame->last_tick);
}

static void
draw_wave_marks (LwWorkspace *workspace, cairo_t *cr, LwSheetView *view)
{
  const LwFrame *frame = lw_debug_get_frame (workspace);
  const LwSnapshot *snapshot = lw_sheet_view_get_snapshot (view);

  if (!frame || !snapshot || frame->n_waves == 0)
    return;

  const LwSheet *sheet = lw_editor_get_sheet (lw_workspace_get_editor (workspace));
  guint32 color = lw_workspace_get_painter (workspace)->theme->warning;
  double dash = 5 / lw_cairo_get_zoom (cr);

  cairo_save (cr);
  for (guint i = 0; i < sheet->chip->wires->len; i++) {
    const LwWire *wire = lw_chip_get_wire (sheet->chip, i);
    if (lw_snapshot_has_changed (snapshot, wire->ends[0]) ||
        lw_snapshot_has_changed (snapshot, wire->ends[1]))
      lw_overlay_glow_wire (cr, sheet, i, color, 0.4);
  }
  cairo_set_line_cap (cr, CAIRO_LINE_CAP_BUTT);
  cairo_set_dash (cr, &dash, 1, 0);
  for (guint i = 0; i < sheet->chip->parts->len; i++) {
    const LwPartValues *values = lw_snapshot_find_part (snapshot, lw_chip_get_part (sheet->chip, i)->id);
    if (values && values->next)
      lw_overlay_frame_box (cr, sheet->bodies[i], color);
  }
  cairo_restore (cr);
}

void
lw_stepping_attach (LwWorkspace *workspace)
{
  lw_debug_add_page_actions (workspace, page_entries, workspace);
  lw_debug_add_actions (workspace, rewound_entries, workspace);
  lw_debug_draw_on_sheet (workspace, G_CALLBACK (draw_wave_marks), workspace);
  g_signal_connect (workspace, "page-changed", G_CALLBACK (apply_pace), NULL);
  g_signal_connect (workspace, "page-changed", G_CALLBACK (update_availability), NULL);
  g_signal_connect (workspace, "frame", G_CALLBACK (update_availability), NULL);
}
