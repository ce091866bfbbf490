/* A popover in which to pick one of many things by typing part of its name. */
#pragma once

#include <gtk/gtk.h>

typedef void (*LwPickedFunc) (const char *key, gpointer data);

#define LW_TYPE_PICKER (lw_picker_get_type ())
G_DECLARE_FINAL_TYPE (LwPicker, lw_picker, LW, PICKER, GtkPopover)

LwPicker *lw_picker_new (const char *prompt, LwPickedFunc picked, gpointer data);
/* Among equally good matches, the one added first comes first. @detail may be NULL. */
void lw_picker_add (LwPicker *self, const char *key, const char *title, const char *detail);
/* Other words for the choice that was added last, between semicolons; or NULL. */
void lw_picker_set_keywords (LwPicker *self, const char *keywords);
/* It destroys itself once it has closed. */
void lw_picker_show (LwPicker *self, GtkWidget *parent, double x, double y, const char *typed);
/* Near the top of @parent. */
void lw_picker_show_centered (LwPicker *self, GtkWidget *parent);
