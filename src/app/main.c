#include "lw-application.h"

#include "lw-paths.h"

int
main (int argc, char **argv)
{
  lw_paths_init_locale ();
  g_set_application_name ("Latchwork");

  g_autoptr (LwApplication) application = lw_application_new ();
  return g_application_run (G_APPLICATION (application), argc, argv);
}
