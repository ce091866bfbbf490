/* A compact form: a GtkBox of named controls. Each function returns the control that it adds. */
#pragma once

#include "lw-widgets.h"

GtkWidget *lw_form_add_caption (GtkWidget *form, const char *text);
/* The name on the left, and the control on the right. */
GtkWidget *lw_form_add_row (GtkWidget *form, const char *name, GtkWidget *control);
/* The name above the control. */
GtkWidget *lw_form_add_wide (GtkWidget *form, const char *name, GtkWidget *control);

GtkWidget *lw_form_add_entry (GtkWidget *form, const char *name, const char *text);
GtkWidget *lw_form_add_number (GtkWidget *form, const char *name, double value, double minimum,
                               double maximum, double step);
GtkWidget *lw_form_add_switch (GtkWidget *form, const char *name, bool active);
GtkWidget *lw_form_add_choice (GtkWidget *form, const char *name, const char *const *choices, guint selected);
GtkWidget *lw_form_add_color (GtkWidget *form, const char *name, guint32 color);
GtkWidget *lw_form_add_button (GtkWidget *form, const char *title, const char *action, GVariant *target);

typedef void (*LwFormFunc) (gpointer data, GtkWidget *control, guint tag);
/* Calls @changed whenever the user changes one of the controls above. It names the control after its row.
 * @tag tells a shared handler which it is. */
void lw_form_connect (GtkWidget *control, LwFormFunc changed, gpointer data, guint tag);
void lw_form_set_value (GtkWidget *control, gint64 value);
/* The value of a number, a switch, a choice or a colour. */
gint64 lw_form_get_value (GtkWidget *control);
/* Marks a control as holding something unusable, with the reason; NULL clears that. */
void lw_form_set_objection (GtkWidget *control, const char *reason);
