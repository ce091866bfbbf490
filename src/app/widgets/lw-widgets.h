/* Small helpers for building panels. */
#pragma once

#include <adwaita.h>
#include <stdbool.h>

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
GtkWidget *lw_boxed_list_new (const char *accessible_name);
/* For a GtkBox or a GtkListBox. */
void lw_box_remove_all (GtkWidget *box);
void lw_widget_set_margins (GtkWidget *widget, int margin);
GtkWidget *lw_scroller_new (GtkWidget *child);

/* A click on @button leaves the focus alone, and it goes back there when the popover that @button has now
 * closes. */
void lw_menu_button_return_focus (GtkMenuButton *button);
/* Shows a popover at a point of @parent. Once it has closed, it returns the focus and is destroyed. */
void lw_popover_show_at (GtkWidget *popover, GtkWidget *parent, double x, double y);
void lw_menu_show_at (GMenu *menu, GtkWidget *parent, double x, double y);
void lw_menu_show_above (GMenu *menu, GtkWidget *parent, double x, double y);

/* A modal window with a header bar, which Escape closes. */
GtkWidget *lw_dialog_new (GtkWindow *parent, const char *title, GtkWidget *content, int width, int height);
/* Adds a button at the end of its header bar. */
void lw_dialog_add_button (GtkWidget *dialog, GtkWidget *button);

/* Such as “4.5 Hz”, “12 kHz” or, with no unit, “1.2M”. */
char *lw_format_quantity (double number, const char *unit);
