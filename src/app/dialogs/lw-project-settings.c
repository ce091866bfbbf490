#include "lw-dialogs.h"

#include "lw-form.h"

enum { TIMING, FLOATING, CONFLICT, POWER_ON, SEED, RATE, START_PAUSED };

static void
changed_cb (GtkWidget *control, gpointer workspace)
{
  LwProject *project = lw_project_seal (lw_project_copy (lw_workspace_get_project (workspace)));
  LwSettings *settings = &project->settings;
  gint64 value = lw_form_get_value (control);

  switch (lw_form_get_tag (control)) {
  case TIMING:
    settings->timing = value;
    break;
  case FLOATING:
    settings->floating = value;
    break;
  case CONFLICT:
    settings->conflict = value;
    break;
  case POWER_ON:
    settings->power_on = value;
    break;
  case SEED:
    settings->seed = value;
    break;
  case RATE:
    settings->rate = value;
    break;
  default:
    settings->start_paused = value;
  }
  lw_document_amend (lw_workspace_get_document (workspace), project, _ ("Change Settings"), LW_NO_ID,
                     "settings");
}

static GtkWidget *
new_number (double value, double maximum)
{
  GtkWidget *spin = gtk_spin_button_new_with_range (0, maximum, 1);

  gtk_spin_button_set_value (GTK_SPIN_BUTTON (spin), value);
  return spin;
}

void
lw_show_project_settings (LwWorkspace *workspace)
{
  const LwSettings *settings = &lw_workspace_get_project (workspace)->settings;
  GtkWidget *page = adw_preferences_page_new ();
  GtkWidget *rules = lw_page_add_group (page, _ ("Rules"));
  GtkWidget *speed = lw_page_add_group (page, _ ("Speed"));
  GtkWidget *controls[START_PAUSED + 1];

  controls[TIMING] =
      lw_group_add_choice (rules, _ ("Timing"), _ ("Whether gates take no time, or one tick each"),
                           (const char *[]){ _ ("Instant"), _ ("Unit delay"), NULL }, settings->timing);
  controls[FLOATING] = lw_group_add_choice (
      rules, _ ("Floating inputs"), _ ("What a part reads from a wire that nothing drives"),
      (const char *[]){ _ ("Unknown"), _ ("Low"), NULL }, settings->floating);
  controls[CONFLICT] =
      lw_group_add_choice (rules, _ ("Conflict"), _ ("What a wire is when driven to both 0 and 1"),
                           (const char *[]){ _ ("Error"), _ ("High wins"), NULL }, settings->conflict);
  controls[POWER_ON] = lw_group_add_choice (
      rules, _ ("Power-on"), _ ("What latches and memories start with"),
      (const char *[]){ _ ("Zeros"), _ ("Unknown"), _ ("Random"), NULL }, settings->power_on);
  controls[SEED] = lw_group_add_control (rules, _ ("Seed"), _ ("The same seed gives the same random start"),
                                         new_number (settings->seed, G_MAXUINT32));
  controls[RATE] = lw_group_add_control (speed, _ ("Rate"), _ ("Ticks a second; 0 is as fast as possible"),
                                         new_number (settings->rate, LW_MAX_RATE));
  controls[START_PAUSED] =
      lw_group_add_control (speed, _ ("Start paused"), _ ("The clocks wait until you press Run"),
                            g_object_new (GTK_TYPE_SWITCH, "active", settings->start_paused, NULL));

  lw_document_end_gesture (lw_workspace_get_document (workspace));
  for (guint i = 0; i < G_N_ELEMENTS (controls); i++)
    lw_form_connect (lw_form_set_tag (controls[i], i), changed_cb, workspace);

  GtkWidget *dialog =
      lw_dialog_new (lw_workspace_get_window (workspace), _ ("Project Settings"), page, 600, 590);
  g_signal_connect_object (dialog, "unmap", G_CALLBACK (lw_document_end_gesture),
                           lw_workspace_get_document (workspace), G_CONNECT_SWAPPED);
  gtk_window_present (GTK_WINDOW (dialog));
}
