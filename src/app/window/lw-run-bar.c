/* Run, pause, step and speed, and the sound that goes with running. */
#include "lw-window-private.h"

#include "lw-commands.h"
#include "lw-debug.h"
#include "lw-form.h"
#include "lw-sound.h"

#include <math.h>

/* The slider goes 1, 2, 5, 10, … and its last stop is as fast as possible. */
#define LAST_STOP 22

typedef struct {
  LwWorkspace *workspace;
  GtkWidget *run;
  GtkWidget *mute;
  GtkLabel *speed;
  GtkLabel *target;
  GtkLabel *details;
  GtkRange *slider;
  LwSimulator *heard;
  LwSound *sound;
} RunBar;

static RunBar *
get_bar (GtkWidget *widget)
{
  return g_object_get_data (G_OBJECT (widget), "lw-run-bar");
}

static guint32
get_stop_rate (guint stop)
{
  static const guint32 steps[] = { 1, 2, 5 };
  guint decade = stop / G_N_ELEMENTS (steps);

  return stop >= LAST_STOP ? LW_UNLIMITED_RATE
                           : steps[stop % G_N_ELEMENTS (steps)] * (guint32)lround (pow (10, decade));
}

static char *
format_rate (double rate)
{
  g_autofree char *amount = lw_format_quantity (rate, "");

  return g_strdup_printf (_ ("%s ticks/s"), amount);
}

static void
set_text (GtkLabel *label, const char *text)
{
  if (!g_str_equal (gtk_label_get_text (label), text))
    gtk_label_set_text (label, text);
}

/* Where in time the circuit stands, or NULL if it runs at its usual pace. */
static char *
describe_moment (RunBar *self, const LwFrame *frame)
{
  GActionGroup *actions = G_ACTION_GROUP (lw_workspace_get_window (self->workspace));
  g_autoptr (GVariant) slow = actions ? g_action_group_get_action_state (actions, "slow-motion") : NULL;

  if (frame && frame->n_waves > 0)
    return g_strdup_printf (_ ("Wave %u of %u"), frame->wave, frame->n_waves);
  if (lw_workspace_is_running (self->workspace))
    return slow && g_variant_get_boolean (slow) ? g_strdup (_ ("Slow motion")) : NULL;
  if (!frame || frame->last_tick == 0)
    return g_strdup (_ ("Paused"));
  /* Translators: the number is a tick. Keep these two short. */
  return g_strdup_printf (frame->tick < frame->last_tick ? _ ("Back at %'.0f") : _ ("Paused at %'.0f"),
                          (double)frame->tick);
}

static void
update_readings (GtkWidget *widget)
{
  RunBar *self = get_bar (widget);
  LwSimulator *simulator = lw_workspace_get_simulator (self->workspace);
  const LwFrame *frame = simulator ? lw_simulator_get_frame (simulator) : NULL;
  guint32 target = lw_workspace_get_rate (self->workspace);
  /* Within the noise of measuring, a circuit that keeps up shows the rate that was asked for. */
  double reached =
      !frame || frame->rate == 0 || fabs (frame->rate - target) < 0.06 * target + 2 ? target : frame->rate;
  bool clocked = frame && frame->cycle_ticks > 0;
  g_autofree char *ticks = format_rate (reached);
  g_autofree char *hertz = clocked ? lw_format_quantity (reached / (double)frame->cycle_ticks, "Hz") : NULL;

  g_autofree char *moment = describe_moment (self, frame);

  set_text (self->speed, moment ? moment : reached == 0 ? _ ("Full speed") : clocked ? hertz : ticks);
  if (frame && gtk_widget_get_mapped (GTK_WIDGET (self->details))) {
    g_autofree char *details =
        g_strdup_printf (_ ("Reached: %s\nClock: %s\nTick: %'.0f\nGates: %'u"), ticks,
                         clocked ? hertz : _ ("none"), (double)frame->tick, frame->n_cells);
    set_text (self->details, details);
  }
  gtk_widget_set_visible (self->mute, self->sound && lw_sound_has_voices (self->sound));
}

static void
update_sound (GtkWidget *widget)
{
  RunBar *self = get_bar (widget);
  LwSimulator *simulator = lw_workspace_get_simulator (self->workspace);
  bool muted = g_settings_get_boolean (lw_workspace_get_settings (self->workspace), "muted");

  if (simulator != self->heard) {
    g_clear_pointer (&self->sound, lw_sound_free);
    g_set_object (&self->heard, simulator);
    self->sound = simulator ? lw_sound_new (simulator) : NULL;
  }
  gtk_button_set_icon_name (GTK_BUTTON (self->mute),
                            muted ? "audio-volume-muted-symbolic" : "audio-volume-high-symbolic");
  if (self->sound) {
    lw_sound_set_muted (self->sound, muted);
    lw_sound_set_running (self->sound, lw_workspace_is_running (self->workspace));
  }
}

static void
update_controls (GtkWidget *widget)
{
  RunBar *self = get_bar (widget);
  guint32 rate = lw_workspace_get_rate (self->workspace);
  g_autofree char *target = format_rate (rate);
  guint stop = 0;

  while (stop < LAST_STOP && (rate == LW_UNLIMITED_RATE || get_stop_rate (stop) < rate))
    stop++;
  gtk_button_set_icon_name (GTK_BUTTON (self->run), lw_workspace_is_running (self->workspace)
                                                        ? "media-playback-pause-symbolic"
                                                        : "media-playback-start-symbolic");
  set_text (self->target, rate == LW_UNLIMITED_RATE ? _ ("As fast as possible") : target);
  gtk_range_set_value (self->slider, stop);
  update_sound (widget);
  update_readings (widget);
}

static gboolean
slider_moved_cb (RunBar *self, GtkScrollType scroll, double value)
{
  lw_workspace_set_rate (self->workspace, get_stop_rate (lround (CLAMP (value, 0, LAST_STOP))));
  return TRUE;
}

static GtkWidget *
make_speed_button (RunBar *self, GtkWidget *widget)
{
  GtkWidget *form = lw_form_new ();
  GtkWidget *button =
      g_object_new (GTK_TYPE_MENU_BUTTON, "always-show-arrow", TRUE, "tooltip-text", _ ("Speed"), "popover",
                    g_object_new (GTK_TYPE_POPOVER, "child", form, NULL), NULL);

  self->speed = g_object_new (GTK_TYPE_LABEL, "width-chars", 13, "max-width-chars", 18, "ellipsize",
                              PANGO_ELLIPSIZE_START, NULL);
  self->target = GTK_LABEL (lw_form_add_row (form, _ ("Speed"), gtk_label_new ("")));
  self->slider = GTK_RANGE (gtk_scale_new_with_range (GTK_ORIENTATION_HORIZONTAL, 0, LAST_STOP, 1));
  gtk_widget_add_css_class (GTK_WIDGET (self->speed), "numeric");
  gtk_widget_set_size_request (GTK_WIDGET (self->slider), 260, -1);
  lw_widget_set_name (GTK_WIDGET (self->slider), _ ("Speed"));
  gtk_box_append (GTK_BOX (form), GTK_WIDGET (self->slider));
  lw_form_add_button (form, _ ("As Fast as Possible"), "win.full-speed");
  self->details = GTK_LABEL (lw_form_add_caption (form, ""));
  g_signal_connect_swapped (self->slider, "change-value", G_CALLBACK (slider_moved_cb), self);
  g_signal_connect_swapped (self->details, "map", G_CALLBACK (update_readings), widget);

  gtk_menu_button_set_child (GTK_MENU_BUTTON (button), GTK_WIDGET (self->speed));
  lw_menu_button_return_focus (GTK_MENU_BUTTON (button));
  lw_widget_set_name (button, _ ("Speed"));
  return button;
}

static GtkWidget *
make_step_button (void)
{
  g_autoptr (GMenu) menu = g_menu_new ();
  GtkWidget *button = g_object_new (GTK_TYPE_MENU_BUTTON, "icon-name", "pan-down-symbolic", "tooltip-text",
                                    _ ("More Ways to Step"), NULL);

  lw_debug_fill_step_menu (menu);
  gtk_menu_button_set_menu_model (GTK_MENU_BUTTON (button), G_MENU_MODEL (menu));
  lw_menu_button_return_focus (GTK_MENU_BUTTON (button));
  gtk_widget_add_css_class (button, "narrow");
  lw_widget_set_name (button, _ ("More Ways to Step"));
  return button;
}

/* A second time, it goes back to the project's own rate. */
static void
full_speed_cb (GSimpleAction *action, GVariant *parameter, gpointer workspace)
{
  lw_workspace_set_rate (workspace, lw_workspace_get_rate (workspace) == LW_UNLIMITED_RATE
                                        ? lw_workspace_get_project (workspace)->settings.rate
                                        : LW_UNLIMITED_RATE);
  lw_workspace_set_running (workspace, true);
}

static void
free_bar (gpointer data)
{
  RunBar *self = data;

  g_clear_pointer (&self->sound, lw_sound_free);
  g_clear_object (&self->heard);
  g_object_unref (self->workspace);
  g_free (self);
}

GtkWidget *
lw_run_bar_new (LwWorkspace *workspace)
{
  static const GActionEntry entries[] = { { "full-speed", full_speed_cb } };
  GtkWidget *widget = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);
  RunBar *self = g_new0 (RunBar, 1);

  *self =
      (RunBar){ g_object_ref (workspace), lw_command_button_new ("media-playback-pause-symbolic", "win.run"),
                lw_command_button_new ("audio-volume-high-symbolic", "app.muted") };
  g_object_set_data_full (G_OBJECT (widget), "lw-run-bar", self, free_bar);
  gtk_box_append (GTK_BOX (widget), self->mute);
  gtk_box_append (GTK_BOX (widget), lw_command_button_new ("view-refresh-symbolic", "win.reset"));
  gtk_box_append (GTK_BOX (widget), self->run);
  gtk_box_append (GTK_BOX (widget), lw_command_button_new ("media-skip-forward-symbolic", "win.tick"));
  gtk_box_append (GTK_BOX (widget), make_step_button ());
  gtk_box_append (GTK_BOX (widget), make_speed_button (self, widget));

  lw_workspace_add_actions (workspace, entries, G_N_ELEMENTS (entries));
  lw_workspace_follow (workspace, "run-changed", update_controls, widget);
  lw_workspace_follow (workspace, "page-changed", update_controls, widget);
  lw_workspace_follow (workspace, "style-changed", update_sound, widget);
  lw_workspace_follow (workspace, "frame", update_readings, widget);
  return widget;
}
