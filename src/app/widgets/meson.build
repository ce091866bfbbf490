app_sources += files(
  'lw-cell-grid.c',
  'lw-commands.c',
  'lw-debug-widgets.c',
  'lw-form.c',
  'lw-picker.c',
  'lw-prompts.c',
  'lw-quick-clicks.c',
  'lw-tab-names.c',
  'lw-table-view-input.c',
  'lw-table-view-paint.c',
  'lw-table-view.c',
  'lw-widgets.c',
)
