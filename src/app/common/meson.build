app_sources += files(
  'lw-debug-support.c',
  'lw-preview.c',
  'lw-signals.c',
  'lw-table-files.c',
  'lw-test-monitor.c',
  'lw-workspace.c',
)
