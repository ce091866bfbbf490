/* Small helpers for building panels. */
#pragma once

#include "lw-properties.h"

#include <adwaita.h>
#include <glib/gi18n.h>

#define LW_RESOURCE(name) "/io/github/latchwork/Latchwork/" name

/* For templates, to hide what has no text. */
gboolean lw_has_text (GObject *object, const char *text);
/* The window that @widget is, or is in; or NULL. */
GtkWindow *lw_widget_get_window (gpointer widget);
/* Calls @handler (@data) on a signal of @controller, which goes to @widget. */
void lw_widget_listen (GtkWidget *widget, gpointer controller, const char *signal, GCallback handler,
                       gpointer data);

void lw_widget_set_name (GtkWidget *widget, const char *accessible_name);
void lw_widget_set_css_class (GtkWidget *widget, const char *css_class, bool present);
/* A flat button whose accessible name and tooltip are @name. */
GtkWidget *lw_icon_button_new (const char *icon, const char *name);
/* Plain text at the start of its space. @css_class may be NULL. */
GtkWidget *lw_label_new (const char *text, const char *css_class);
/* Dim, small and wrapping. */
GtkWidget *lw_caption_new (const char *text);
/* Titles and subtitles of rows are markup, and users' text must not be. @subtitle may be NULL. */
GtkWidget *lw_action_row_new (const char *title, const char *subtitle);
void lw_box_remove_all (GtkWidget *box);
void lw_widget_set_margins (GtkWidget *widget, int margin);
GtkWidget *lw_scroller_new (GtkWidget *child);

/* A click on @button leaves the focus alone, and it goes back there when the popover that @button has now
 * closes. */
void lw_menu_button_return_focus (GtkMenuButton *button);
/* Shows a popover at a point of @parent. Once it has closed, it returns the focus and is destroyed. */
void lw_popover_show_at (GtkWidget *popover, GtkWidget *parent, double x, double y);
/* Takes @menu, and returns the focus likewise. */
void lw_menu_button_take_menu (GtkMenuButton *button, GMenu *menu);
void lw_menu_show_at (GMenu *menu, GtkWidget *parent, double x, double y);
void lw_menu_show_above (GMenu *menu, GtkWidget *parent, double x, double y);

/* Such as “4.5 Hz”, “12 kHz” or, with no unit, “1.2M”. */
char *lw_format_quantity (double number, const char *unit);

/* A widget that holds back what is typed has this action, which makes that take effect. */
#define LW_FINISH_TYPING "typing.finish"
void lw_window_finish_typing (GtkWindow *window);
