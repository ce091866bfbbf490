/* The one list of commands, which menus, shortcuts, the shortcuts window and the command search all use. */
#pragma once

#include <gtk/gtk.h>
#include <stdbool.h>

typedef struct {
  const char *action; /* A detailed name; NULL in a heading */
  const char *title;  /* Not yet translated */
  const char *keys;   /* Accelerators with spaces between, or NULL */
  bool on_canvas;     /* Its keys work only there, since text fields need them too */
} LwCommand;

/* Headings, each followed by its commands. It ends with a title of NULL. */
extern const LwCommand lw_commands[];

/* The accelerator to show for it, or NULL. */
char *lw_command_dup_key (const LwCommand *command);
void lw_commands_set_accels (GtkApplication *application);
void lw_commands_add_canvas_shortcuts (GtkWidget *canvas);
/* Runs a detailed action from @widget. */
void lw_commands_activate (GtkWidget *widget, const char *action);
bool lw_commands_is_enabled (GtkApplicationWindow *window, const char *action);

/* A flat button for its "command", named by the title of that. A click leaves the focus where it is. */
#define LW_TYPE_COMMAND_BUTTON (lw_command_button_get_type ())
G_DECLARE_FINAL_TYPE (LwCommandButton, lw_command_button, LW, COMMAND_BUTTON, GtkButton)

/* Adds a section of commands to @menu, and returns it, owned by the menu. */
#define lw_menu_add_commands(menu, ...)                                                                      \
  lw_menu_add_command_list ((menu), (const char *[]){ __VA_ARGS__, NULL })
GMenu *lw_menu_add_command_list (GMenu *menu, const char *const *actions);
/* These two show @title as it is, underscores too. The new submenu is owned by @menu. */
GMenu *lw_menu_add_submenu (GMenu *menu, const char *title);
void lw_menu_add_item (GMenu *menu, const char *title, const char *action, GVariant *target);
