app_sources += files(
  'lw-run-bar.c',
  'lw-welcome.c',
  'lw-window-open.c',
  'lw-window-save.c',
  'lw-window.c',
  'lw-workbench.c',
)
