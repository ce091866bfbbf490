# The window, its layout and its actions.
uses = [audio_dep, canvas_dep, dialogs_dep]
c_args = '-DLW_PANELS=PANEL (' + ') PANEL ('.join(panel_types) + ')'
sources = files(
  'lw-run-bar.c',
  'lw-stepping.c',
  'lw-welcome.c',
  'lw-window-open.c',
  'lw-window-save.c',
  'lw-window.c',
  'lw-workbench-chips.c',
  'lw-workbench-clipboard.c',
  'lw-workbench-edit.c',
  'lw-workbench-export.c',
  'lw-workbench-find.c',
  'lw-workbench-print.c',
  'lw-workbench-view.c',
  'lw-workbench-wiring.c',
  'lw-workbench.c',
)
resources = [
  'lw-example.ui',
  'lw-run-bar.ui',
  'lw-welcome-row.ui',
  'lw-welcome.ui',
  'lw-window.ui',
  'lw-workbench.ui',
]
