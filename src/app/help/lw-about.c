#include "lw-help.h"

#include <glib/gi18n.h>

void
lw_show_about (GtkWindow *parent)
{
  adw_show_about_window (parent, "application-name", "Latchwork", "application-icon", LW_APP_ID, "version",
                         LW_VERSION, "developer-name", "Latchwork", "comments",
                         _ ("Design and simulate digital logic"), "license-type", GTK_LICENSE_MIT_X11,
                         /* Translators: say who, or what, made this translation. */
                         "translator-credits", _ ("translator-credits"), NULL);
}
